// Walking to a goal of its own, one corner at a time: a stroll, a patrol, or the run home.

import { distanceTo, placeOf, radiusOf, xOf, yOf } from '../bodies/combatant.js';
import { face } from '../bodies/displace.js';
import { edit } from '../bodies/edit.js';
import { dutyOf, isDashing, isReturning, spawnPointOf, wanderRadiusOf } from '../bodies/enemy.js';
import type { WorldState } from '../bodies/world-state.js';
import type { Point } from '../pack/values.js';
import { length } from '../space/angles.js';
import { wanderSpeedOf } from './steering.js';

/** A wanderer gives up once a leg of its walk has taken this many times as long as it should. */
const PATIENCE = 3;

const goal: Point = { x: 0.5, y: 0.5 };
const corner: Point = { x: 0.5, y: 0.5 };

/** True if a place is within an enemy's `wanderRadius` of home, give or take its body. Patrols have no such range. */
export function isInWanderRange(state: WorldState, row: number, x: number, y: number): boolean {
  const range = wanderRadiusOf(state, row);
  const distance = length(x - state.rows.homeX[row], y - state.rows.homeY[row]);
  return (
    range > 0 && distance <= range + radiusOf(state, row) && !spawnPointOf(state, row)?.patrol && !dutyOf(state, row)
  );
}

/** Sets an enemy's goal, and finds the next corner on the way there. False if it has no way. */
export function setGoal(state: WorldState, row: number, wish: Point): boolean {
  const { terrain } = state;
  const rows = edit(state, row);
  const returning = isReturning(state, row);
  goal.x = wish.x;
  goal.y = wish.y;
  // A home or a patrol point that is in a wall gives way to free ground nearby. A stroll into a wall has no route.
  const homeless = terrain.walls && !terrain.isFree(rows.homeX[row], rows.homeY[row]);
  if (homeless || returning || spawnPointOf(state, row)?.patrol) terrain.settle(goal);
  rows.goalX[row] = goal.x;
  rows.goalY[row] = goal.y;
  rows.corner[row] &&= undefined;
  face(state, row, goal.x, goal.y);
  if (!terrain.walls) return true;

  const here = placeOf(state, row);
  const way = terrain.isFree(goal.x, goal.y) ? terrain.findWay(here, goal, corner, true) : 'none';
  if (way !== 'corner') return way === 'straight';
  // A stroll does not leave its range to get round a wall. One that is outside may come back by any way.
  const strays = isInWanderRange(state, row, here.x, here.y) && !isInWanderRange(state, row, corner.x, corner.y);
  if (strays && !returning) return false;
  edit(state, row, 'corner').corner[row] = [corner.x, corner.y];
  return true;
}

/** The time at which a wanderer gives up the leg that `setGoal` has just found. */
export function legDeadline(state: WorldState, row: number): number {
  const next = state.rows.corner[row] ? corner : goal;
  const distance = distanceTo(state, row, next.x, next.y) + length(goal.x - next.x, goal.y - next.y);
  return state.values.time + PATIENCE * Math.max(state.dt, distance / wanderSpeedOf(state, row));
}

/** Has a walker go on from where it is. With no way on, a stroll ends, and a run home ends when its time is up. */
export function startNextLeg(state: WorldState, row: number): void {
  const rows = edit(state, row);
  const found = setGoal(state, row, { x: rows.goalX[row], y: rows.goalY[row] });
  if (isReturning(state, row)) return;
  // One with a duty looks up at times of its own.
  if (found && dutyOf(state, row)) return;
  rows.activityUntil[row] = found && wanderSpeedOf(state, row) > 0 ? legDeadline(state, row) : state.values.time;
}

/** Finds the way again for a walker whom a shove, a jump, the crowd or a door has left with a wall in its way. */
export function keepOnCourse(state: WorldState, row: number): void {
  const { rows, terrain } = state;
  const { aimX, aimY } = state.crowd.slots;
  const slot = rows.slot[row];
  const cast = rows.cast[row];
  if (terrain.sight(xOf(state, row), yOf(state, row), aimX[slot], aimY[slot]) === 1) return;
  if (cast && isDashing(state, row)) {
    const shortened = { ...cast };
    terrain.slide(xOf(state, row), yOf(state, row), shortened);
    edit(state, row).cast[row] = shortened;
  } else startNextLeg(state, row);
}
