import type { Player } from '../../index.js';
import type { Bot } from './bot.js';
import { awayFromEdges, awayFromEnemies, blend, length, unit, walk } from './steering.js';

/** In seconds of running: how near an enemy, and an edge, must be to matter. */
const WARINESS = 0.25;
const EDGE_MARGIN = 2;
/** The weight of a sidestep against the course. Under 1, so that no enemy turns it back. */
const SIDESTEP = 0.8;
/** Radians a second, at most. */
const EDGE_TURN = 6;

/**
 * Never fights and never slows. It sidesteps enemies but turns only at bounds and walls: one who veers from each enemy ends
 * up circling back into those left behind.
 */
export const flee: Bot = (world, player) => {
  // Off the axes: a runner who meets an edge head-on has no side to turn to.
  let course = { x: 0.8, y: 0.6 };
  return (dt) => {
    const me = world.player(player) as Player;
    // Among walls, a push from a distant edge would only pin it in a corner.
    const margin = Math.min(EDGE_MARGIN * me.speed, world.pack.grid?.cell ?? Number.POSITIVE_INFINITY);
    const turned = blend(course, awayFromEdges(world, me, margin), EDGE_TURN * dt);
    if (length(turned) > 0) course = unit(turned);
    const way = blend(course, awayFromEnemies(world, me, WARINESS * me.speed), SIDESTEP);
    if (!walk(world, me, way, me.speed * dt))
      course = unit(blend(course, { x: -course.y, y: course.x }, EDGE_TURN * dt));
  };
};
