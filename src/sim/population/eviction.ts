import { Trait } from '../state/enemies.js';
import { distanceTo, has, isAlive, xOf, yOf } from '../state/enemy.js';
import type { WorldState } from '../state/world-state.js';

export function evictableCount({ census, values }: WorldState): number {
  return values.overflow === 'refuse' ? 0 : census.transients - census.protectedTransients;
}

function isEvictable(state: WorldState, row: number): boolean {
  return isAlive(state, row) && !has(state, row, Trait.resident | Trait.protected);
}

/** The rows that the overflow policy would evict first, in that order. `count` is at most `evictableCount`. */
export function rowsToEvict(state: WorldState, count: number): number[] {
  if (count <= 0) return [];
  return state.values.overflow === 'evict-farthest' ? farthest(state, count) : oldest(state, count);
}

/** How many would be evicted before this row; `undefined` if it never would be. */
export function evictionRank(state: WorldState, row: number): number | undefined {
  const rank = isEvictable(state, row) ? rowsToEvict(state, evictableCount(state)).indexOf(row) : -1;
  return rank < 0 ? undefined : rank;
}

/** Rows are in age order and never become evictable later, so the search resumes where it last began. */
function oldest(state: WorldState, count: number): number[] {
  const rows: number[] = [];
  for (let row = state.census.oldestEvictable; rows.length < count; row++) if (isEvictable(state, row)) rows.push(row);
  state.census.oldestEvictable = rows[0];
  return rows;
}

/** One pass that keeps a short list, cut back to the best `count` whenever it has doubled. */
function farthest(state: WorldState, count: number): number[] {
  const best: { row: number; distance: number }[] = [];
  const trim = (): number => {
    best.sort((a, b) => b.distance - a.distance || a.row - b.row);
    best.length = count;
    return best[count - 1].distance;
  };
  let toBeat = -1;
  for (let row = state.census.oldestEvictable; row < state.enemies.count; row++) {
    if (!isEvictable(state, row)) continue;
    const player = state.playerIndex.nearest(xOf(state, row), yOf(state, row));
    const distance = player ? distanceTo(state, row, player.x, player.y) : 0;
    if (distance > toBeat && best.push({ row, distance }) >= 2 * count) toBeat = trim();
  }
  trim();
  return best.map(({ row }) => row);
}
