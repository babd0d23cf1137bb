import type { Point } from '../pack/values.js';
import { length } from '../space/angles.js';
import { clampToBounds } from '../space/shapes.js';
import { due } from '../state/clock.js';
import { Activity, Trait } from '../state/enemies.js';
import { distanceTo, has, isReturning, spawnPointOf, wake, xOf, yOf } from '../state/enemy.js';
import { roll, within } from '../state/random.js';
import type { WorldState } from '../state/world-state.js';
import { reschedule } from './agenda.js';
import { steer, wanderSpeedOf } from './steering.js';
import { isInWanderRange, legDeadline, setGoal } from './walk.js';

const goal: Point = { x: 0, y: 0 };
const offset = new Float64Array(2);

/** Stops and idles: for a pause or, on a patrol, only until the next step. */
export function rest(state: WorldState, row: number): void {
  idle(state, row, has(state, row, Trait.roams) && !spawnPointOf(state, row)?.patrol);
}

function idle(state: WorldState, row: number, pauses: boolean): void {
  const { enemies } = state;
  const seconds = pauses ? within(state.streams.movement, state.wander.pause) : 0;
  enemies.activity[row] = Activity.idle;
  enemies.activityUntil[row] = state.values.time + seconds;
  enemies.route[row] &&= undefined;
  steer(state, row);
  wake(state, row);
}

/** Ends a pause with a walk, or a walk that has taken too long with a pause. */
export function roam(state: WorldState, row: number): void {
  const { enemies } = state;
  if (!has(state, row, Trait.roams) || !due(state, enemies.activityUntil[row])) return;
  if (enemies.activity[row] === Activity.wandering) finishWalk(state, row);
  else startWalk(state, row);
}

export function finishWalk(state: WorldState, row: number): void {
  if (!skipPatrolPoint(state, row)) rest(state, row);
  else startWalk(state, row);
  // Saves waking it in the next step only to find that it has nothing to do.
  reschedule(state, row);
}

/** Moves a patroller on to the point after its present one. False if it has no patrol. */
function skipPatrolPoint(state: WorldState, row: number): boolean {
  const patrol = spawnPointOf(state, row)?.patrol;
  if (patrol) state.enemies.nextPatrolPoint[row] = (state.enemies.nextPatrolPoint[row] + 1) % patrol.length;
  return patrol !== undefined;
}

/** Undoes the move of each wanderer that the crowd has just pushed out of its range. */
export function holdWanderers(state: WorldState): void {
  const { jostled, slots } = state.crowd;
  const { x, y, prevX, prevY, lastX, lastY } = slots;
  for (let at = 0; at < jostled.count; at++) {
    const row = jostled.rows[at];
    const slot = state.enemies.slot[row];
    if (!has(state, row, Trait.roams) || isInWanderRange(state, row, x[slot], y[slot])) continue;
    if (!isInWanderRange(state, row, prevX[slot], prevY[slot]) || isReturning(state, row)) continue;
    x[slot] = prevX[slot];
    y[slot] = prevY[slot];
    lastX[slot] = lastY[slot] = 0;
  }
}

function startWalk(state: WorldState, row: number): void {
  chooseGoal(state, row);
  const alreadyThere = distanceTo(state, row, goal.x, goal.y) <= state.wander.arrive;
  if (!alreadyThere && wanderSpeedOf(state, row) > 0 && setGoal(state, row, goal)) {
    state.enemies.activity[row] = Activity.wandering;
    state.enemies.activityUntil[row] = legDeadline(state, row);
    steer(state, row);
    wake(state, row);
  } else {
    const goesOn = skipPatrolPoint(state, row) && alreadyThere;
    idle(state, row, !goesOn);
  }
}

function chooseGoal(state: WorldState, row: number): void {
  const { enemies } = state;
  const patrol = spawnPointOf(state, row)?.patrol;
  if (patrol) {
    [goal.x, goal.y] = patrol[enemies.nextPatrolPoint[row] % patrol.length];
  } else {
    drawOffset(state);
    const dx = xOf(state, row) + offset[0] - enemies.homeX[row];
    const dy = yOf(state, row) + offset[1] - enemies.homeY[row];
    const distance = length(dx, dy);
    const pull = distance > enemies.wanderRadius[row] ? enemies.wanderRadius[row] / distance : 1;
    goal.x = enemies.homeX[row] + dx * pull;
    goal.y = enemies.homeY[row] + dy * pull;
  }
  clampToBounds(state.pack.bounds, goal);
}

function drawOffset({ wander, streams }: WorldState): void {
  for (let axis = 0; axis < 2; axis++) {
    offset[axis] = within(streams.movement, wander.offset) * (roll(streams.movement, 0.5) ? -1 : 1);
  }
}
