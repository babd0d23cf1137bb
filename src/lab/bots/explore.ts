import type { Bounds, PackTables, Player, Point } from '../../index.js';
import type { Bot } from './bot.js';
import { Walker } from './routes.js';
import { between, clamp, isInWall, length } from './steering.js';
import { Hunter } from './targeting.js';

/** In seconds of running: how far from its start it roams on open ground. */
const ROAMS = 30;
/** Steps of the R2 sequence, which covers a square evenly from any start. */
const STRIDE = { x: 0.7548776662466927, y: 0.5698402909980532 };
/** Each seed starts this many goals further along the sequence. */
const GOALS_A_SEED = 1009;
const SEEDS = 1_000_003;

/** The walled area if there is one, else the ground round the start. */
function territory({ bounds, grid }: PackTables, { x, y, speed }: Player): Bounds {
  const [minX, minY, maxX, maxY] = grid
    ? [grid.x, grid.y, grid.x + grid.rows[0].length * grid.cell, grid.y + grid.rows.length * grid.cell]
    : [x - ROAMS * speed, y - ROAMS * speed, x + ROAMS * speed, y + ROAMS * speed];
  const [low, high] = [clamp({ x: minX, y: minY }, bounds), clamp({ x: maxX, y: maxY }, bounds)];
  return { minX: low.x, minY: low.y, maxX: high.x, maxY: high.y };
}

/** Tours the map, as one does who looks for chests. It strikes what comes in range, but neither stops nor dodges. */
export const explore: Bot = (world, player, seed = 0) => {
  const { minX, minY, maxX, maxY } = territory(world.pack, world.player(player) as Player);
  const [walker, hunter] = [new Walker(world), new Hunter(world)];
  let goals = (((seed % SEEDS) + SEEDS) % SEEDS) * GOALS_A_SEED;
  const nextGoal = (): Point => {
    goals++;
    return { x: minX + ((goals * STRIDE.x) % 1) * (maxX - minX), y: minY + ((goals * STRIDE.y) % 1) * (maxY - minY) };
  };
  let goal = nextGoal();
  return (dt) => {
    const me = world.player(player) as Player;
    const target = hunter.current(me);
    if (!target || length(between(me, target)) > me.attackRange) {
      if (!hunter.attackNearest(me, me.attackRange) && target) world.stopAttack(player);
    }
    const arrived = length(between(me, goal)) <= me.speed * dt;
    if (arrived || isInWall(world, goal)) goal = nextGoal();
    if (!isInWall(world, goal) && !walker.approach(me, goal, 0, dt)) goal = nextGoal();
  };
};
