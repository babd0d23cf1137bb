import type { Bounds, PackTables, Player, Point } from '../../index.js';
import type { Bot } from './bot.js';
import { PathFollower } from './pathfinding.js';
import { clampToBounds, isInWall, length, strideOf, vectorBetween } from './steering.js';
import { Targeting } from './targeting.js';

/** How far the bot roams from its start on a map without walls, in seconds of running. */
const ROAM_SECONDS = 30;
/** The increments of the R2 low-discrepancy sequence, whose points cover a square evenly from any start. */
const R2_STEP = { x: 0.7548776662466927, y: 0.5698402909980532 };
/** Each seed starts this many goals further along the sequence. */
const GOALS_PER_SEED = 1009;
const SEEDS = 1_000_003;

/** The rectangle to explore: the wall grid if there is one, or else a square round the player's start. */
function areaToExplore({ bounds, grid }: PackTables, { x, y, speed }: Player): Bounds {
  const [minX, minY, maxX, maxY] = grid
    ? [grid.x, grid.y, grid.x + grid.rows[0].length * grid.cell, grid.y + grid.rows.length * grid.cell]
    : [x - ROAM_SECONDS * speed, y - ROAM_SECONDS * speed, x + ROAM_SECONDS * speed, y + ROAM_SECONDS * speed];
  const [low, high] = [clampToBounds({ x: minX, y: minY }, bounds), clampToBounds({ x: maxX, y: maxY }, bounds)];
  return { minX: low.x, minY: low.y, maxX: high.x, maxY: high.y };
}

/** Tours the map like a player looking for chests. It attacks whatever comes in range, but never stops or dodges. */
export const explore: Bot = (world, player, seed = 0) => {
  const { minX, minY, maxX, maxY } = areaToExplore(world.pack, world.player(player) as Player);
  const [pathFollower, targeting] = [new PathFollower(world), new Targeting(world)];
  let goals = (((seed % SEEDS) + SEEDS) % SEEDS) * GOALS_PER_SEED;
  const nextGoal = (): Point => {
    goals++;
    return { x: minX + ((goals * R2_STEP.x) % 1) * (maxX - minX), y: minY + ((goals * R2_STEP.y) % 1) * (maxY - minY) };
  };
  let goal = nextGoal();
  return (dt) => {
    const me = world.player(player) as Player;
    targeting.castManualSkill(me);
    const target = targeting.current(me);
    if (!target || length(vectorBetween(me, target)) > me.attackRange) {
      if (!targeting.attackNearest(me, me.attackRange) && target) world.stopAttack(player);
    }
    const arrived = length(vectorBetween(me, goal)) <= strideOf(me, dt);
    if (arrived || isInWall(world, goal)) goal = nextGoal();
    if (!isInWall(world, goal) && !pathFollower.approach(me, goal, 0, dt)) goal = nextGoal();
  };
};
