import type { CrowdMemory } from '../memory.js';
import { LIVE } from '../slots.js';
import { INDEX_CELL, INDEX_LARGEST, INDEX_SIDE, ROUNDER, SLOTS } from '../tuning.js';

/** The column or row of the index that holds a coordinate, not yet wrapped. `scale` is cells to a unit. */
export function lineAt(coordinate: number, scale: number): number {
  return coordinate * scale + ROUNDER - ROUNDER;
}

/** A body wider than a cell is in the one after the last, which every query reads. */
export function indexCellOf({ x, y, radius, orders, sizes }: CrowdMemory, slot: number): number {
  const side = sizes[INDEX_SIDE];
  const scale = 1 / orders[INDEX_CELL];
  if (radius[slot] > orders[INDEX_CELL]) return side * side;
  if (radius[slot] > orders[INDEX_LARGEST]) orders[INDEX_LARGEST] = radius[slot];
  return (lineAt(y[slot], scale) & (side - 1)) * side + (lineAt(x[slot], scale) & (side - 1));
}

/** A counting sort of the living into the cells of the queries' index. It runs between moves, and only on demand. */
export function indexSlots(memory: CrowdMemory): void {
  const { cellStart, orders, sizes } = memory;
  const cells = sizes[INDEX_SIDE] * sizes[INDEX_SIDE] + 2;
  orders[INDEX_LARGEST] = 0;
  cellStart.fill(0, 0, cells);
  countSlots(memory);
  for (let cell = 1; cell < cells; cell++) cellStart[cell] += cellStart[cell - 1];
  placeSlots(memory);
}

function countSlots(memory: CrowdMemory): void {
  const { flags, cellStart, gridPlace: cellOf } = memory;
  for (let slot = 0, slots = memory.sizes[SLOTS]; slot < slots; slot++) {
    if (!(flags[slot] & LIVE)) continue;
    cellOf[slot] = indexCellOf(memory, slot);
    cellStart[cellOf[slot]]++;
  }
}

/** Fills each cell from its end, which leaves `cellStart` at its start. */
function placeSlots({
  flags,
  cellStart,
  gridPlace: cellOf,
  gridSlot: entryOf,
  lists: entries,
  sizes,
}: CrowdMemory): void {
  for (let slot = 0, slots = sizes[SLOTS]; slot < slots; slot++) {
    if (!(flags[slot] & LIVE)) continue;
    entryOf[slot] = --cellStart[cellOf[slot]];
    entries[entryOf[slot]] = slot;
  }
}
