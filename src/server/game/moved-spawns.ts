import type { Resident } from '../../index.js';
import type { StoredSpawn } from '../ledger/ledger.js';

/** A spawn point, with the keys of its residents in order. */
export interface Spawn extends StoredSpawn {
  residents: string[];
}

/** Splits a resident's key into the key of its spawn point and its index in that spawn point. */
export function splitKey(key: string): [spawn: string, number: number] {
  const [, spawn = key, number = 0] = /^(.*)#(\d+)$/s.exec(key) ?? [];
  return [spawn, Number(number)];
}

/**
 * Reads the type and position out of a generated key, such as `wolf@10,20`. Returns `undefined` for a key that the
 * pack's author chose.
 */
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
 * Guesses where spawn points have moved to in an edited pack. Each of `wanted`, which are some of the `removed` spawn
 * points, is matched with the nearest `added` one of its type. Two spawn points whose keys were both chosen by the
 * pack's author match only if `renames` is true. The result is by old key.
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
    // If more were removed than added, some were deleted. Only the removed one nearest to the match counts as having
    // moved.
    if (!match || (competitors.size > candidates.size && nearest(match, competitors) !== old)) continue;
    matches.set(old.key, match);
    candidates.delete(match);
    competitors.delete(old);
  }
  return matches;
}
