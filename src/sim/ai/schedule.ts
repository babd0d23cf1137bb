// Most enemies need nothing but the kernel in most steps. Each row says when it next needs more, so one pass over one
// column finds the rows that the other phases attend to.

import { readyAt } from '../bodies/casting.js';
import { crowdedAt, has, hasBody, isAlive, isPlayer, targetOf } from '../bodies/combatant.js';
import { face } from '../bodies/displace.js';
import { dutyOf, isFleeing, kitOf } from '../bodies/enemy.js';
import { statusesOf } from '../bodies/statuses.js';
import type { WorldState } from '../bodies/world-state.js';
import { TOUCH } from '../effects/contact.js';
import { TOUCHES } from '../space/crowd/flags.js';
import { due, TIME_EPSILON } from '../state/clock.js';
import { valueOr } from '../state/columns.js';
import { append, sortUnique } from '../state/list.js';
import { Activity, type Cast, Trait } from '../state/rows.js';
import { needsNoFoe, picksOwnTarget } from './aiming.js';
import { skillRequests } from './custom/run.js';
import { recoversAt } from './reset.js';
import { looksForFoes } from './targeting.js';

const NEXT_STEP = 0;
/** The kernel holds a range in 32 bits, which may round it down, and a tiny one to nothing. */
const WATCH_SLACK = 1.000001;
const LEAST_WATCH = 1e-30;

export function collectAwake(state: WorldState): void {
  const { awake } = state;
  const { wakeAt, count } = state.rows;
  const now = state.values.time + TIME_EPSILON;
  awake.count = 0;
  if (state.earliestWake[0] > now) return;
  for (let row = 0; row < count; row++) {
    // A loop with no call in it, so that the compiler can hoist its checks.
    while (row < count && wakeAt[row] > now) row++;
    if (row < count) append(awake, row);
  }
  // While some wake in each step, keeping the earliest time would cost more than it saves.
  if (awake.count > 0) return;
  state.earliestWake[0] = Number.POSITIVE_INFINITY;
  for (let row = 0; row < count; row++) state.earliestWake[0] = Math.min(state.earliestWake[0], wakeAt[row]);
}

/** Wakes those who slept with a skill ready, and may now have their targets in range, or whose behaviour wants one. */
export function wakeInRange(state: WorldState): void {
  const { awake, jumped, crowd } = state;
  const { inRange } = crowd.report;
  const requests = skillRequests(state);
  if (requests.size > 0) for (const row of requests.keys()) append(inRange, row);
  if (inRange.count + jumped.count === 0) return;
  for (let at = 0; at < inRange.count; at++) append(awake, inRange.items[at]);
  for (let at = 0; at < jumped.count; at++) append(awake, jumped.items[at]);
  sortUnique(awake);
}

/** Visits the awake rows that are alive, in id order. */
export function eachAwake(state: WorldState, visit: (state: WorldState, row: number) => void): void {
  const { awake } = state;
  for (let at = 0; at < awake.count; at++) if (isAlive(state, awake.items[at])) visit(state, awake.items[at]);
}

/** Puts a row to sleep until its earliest deadline or, if it has a skill ready, until its target is in range. */
export function schedule(state: WorldState, row: number): void {
  const { rows } = state;
  // Not `NEVER`: a variable that may hold an imported number is boxed at every change.
  let next = Number.POSITIVE_INFINITY;
  const statuses = statusesOf(state, row);
  for (let at = 0; at < statuses.length; at++) {
    next = Math.min(next, statuses[at].until, statuses[at].perSecond === 0 ? next : statuses[at].tickAt);
  }
  if (!hasBody(state, row) || isPlayer(state, row)) {
    rows.wakeAt[row] = has(state, row, Trait.resident) ? rows.activityUntil[row] : next;
    state.earliestWake[0] = Math.min(state.earliestWake[0], rows.wakeAt[row]);
    return;
  }
  next = Math.min(next, valueOr(rows.expiresAt, row, next));
  const cast = rows.cast[row];
  if (cast) showCast(state, row, cast);
  if (cast) next = NEXT_STEP;

  if (rows.shove[row]) next = NEXT_STEP;
  const sequences = rows.sequences[row];
  if (sequences) for (const { at } of sequences) next = Math.min(next, at);

  const { ready, idle } = kitOf(state, row).on;
  const target = targetOf(state, row);
  const hasTarget = target >= 0;
  const crowded = hasTarget ? crowdedAt(state, row, target) : 0;
  let watch = 0;
  for (let at = 0; at < ready.length; at++) {
    const skill = ready[at];
    if (skill.every === undefined || !(hasTarget || needsNoFoe(state, row, skill))) continue;
    const time = readyAt(state, row, skill);
    const waitsForTarget = hasTarget && skill.range !== undefined && !picksOwnTarget(skill);
    if (waitsForTarget && due(state, time)) watch = Math.max(watch, skill.range, crowded, LEAST_WATCH);
    else next = Math.min(next, time);
  }
  if (crowded > 0 && state.crowd.slots.flags[rows.slot[row]] & TOUCHES) {
    if (due(state, readyAt(state, row, TOUCH))) watch = Math.max(watch, crowded);
    else next = Math.min(next, readyAt(state, row, TOUCH));
  }
  for (let at = 0; !hasTarget && at < idle.length; at++) next = Math.min(next, readyAt(state, row, idle[at]));
  if (has(state, row, Trait.tracksThreat)) {
    const activity = rows.activity[row];
    // One that is being attacked stays awake, so that it can answer a swing in the step in which that lands.
    if (activity === Activity.fighting || hasTarget || rows.attackers[row] > 0 || isFleeing(state, row))
      next = NEXT_STEP;
    if (activity === Activity.returning || has(state, row, Trait.roams) || dutyOf(state, row))
      next = Math.min(next, rows.activityUntil[row]);
    if (looksForFoes(state, row) || has(state, row, Trait.ignoresFoes)) next = Math.min(next, rows.noticeAt[row]);
    if (next > NEXT_STEP) next = Math.min(next, recoversAt(state, row));
  }
  rows.wakeAt[row] = next;
  if (next < state.earliestWake[0]) state.earliestWake[0] = next;
  if (hasTarget) state.crowd.memory.watch[rows.slot[row]] = next === NEXT_STEP ? 0 : watch * WATCH_SLACK;
}

/** Keeps a wind-up's progress and aim up to date for the renderer. */
function showCast(state: WorldState, row: number, { dashSpeed, startedAt, endsAt, x, y }: Cast): void {
  if (dashSpeed > 0) return;
  const slot = state.rows.slot[row];
  state.crowd.edit(slot).windup[slot] = due(state, endsAt) ? 1 : (state.values.time - startedAt) / (endsAt - startedAt);
  face(state, row, x, y);
}
