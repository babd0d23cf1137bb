import type { Player } from '../../index.js';
import type { Bot } from './bot.js';
import { addScaled, awayFromEdges, awayFromEnemies, length, normalize, strideOf, walk } from './steering.js';

/** The distances at which the bot reacts to an enemy and to the edge of the map, in seconds of running. */
const DODGE_DISTANCE = 0.25;
const EDGE_MARGIN = 2;
/** How strongly a dodge counts against the current heading. It is below 1, so that no enemy can turn the bot back. */
const SIDESTEP = 0.8;
/** The fastest that the bot turns away from an edge, in radians a second. */
const EDGE_TURN = 6;

/**
 * Runs at full speed and never fights. It sidesteps enemies, but changes its heading only at bounds and walls, because
 * a bot that turns away from every enemy ends up circling back into the ones that it left behind.
 */
export const flee: Bot = (world, player) => {
  // Start on a diagonal. A bot that met an edge head-on would have no side to turn to.
  let heading = { x: 0.8, y: 0.6 };
  return (dt) => {
    const me = world.player(player) as Player;
    // On a map with walls, keep the margin to one cell: a push from a distant edge would pin the bot in a corner.
    const margin = Math.min(EDGE_MARGIN * me.speed, world.pack.grid?.cell ?? Number.POSITIVE_INFINITY);
    const turned = addScaled(heading, awayFromEdges(world, me, margin), EDGE_TURN * dt);
    if (length(turned) > 0) heading = normalize(turned);
    const direction = addScaled(heading, awayFromEnemies(world, me, DODGE_DISTANCE * me.speed), SIDESTEP);
    if (!walk(world, me, direction, strideOf(me, dt)))
      heading = normalize(addScaled(heading, { x: -heading.y, y: heading.x }, EDGE_TURN * dt));
  };
};
