import type { Player, World } from '../../index.js';
import type { Character } from '../identity.js';
import type { Arrival, Visit } from '../ledger/ledger.js';
import { type Deadlines, timersOf } from './timers.js';
import { standingPlace } from './walls.js';

/**
 * For this many seconds after a disconnection, a character returns as it left, whatever position and HP `authenticate`
 * gives.
 */
export const REJOIN_SECONDS = 60;

/** True if that time, in epoch milliseconds, is within the last `REJOIN_SECONDS`. */
export function isRecent(at: number): boolean {
  return Date.now() - at <= 1000 * REJOIN_SECONDS;
}

export function visitOf(player: Player, epoch: number, deadlines: Deadlines): Visit {
  const { x, y, z, hp, maxHp, cooldown } = player;
  const timers = timersOf(player, deadlines);
  return { x, y, z, hp: hp < maxHp ? hp : undefined, cooldown, timers, epoch, seenAt: Date.now() };
}

/**
 * Merges a character from `authenticate` with its saved state. Within the first minute the saved state wins, and after
 * that it only fills in what `character` leaves out. A saved position that is now in a wall or out of bounds is
 * ignored.
 */
export function withVisit(character: Character, visit: Visit | undefined, world: World, epoch: number): Character {
  if (!visit) return character;
  const seconds = Math.max(0, Date.now() - visit.seenAt) / 1000;
  // A visit in the current epoch is never recent here, because `Characters` keeps recent ones in memory and does not
  // call this.
  const recent = visit.epoch < epoch && seconds <= REJOIN_SECONDS;
  const placed = character.x !== undefined || character.y !== undefined;
  const merged = { ...character };
  const place = (recent || !placed) && standingPlace(world, visit);
  if (place) Object.assign(merged, place, { z: recent ? place.z : (merged.z ?? place.z) });
  if (recent || character.cooldown === undefined) merged.cooldown = Math.max(0, visit.cooldown - seconds);
  if (recent || character.hp === undefined) {
    // As in `addPlayer`, an `hp` with no `maxHp` also sets the maximum.
    merged.maxHp = character.maxHp ?? (character.hp || world.pack.player.hp);
    merged.hp = visit.hp;
  }
  return merged;
}

/** Overrides a character's place and condition with those that a transfer has brought. */
export function withArrival(character: Character, { sentAt, place, hp, ...rest }: Arrival, world: World): Character {
  const cooldown = Math.max(0, rest.cooldown - Math.max(0, Date.now() - sentAt) / 1000);
  const maxHp = character.maxHp ?? (character.hp || world.pack.player.hp);
  return { ...character, ...(place && { x: place.x, y: place.y, z: place.z }), hp, maxHp, cooldown };
}
