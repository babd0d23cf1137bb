import type { Resident } from '../../index.js';
import type { StoredSpawn } from '../ledger/ledger.js';

/** A spawn point, with the keys of its residents in order. */
export interface Spawn extends StoredSpawn {
  residents: string[];
}

/** Takes a resident's key apart, into that of its spawn point and its number there. */
export function splitKey(key: string): [spawn: string, number: number] {
  const [, spawn = key, number = 0] = /^(.*)#(\d+)$/s.exec(key) ?? [];
  return [spawn, Number(number)];
}

/** What a key that was made from a type and a place says of them. Undefined for a key that the pack gave. */
export function spawnOfKey(key: string): StoredSpawn | undefined {
  const [, type, x, y] = /^(.*)@(-?[\d.e+-]+),(-?[\d.e+-]+)$/s.exec(key) ?? [];
  return type === undefined ? undefined : { key, type, x: Number(x), y: Number(y) };
}

export function spawnsOf(residents: readonly Resident[]): Map<string, Spawn> {
  const spawns = new Map<string, Spawn>();
  for (const { key: resident, type, x, y } of residents) {
    const [key] = splitKey(resident);
    if (!spawns.has(key)) spawns.set(key, { key, type, x, y, residents: [] });
    spawns.get(key)?.residents.push(resident);
  }
  return spawns;
}

function nearest<Point extends StoredSpawn>(to: StoredSpawn, points: Iterable<Point>): Point | undefined {
  let found: Point | undefined;
  let least = Infinity;
  for (const point of points) {
    const squared = (point.x - to.x) ** 2 + (point.y - to.y) ** 2;
    if (squared < least) [found, least] = [point, squared];
  }
  return found;
}

function byType<Point extends StoredSpawn>(points: readonly Point[]): Map<string, Set<Point>> {
  const types = new Map<string, Set<Point>>();
  for (const point of points) types.set(point.type, (types.get(point.type) ?? new Set()).add(point));
  return types;
}

/**
 * Says what became of each `wanted` spawn point, of all that are `gone` from a pack: it is taken to be the nearest of
 * its type that has `arrived`. Two keys that the pack gave name two spawn points, unless `renames` are allowed.
 */
export function matchSpawns(
  wanted: readonly StoredSpawn[],
  removed: readonly StoredSpawn[],
  added: readonly Spawn[],
  renames: boolean,
): Map<string, Spawn> {
  const matches = new Map<string, Spawn>();
  const removedByType = byType(removed);
  const addedByType = byType(added);
  for (const old of wanted) {
    const competitors = removedByType.get(old.type) as Set<StoredSpawn>;
    const candidates = addedByType.get(old.type);
    if (!candidates) continue;
    const anyKey = renames || spawnOfKey(old.key);
    const match = nearest(old, anyKey ? candidates : [...candidates].filter(({ key }) => spawnOfKey(key)));
    // If more have gone than arrived, some were deleted, and the nearest has the best claim to have moved.
    if (!match || (competitors.size > candidates.size && nearest(match, competitors) !== old)) continue;
    matches.set(old.key, match);
    candidates.delete(match);
    competitors.delete(old);
  }
  return matches;
}
