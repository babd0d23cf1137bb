// Reading what only enemies have.

import type { Aggro, LeashPolicy } from '../pack/enemy-type.js';
import type { SpawnPoint } from '../pack/tables.js';
import type { Range } from '../pack/values.js';
import { valueOr } from '../state/columns.js';
import type { PlayerState } from '../state/players.js';
import type { Duty } from '../state/rows.js';
import { Activity, type Fight, LEASH_POLICIES, Trait } from '../state/rows.js';
import { has, isPlayer, typeOf } from './combatant.js';
import type { Kit } from './kits.js';
import { makeKit } from './kits.js';
import type { WorldState } from './world-state.js';
import { cached } from './world-state.js';

/** The index of a type that the pack is known to have. */
export function indexOfType(state: WorldState, id: string): number {
  return state.typeIndex.get(id) as number;
}

/** True if some enemy has or had this id. */
export function wasIssued({ pack, values }: WorldState, id: number): boolean {
  return Number.isInteger(id) && id >= pack.firstId && id < values.nextId;
}

/** By a player's list of skills, which is never changed in place. */
const playerKits = cached(() => new WeakMap<readonly string[], Kit>());

/** What an enemy can do in its present phase, or what a player can do. */
export function kitOf(state: WorldState, row: number): Kit {
  if (!isPlayer(state, row)) return typeOf(state, row).kits[state.rows.phase[row]];
  const { skills } = state.playerByRow[row] as PlayerState;
  const kit = playerKits(state).get(skills) ?? makeKit(skills.flatMap((id) => state.rules.sharedSkills.get(id) ?? []));
  playerKits(state).set(skills, kit);
  return kit;
}

/** The order, the lane or the escort duty that it has. */
export function dutyOf({ rows: { duty } }: WorldState, row: number): Duty | undefined {
  return row < duty.length ? duty[row] : undefined;
}

/** Whom it fights now. With somewhere to go, a hunter takes on only those in its way. */
export function aggroOf(state: WorldState, row: number): Aggro {
  const { aggro } = typeOf(state, row);
  const duty = dutyOf(state, row);
  if (!duty || duty.kind === 'hold') return aggro;
  if (duty.kind === 'attack') return 'passive';
  return !duty.fights ? 'never' : aggro === 'always' ? 'aggressive' : aggro;
}

/** How far it notices foes, if it is `aggressive`. */
export function noticeRangeOf(state: WorldState, row: number): number {
  const type = typeOf(state, row);
  return dutyOf(state, row) ? type.guardRange : type.aggroRange;
}

/** A duty takes the place of the leash. */
export function leashOf(state: WorldState, row: number): LeashPolicy {
  return dutyOf(state, row) ? 'none' : LEASH_POLICIES[state.rows.leash[row]];
}

export function fightOf(state: WorldState, row: number): Fight | undefined {
  return has(state, row, Trait.tracksThreat) ? state.rows.fight[row] : undefined;
}

export function activityOf(state: WorldState, row: number): number {
  return has(state, row, Trait.tracksThreat) ? state.rows.activity[row] : Activity.idle;
}

export function isReturning(state: WorldState, row: number): boolean {
  return activityOf(state, row) === Activity.returning;
}

export function isImmune(state: WorldState, row: number): boolean {
  return has(state, row, Trait.immune) || isReturning(state, row);
}

export function isFleeing(state: WorldState, row: number): boolean {
  return valueOr(state.rows.fleeUntil, row, 0) > 0;
}

export function isDashing(state: WorldState, row: number): boolean {
  return (state.rows.cast[row]?.dashSpeed ?? 0) > 0;
}

/** The spawn point of a resident. */
export function spawnPointOf(state: WorldState, row: number): SpawnPoint | undefined {
  if (!has(state, row, Trait.resident)) return undefined;
  const index = state.rows.spawnPoint[row];
  const { spawns } = state;
  return index < spawns.length ? spawns[index] : state.values.addedSpawns[index - spawns.length];
}

/** The shortest and the longest time for which a spawn point's residents stay dead, in seconds. */
export function respawnRange(state: WorldState, spawn: SpawnPoint): Range {
  const least = spawn.respawn ?? state.types[indexOfType(state, spawn.enemy)].respawn;
  return [least, least + spawn.respawnVariance];
}

export function wanderRadiusOf(state: WorldState, row: number): number {
  return spawnPointOf(state, row)?.wanderRadius ?? valueOr(state.rows.wanderRadius, row, 0);
}

/** True if its leash ends a chase that goes too far. */
export function hasChaseRange(state: WorldState, row: number): boolean {
  const leash = leashOf(state, row);
  return leash === 'return' || leash === 'give-up';
}

export function chaseRangeOf(state: WorldState, row: number): number {
  const type = typeOf(state, row);
  return type.chaseRange ?? wanderRadiusOf(state, row) + 2 * type.aggroRange;
}

/** A spawn's own `key` names its first resident as it stands. Every other key ends in a number. */
export function keyAt({ key, enemy, x, y }: Pick<SpawnPoint, 'key' | 'enemy' | 'x' | 'y'>, number: number): string {
  return key !== undefined && number === 0 ? key : `${key ?? `${enemy}@${x},${y}`}#${number}`;
}

/** The name of a resident across restarts and changes of pack. */
export function keyOf(state: WorldState, row: number): string | undefined {
  const spawn = spawnPointOf(state, row);
  return spawn && keyAt(spawn, state.rows.keyNumber[row]);
}
