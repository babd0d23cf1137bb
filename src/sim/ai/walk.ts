// Walking to a goal of its own, one corner at a time: a stroll, a patrol, or the run home.

import { distanceTo, has, radiusOf, xOf, yOf, zOf } from '../bodies/combatant.js';
import { face } from '../bodies/displace.js';
import { edit } from '../bodies/edit.js';
import { dutyOf, isDashing, isReturning, spawnPointOf, wanderRadiusOf } from '../bodies/enemy.js';
import { enterLink, groundOf, homeOf, isCrossing, isOnStorey, routeStartOf, walkGoalOf } from '../bodies/footing.js';
import { speedOf } from '../bodies/stats.js';
import { speedFactorOf } from '../bodies/statuses.js';
import type { WorldState } from '../bodies/world-state.js';
import { cached } from '../bodies/world-state.js';
import type { Spot } from '../pack/values.js';
import { length, ReusedPlace } from '../space/angles.js';
import type { Corner } from '../space/terrain.js';
import { Trait } from '../state/rows.js';
import { wanderSpeedOf } from './steering.js';

/** A wanderer gives up once a leg of its walk has taken this many times as long as it should. */
const PATIENCE = 3;

const goal = new ReusedPlace();
const corner: Corner = { x: 0.5, y: 0.5, z: 0.5, link: -1 };

/** By the pack's spawn points. Each jostled wanderer asks in each step, and its spawn point would be a cache miss. */
const wanderRanges = cached(({ spawns }) =>
  Float64Array.from(spawns, ({ patrol, wanderRadius }) => (patrol ? 0 : wanderRadius)),
);

/** True if a place is within an enemy's `wanderRadius` of home, give or take its body. Patrols have no such range. */
export function isInWanderRange(state: WorldState, row: number, x: number, y: number): boolean {
  const { rows } = state;
  const ranges = wanderRanges(state);
  const listed = has(state, row, Trait.resident) && rows.spawnPoint[row] < ranges.length;
  const range = listed
    ? ranges[rows.spawnPoint[row]]
    : spawnPointOf(state, row)?.patrol
      ? 0
      : wanderRadiusOf(state, row);
  const distance = length(x - rows.homeX[row], y - rows.homeY[row]);
  return range > 0 && distance <= range + radiusOf(state, row) && !dutyOf(state, row);
}

/** Sets an enemy's goal, and finds the next corner on the way there. False if it has no way. */
export function setGoal(state: WorldState, row: number, wish: Spot): boolean {
  const { obstructed, level } = state.terrain;
  const ground = groundOf(state, row);
  const rows = edit(state, row, level && 'mesh');
  const returning = isReturning(state, row);
  goal.x = wish.x;
  goal.y = wish.y;
  goal.z = wish.z ?? 0;
  // A home or a patrol point that is in a wall gives way to free ground nearby. A stroll into a wall has no route.
  const home = obstructed ? homeOf(state, row) : undefined;
  const homeless = home && !ground.isFree(home.x, home.y, home.z);
  if (homeless || returning || spawnPointOf(state, row)?.patrol) ground.settle(goal);
  rows.goalX[row] = goal.x;
  rows.goalY[row] = goal.y;
  if (level) rows.goalZ[row] = goal.z;
  rows.corner[row] &&= undefined;
  face(state, row, goal.x, goal.y);
  if (!home) return true;

  const here = routeStartOf(state, row);
  const way = ground.isFree(goal.x, goal.y, goal.z) ? ground.findWay(here, goal, corner, true) : 'none';
  if (way !== 'corner') return way === 'straight';
  // A stroll does not leave its range to get round a wall. One that is outside may come back by any way.
  const isInside = isInWanderRange(state, row, here.x, here.y) && isOnStorey(state, row, home.x, home.y, home.z);
  if (isInside && !returning && !isInWanderRange(state, row, corner.x, corner.y)) return false;
  if (enterLink(state, row, corner, speedOf(state, row) * speedFactorOf(state, row))) return setGoal(state, row, goal);
  edit(state, row, 'corner').corner[row] = level ? [corner.x, corner.y, corner.z as number] : [corner.x, corner.y];
  return true;
}

/** The time at which a wanderer gives up the leg that `setGoal` has just found. */
export function legDeadline(state: WorldState, row: number): number {
  const next = state.rows.corner[row] ? corner : goal;
  const distance = distanceTo(state, row, next.x, next.y) + length(goal.x - next.x, goal.y - next.y);
  const onLink = isCrossing(state, row) ? 1 / state.crowd.slots.crossingRate[state.rows.slot[row]] : 0;
  return state.values.time + onLink + PATIENCE * Math.max(state.dt, distance / wanderSpeedOf(state, row));
}

/** Has a walker go on from where it is. With no way on, a stroll ends, and a run home ends when its time is up. */
export function startNextLeg(state: WorldState, row: number): void {
  const rows = edit(state, row);
  const found = setGoal(state, row, walkGoalOf(state, row));
  if (isReturning(state, row)) return;
  // One with a duty looks up at times of its own.
  if (found && dutyOf(state, row)) return;
  rows.activityUntil[row] = found && wanderSpeedOf(state, row) > 0 ? legDeadline(state, row) : state.values.time;
}

/** Finds the way again for a walker who is past its corner, or whom a shove, the crowd or a door has left facing a wall. */
export function keepOnCourse(state: WorldState, row: number, isPastCorner: boolean): void {
  const { rows, terrain } = state;
  const { aimX, aimY, aimZ } = state.crowd.slots;
  const slot = rows.slot[row];
  const ground = groundOf(state, row);
  const dash = isDashing(state, row) ? rows.cast[row] : undefined;
  const [x, y, z] = [xOf(state, row), yOf(state, row), zOf(state, row)];
  const isClear =
    ground.clearShare(x, y, aimX[slot], aimY[slot], z, terrain.level && !dash ? aimZ[slot] : undefined) === 1;
  if (!dash) {
    if (!isClear || (isPastCorner && rows.corner[row])) startNextLeg(state, row);
  } else if (!isClear) {
    const shortened = { ...dash };
    ground.slide(x, y, shortened, z);
    edit(state, row).cast[row] = shortened;
  }
}
