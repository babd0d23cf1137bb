import type { CrowdMemory } from '../memory.js';
import { LIVE } from '../slots.js';
import {
  INDEX_CELL,
  INDEX_LARGEST,
  INDEX_SIDE,
  RECORD_DOUBLES,
  RECORD_ROW,
  RECORD_WORDS,
  ROUNDER,
  SLOTS,
} from '../tuning.js';

/** The column or row of the index that holds a coordinate, not yet wrapped. `scale` is cells to a unit. */
export function lineAt(coordinate: number, scale: number): number {
  return coordinate * scale + ROUNDER - ROUNDER;
}

/** A body wider than a cell is in the one after the last, which every query reads. */
export function indexCellOf(x: number, y: number, radius: number, cell: number, side: number): number {
  const scale = 1 / cell;
  return radius > cell ? side * side : (lineAt(y, scale) & (side - 1)) * side + (lineAt(x, scale) & (side - 1));
}

/** A counting sort of the living into records, cell by cell, for the queries. It runs between moves, and only on demand. */
export function fillRecords(memory: CrowdMemory): void {
  countRecords(memory);
  const { cellStart } = memory;
  const side = memory.sizes[INDEX_SIDE];
  for (let cell = 1; cell <= side * side + 1; cell++) cellStart[cell] += cellStart[cell - 1];
  placeRecords(memory);
}

/** Leaves each slot's cell in `gridPlace`. */
function countRecords({ x, y, radius, flags, cellStart, gridPlace, orders, sizes }: CrowdMemory): void {
  const side = sizes[INDEX_SIDE];
  const width = orders[INDEX_CELL];
  let largest = 0;
  cellStart.fill(0, 0, side * side + 2);
  for (let slot = 0, slots = sizes[SLOTS]; slot < slots; slot++) {
    if (!(flags[slot] & LIVE)) continue;
    const cell = indexCellOf(x[slot], y[slot], radius[slot], width, side);
    if (radius[slot] > largest && radius[slot] <= width) largest = radius[slot];
    gridPlace[slot] = cell;
    cellStart[cell]++;
  }
  orders[INDEX_LARGEST] = largest;
}

/** Fills each cell from its end, which leaves `cellStart` at its start. Leaves each slot's record in `gridPlace`. */
function placeRecords({ x, y, row, flags, cellStart, gridPlace, records, recordWords, sizes }: CrowdMemory): void {
  for (let slot = 0, slots = sizes[SLOTS]; slot < slots; slot++) {
    if (!(flags[slot] & LIVE)) continue;
    const record = --cellStart[gridPlace[slot]];
    gridPlace[slot] = record;
    records[RECORD_DOUBLES * record] = x[slot];
    records[RECORD_DOUBLES * record + 1] = y[slot];
    recordWords[RECORD_WORDS * record + RECORD_ROW] = row[slot];
  }
}
