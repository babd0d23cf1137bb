import type { Point } from '../pack/values.js';
import { length } from '../space/angles.js';
import { distanceTo, isDashing, isReturning, spawnPointOf, typeOf, wake, xOf, yOf } from '../state/enemy.js';
import { allocateGroup } from '../state/table.js';
import type { WorldState } from '../state/world-state.js';
import { face } from './facing.js';
import { steer, wanderSpeedOf } from './steering.js';

/** A wanderer gives up once a leg of its walk has taken this many times as long as it should. */
const PATIENCE = 3;

const goal: Point = { x: 0.5, y: 0.5 };
const corner: Point = { x: 0.5, y: 0.5 };

/** True if a place is within an enemy's `wanderRadius` of home, give or take its body. Patrols have no such range. */
export function isInWanderRange(state: WorldState, row: number, x: number, y: number): boolean {
  const { homeX, homeY, wanderRadius } = state.enemies;
  const range = wanderRadius[row] + typeOf(state, row).radius;
  return wanderRadius[row] > 0 && length(x - homeX[row], y - homeY[row]) <= range && !spawnPointOf(state, row)?.patrol;
}

/** Sets the goal of a wanderer, a patroller or one going home, and finds its next corner. False if it has no way. */
export function setGoal(state: WorldState, row: number, wish: Point): boolean {
  const { enemies, terrain } = state;
  const returning = isReturning(state, row);
  goal.x = wish.x;
  goal.y = wish.y;
  // A home or a patrol point that is in a wall gives way to free ground nearby. A stroll into a wall has no route.
  const homeless = terrain.walls && !terrain.isFree(enemies.homeX[row], enemies.homeY[row]);
  if (homeless || returning || spawnPointOf(state, row)?.patrol) terrain.settle(goal);
  enemies.goalX[row] = goal.x;
  enemies.goalY[row] = goal.y;
  enemies.route[row] &&= undefined;
  face(state, row, goal);
  if (!terrain.walls) return true;
  const here = { x: xOf(state, row), y: yOf(state, row) };
  const way = terrain.isFree(goal.x, goal.y) ? terrain.findWay(here, goal, corner, true) : 'none';
  if (way !== 'corner') return way === 'straight';
  // A stroll does not leave its range to get round a wall. One that is outside may come back by any way.
  const strays = isInWanderRange(state, row, here.x, here.y) && !isInWanderRange(state, row, corner.x, corner.y);
  if (strays && !returning) return false;
  allocateGroup(enemies, 'routed');
  enemies.route[row] = [corner.x, corner.y];
  return true;
}

/** The time at which a wanderer gives up the leg that `setGoal` has just found. */
export function legDeadline(state: WorldState, row: number): number {
  const [x, y] = state.enemies.route[row] ?? [goal.x, goal.y];
  const distance = distanceTo(state, row, x, y) + length(goal.x - x, goal.y - y);
  return state.values.time + PATIENCE * Math.max(state.dt, distance / wanderSpeedOf(state, row));
}

/** Has a walker go on from where it is. With no way on, a stroll ends, and a run home ends when its time is up. */
export function startNextLeg(state: WorldState, row: number): void {
  const { enemies } = state;
  const found = setGoal(state, row, { x: enemies.goalX[row], y: enemies.goalY[row] });
  if (!isReturning(state, row)) {
    enemies.activityUntil[row] = found && wanderSpeedOf(state, row) > 0 ? legDeadline(state, row) : state.values.time;
    wake(state, row);
  }
  steer(state, row);
}

/** Finds the way again for a walker whom a shove, a jump, the crowd or a door has left with a wall in its way. */
export function keepOnCourse(state: WorldState, row: number): void {
  const { enemies, terrain } = state;
  const { aimX, aimY } = state.crowd.slots;
  const slot = enemies.slot[row];
  const action = enemies.action[row];
  if (terrain.sight(xOf(state, row), yOf(state, row), aimX[slot], aimY[slot]) === 1) return;
  if (action && isDashing(state, row)) {
    terrain.slide(xOf(state, row), yOf(state, row), action);
    steer(state, row);
  } else startNextLeg(state, row);
}
