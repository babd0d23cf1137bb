import type { WorldEvent } from 'mobwright';
import { survivors, type UpgradeId } from 'mobwright/games';
import { PALETTE } from '../art/color.js';
import { Meter } from '../ui/controls.js';
import { el, setText } from '../ui/dom.js';
import { Feed } from '../ui/feed.js';
import { clock, whole } from '../ui/format.js';
import { icon } from '../ui/icons.js';
import { findBoss } from './boss.js';
import type { Run } from './run.js';

const { isWeapon, upgrades, xpToNextLevel } = survivors;

/** The arena's HUD: health, XP, timer, boss bar and upgrades. */
export class ArenaHud {
  readonly #xp = new Meter('Experience', PALETTE.mint);
  readonly #health = new Meter('Health', PALETTE.lime);
  readonly #bossHealth = new Meter('Boss health', PALETTE.rose);
  readonly #level = el('output.badge', { ariaLabel: 'Level' });
  readonly #healthText = el('b');
  readonly #kills = el('span');
  readonly #clock = el('output', { ariaLabel: 'Run time', ariaLive: 'off' });
  readonly #phase = el('span');
  readonly #bossName = el('b');
  readonly #boss = el('div.boss', { hidden: true }, this.#bossName, this.#bossHealth.element);
  readonly #loadout = el('ul.loadout', { ariaLabel: 'Upgrades' });
  readonly #notices = new Feed('Notices', 'banner', 1);
  #ranksShown = '';

  readonly element = el(
    'div.layer',
    {},
    el('div.xp', {}, this.#xp.element),
    el(
      'div.vitals',
      {},
      this.#level,
      el('div', {}, el('p', {}, this.#healthText, this.#kills), this.#health.element),
      this.#loadout,
    ),
    el('div.timer', {}, this.#clock, this.#phase),
    this.#boss,
    this.#notices.element,
  );

  show(event: WorldEvent, { world }: Run): void {
    if (event.kind === 'wavePhase') setText(this.#phase, event.name);
    if (event.kind === 'signalled' && event.name === 'surge') {
      // A ring that is mostly missing surrounds nobody.
      if ((event.data as number) > 0.5) this.#notices.post(PALETTE.rose, 'Surrounded');
      else this.#notices.post(PALETTE.sky, 'No room in the pool');
    }
    if (event.kind !== 'spawned') return;
    const type = world.pack.types.find(({ id }) => id === event.type);
    if (type?.protected && event.tick > 0) this.#notices.post(PALETTE.gold, `${type.name} arrives`);
  }

  update({ world, player, progress: { ranks, level, xp, kills } }: Run): void {
    this.#xp.set(xp, xpToNextLevel(level));
    this.#health.set(player.hp, player.maxHp);
    setText(this.#level, `${level}`);
    setText(this.#healthText, `${whole(Math.ceil(player.hp))} / ${whole(player.maxHp)}`);
    setText(this.#kills, `${whole(kills)} kills`);
    setText(this.#clock, clock(world.time));

    const { columns } = world;
    const { type, hp, maxHp } = columns;
    const boss = findBoss(columns);
    this.#boss.hidden = boss < 0;
    if (boss >= 0) {
      setText(this.#bossName, world.pack.types[type[boss]].name);
      this.#bossHealth.set(hp[boss], maxHp[boss]);
    }

    if (this.#ranksShown === JSON.stringify(ranks)) return;
    this.#ranksShown = JSON.stringify(ranks);
    const owned = (Object.keys(ranks) as UpgradeId[]).filter((id) => id !== 'repair' && ranks[id] > 0);
    const chip = (id: UpgradeId): HTMLElement =>
      el(isWeapon(id) ? 'li.weapon' : 'li', { title: upgrades[id].name }, icon(id), el('b', {}, `${ranks[id]}`));
    this.#loadout.replaceChildren(...owned.map(chip));
  }
}
