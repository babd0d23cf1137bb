import type { Player, World } from '../../index.js';
import type { Character } from '../identity.js';
import type { Visit } from '../ledger/ledger.js';
import { canStand } from './movement.js';

/** Seconds for which a character comes back as it left, whatever `authenticate` says of its place and HP. */
export const REJOIN_SECONDS = 60;

export function visitOf({ x, y, z, hp, maxHp, cooldown }: Player, epoch: number): Visit {
  return { x, y, z, hp: hp < maxHp ? hp : undefined, cooldown, epoch, seenAt: Date.now() };
}

/**
 * A character with what was stored of it. The store wins within the first minute, and after that only fills in what
 * `character` leaves out. A place that the pack no longer allows is forgotten.
 */
export function withVisit(character: Character, visit: Visit | undefined, world: World, epoch: number): Character {
  if (!visit) return character;
  const { x, y, z } = visit;
  const seconds = Math.max(0, Date.now() - visit.seenAt) / 1000;
  // The first minute after a visit to this very world is counted on the zone's own clock, and is over by now.
  const recent = visit.epoch < epoch && seconds <= REJOIN_SECONDS;
  const placed = character.x !== undefined || character.y !== undefined;
  const merged = { ...character };
  if ((recent || !placed) && canStand(world, visit)) Object.assign(merged, { x, y, z: recent ? z : (merged.z ?? z) });
  if (recent || character.cooldown === undefined) merged.cooldown = Math.max(0, visit.cooldown - seconds);
  if (recent || character.hp === undefined) {
    // As for `addPlayer`, an `hp` that comes alone is the maximum too.
    merged.maxHp = character.maxHp ?? (character.hp || world.pack.player.hp);
    merged.hp = visit.hp;
  }
  return merged;
}
