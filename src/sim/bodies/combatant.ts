// Finding a combatant, and reading what enemies and players have in common.

import type { Data, PlayerId, Spot } from '../pack/values.js';
import { valueOr } from '../state/columns.js';
import { FIRST_PLAYER_ID, type PlayerState } from '../state/players.js';
import { NOBODY, PREVENT_SHIFT, Trait } from '../state/rows.js';
import { findRow } from '../state/table.js';
import type { KittedType } from './kits.js';
import { variantOf } from './kits.js';
import type { WorldState } from './world-state.js';

/** The row of an enemy, living or not, or `NOBODY`. */
export function enemyRow(state: WorldState, id: number): number {
  return findRow(state.rows, id, state.values.playerRows);
}

/** The row of a living enemy, or `NOBODY`. */
export function livingRow(state: WorldState, id: number): number {
  const row = enemyRow(state, id);
  return row >= 0 && isAlive(state, row) ? row : NOBODY;
}

/** The row of the enemy or player that a stored id names, or `NOBODY` if it has no body now. */
export function rowOf(state: WorldState, id: number): number {
  const row = id < NOBODY ? id - FIRST_PLAYER_ID : enemyRow(state, id);
  return hasBody(state, row) ? row : NOBODY;
}

export function idOf(state: WorldState, row: number): number {
  return row < 0 ? NOBODY : state.rows.id[row];
}

export function isPlayer(state: WorldState, row: number): boolean {
  return row < state.values.playerRows;
}

/** The player in a row, if it holds one. */
export function playerAt(state: WorldState, row: number): PlayerState | undefined {
  return row >= 0 && isPlayer(state, row) ? state.playerByRow[row] : undefined;
}

/** A dead player keeps its body. So does a dead enemy, but only until its death has been dealt with. */
export function hasBody(state: WorldState, row: number): boolean {
  return row >= 0 && state.rows.slot[row] >= 0;
}

export function isAlive(state: WorldState, row: number): boolean {
  return hasBody(state, row) && !has(state, row, Trait.dead);
}

/** True if its foes, the waves and the leash take notice of it. */
export function isInPlay(state: WorldState, row: number): boolean {
  return hasBody(state, row) && !has(state, row, Trait.dead | Trait.untargetable);
}

/** True if it has any of these bits of `Trait`. */
export function has(state: WorldState, row: number, traits: number): boolean {
  return (state.rows.traits[row] & traits) !== 0;
}

/** True if a status stops any of these bits of `Prevent`. A new status counts from the next sync. */
export function isPrevented(state: WorldState, row: number, what: number): boolean {
  return has(state, row, what << PREVENT_SHIFT);
}

/** An enemy's type, with its affixes. */
export function typeOf(state: WorldState, row: number): KittedType {
  const { affixes, type } = state.rows;
  if (row >= affixes.length || affixes[row] === 0) return state.types[type[row]];
  return variantOf(state.pack, state.rules, type[row], affixes[row]);
}

/** The stats that an enemy takes from its type, and that a player has of its own. */
export function baseStatsOf(state: WorldState, row: number): KittedType | PlayerState {
  return playerAt(state, row) ?? typeOf(state, row);
}

export function hpOf(state: WorldState, row: number): number {
  return state.crowd.slots.hp[state.rows.slot[row]];
}

export function maxHpOf(state: WorldState, row: number): number {
  return state.crowd.slots.maxHp[state.rows.slot[row]];
}

export function hpShare(state: WorldState, row: number): number {
  const hp = hpOf(state, row);
  return hp === Number.POSITIVE_INFINITY ? 1 : hp / maxHpOf(state, row);
}

export function radiusOf(state: WorldState, row: number): number {
  return state.crowd.slots.radius[state.rows.slot[row]];
}

export function xOf(state: WorldState, row: number): number {
  return state.crowd.slots.x[state.rows.slot[row]];
}

export function yOf(state: WorldState, row: number): number {
  return state.crowd.slots.y[state.rows.slot[row]];
}

/** The height that the rules go by: 0 without a navigation mesh, and for a player that of the floor beneath. */
export function zOf(state: WorldState, row: number): number {
  return state.terrain.level ? state.crowd.slots.z[state.rows.slot[row]] : 0;
}

/** The height that the game is told of. Unless an enemy walks a mesh, that is the one that the game gave. */
export function heightOf(state: WorldState, row: number): number {
  return state.terrain.level && !isPlayer(state, row) ? zOf(state, row) : valueOr(state.rows.z, row, 0);
}

/** Where it stands, with a `z` only on a navigation mesh. Pass `out` in a loop that must make no garbage. */
export function placeOf(state: WorldState, row: number, out: Spot = { x: 0.5, y: 0.5 }): Spot {
  out.x = xOf(state, row);
  out.y = yOf(state, row);
  if (state.terrain.level) out.z = zOf(state, row);
  return out;
}

export function distanceTo(state: WorldState, row: number, x: number, y: number): number {
  const dx = x - xOf(state, row);
  const dy = y - yOf(state, row);
  return Math.sqrt(dx * dx + dy * dy);
}

/** Centre to centre over the ground or, if that is more, in height. So a range is as long up a ramp as on the flat. */
export function distanceBetween(state: WorldState, row: number, other: number): number {
  const distance = distanceTo(state, row, xOf(state, other), yOf(state, other));
  return state.terrain.level ? Math.max(distance, Math.abs(zOf(state, row) - zOf(state, other))) : distance;
}

export function isSeenFrom(state: WorldState, row: number, x: number, y: number, z: number): boolean {
  return state.terrain.sight(x, y, xOf(state, row), yOf(state, row), z, zOf(state, row)) === 1;
}

export function sees(state: WorldState, row: number, other: number): boolean {
  return !state.terrain.obstructed || isSeenFrom(state, other, xOf(state, row), yOf(state, row), zOf(state, row));
}

/** The row of its target, or `NOBODY`. */
export function targetOf({ crowd: { slots }, rows }: WorldState, row: number): number {
  const slot = slots.target[rows.slot[row]];
  // A slot still names a target that has died, until the next step begins.
  return slot < 0 || slots.flags[slot] === 0 ? NOBODY : slots.row[slot];
}

/** Two bodies in a crowd push each other apart, so they count as touching within this factor of their radii. */
export const TOUCHING = 1.15;

/** The distance between centres at which an enemy touches another. It is 0 for a player, whom no body is kept away from. */
export function crowdedAt(state: WorldState, row: number, other: number): number {
  return isPlayer(state, other) || isPlayer(state, row)
    ? 0
    : TOUCHING * (radiusOf(state, row) + radiusOf(state, other));
}

/** True within `range`, centre to centre, or as near as the two bodies can get. */
export function isInRange(state: WorldState, row: number, other: number, range: number): boolean {
  const distance = distanceBetween(state, row, other);
  return distance <= range || distance <= crowdedAt(state, row, other);
}

/** How an event names a combatant. */
export function nameOf(state: WorldState, row: number): { id: number } | { player: PlayerId } {
  const player = playerAt(state, row);
  return player ? { player: player.id } : { id: idOf(state, row) };
}

/** The player that a stored id names, if it is a player's. */
export function playerWithId(state: WorldState, id: number): PlayerState | undefined {
  return id < NOBODY ? state.playerByRow[id - FIRST_PLAYER_ID] : undefined;
}

/** The id of a player, or of a pet's owner. `NOBODY` for any other. */
export function creditOf(state: WorldState, row: number): number {
  if (isPlayer(state, row)) return idOf(state, row);
  return row < state.rows.owner.length ? state.rows.owner[row] : NOBODY;
}

/** Its own data, laid over its type's. */
export function dataOf(state: WorldState, row: number): Data {
  const { data = {} } = baseStatsOf(state, row);
  return state.rows.data[row] ? { ...data, ...state.rows.data[row] } : data;
}
