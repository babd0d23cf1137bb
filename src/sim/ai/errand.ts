import type { Point } from '../pack/values.js';
import { length } from '../space/angles.js';
import { Trait } from '../state/enemies.js';
import { has, xOf, yOf } from '../state/enemy.js';
import type { WorldState } from '../state/world-state.js';
import { face } from './facing.js';
import { steer } from './steering.js';

/** Sets a goal and the way there. Returns the way's length, or infinity if there is none. */
export function setGoal(state: WorldState, row: number, goal: Point): number {
  const { enemies } = state;
  let x = xOf(state, row);
  let y = yOf(state, row);
  const corners = state.terrain.route(x, y, goal);
  enemies.goalX[row] = goal.x;
  enemies.goalY[row] = goal.y;
  enemies.route[row] = corners?.length ? [...corners] : undefined;
  if (!corners) return Number.POSITIVE_INFINITY;
  face(state, row, goal);
  let distance = 0;
  for (let at = corners.length - 2; at >= 0; at -= 2) {
    distance += length(corners[at] - x, corners[at + 1] - y);
    x = corners[at];
    y = corners[at + 1];
  }
  return distance + length(goal.x - x, goal.y - y);
}

/** If the point that a walker has reached is only a corner of its route, aims it at the next and returns true. */
export function passCorner(state: WorldState, row: number): boolean {
  const route = has(state, row, Trait.minded) ? state.enemies.route[row] : undefined;
  if (!route) return false;
  route.length -= 2;
  if (route.length === 0) state.enemies.route[row] = undefined;
  steer(state, row);
  return true;
}
