import type { Player } from '../../index.js';
import type { Bot } from './bot.js';
import { awayFromEdges, awayFromEnemies, blend, length, unit, walk } from './steering.js';

/** In seconds of running: how near an enemy, and an edge, must be to matter. */
const WARINESS = 0.5;
const EDGE_MARGIN = 4;
/** Radians a second, at most. */
const SWERVE = 1.5;
const EDGE_TURN = 6;

/** Never fights and never slows: runs on, swerving from enemies that come close and turning before the bounds. */
export const flee: Bot = (world, player) => {
  // Off the axes: a runner who meets an edge head-on has no side to turn to.
  let heading = { x: 0.8, y: 0.6 };
  return (dt) => {
    const me = world.player(player) as Player;
    let wish = blend(heading, awayFromEnemies(world, me, WARINESS * me.speed), SWERVE * dt);
    wish = blend(wish, awayFromEdges(world, me, EDGE_MARGIN * me.speed), EDGE_TURN * dt);
    if (length(wish) > 0) heading = unit(wish);
    walk(world, me, heading, me.speed * dt);
  };
};
