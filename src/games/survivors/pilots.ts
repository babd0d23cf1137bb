import { EnemyFlag, type Player, type Point, type World } from '../../index.js';
import { addScaled, length, normalize, vectorBetween } from '../../lab/bots/steering.js';
import { progressOf } from './rules.js';

/** Gives the direction to fly in, at most 1 long. */
export type Pilot = (world: World, ship: Player) => Point;

const ORIGIN: Point = { x: 0, y: 0 };
/** In each period, the fighter spends the last few seconds moving on to fresh ground. */
const TRAVEL = { period: 150, seconds: 16 };

/** A point on a circle round `centre`, a little ahead of the ship. `lead` is the tangent of the angle between them. */
function aheadOnCircle(centre: Point, ship: Point, radius: number, lead: number): Point {
  const out = length(vectorBetween(centre, ship)) > 0 ? normalize(vectorBetween(centre, ship)) : { x: 1, y: 0 };
  return addScaled(centre, normalize(addScaled(out, { x: -out.y, y: out.x }, lead)), radius);
}

/** Heads for a goal with some `urge`, and away from nearby enemies and their shots. */
function steer(world: World, ship: Player, goal: Point, urge: number): Point {
  let { x, y } = addScaled(ORIGIN, normalize(vectorBetween(ship, goal)), urge);
  const avoid = (fromX: number, fromY: number, margin: number, weight: number): void => {
    const [dx, dy] = [ship.x - fromX, ship.y - fromY];
    const gap = Math.sqrt(dx * dx + dy * dy) || 1;
    const push = (Math.max(0, 1 - gap / margin) * weight) / gap;
    x += dx * push;
    y += dy * push;
  };
  const { count, x: xs, y: ys, radius, flags } = world.columns;
  for (let at = 0; at < count; at++) {
    const elite = flags[at] & EnemyFlag.protected;
    if (!(flags[at] & EnemyFlag.friendly)) avoid(xs[at], ys[at], elite ? 32 : 15 + radius[at], elite ? 5 : 3);
  }
  const { shots, pack } = world;
  for (let at = 0; at < shots.count; at++) {
    if (pack.factions[shots.faction[at]].id === ship.faction) continue;
    avoid(shots.x[at] + shots.velocityX[at] / 8, shots.y[at] + shots.velocityY[at] / 8, 12, 3);
  }
  return length({ x, y }) > 1 ? normalize({ x, y }) : { x, y };
}

/** Only flees, in a wide circle. This is the kind of player that the leash exists for. */
export const runaway: Pilot = (world, ship) => {
  const { minX, minY, maxX, maxY } = world.pack.bounds;
  const centre = { x: (minX + maxX) / 2, y: (minY + maxY) / 2 };
  return steer(world, ship, aheadOnCircle(centre, ship, 0.4 * Math.min(maxX - minX, maxY - minY), 0.3), 4);
};

/** Plays to win: gathers gems, moves on now and then, circles a boss, and keeps just out of reach. */
export const fighter: Pilot = (world, ship) => {
  const { count, x, y, flags } = world.columns;
  const boss = flags.subarray(0, count).findIndex((bits) => (bits & EnemyFlag.boss) !== 0);
  if (boss >= 0) return steer(world, ship, aheadOnCircle({ x: x[boss], y: y[boss] }, ship, 38, 0.7), 0.7);
  if (world.time % TRAVEL.period > TRAVEL.period - TRAVEL.seconds) return runaway(world, ship);
  let [goal, least] = [aheadOnCircle(world.pack.player.start, ship, 60, 0.7), Number.POSITIVE_INFINITY];
  for (const pickup of progressOf(world)?.pickups ?? []) {
    const gap = pickup.speed > 0 ? least : length(vectorBetween(ship, pickup));
    if (gap < least) [goal, least] = [pickup, gap];
  }
  return steer(world, ship, goal, 0.7);
};
