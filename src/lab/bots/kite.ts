import type { Player } from '../../index.js';
import type { Bot } from './bot.js';
import { addScaled, awayFromEdges, awayFromEnemies, length, strideOf, vectorBetween, walk } from './steering.js';
import { Targeting } from './targeting.js';

/**
 * Fractions of the bot's attack range. It backs away from enemies inside the first, and closes in on a target beyond
 * the second.
 */
const TOO_NEAR = 0.6;
const TOO_FAR = 0.9;
/** The distance at which the bot starts to avoid the edge of the map, in seconds of running. */
const EDGE_MARGIN = 2;

/** Fights from the edge of its range. It backs away diagonally, so it circles a crowd and aimed shots miss it. */
export const kite: Bot = (world, player) => {
  const targeting = new Targeting(world);
  return (dt) => {
    const me = world.player(player) as Player;
    targeting.castManualSkill(me);
    let target = targeting.current(me);
    if (!target || length(vectorBetween(me, target)) > me.attackRange) target = targeting.attackNearest(me);

    const away = awayFromEnemies(world, me, TOO_NEAR * me.attackRange);
    if (length(away) > 0) {
      const diagonal = addScaled(away, { x: -away.y, y: away.x }, 1);
      walk(world, me, addScaled(diagonal, awayFromEdges(world, me, EDGE_MARGIN * me.speed), 2), strideOf(me, dt));
    } else if (target) {
      targeting.closeIn(me, target, TOO_FAR * me.attackRange, dt);
    }
  };
};
