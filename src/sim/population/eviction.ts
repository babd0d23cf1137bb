import { distanceBetween, has, isAlive, isPlayer, xOf, yOf } from '../bodies/combatant.js';
import { isProtected } from '../bodies/factions.js';
import { cached, type WorldState } from '../bodies/world-state.js';
import { Trait } from '../state/rows.js';

const heapOf = cached((state) => new FarthestFirst(state));

export function evictableCount({ census, values }: WorldState): number {
  return values.overflow === 'refuse' ? 0 : census.transients - census.protectedTransients;
}

function isEvictable(state: WorldState, row: number): boolean {
  return isAlive(state, row) && !isPlayer(state, row) && !has(state, row, Trait.resident) && !isProtected(state, row);
}

/** The rows that the overflow policy evicts first, in that order. The caller must evict them all. */
export function rowsToEvict(state: WorldState, count: number): number[] {
  if (count <= 0) return [];
  return state.values.overflow === 'evict-farthest' ? heapOf(state).take(count) : oldest(state, count);
}

/** How many would be evicted before this row; `undefined` if it never would be. */
export function evictionRank(state: WorldState, row: number): number | undefined {
  if (!isEvictable(state, row) || state.values.overflow === 'refuse') return undefined;
  const urgency = (of: number): number =>
    state.values.overflow === 'evict-oldest' ? 0 : distanceFromPlayers(state, of);
  const own = urgency(row);
  let rank = 0;
  for (let other = 0; other < state.rows.count; other++) {
    if (isEvictable(state, other) && (urgency(other) - own || row - other) > 0) rank++;
  }
  return rank;
}

/** Rows are in age order, so the search resumes where it last began. */
function oldest(state: WorldState, count: number): number[] {
  const rows: number[] = [];
  for (let row = state.census.oldestEvictable; rows.length < count; row++) if (isEvictable(state, row)) rows.push(row);
  state.census.oldestEvictable = rows[0];
  return rows;
}

function distanceFromPlayers(state: WorldState, row: number): number {
  const player = state.playerIndex.nearest(xOf(state, row), yOf(state, row));
  return player < 0 ? 0 : distanceBetween(state, row, player);
}

/**
 * A binary heap of the evictable, the farthest on top. It is kept until the crowd or a player moves, so that a run of
 * single spawns goes through the pool once. An entry may be stale, and is checked as it comes off.
 */
class FarthestFirst {
  readonly #rows: number[] = [];
  readonly #distances: number[] = [];
  #era = -1;
  #players = -1;
  /** How many of the crowd's `strays` are in the heap. */
  #strays = 0;

  constructor(private readonly state: WorldState) {}

  /** Takes the `count` farthest off the heap. Ties go to the lowest id. */
  take(count: number): number[] {
    const { state } = this;
    const { era, strays, slots } = state.crowd;
    if (this.#era !== era || this.#players !== state.playerIndex.version) {
      [this.#era, this.#players, this.#strays] = [era, state.playerIndex.version, strays.count];
      this.#rows.length = this.#distances.length = 0;
      for (let row = state.census.oldestEvictable; row < state.rows.count; row++) this.#push(row);
    }
    while (this.#strays < strays.count) this.#push(slots.row[strays.items[this.#strays++]]);
    const taken = new Set<number>();
    while (taken.size < count) {
      const [row, distance] = [this.#rows[0], this.#distances[0]];
      this.#pop();
      if (isEvictable(state, row) && distance === distanceFromPlayers(state, row)) taken.add(row);
    }
    return [...taken];
  }

  #push(row: number): void {
    if (!isEvictable(this.state, row)) return;
    this.#distances.push(distanceFromPlayers(this.state, row));
    for (let at = this.#rows.push(row) - 1; at > 0 && this.#precedes(at, (at - 1) >> 1); at = (at - 1) >> 1) {
      this.#swap(at, (at - 1) >> 1);
    }
  }

  #pop(): void {
    const size = this.#rows.length - 1;
    this.#swap(0, size);
    this.#rows.pop();
    this.#distances.pop();
    for (let at = 0, child = 1; child < size; at = child, child = 2 * at + 1) {
      if (child + 1 < size && this.#precedes(child + 1, child)) child++;
      if (!this.#precedes(child, at)) break;
      this.#swap(at, child);
    }
  }

  #precedes(a: number, b: number): boolean {
    return (this.#distances[a] - this.#distances[b] || this.#rows[b] - this.#rows[a]) > 0;
  }

  #swap(a: number, b: number): void {
    const [rows, distances] = [this.#rows, this.#distances];
    [rows[a], rows[b]] = [rows[b], rows[a]];
    [distances[a], distances[b]] = [distances[b], distances[a]];
  }
}
