import { spawnPointOf } from '../bodies/enemy.js';
import type { WorldState } from '../bodies/world-state.js';
import type { SpawnPoint } from '../pack/tables.js';
import { append, createList } from '../state/list.js';
import { Trait } from '../state/rows.js';
import { keepRows } from '../state/table.js';

const FEW_ROWS = 32;

/**
 * Closes the gaps that departed enemies have left, once they are a fifth of the table, so that each departure pays a
 * constant share. It renumbers rows, so call it only at the start of a command, when nothing holds one.
 */
export function compactRows(state: WorldState): void {
  const { rows, census } = state;
  if (census.goneRows < FEW_ROWS || census.goneRows * 5 <= rows.count) return;
  const kept = createList();
  for (let row = 0; row < rows.count; row++) if (!(rows.traits[row] & Trait.gone)) append(kept, row);
  keepRows(rows, kept.items, kept.count);
  census.goneRows = 0;
  renumberRows(state);
  dropEmptySpawnPoints(state);
}

/** Tells the slots where their rows have moved to. */
export function renumberRows({ rows, crowd, census }: WorldState): void {
  for (let row = 0; row < rows.count; row++) if (rows.slot[row] >= 0) crowd.memory.row[rows.slot[row]] = row;
  crowd.forgetGrid();
  census.oldestEvictable = 0;
}

/** Frees the rows and slots of the departed before a command adds enemies, for games that spawn without stepping. */
export function compactForSpawning(state: WorldState): void {
  compactRows(state);
  state.crowd.tidy(state.rows.slot);
}

/** Forgets the added spawn points whose residents have all been removed, and renumbers the rest. */
function dropEmptySpawnPoints(state: WorldState): void {
  const { rows, pack, values } = state;
  if (values.addedSpawns.length === 0) return;
  const indexOf = new Map<SpawnPoint, number>();
  for (let row = 0; row < rows.count; row++) {
    const spawn = rows.spawnPoint[row] >= pack.spawns.length && spawnPointOf(state, row);
    if (!spawn) continue;
    if (!indexOf.has(spawn)) indexOf.set(spawn, pack.spawns.length + indexOf.size);
    rows.spawnPoint[row] = indexOf.get(spawn) as number;
  }
  values.addedSpawns = [...indexOf.keys()];
}
