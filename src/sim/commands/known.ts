import { checkCoordinate, checkEnemyId, checkName, checkPlayerId, optional, refuse } from '../api/checks.js';
import { ArgumentError } from '../api/errors.js';
import { idOf, livingRow } from '../bodies/combatant.js';
import { wishedSpot } from '../bodies/footing.js';
import type { WorldState } from '../bodies/world-state.js';
import type { PlayerId, Spot } from '../pack/values.js';
import { hasDeparted } from '../population/players.js';
import type { Level } from '../space/terrain.js';
import type { PlayerState } from '../state/players.js';
import { NOBODY } from '../state/rows.js';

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

/** The id by which the rules know the player `by`. One who has left counts as nobody. */
export function sourceOf(state: WorldState, by: PlayerId | undefined): number {
  return by === undefined ? NOBODY : idOf(state, presentOrDeparted(state, by, 'by')?.row ?? NOBODY);
}

/** Its index into `pack.factions`, if one is given. */
export function knownFaction(state: WorldState, faction: unknown, name = 'faction'): number | undefined {
  return faction === undefined ? undefined : checkName(faction, name, state.rules.factionIds);
}

export function knownLane({ pack }: WorldState, lane: unknown, name = 'lane'): string | undefined {
  if (lane !== undefined && !pack.lanes?.[lane as string]) checkName(lane, name, Object.keys(pack.lanes ?? {}));
  return lane as string | undefined;
}

/** The pack reads these as it reads its own, but here a bad one is a bad argument like any other. */
export function readByPack<Result>(read: () => Result): Result {
  try {
    return read();
  } catch (error) {
    throw new ArgumentError((error as Error).message);
  }
}

/** A place that a command names by its `x`, `y` and perhaps `z`. `usual` is the height near which to take it without one. */
export function checkWish(state: WorldState, { x, y, z }: Partial<Spot>, usual: number): Spot {
  const wish = { x: checkCoordinate(x, 'x'), y: checkCoordinate(y, 'y'), z: optional(z, 'z', checkCoordinate) };
  return wishedSpot(state, wish, usual);
}

/** The level that has a region of this name. */
export function levelWithRegion({ pack, terrain }: WorldState, region: string, name: string): Level {
  checkName(region, name, Object.keys(pack.regions ?? {}));
  return terrain.level as Level;
}
