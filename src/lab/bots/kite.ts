import type { Player } from '../../index.js';
import type { Bot } from './bot.js';
import { awayFromEdges, awayFromEnemies, between, blend, length, walk } from './steering.js';
import { Hunter } from './targeting.js';

/** Shares of its attack range: it backs off from enemies inside the first, and closes in on a target beyond the second. */
const TOO_NEAR = 0.6;
const TOO_FAR = 0.9;
/** In seconds of running. */
const EDGE_MARGIN = 2;

/** Fights from the edge of its range. It backs off at a slant, and so circles a crowd and slips aimed shots. */
export const kite: Bot = (world, player) => {
  const hunter = new Hunter(world);
  return (dt) => {
    const me = world.player(player) as Player;
    let target = hunter.current(me);
    if (!target || length(between(me, target)) > me.attackRange) target = hunter.attackNearest(me);

    const away = awayFromEnemies(world, me, TOO_NEAR * me.attackRange);
    if (length(away) > 0) {
      const slant = blend(away, { x: -away.y, y: away.x }, 1);
      walk(world, me, blend(slant, awayFromEdges(world, me, EDGE_MARGIN * me.speed), 2), me.speed * dt);
    } else if (target) {
      hunter.closeIn(me, target, TOO_FAR * me.attackRange, dt);
    }
  };
};
