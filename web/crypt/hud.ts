import { type Enemy, EnemyFlag, type WorldEvent } from 'mobwright';
import { PALETTE } from '../art/color.js';
import { Meter } from '../ui/controls.js';
import { el, setText } from '../ui/dom.js';
import { Feed } from '../ui/feed.js';
import { whole } from '../ui/format.js';
import { portrait } from '../ui/icons.js';
import type { Party } from './party.js';
import { ROLES } from './view.js';

/** The party's health, and the threat list of the enemy that the hero fights. */
export class CryptHud {
  readonly element: HTMLElement;
  readonly #rows;
  readonly #foe = el('b');
  readonly #foeHealth = new Meter('Health of the foe', PALETTE.rose);
  readonly #threats: HTMLElement;
  readonly #feed = new Feed('News', 'feed', 3);

  constructor(private readonly party: Party) {
    this.#rows = party.members.map((member) => {
      const role = ROLES[member.id];
      const health = new Meter(`Health of ${role.name}`, role.color);
      const threat = new Meter(`Threat of ${role.name}`, role.color);
      const amount = el('b');
      const frame = el('li', {}, portrait(role), el('span', {}, role.name), health.element);
      const entry = el('li', {}, portrait(role), threat.element, amount);
      return { member, health, threat, amount, frame, entry };
    });
    const list = el('ul', {}, ...this.#rows.map(({ entry }) => entry));
    const heading = el('p', {}, this.#foe, el('small', {}, 'threat'));
    this.#threats = el('section.threats.card', { ariaLabel: 'Threat' }, heading, this.#foeHealth.element, list);
    const frames = el('ul.party.card', {}, ...this.#rows.map(({ frame }) => frame));
    this.element = el('div.layer.crypt', {}, frames, this.#threats, this.#feed.element);
  }

  show(event: WorldEvent): void {
    const { world } = this.party;
    if (event.kind === 'died') this.#feed.post(PALETTE.white, `${this.#nameOf(event.type)} is slain`);
    if (event.kind === 'playerDied') this.#feed.post(PALETTE.rose, `The ${event.player} falls`);
    if (event.kind !== 'signalled' && event.kind !== 'phaseChanged' && event.kind !== 'evaded') return;
    const name = this.#nameOf(world.enemy(event.id)?.type);
    if (event.kind === 'signalled') this.#feed.post(PALETTE.gold, `${name} cries “${event.name}”`);
    else if (event.kind === 'evaded') this.#feed.post(PALETTE.sky, `${name} gives up`);
    else if (event.phase > 0) this.#feed.post(PALETTE.ember, `${name} enters phase ${event.phase + 1}`);
  }

  update(): void {
    const { party } = this;
    const foe = this.#chooseFoe();
    const threats = foe ? party.world.explain(foe.id).threat : [];
    this.#threats.hidden = !foe;
    setText(this.#foe, this.#nameOf(foe?.type));
    this.#foeHealth.set(foe?.hp ?? 0, foe?.maxHp ?? 0);
    for (const { member, health, threat, amount, entry } of this.#rows) {
      const { hp, maxHp } = party.playerOf(member);
      const own = threats.find(({ player }) => player === member.id)?.threat ?? 0;
      health.set(hp, maxHp);
      threat.set(own, threats[0]?.threat ?? 0);
      setText(amount, whole(own));
      entry.classList.toggle('hunted', foe?.target === member.id);
    }
  }

  /** The hero's target or, while that has not joined the fight, an enemy that has. */
  #chooseFoe(): Enemy | undefined {
    const { world, targetId } = this.party;
    const target = world.enemy(targetId ?? -1);
    if (target?.state === 'fighting') return target;
    const { count, id, flags } = world.columns;
    const fighter = flags.subarray(0, count).findIndex((bits) => (bits & EnemyFlag.fighting) !== 0);
    return fighter < 0 ? target : world.enemy(id[fighter]);
  }

  #nameOf(type: string | undefined): string {
    return this.party.world.pack.types.find(({ id }) => id === type)?.name ?? 'Something';
  }
}
