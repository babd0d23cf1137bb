import { Trait } from '../state/enemies.js';
import { createRows, pushRow } from '../state/row-list.js';
import { keepRows } from '../state/table.js';
import type { WorldState } from '../state/world-state.js';
import { dropEmptySpawnPoints } from './residents.js';

const FEW_ROWS = 32;

/**
 * Closes the gaps that departed enemies left, once they are a fifth of the table, so each departure pays a constant share.
 * It renumbers rows: call it only at the start of a command, when nothing holds one.
 */
export function compactRows(state: WorldState): void {
  const { enemies, census } = state;
  if (census.goneRows < FEW_ROWS || census.goneRows * 5 <= enemies.count) return;
  const kept = createRows();
  for (let row = 0; row < enemies.count; row++) if (!(enemies.traits[row] & Trait.gone)) pushRow(kept, row);
  keepRows(enemies, kept.rows, kept.count);
  const rowOfSlot = state.crowd.slots.row;
  for (let row = 0; row < enemies.count; row++) if (enemies.slot[row] >= 0) rowOfSlot[enemies.slot[row]] = row;
  dropEmptySpawnPoints(state);
  state.enemyIndex.discard();
  census.goneRows = 0;
  census.oldestEvictable = 0;
}

/** Frees the rows and slots of the departed before a command adds enemies, for games that spawn without stepping. */
export function compactForSpawning(state: WorldState): void {
  const { crowd } = state;
  compactRows(state);
  const slotsBefore = crowd.counters.count;
  crowd.tidy(state.enemies.slot);
  if (crowd.counters.count !== slotsBefore) state.enemyIndex.discard();
}
