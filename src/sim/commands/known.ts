import { checkEnemyId, checkPlayerId, refuse } from '../api/checks.js';
import { ArgumentError } from '../api/errors.js';
import { livingRow } from '../bodies/combatant.js';
import type { WorldState } from '../bodies/world-state.js';
import type { PlayerId } from '../pack/values.js';
import { hasDeparted } from '../population/players.js';
import type { PlayerState } from '../state/players.js';

const TYPES_LISTED = 12;

/** The row of a living enemy, or -1: the id of one that has died or left is no mistake. */
export function rowOfEnemy(state: WorldState, id: unknown): number {
  return livingRow(state, checkEnemyId(id));
}

export function knownType(state: WorldState, type: unknown): number {
  const index = typeof type === 'string' || typeof type === 'number' ? state.typeIndex.get(String(type)) : undefined;
  if (index !== undefined) return index;
  const listed = state.types.slice(0, TYPES_LISTED).map(({ id }) => id);
  const more = state.types.length > TYPES_LISTED ? ', …' : '';
  return refuse('type', `an enemy type of pack "${state.pack.name}" (${listed.join(', ')}${more})`, type);
}

export function presentPlayer(state: WorldState, id: unknown, name: string): PlayerState {
  const player = state.playerById.get(checkPlayerId(id, name));
  if (player) return player;
  throw new ArgumentError(`${name} names an unknown player, ${JSON.stringify(id)}; add it with addPlayer first`);
}

/** For calls that may race with a departure: a player who has left is no mistake there. */
export function presentOrDeparted(state: WorldState, id: unknown, name: string): PlayerState | undefined {
  const left = !state.playerById.has(id as PlayerId) && hasDeparted(state, checkPlayerId(id, name));
  return left ? undefined : presentPlayer(state, id, name);
}
