import type { Form } from '../pack/abilities.js';
import type { EnemyType, LeashPolicy } from '../pack/enemy-type.js';
import { scaled, scaledSpeed, UNSCALED } from '../pack/scaling.js';
import type { SpawnPoint } from '../pack/tables.js';
import type { Point, Scaling } from '../pack/values.js';
import { Activity, type Fight, LEASH_POLICIES, Trait } from './enemies.js';
import type { PlayerState } from './players.js';
import { allocateGroup, findRow } from './table.js';
import type { WorldState } from './world-state.js';

/** The row of a living enemy, or -1. */
export function livingRow(state: WorldState, id: number): number {
  const row = typeof id === 'number' ? findRow(state.enemies, id) : -1;
  return row >= 0 && isAlive(state, row) ? row : -1;
}

/** True if some enemy has or had this id. */
export function wasIssued({ pack, values }: WorldState, id: number): boolean {
  return Number.isInteger(id) && id >= pack.firstId && id < values.nextId;
}

export function isAlive(state: WorldState, row: number): boolean {
  return state.enemies.slot[row] >= 0;
}

export function has(state: WorldState, row: number, traits: number): boolean {
  return (state.enemies.traits[row] & traits) !== 0;
}

export function setTrait(state: WorldState, row: number, trait: number, on: boolean): void {
  const { traits } = state.enemies;
  traits[row] = on ? traits[row] | trait : traits[row] & ~trait;
}

export function typeOf(state: WorldState, row: number): EnemyType {
  return state.types[state.enemies.type[row]];
}

/** The index of a type that the pack is known to have. */
export function indexOfType(state: WorldState, id: string): number {
  return state.typeIndex.get(id) as number;
}

export function formOf(state: WorldState, row: number): Form {
  return typeOf(state, row).forms[state.enemies.phase[row]];
}

export function leashOf(state: WorldState, row: number): LeashPolicy {
  return LEASH_POLICIES[state.enemies.leash[row]];
}

export function xOf(state: WorldState, row: number): number {
  return state.crowd.slots.x[state.enemies.slot[row]];
}

export function yOf(state: WorldState, row: number): number {
  return state.crowd.slots.y[state.enemies.slot[row]];
}

export function heightOf({ enemies: { z } }: WorldState, row: number): number {
  return row < z.length ? z[row] : 0;
}

/** A game on flat ground keeps no column of heights. */
export function setHeight({ enemies }: WorldState, row: number, z: number): void {
  if (!Object.is(z, 0)) allocateGroup(enemies, 'raised');
  if (row < enemies.z.length) enemies.z[row] = z;
}

export function distanceTo(state: WorldState, row: number, x: number, y: number): number {
  const dx = x - xOf(state, row);
  const dy = y - yOf(state, row);
  return Math.sqrt(dx * dx + dy * dy);
}

export function sees(state: WorldState, row: number, point: Point): boolean {
  return state.terrain.sight(xOf(state, row), yOf(state, row), point.x, point.y) === 1;
}

export function targetOf(state: WorldState, row: number): PlayerState | undefined {
  const index = state.crowd.slots.target[state.enemies.slot[row]];
  return index < 0 ? undefined : state.players[index];
}

export function fightOf(state: WorldState, row: number): Fight | undefined {
  return has(state, row, Trait.minded) ? state.enemies.fight[row] : undefined;
}

export function activityOf(state: WorldState, row: number): number {
  return has(state, row, Trait.minded) ? state.enemies.activity[row] : Activity.idle;
}

export function isReturning(state: WorldState, row: number): boolean {
  return activityOf(state, row) === Activity.returning;
}

export function isImmune(state: WorldState, row: number): boolean {
  return has(state, row, Trait.immune) || isReturning(state, row);
}

export function isFleeing(state: WorldState, row: number): boolean {
  return (fightOf(state, row)?.fleeUntil ?? 0) > 0;
}

export function isDashing(state: WorldState, row: number): boolean {
  return (state.enemies.action[row]?.dashSpeed ?? 0) > 0;
}

/** True if neither the crowd nor knockback can shift it. */
export function isRooted(state: WorldState, row: number): boolean {
  return typeOf(state, row).movement === 'fixed' || (has(state, row, Trait.resident) && state.enemies.speed[row] === 0);
}

/** Units a second, before slows. */
export function speedOf(state: WorldState, row: number): number {
  const { enemies } = state;
  return has(state, row, Trait.enraged) ? scaledSpeed(enemies.speed[row], enemies.rageSpeed[row]) : enemies.speed[row];
}

/** The damage of its contact or its swing. */
export function damageOf(state: WorldState, row: number): number {
  const { enemies } = state;
  return has(state, row, Trait.enraged) ? scaled(enemies.damage[row], enemies.rageDamage[row]) : enemies.damage[row];
}

/** The damage of one of its abilities, with scaling and enrage. */
export function abilityDamage(state: WorldState, row: number, damage: number): number {
  const rage = has(state, row, Trait.enraged) ? state.enemies.rageDamage[row] : 1;
  return scaled(damage, scalingOf(state, row).damage * rage);
}

export function xpOf(state: WorldState, row: number): number {
  return has(state, row, Trait.rewards) ? scaled(typeOf(state, row).xp, scalingOf(state, row).xp) : 0;
}

export function scalingOf(state: WorldState, row: number): Scaling {
  if (!has(state, row, Trait.scaled)) return UNSCALED;
  const { hpScale, damageScale, speedScale, xpScale } = state.enemies;
  return { hp: hpScale[row], damage: damageScale[row], speed: speedScale[row], xp: xpScale[row] };
}

export function wanderRadiusOf(state: WorldState, row: number): number {
  return has(state, row, Trait.minded) ? state.enemies.wanderRadius[row] : 0;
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

/** The spawn point of a resident. */
export function spawnPointOf(state: WorldState, row: number): SpawnPoint | undefined {
  if (!has(state, row, Trait.resident)) return undefined;
  const index = state.enemies.spawnPoint[row];
  const { spawns } = state;
  return index < spawns.length ? spawns[index] : state.values.addedSpawns[index - spawns.length];
}

/** Has the next step attend to this row, and work out again when it needs attention. */
export function wake(state: WorldState, row: number): void {
  state.enemies.wakeAt[row] = 0;
}
