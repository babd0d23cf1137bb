import type { Player, World } from '../../index.js';
import type { Character } from '../identity.js';
import type { Visit } from '../ledger/ledger.js';
import { canStand } from './movement.js';

/**
 * For this many seconds after a disconnection, a character returns as it left, whatever position and HP `authenticate`
 * gives.
 */
export const REJOIN_SECONDS = 60;

export function visitOf({ x, y, z, hp, maxHp, cooldown }: Player, epoch: number): Visit {
  return { x, y, z, hp: hp < maxHp ? hp : undefined, cooldown, epoch, seenAt: Date.now() };
}

/**
 * Merges a character from `authenticate` with its saved state. Within the first minute the saved state wins, and after
 * that it only fills in what `character` leaves out. A saved position that is now in a wall or out of bounds is
 * ignored.
 */
export function withVisit(character: Character, visit: Visit | undefined, world: World, epoch: number): Character {
  if (!visit) return character;
  const { x, y, z } = visit;
  const seconds = Math.max(0, Date.now() - visit.seenAt) / 1000;
  // A visit in the current epoch is never recent here, because `Characters` keeps recent ones in memory and does not
  // call this.
  const recent = visit.epoch < epoch && seconds <= REJOIN_SECONDS;
  const placed = character.x !== undefined || character.y !== undefined;
  const merged = { ...character };
  if ((recent || !placed) && canStand(world, visit)) Object.assign(merged, { x, y, z: recent ? z : (merged.z ?? z) });
  if (recent || character.cooldown === undefined) merged.cooldown = Math.max(0, visit.cooldown - seconds);
  if (recent || character.hp === undefined) {
    // As in `addPlayer`, an `hp` with no `maxHp` also sets the maximum.
    merged.maxHp = character.maxHp ?? (character.hp || world.pack.player.hp);
    merged.hp = visit.hp;
  }
  return merged;
}
