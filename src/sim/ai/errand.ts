import type { Point } from '../pack/values.js';
import { length } from '../space/angles.js';
import type { Floor } from '../space/walls/floor.js';
import { Trait } from '../state/enemies.js';
import { has, isDashing, isReturning, spawnPointOf, wake, xOf, yOf } from '../state/enemy.js';
import { allocateGroup } from '../state/table.js';
import type { WorldState } from '../state/world-state.js';
import { face } from './facing.js';
import { steer } from './steering.js';

/** Reused, since a number that is returned is garbage. */
const way = { length: 0.5 };

/** Sets a goal and the way there, if there is one. */
export function setGoal(state: WorldState, row: number, wish: Point): Readonly<typeof way> | undefined {
  const { enemies, terrain } = state;
  const goal = terrain.walls ? standIn(state, row, wish) : wish;
  let x = xOf(state, row);
  let y = yOf(state, row);
  const corners = terrain.route(x, y, goal);
  enemies.goalX[row] = goal.x;
  enemies.goalY[row] = goal.y;
  enemies.route[row] &&= undefined;
  if (corners?.length) {
    allocateGroup(enemies, 'routed');
    enemies.route[row] = [...corners];
  }
  if (!corners) return undefined;
  face(state, row, goal);
  let distance = 0;
  for (let at = corners.length - 2; at >= 0; at -= 2) {
    distance += length(corners[at] - x, corners[at + 1] - y);
    x = corners[at];
    y = corners[at + 1];
  }
  way.length = distance + length(goal.x - x, goal.y - y);
  return way;
}

/** A home or a patrol point that is in a wall gives way to the nearest free cell. A stroll into a wall has no route. */
function standIn(state: WorldState, row: number, wish: Point): Point {
  const { enemies, terrain } = state;
  const goal = { x: wish.x, y: wish.y };
  const homeless = !terrain.isFree(enemies.homeX[row], enemies.homeY[row]);
  if (homeless || isReturning(state, row) || spawnPointOf(state, row)?.patrol) terrain.settle(goal);
  return goal;
}

/** Sees to a walker whom a shove, a jump, the crowd or a door has left with a wall in its way. */
export function keepOnCourse(state: WorldState, floor: Floor, row: number): void {
  const { enemies } = state;
  const { aimX, aimY } = state.crowd.slots;
  const slot = enemies.slot[row];
  const x = xOf(state, row);
  const y = yOf(state, row);
  const dx = aimX[slot] - x;
  const dy = aimY[slot] - y;
  const action = enemies.action[row];
  if (floor.isClear(x, y, aimX[slot], aimY[slot])) {
    if (!action && length(dx, dy) < floor.cell / 2 && seesPastCorner(state, floor, row)) passCorner(state, row);
    return;
  }
  if (action && isDashing(state, row)) {
    state.terrain.slide(x, y, action);
  } else {
    const found = setGoal(state, row, { x: enemies.goalX[row], y: enemies.goalY[row] });
    // With no route a wanderer's walk is over. One that runs home is put there when its time is up.
    if (!found && !isReturning(state, row)) {
      enemies.activityUntil[row] = state.values.time;
      wake(state, row);
    }
  }
  steer(state, row);
}

/** True if the point after its next corner is in sight: walkers in a crowd cannot all tread on the corner itself. */
function seesPastCorner(state: WorldState, floor: Floor, row: number): boolean {
  const { enemies } = state;
  const route = enemies.route[row];
  if (!route) return false;
  return floor.isClear(
    xOf(state, row),
    yOf(state, row),
    route.at(-4) ?? enemies.goalX[row],
    route.at(-3) ?? enemies.goalY[row],
  );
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
