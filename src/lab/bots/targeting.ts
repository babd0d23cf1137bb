import type { Enemy, Player, World } from '../../index.js';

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
