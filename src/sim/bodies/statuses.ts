import { STATUSES } from '../pack/statuses.js';
import { due } from '../state/clock.js';
import type { Status } from '../state/rows.js';
import { hpOf, isAlive, isPlayer, typeOf } from './combatant.js';
import { edit } from './edit.js';
import { isReturning } from './enemy.js';
import { hit } from './hit.js';
import type { WorldState } from './world-state.js';

/** Damage over time whose steps add up to the bearer's HP kills it, however the sum rounds. */
const LETHAL_SLACK = 1 + 1e-6;
const NONE: readonly Status[] = [];

export function statusesOf({ rows }: WorldState, row: number): readonly Status[] {
  return rows.statuses[row] ?? NONE;
}

/** Of two statuses of one kind, the stronger slows more or hurts more. */
function isAsStrong(one: Status, other: Status): boolean {
  return one.kind === other.kind && one.perSecond - one.speed >= other.perSecond - other.speed;
}

/** False if the combatant shrugs it off. A weaker status waits behind a stronger one, and counts once that ends. */
export function applyStatus(state: WorldState, row: number, added: Status): boolean {
  const resists = !isPlayer(state, row) && typeOf(state, row).statusImmune;
  if (resists || isReturning(state, row) || added.until === state.values.time) return false;
  const covers = (one: Status, other: Status): boolean => isAsStrong(one, other) && one.until >= other.until;
  const others = statusesOf(state, row).filter((status) => !covers(added, status));
  setStatuses(state, row, others.some((status) => covers(status, added)) ? others : [...others, added]);
  return true;
}

export function setStatuses(state: WorldState, row: number, statuses: readonly Status[]): void {
  if (statuses.length > 0) edit(state, row, 'statuses').statuses[row] = statuses;
  else edit(state, row).statuses[row] &&= undefined;
}

/** When the last of the statuses that are stronger than this one ends; 0 if there are none. */
export function waitsUntil(statuses: readonly Status[], status: Status): number {
  let until = 0;
  for (const other of statuses) if (other !== status && isAsStrong(other, status)) until = Math.max(until, other.until);
  return until;
}

/** The factor that its statuses put on its speed. */
export function speedFactorOf(state: WorldState, row: number): number {
  const statuses = statusesOf(state, row);
  let factor = 1;
  for (const status of statuses) if (waitsUntil(statuses, status) === 0) factor *= status.speed;
  return factor;
}

/** The bits of `Prevent` that its statuses set. */
export function preventsOf(state: WorldState, row: number): number {
  let prevents = 0;
  for (const { kind } of statusesOf(state, row)) prevents |= STATUSES[kind].prevents;
  return prevents;
}

/** Deals each status's damage for the part of this step that it covered, then drops those that have ended. */
export function runStatuses(state: WorldState, row: number): void {
  const statuses = state.rows.statuses[row];
  if (!statuses) return;
  const { time } = state.values;
  let ended = false;
  for (const status of statuses) {
    ended ||= due(state, status.until);
    const seconds = Math.min(status.until, time) - Math.max(time - state.dt, waitsUntil(statuses, status));
    if (status.perSecond === 0 || seconds <= 0 || !isAlive(state, row)) continue;
    const amount = status.perSecond * seconds;
    const lethal = amount * LETHAL_SLACK >= hpOf(state, row);
    hit(state, row, lethal ? hpOf(state, row) : amount, { cause: 'status', source: status.source, quiet: true });
  }
  if (ended)
    setStatuses(
      state,
      row,
      statuses.filter((status) => !due(state, status.until)),
    );
}
