import type { Enemy, Player, World } from '../../index.js';
import { between, length, walk } from './steering.js';

/** How many immune enemies a bot looks past in one turn. */
const MOST_REFUSALS = 8;

/** Attacks the nearest enemy that can be attacked, and returns it. */
export function attackNearest(world: World, me: Player): Enemy | undefined {
  const exclude: number[] = [];
  while (exclude.length < MOST_REFUSALS) {
    const id = world.nearest(me.x, me.y, undefined, { exclude });
    if (id === undefined) break;
    if (id === me.target || world.startAttack(me.id, id) === 'ok') return world.enemy(id);
    exclude.push(id);
  }
  return undefined;
}

export function currentTarget(world: World, me: Player): Enemy | undefined {
  return me.target === undefined ? undefined : world.enemy(me.target);
}

/** Walks towards a target until it is in sight and within `reach`. */
export function closeIn(world: World, me: Player, target: Enemy, reach: number, dt: number): void {
  const way = between(me, target);
  const gap = length(way) - (world.canSee(me.x, me.y, target.x, target.y) ? reach : 0);
  if (gap > 0) walk(world, me, way, Math.min(gap, me.speed * dt));
}
