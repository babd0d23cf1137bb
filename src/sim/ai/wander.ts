import { has, xOf, yOf, zOf } from '../bodies/combatant.js';
import { edit } from '../bodies/edit.js';
import { dutyOf, isReturning, spawnPointOf, wanderRadiusOf } from '../bodies/enemy.js';
import { homeOf, isAt, isCrossing } from '../bodies/footing.js';
import type { WorldState } from '../bodies/world-state.js';
import type { Place } from '../pack/values.js';
import { length, ReusedPlace } from '../space/angles.js';
import { clampToBounds } from '../space/shapes.js';
import { due } from '../state/clock.js';
import { roll, within } from '../state/random.js';
import { Activity, Trait } from '../state/rows.js';
import { arriveDistanceOf, wanderSpeedOf } from './steering.js';
import { isInWanderRange, legDeadline, setGoal } from './walk.js';

const goal = new ReusedPlace();
const offset = new Float64Array(2);

/** Stops and idles. A wanderer pauses, while a patroller waits only until the next step. */
export function rest(
  state: WorldState,
  row: number,
  pauses = has(state, row, Trait.roams) && !dutyOf(state, row) && !spawnPointOf(state, row)?.patrol,
): void {
  const rows = edit(state, row);
  rows.activity[row] = Activity.idle;
  rows.activityUntil[row] = state.values.time + (pauses ? within(state.streams.movement, state.wander.pause) : 0);
  rows.corner[row] &&= undefined;
}

/** Ends a pause with a walk, or a walk that has taken too long with a pause. */
export function roam(state: WorldState, row: number): void {
  const { rows } = state;
  if (!has(state, row, Trait.roams) || !due(state, rows.activityUntil[row])) return;
  if (rows.activity[row] === Activity.wandering) finishWalk(state, row);
  else startWalk(state, row);
}

export function finishWalk(state: WorldState, row: number): void {
  if (skipPatrolPoint(state, row)) startWalk(state, row);
  else rest(state, row);
}

/** Moves a patroller on to the point after its present one. False if it has no patrol. */
function skipPatrolPoint(state: WorldState, row: number): boolean {
  const patrol = spawnPointOf(state, row)?.patrol;
  if (patrol) state.rows.nextPatrolPoint[row] = (state.rows.nextPatrolPoint[row] + 1) % patrol.length;
  return patrol !== undefined;
}

/** Undoes the move of each wanderer that the crowd has just pushed out of its range. */
export function holdWanderers(state: WorldState): void {
  const { jostled } = state.crowd.report;
  const { x, y, z, prevX, prevY, prevZ, lastX, lastY, polygon } = state.crowd.memory;
  for (let at = 0; at < jostled.count; at++) {
    const row = jostled.items[at];
    const slot = state.rows.slot[row];
    if (!has(state, row, Trait.roams) || isInWanderRange(state, row, x[slot], y[slot])) continue;
    if (!isInWanderRange(state, row, prevX[slot], prevY[slot]) || isReturning(state, row)) continue;
    if (isCrossing(state, row)) continue;
    x[slot] = prevX[slot];
    y[slot] = prevY[slot];
    lastX[slot] = lastY[slot] = 0;
    if (!state.terrain.level) continue;
    z[slot] = prevZ[slot];
    polygon[slot] = -1;
  }
}

function startWalk(state: WorldState, row: number): void {
  const isFit = chooseGoal(state, row);
  const alreadyThere = isAt(state, row, goal, arriveDistanceOf(state, row));
  if (isFit && !alreadyThere && wanderSpeedOf(state, row) > 0 && setGoal(state, row, goal)) {
    const rows = edit(state, row);
    rows.activity[row] = Activity.wandering;
    rows.activityUntil[row] = legDeadline(state, row);
  } else {
    const goesOn = skipPatrolPoint(state, row) && alreadyThere;
    rest(state, row, !goesOn);
  }
}

/** Sets `goal`. False if a stroll there would leave the storey of its home. */
function chooseGoal(state: WorldState, row: number): boolean {
  const { rows, wander, streams } = state;
  const patrol = spawnPointOf(state, row)?.patrol;
  if (patrol) {
    [goal.x, goal.y, goal.z = zOf(state, row)] = patrol[rows.nextPatrolPoint[row] % patrol.length];
  } else {
    for (let axis = 0; axis < 2; axis++) {
      offset[axis] = within(streams.movement, wander.offset) * (roll(streams.movement, 0.5) ? -1 : 1);
    }
    const dx = xOf(state, row) + offset[0] - rows.homeX[row];
    const dy = yOf(state, row) + offset[1] - rows.homeY[row];
    const pull = Math.min(1, wanderRadiusOf(state, row) / length(dx, dy) || 0);
    goal.x = rows.homeX[row] + dx * pull;
    goal.y = rows.homeY[row] + dy * pull;
  }
  clampToBounds(state.pack.bounds, goal);
  const { level } = state.terrain;
  if (!level) return true;
  const home = homeOf(state, row) as Place;
  goal.z = level.heightNear(goal.x, goal.y, patrol ? goal.z : home.z);
  return patrol !== undefined || level.onOneStorey(goal.x, goal.y, goal.z, home.x, home.y, home.z);
}
