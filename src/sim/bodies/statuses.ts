// Putting statuses on combatants, taking them off, and reading what they add up to. `upkeep.ts` deals their damage.

import type { StatusEffect } from '../api/options.js';
import type { StatusView } from '../pack/enemy-view.js';
import { LIMITS } from '../pack/limits.js';
import { LARGEST_FACTOR } from '../pack/scaling.js';
import { due, NEVER, secondsUntil } from '../state/clock.js';
import type { Blame, Status } from '../state/rows.js';
import { emit } from '../state/state.js';
import { allocateGroup } from '../state/table.js';
import { baseStatsOf, isAlive, isPlayer, nameOf, typeOf } from './combatant.js';
import { edit } from './edit.js';
import { isReturning } from './enemy.js';
import type { StatusRules } from './kits.js';
import type { WorldState } from './world-state.js';

const NONE: readonly Status[] = [];

/** A status that is about to be applied. What it leaves out comes from the pack. */
export type StatusRequest = Omit<StatusEffect, 'by'>;

export function statusesOf({ rows: { statuses } }: WorldState, row: number): readonly Status[] {
  return (row < statuses.length && statuses[row]) || NONE;
}

export function rulesOfStatus(state: WorldState, kind: string): StatusRules {
  return state.rules.statuses.get(kind) as StatusRules;
}

export function hasStatus(state: WorldState, row: number, kind: string): boolean {
  return statusesOf(state, row).some((status) => status.kind === kind);
}

/** Of two statuses of one kind, the stronger changes speed more, or hurts or heals more. */
function isAsStrong(one: Status, other: Status): boolean {
  const strength = ({ perSecond, speed }: Status): number => Math.abs(perSecond) + Math.abs(1 - speed);
  return one.kind === other.kind && strength(one) >= strength(other);
}

/** When the last of the statuses that are stronger than this one ends; 0 if there are none. */
export function waitsUntil(statuses: readonly Status[], status: Status): number {
  let until = 0;
  for (const other of statuses) if (other !== status && isAsStrong(other, status)) until = Math.max(until, other.until);
  return until;
}

/** The damage that a status has run up since its last tick. */
export function owedBy({ values }: WorldState, statuses: readonly Status[], status: Status): number {
  const seconds = Math.min(status.until, values.time) - Math.max(status.since, waitsUntil(statuses, status));
  return status.owed + status.perSecond * status.stacks * Math.max(0, seconds);
}

/** `hostile` is true of a status from a foe, or from the game. */
export function resistsStatus(state: WorldState, row: number, kind: string, hostile: boolean): boolean {
  const immune = !isPlayer(state, row) && typeOf(state, row).statusImmune;
  if (typeof immune === 'object' && immune.includes(kind)) return true;
  return hostile && (immune === true || isReturning(state, row));
}

/** Shortens a status that has come lately, and counts this one. */
function diminish(state: WorldState, row: number, { id: kind, diminishing }: StatusRules, seconds: number): number {
  if (!diminishing) return seconds;
  const recent = state.rows.diminished[row]?.filter(({ until }) => !due(state, until)) ?? [];
  const count = recent.find((entry) => entry.kind === kind)?.count ?? 0;
  if (count >= diminishing.times) return 0;
  const left = seconds * toThe(diminishing.factor, count) || 0;
  allocateGroup(state.rows, 'diminished');
  const until = state.values.time + left + diminishing.reset;
  state.rows.diminished[row] = [...recent.filter((entry) => entry.kind !== kind), { kind, count: count + 1, until }];
  return left;
}

/**
 * False if the combatant shrugs it off. Without stacks, a weaker status waits behind a stronger one of its kind, and
 * counts once that ends. `power` is a factor on its damage.
 */
export function applyStatus(
  state: WorldState,
  row: number,
  request: StatusRequest,
  blame: Blame,
  hostile: boolean,
  power = 1,
): boolean {
  const { kind } = request;
  const { time } = state.values;
  const rules = rulesOfStatus(state, kind);
  if (!isAlive(state, row) || resistsStatus(state, row, kind, hostile)) return false;
  const until = time + diminish(state, row, rules, request.seconds ?? rules.seconds ?? NEVER);
  if (until === time) return false;

  const before = statusesOf(state, row);
  const kin = before.filter((status) => status.kind === kind);
  const stacked = rules.stacks > 1 ? kin[0] : undefined;
  const stacks = Math.min(rules.stacks, (stacked?.stacks ?? 0) + (request.stacks ?? 1));
  // Stacks of different strengths share their mean, so that the total is the sum of them all.
  const share = stacked ? Math.min(1, (request.stacks ?? 1) / stacks) : 1;
  const blend = (own: number, earlier = own): number => (own === earlier ? own : earlier + (own - earlier) * share);
  const perSecond = blend((request.perSecond ?? rules.perSecond) * power, stacked?.perSecond);
  const added: Status = {
    kind,
    until: Math.max(until, stacked?.until ?? 0),
    source: blame.source,
    credit: blame.credit,
    skill: blame.skill,
    stacks,
    speed: blend(request.factor ?? rules.speed, stacked?.speed),
    perSecond,
    absorb: Math.min(rules.absorb * stacks, (stacked?.absorb ?? 0) + rules.absorb * (request.stacks ?? 1)),
    tickAt: perSecond && time + rules.every,
    since: perSecond && time,
    owed: 0,
  };
  const covers = (one: Status, other: Status): boolean => isAsStrong(one, other) && one.until >= other.until;
  const replaced = kin.filter((status) => status === stacked || covers(added, status));
  for (const status of replaced) {
    // Renewing must not put off the next tick, or a status that is renewed in every step would never hurt.
    added.owed += owedBy(state, before, status);
    if (status.perSecond !== 0) added.tickAt = Math.min(added.tickAt, status.tickAt);
  }
  const others = before.filter((status) => !replaced.includes(status));
  const cover = others.find((status) => covers(status, added));
  if (cover) cover.absorb = Math.max(cover.absorb, added.absorb);
  edit(state, row, 'statuses').statuses[row] = cover ? others : [...others, added];
  if (kin.length === 0 || stacks > kin[0].stacks) {
    emit(state, 'statusAdded', { ...nameOf(state, row), status: kind, stacks, seconds: added.until - time });
  }
  return true;
}

/** Takes off the statuses that `ends` passes, or all. */
export function endStatuses(state: WorldState, row: number, ends: (status: Status) => boolean = () => true): void {
  const before = statusesOf(state, row);
  if (!before.some(ends)) return;
  const kept = before.filter((status) => !ends(status));
  edit(state, row).statuses[row] = kept.length > 0 ? kept : undefined;
  for (const status of new Set(before.map(({ kind }) => kind))) {
    if (!hasStatus(state, row, status)) emit(state, 'statusRemoved', { ...nameOf(state, row), status });
  }
}

/** Has its shields take what they can of a hit, the oldest first, and returns how much that was. */
export function absorb(state: WorldState, row: number, amount: number): number {
  let absorbed = 0;
  for (const status of statusesOf(state, row)) {
    const part = Math.min(status.absorb, amount - absorbed);
    if (part <= 0) continue;
    absorbed = part === amount - absorbed ? amount : absorbed + part;
    status.absorb -= part;
    if (status.absorb === 0) endStatuses(state, row, (other) => other === status);
  }
  return absorbed;
}

/** By repeated squaring, since engines disagree on `Math.pow`. */
function toThe(base: number, times: number): number {
  if (times <= 1) return times === 1 ? base : 1;
  return Math.min(LARGEST_FACTOR, toThe(base * base, times >> 1) * (times & 1 ? base : 1));
}

/** The product of one factor over its statuses. */
export function statusFactor(
  state: WorldState,
  row: number,
  name: 'speed' | 'attackSpeed' | 'damage' | 'damageTaken' | 'healing',
): number {
  const statuses = statusesOf(state, row);
  let factor = 1;
  for (let at = 0; at < statuses.length; at++) {
    const status = statuses[at];
    const each = name === 'speed' ? status.speed : rulesOfStatus(state, status.kind)[name];
    if (each !== 1 && waitsUntil(statuses, status) === 0)
      factor = Math.min(LIMITS.coordinate, factor * toThe(each, status.stacks));
  }
  return factor;
}

/** The sum of one amount over its statuses. */
export function statusSum(state: WorldState, row: number, name: 'defense' | 'reflect' | 'knockbackResist'): number {
  const statuses = statusesOf(state, row);
  let sum = 0;
  for (let at = 0; at < statuses.length; at++) {
    const status = statuses[at];
    if (waitsUntil(statuses, status) === 0) sum += rulesOfStatus(state, status.kind)[name] * status.stacks;
  }
  return sum;
}

/** The share of an element's damage that it ignores, by its own `resist` and that of its statuses. */
export function resistanceOf(state: WorldState, row: number, element: string): number {
  const shareIn = (resist?: Readonly<Record<string, number>>): number =>
    resist && Object.hasOwn(resist, element) ? resist[element] : 0;
  let share = shareIn(baseStatsOf(state, row).resist);
  for (const { kind, stacks } of statusesOf(state, row)) share += shareIn(rulesOfStatus(state, kind).resist) * stacks;
  return Math.min(1, share);
}

/** The requests that would put its statuses back, as strong as they are. */
export function statusEffectsOf(state: WorldState, row: number): StatusEffect[] {
  return statusesOf(state, row).map(({ kind, until, stacks, speed, perSecond }) => {
    const rules = rulesOfStatus(state, kind);
    const effect: StatusEffect = { kind, stacks, seconds: secondsUntil(state, until) };
    if (speed !== rules.speed || (rules.builtIn && kind === 'slow')) effect.factor = speed;
    if (perSecond > 0) effect.perSecond = perSecond;
    return effect;
  });
}

/** The factor that its statuses put on its speed. */
export function speedFactorOf(state: WorldState, row: number): number {
  return statusFactor(state, row, 'speed');
}

/** The bits of `Prevent` that its statuses set. */
export function preventsOf(state: WorldState, row: number): number {
  let prevents = 0;
  for (const { kind } of statusesOf(state, row)) prevents |= rulesOfStatus(state, kind).prevents;
  return prevents;
}

/** The side that it is on: that of its latest charm, or else its own. */
export function allegianceOf(state: WorldState, row: number): number {
  let faction = state.rows.faction[row];
  for (const { kind } of statusesOf(state, row))
    if (rulesOfStatus(state, kind).faction >= 0) faction = rulesOfStatus(state, kind).faction;
  return faction;
}

export function viewStatuses(state: WorldState, row: number): StatusView[] {
  const statuses = statusesOf(state, row);
  return statuses
    .filter((status) => waitsUntil(statuses, status) === 0)
    .map(({ kind, stacks, until }) => ({ kind, stacks, seconds: secondsUntil(state, until) }));
}
