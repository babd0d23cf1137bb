import type { Enemy, Player, World } from '../../index.js';
import { PathFollower } from './pathfinding.js';
import { foesOf } from './steering.js';

/** The fraction of its attack range at which a bot that stands and fights stops walking toward its target. */
export const STOP_AT_RANGE = 2 / 3;
/** How many immune enemies a bot skips in one step before it stops looking for a target. */
const MAX_REFUSALS = 8;
/** Seconds for which a bot ignores an enemy to which it has no path. */
const IGNORE_SECONDS = 30;

/** Picks enemies to fight, and walks up to them. */
export class Targeting {
  readonly #pathFollower: PathFollower;
  /** The ids of ignored enemies, each with the world time at which the bot may target it again. */
  readonly #ignoredUntil = new Map<number, number>();
  readonly #manual: Set<string>;

  constructor(private readonly world: World) {
    this.#pathFollower = new PathFollower(world);
    this.#manual = new Set(world.pack.skills.flatMap(({ id, manual }) => (manual ? id : [])));
  }

  /** Attacks the nearest enemy that can be attacked, and returns it. */
  attackNearest(me: Player, within?: number): Enemy | undefined {
    const { world } = this;
    const exclude = new Set<number>();
    for (const [id, until] of this.#ignoredUntil) {
      if (until > world.time) exclude.add(id);
      else this.#ignoredUntil.delete(id);
    }
    for (let refusals = 0; refusals < MAX_REFUSALS; refusals++) {
      const id = world.nearest(me.x, me.y, within, { exclude, ...foesOf(me) });
      if (id === undefined) break;
      if (id === me.target || world.startAttack(me.id, id) === 'ok') return world.enemy(id);
      exclude.add(id);
    }
    return undefined;
  }

  /** Attacks the first of these that can be attacked, and returns it. */
  attackFirst(me: Player, enemies: readonly Enemy[]): Enemy | undefined {
    const { world } = this;
    const heeded = enemies.filter(({ id }) => (this.#ignoredUntil.get(id) ?? 0) <= world.time);
    return heeded.find(({ id }) => id === me.target || world.startAttack(me.id, id) === 'ok');
  }

  /** The bot's current target. While that target is behind a wall, the bot switches to any enemy that attacks it. */
  current(me: Player): Enemy | undefined {
    const { world } = this;
    const target = me.target === undefined ? undefined : world.enemy(me.target);
    if (!target || !world.pack.grid || world.canSee(me.x, me.y, target.x, target.y)) return target;
    for (const id of world.inCircle(me.x, me.y, me.attackRange)) {
      const other = world.enemy(id) as Enemy;
      const inTheWay =
        other.target === me.id && !this.#ignoredUntil.has(id) && world.canSee(me.x, me.y, other.x, other.y);
      if (inTheWay && world.startAttack(me.id, id) === 'ok') return other;
    }
    return target;
  }

  /** Casts at the bot's target the first of its `manual` skills that can be cast. The rest fire by themselves. */
  castManualSkill({ id, target, skills, cooldowns }: Player): void {
    const { world } = this;
    if (target === undefined || this.#manual.size === 0) return;
    const ready = (skill: string): boolean => !cooldowns[skill] && this.#manual.has(skill);
    skills.some((skill) => ready(skill) && world.cast(id, skill, { target }) === 'ok');
  }

  /** Walks towards a target until it is in sight and within `reach`. */
  closeIn(me: Player, target: Enemy, reach: number, dt: number): void {
    if (this.#pathFollower.approach(me, target, reach, dt)) return;
    this.ignore(target.id, IGNORE_SECONDS);
    this.world.stopAttack(me.id);
  }

  ignore(id: number, seconds: number): void {
    this.#ignoredUntil.set(id, this.world.time + seconds);
  }
}
