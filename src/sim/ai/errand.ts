import type { Point } from '../pack/values.js';
import { length } from '../space/angles.js';
import { routeTo } from '../space/terrain.js';
import { Trait } from '../state/enemies.js';
import { distanceTo, has, isDashing, isReturning, sees, spawnPointOf, wake, xOf, yOf } from '../state/enemy.js';
import { allocateGroup } from '../state/table.js';
import type { WorldState } from '../state/world-state.js';
import { face } from './facing.js';
import { steer } from './steering.js';

/** A walk is abandoned after this many times as long as it should take. */
export const PATIENCE = 3;

const here: Point = { x: 0.5, y: 0.5 };

/** Gives a walker a goal and plans its route. Returns the route's corners, or `undefined` if there is no way. */
export function setGoal(state: WorldState, row: number, wish: Point): Point[] | undefined {
  const { enemies, terrain } = state;
  const goal = terrain.walls ? standIn(state, row, wish) : wish;
  here.x = xOf(state, row);
  here.y = yOf(state, row);
  const corners = !terrain.walls || terrain.isFree(goal.x, goal.y) ? routeTo(terrain, here, goal) : undefined;
  enemies.goalX[row] = goal.x;
  enemies.goalY[row] = goal.y;
  enemies.route[row] &&= undefined;
  if (corners?.length) {
    allocateGroup(enemies, 'routed');
    // Stored as x, y pairs with the nearest last, so that passing a corner only shortens the list.
    enemies.route[row] = corners.flatMap(({ x, y }) => [y, x]).reverse();
  }
  if (corners) face(state, row, goal);
  return corners;
}

/** The distance to a walker's goal, by way of these corners. */
export function lengthOfWalk(state: WorldState, row: number, corners: readonly Point[]): number {
  let x = state.enemies.goalX[row];
  let y = state.enemies.goalY[row];
  let total = 0;
  for (let at = corners.length - 1; at >= 0; at--) {
    total += length(corners[at].x - x, corners[at].y - y);
    ({ x, y } = corners[at]);
  }
  return total + distanceTo(state, row, x, y);
}

/** A home or a patrol point that is in a wall gives way to free ground nearby. A stroll into a wall has no route. */
function standIn(state: WorldState, row: number, wish: Point): Point {
  const { enemies, terrain } = state;
  const goal = { x: wish.x, y: wish.y };
  const homeless = !terrain.isFree(enemies.homeX[row], enemies.homeY[row]);
  if (homeless || isReturning(state, row) || spawnPointOf(state, row)?.patrol) terrain.settle(goal);
  return goal;
}

function goalOf({ enemies }: WorldState, row: number): Point {
  return { x: enemies.goalX[row], y: enemies.goalY[row] };
}

/** Plans again for a walker whom a shove, a jump, the crowd or a door has left with a wall in its way. */
export function keepOnCourse(state: WorldState, row: number): void {
  const { enemies, terrain } = state;
  const { aimX, aimY } = state.crowd.slots;
  const slot = enemies.slot[row];
  const x = xOf(state, row);
  const y = yOf(state, row);
  const action = enemies.action[row];
  if (terrain.sight(x, y, aimX[slot], aimY[slot]) === 1) {
    const route = enemies.route[row];
    if (action || !route || length(aimX[slot] - x, aimY[slot] - y) >= terrain.resolution / 2) return;
    // Walkers in a crowd cannot all tread on a corner, so it is enough to be near it and to see the next.
    if (route.length === 2 || sees(state, row, { x: route[route.length - 4], y: route[route.length - 3] }))
      passCorner(state, row);
    return;
  }
  if (action && isDashing(state, row)) terrain.slide(x, y, action);
  // With no route a wanderer's walk is over. One that runs home is put there when its time is up.
  else if (!setGoal(state, row, goalOf(state, row)) && !isReturning(state, row)) {
    enemies.activityUntil[row] = state.values.time;
    wake(state, row);
  }
  steer(state, row);
}

/** If the point that a walker has reached is only a corner of its route, aims it at the next and returns true. */
export function passCorner(state: WorldState, row: number): boolean {
  const { enemies } = state;
  const route = has(state, row, Trait.minded) ? enemies.route[row] : undefined;
  if (!route) return false;
  route.length -= 2;
  if (route.length === 0) {
    // A long route is planned in parts, and a wanderer is given the time for each.
    const corners = setGoal(state, row, goalOf(state, row));
    const speed = state.crowd.slots.speed[enemies.slot[row]];
    if (corners?.length && speed > 0 && !isReturning(state, row)) {
      enemies.activityUntil[row] = state.values.time + (PATIENCE * lengthOfWalk(state, row, corners)) / speed;
      wake(state, row);
    }
  }
  steer(state, row);
  return true;
}
