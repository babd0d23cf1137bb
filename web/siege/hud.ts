import { EnemyFlag, type EnemyType, type WorldEvent } from 'mobwright';
import { PALETTE } from '../art/color.js';
import type { Skin } from '../art/skins.js';
import { Stat, stats } from '../ui/controls.js';
import { el } from '../ui/dom.js';
import { Feed } from '../ui/feed.js';
import { clock, whole } from '../ui/format.js';
import { portrait } from '../ui/icons.js';
import { type Battle, priceOf } from './battle.js';

/** The siege's HUD: gold, lives, the two armies, and the towers to choose from. */
export class SiegeHud {
  readonly element: HTMLElement;
  readonly notices = new Feed('Notices', 'banner', 1);
  /** The tower that a click builds. */
  chosen: EnemyType | undefined;
  readonly #gold = new Stat('gold', PALETTE.gold);
  readonly #lives = new Stat('lives', PALETTE.lime);
  readonly #allies = new Stat('defenders', PALETTE.sky);
  readonly #foes = new Stat('raiders', PALETTE.rose);
  readonly #time = new Stat('held');
  readonly #buttons: HTMLButtonElement[];

  constructor(
    private readonly battle: Battle,
    skins: readonly Skin[],
  ) {
    const { towers, world } = battle;
    this.#buttons = towers.map((tower, at) => {
      const properties = { ariaLabel: tower.name, title: `${tower.name} (${at + 1})`, onclick: () => this.choose(at) };
      return el(
        'button',
        properties,
        portrait(skins[world.pack.types.indexOf(tower)]),
        el('b', {}, whole(priceOf(tower))),
      );
    });
    const figures = stats(this.#gold, this.#lives, this.#allies, this.#foes, this.#time);
    const shop = el('div.towers', { role: 'group', ariaLabel: 'Towers' }, ...this.#buttons);
    this.element = el('div.layer', {}, el('div.siege.card', {}, shop, figures), this.notices.element);
    this.choose(0);
  }

  choose(index: number): void {
    this.chosen = this.battle.towers[index] ?? this.chosen;
    for (const [at, button] of this.#buttons.entries())
      button.ariaPressed = `${this.battle.towers[at] === this.chosen}`;
  }

  show(event: WorldEvent): void {
    if (event.kind === 'wavePhase') this.notices.post(PALETTE.gold, event.name);
    if (event.kind === 'died' && event.key === 'gate') this.notices.post(PALETTE.rose, 'The gate is down');
  }

  update(): void {
    const { world, gold, lives, towers } = this.battle;
    const { count, flags } = world.columns;
    const allies = flags.subarray(0, count).filter((bits) => bits & EnemyFlag.friendly).length;
    this.#gold.set(whole(gold));
    this.#lives.set(whole(lives));
    this.#allies.set(whole(allies));
    this.#foes.set(whole(count - allies));
    this.#time.set(clock(world.time));
    for (const [at, button] of this.#buttons.entries()) button.classList.toggle('dear', gold < priceOf(towers[at]));
  }
}
