import type { Point } from '../pack/values.js';
import { length } from '../space/angles.js';
import { clampToBounds } from '../space/shapes.js';
import { due } from '../state/clock.js';
import { Activity, Trait } from '../state/enemies.js';
import { has, spawnPointOf, speedOf, typeOf, wake, xOf, yOf } from '../state/enemy.js';
import { roll, within } from '../state/random.js';
import type { WorldState } from '../state/world-state.js';
import { reschedule } from './agenda.js';
import { lengthOfWalk, PATIENCE, setGoal } from './errand.js';
import { steer } from './steering.js';

const goal: Point = { x: 0, y: 0 };
const offset = new Float64Array(2);

/** Units a second, before slows. */
export function wanderSpeedOf(state: WorldState, row: number): number {
  const type = typeOf(state, row);
  return type.movement === 'fixed' ? 0 : Math.min(type.wanderSpeed ?? state.wander.speed, speedOf(state, row));
}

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

function startWalk(state: WorldState, row: number): void {
  const { enemies } = state;
  const speed = wanderSpeedOf(state, row);
  chooseGoal(state, row);
  const alreadyThere = isAtGoal(state, row);
  const corners = alreadyThere ? undefined : setGoal(state, row, goal);
  const seconds = corners && !leadsAstray(state, row, corners) ? lengthOfWalk(state, row, corners) / speed : 0;
  if (seconds > 0 && Number.isFinite(seconds)) {
    enemies.activity[row] = Activity.wandering;
    enemies.activityUntil[row] = state.values.time + PATIENCE * seconds;
    steer(state, row);
    wake(state, row);
  } else {
    const goesOn = skipPatrolPoint(state, row) && alreadyThere;
    idle(state, row, !goesOn);
  }
}

/** True if a place is within an enemy's `wanderRadius` of home, give or take its body. Patrols have no such range. */
export function isInWanderRange(state: WorldState, row: number, x: number, y: number): boolean {
  const { homeX, homeY, wanderRadius } = state.enemies;
  const range = wanderRadius[row] + typeOf(state, row).radius;
  return wanderRadius[row] > 0 && length(x - homeX[row], y - homeY[row]) <= range && !spawnPointOf(state, row)?.patrol;
}

/** True if the way round a wall would take a wanderer out of its range. One that is outside may come back any way. */
function leadsAstray(state: WorldState, row: number, corners: readonly Point[]): boolean {
  if (corners.length === 0 || !isInWanderRange(state, row, xOf(state, row), yOf(state, row))) return false;
  return corners.some(({ x, y }) => !isInWanderRange(state, row, x, y));
}

function isAtGoal({ enemies, crowd: { slots }, wander }: WorldState, row: number): boolean {
  return length(goal.x - slots.x[enemies.slot[row]], goal.y - slots.y[enemies.slot[row]]) <= wander.arrive;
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
