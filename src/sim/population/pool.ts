import type { SpawnResult } from '../api/options.js';
import type { WorldState } from '../bodies/world-state.js';
import { LIMITS } from '../pack/limits.js';
import { reserveRows } from '../state/table.js';
import { addEnemyRow, type Birth, beginLife } from './birth.js';
import { despawn } from './death.js';
import { evictableCount, rowsToEvict } from './eviction.js';

/** What a full pool needs, with the departed who wait for the next compaction or sort. */
const ROWS_AN_ENEMY = 1.26;
const SLOTS_AN_ENEMY = 1.1;

/** How many more transients fit without an eviction. Negative if a smaller pool has replaced a fuller one. */
export function freeRoom(state: WorldState): number {
  const { census } = state;
  return Math.min(state.pack.pool.capacity, LIMITS.enemies - census.residents) - census.transients;
}

/** How many transients one batch could bring in. */
export function roomForBatch(state: WorldState): number {
  return Math.max(0, freeRoom(state) + evictableCount(state));
}

/** Spawns the front of a batch, evicting only as many as those need, and refuses the rest. */
export function spawnBatch(state: WorldState, births: readonly Birth[]): SpawnResult {
  const { rows, crowd, values } = state;
  const admitted = Math.min(births.length, roomForBatch(state));
  const evicted = rowsToEvict(state, admitted > 0 ? admitted - freeRoom(state) : 0).map((row) => {
    despawn(state, row, 'evicted');
    return rows.id[row];
  });
  const full = state.pack.pool.capacity + state.census.residents + values.playerRows;
  reserveRows(rows, rows.count + admitted, Math.ceil(full * ROWS_AN_ENEMY));
  crowd.reserve(crowd.counters.count + admitted, Math.ceil(full * SLOTS_AN_ENEMY));
  const ids: number[] = [];
  for (let at = 0; at < admitted; at++) {
    const row = addEnemyRow(state);
    beginLife(state, row, births[at]);
    ids.push(rows.id[row]);
  }
  const refused = births.length - admitted;
  values.evicted += evicted.length;
  values.refused += refused;
  return { ids, evicted, refused };
}
