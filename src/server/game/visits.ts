import { isDeepStrictEqual } from 'node:util';
import type { PackTables, Player, World } from '../../index.js';
import type { Character } from '../identity.js';
import type { Arrival, Visit } from '../ledger/ledger.js';
import { timersOf } from './timers.js';
import { standingPlace } from './walls.js';

/**
 * For this many seconds after a disconnection, a character returns as it left, whatever position and HP `authenticate`
 * gives.
 */
export const REJOIN_SECONDS = 60;

/** The stats that a pack does not set. */
const PLAYER_DEFAULTS = { level: 1, element: '', dropRate: 1, invulnerable: false, targetable: true, data: undefined };

/** True if that time, in epoch milliseconds, is within the last `REJOIN_SECONDS`. */
export function isRecent(at: number): boolean {
  return Date.now() - at <= 1000 * REJOIN_SECONDS;
}

export function visitOf(player: Player, epoch: number): Visit {
  const { x, y, z, hp, maxHp, cooldown } = player;
  return { x, y, z, hp: hp < maxHp ? hp : undefined, cooldown, timers: timersOf(player), epoch, seenAt: Date.now() };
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

/** What a character takes along to another zone. */
export function arrivalOf(player: Player, place: Arrival['place']): Arrival {
  const { hp, cooldown, timers, seenAt } = visitOf(player, 0);
  return { sentAt: seenAt, place, hp, cooldown, timers };
}

/** Overrides a character's place and condition with those that a transfer has brought. */
export function withArrival(character: Character, { sentAt, place, hp, ...rest }: Arrival, world: World): Character {
  const cooldown = Math.max(0, rest.cooldown - Math.max(0, Date.now() - sentAt) / 1000);
  const maxHp = character.maxHp ?? (character.hp || world.pack.player.hp);
  return { ...character, ...(place && { x: place.x, y: place.y, z: place.z }), hp, maxHp, cooldown };
}

/**
 * The stats that a character takes along to another zone of this process: those that it joined with, and those that
 * the game has changed since. Any other comes from the new zone's pack, as does a faction that it lacks.
 */
export function carriedStats(player: Player, joinedAs: Character, from: PackTables, to: PackTables): Character {
  const { hp, start: _start, ...defaults } = from.player;
  const usual: Record<string, unknown> = { ...PLAYER_DEFAULTS, ...defaults, resist: { ...defaults.resist }, maxHp: hp };
  const given = {
    ...joinedAs,
    maxHp: joinedAs.maxHp ?? joinedAs.hp,
    attackInterval: joinedAs.attackInterval ?? joinedAs.aspd,
  };
  const carried = Object.entries(player).filter(
    ([name, value]) =>
      Object.hasOwn(usual, name) &&
      (given[name as keyof Character] !== undefined || !isDeepStrictEqual(value, usual[name])),
  );
  const { skills, faction, ...stats }: Character = Object.fromEntries(carried);
  const shared = to.skills.slice(0, to.sharedSkills);
  return {
    ...stats,
    skills: skills?.filter((skill) => shared.some(({ id }) => id === skill)),
    faction: to.factions.find(({ id }) => id === faction)?.id,
  };
}
