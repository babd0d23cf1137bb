import type { Enemy, Player, World } from '../../index.js';
import { Walker } from './routes.js';

/** How many immune enemies a bot looks past in one turn. */
const MOST_REFUSALS = 8;
/** Seconds for which it leaves alone an enemy that no way leads to. */
const SHUNS_FOR = 30;

/** Picks enemies to fight, and walks up to them. */
export class Hunter {
  readonly #walker: Walker;
  /** Enemies left alone, each with the time at which it is worth another try. */
  readonly #shunned = new Map<number, number>();

  constructor(private readonly world: World) {
    this.#walker = new Walker(world);
  }

  /** Attacks the nearest enemy that can be attacked, and returns it. */
  attackNearest(me: Player, within?: number): Enemy | undefined {
    const { world } = this;
    const exclude = new Set<number>();
    for (const [id, until] of this.#shunned) {
      if (until > world.time) exclude.add(id);
      else this.#shunned.delete(id);
    }
    for (let refusals = 0; refusals < MOST_REFUSALS; refusals++) {
      const id = world.nearest(me.x, me.y, within, { exclude });
      if (id === undefined) break;
      if (id === me.target || world.startAttack(me.id, id) === 'ok') return world.enemy(id);
      exclude.add(id);
    }
    return undefined;
  }

  /** Its target. On the way to one behind a wall, it turns on whoever attacks it. */
  current(me: Player): Enemy | undefined {
    const { world } = this;
    const target = me.target === undefined ? undefined : world.enemy(me.target);
    if (!target || !world.pack.grid || world.canSee(me.x, me.y, target.x, target.y)) return target;
    for (const id of world.inCircle(me.x, me.y, me.attackRange)) {
      const other = world.enemy(id) as Enemy;
      const inTheWay = other.target === me.id && !this.#shunned.has(id) && world.canSee(me.x, me.y, other.x, other.y);
      if (inTheWay && world.startAttack(me.id, id) === 'ok') return other;
    }
    return target;
  }

  /** Walks towards a target until it is in sight and within `reach`. */
  closeIn(me: Player, target: Enemy, reach: number, dt: number): void {
    if (this.#walker.approach(me, target, reach, dt)) return;
    this.shun(target.id, SHUNS_FOR);
    this.world.stopAttack(me.id);
  }

  shun(id: number, seconds: number): void {
    this.#shunned.set(id, this.world.time + seconds);
  }
}
