import type { Player } from '../../index.js';
import type { Bot } from './bot.js';
import { attackNearest, closeIn, currentTarget } from './targeting.js';

/** The share of its attack range at which it stops walking. */
const STANDS_AT = 2 / 3;

/** Walks to the nearest enemy, stands and fights until one of them is dead, and goes on to the next. */
export const farm: Bot = (world, player) => (dt) => {
  const me = world.player(player) as Player;
  const target = currentTarget(world, me) ?? attackNearest(world, me);
  if (target) closeIn(world, me, target, STANDS_AT * me.attackRange, dt);
};
