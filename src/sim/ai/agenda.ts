import { due, TIME_EPSILON } from '../state/clock.js';
import { Activity, Trait } from '../state/enemies.js';
import { has, isAlive, targetOf, typeOf } from '../state/enemy.js';
import { mergeRows, pushRow } from '../state/row-list.js';
import type { WorldState } from '../state/world-state.js';
import { kitOf } from './abilities/kit.js';
import { mends, mendsAt } from './reset.js';
import { looksForPlayers } from './targeting.js';

// Most enemies need nothing but the kernel in most steps. Each row says when it next needs more, so one pass over
// one column finds the rows that the other phases attend to.

const NEXT_STEP = 0;
/** The kernel holds a range in 32 bits, which may round it down, and a tiny one to nothing. */
const WATCH_SLACK = 1.000001;
const LEAST_WATCH = 1e-30;

export function collectAwake(state: WorldState): void {
  const { awake } = state;
  const { wakeAt, count } = state.enemies;
  const now = state.values.time + TIME_EPSILON;
  awake.count = 0;
  for (let row = 0; row < count; row++) {
    // A loop with no call in it, so that the compiler can hoist its checks.
    while (row < count && wakeAt[row] > now) row++;
    if (row < count) pushRow(awake, row);
  }
}

/** Adds to the awake those who slept with an attack ready, and may now have their targets in range. */
export function wakeInRange(state: WorldState): void {
  const { awake, jumped, enemies } = state;
  const { inRange, slots } = state.crowd;
  for (let at = 0; at < jumped.count; at++) {
    if (isAlive(state, jumped.rows[at]) && slots.watch[enemies.slot[jumped.rows[at]]] > 0)
      pushRow(inRange, jumped.rows[at]);
  }
  mergeRows(awake, inRange);
}

/** Visits the awake rows that still live, in id order. */
export function eachAwake(state: WorldState, visit: (state: WorldState, row: number) => void): void {
  const { awake } = state;
  for (let at = 0; at < awake.count; at++) if (isAlive(state, awake.rows[at])) visit(state, awake.rows[at]);
}

/** Sets a living row to sleep until its earliest deadline or, with an attack ready, until its target is in range. */
export function reschedule(state: WorldState, row: number): void {
  const { enemies } = state;
  const type = typeOf(state, row);
  if (type.steering || enemies.action[row]) {
    enemies.wakeAt[row] = NEXT_STEP;
    return;
  }
  // Not `NEVER`: a variable that may hold an imported number is boxed at every change.
  let next = has(state, row, Trait.expiring) ? enemies.expiresAt[row] : Number.POSITIVE_INFINITY;
  const statuses = enemies.statuses[row];
  for (let at = 0; statuses && at < statuses.length; at++) {
    next = Math.min(next, statuses[at].kind === 'burn' ? NEXT_STEP : statuses[at].until);
  }
  const kit = kitOf(state, row);
  const hasTarget = targetOf(state, row) !== undefined;
  let watch = 0;
  for (let at = 0; hasTarget && at < kit.length; at++) {
    const { every, range } = kit[at].spec;
    if (every === undefined) continue;
    const readyAt = enemies[kit[at].cooldown][row];
    if (range !== undefined && due(state, readyAt)) watch = Math.max(watch, range, LEAST_WATCH);
    else next = Math.min(next, readyAt);
  }
  if (has(state, row, Trait.minded)) {
    const activity = enemies.activity[row];
    // One that is engaged stays awake, so that it can answer a swing in the step that it lands.
    if (activity === Activity.fighting || hasTarget || enemies.attackers[row] > 0) next = NEXT_STEP;
    if (activity === Activity.returning || has(state, row, Trait.roams)) {
      next = Math.min(next, enemies.activityUntil[row]);
    }
    if (looksForPlayers(state, row) || has(state, row, Trait.deaf)) next = Math.min(next, enemies.noticeAt[row]);
    if (mends(state, row)) next = Math.min(next, mendsAt(state, row));
  }
  enemies.wakeAt[row] = next;
  if (hasTarget) state.crowd.slots.watch[enemies.slot[row]] = next === NEXT_STEP ? 0 : watch * WATCH_SLACK;
}
