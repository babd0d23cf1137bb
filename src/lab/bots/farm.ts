import type { Player } from '../../index.js';
import type { Bot } from './bot.js';
import { between, length, walk } from './steering.js';
import { attackNearest, currentTarget } from './targeting.js';

/** The share of its attack range at which it stops walking. */
const STANDS_AT = 2 / 3;

/** Walks to the nearest enemy, stands and fights until one of them is dead, and goes on to the next. */
export const farm: Bot = (world, player) => (dt) => {
  const me = world.player(player) as Player;
  const target = currentTarget(world, me) ?? attackNearest(world, me);
  if (!target) return;
  const gap = length(between(me, target)) - STANDS_AT * me.attackRange;
  if (gap > 0) walk(world, me, between(me, target), Math.min(gap, me.speed * dt));
};
