import type { NumberArray } from '../../state/columns.js';
import type { CrowdMemory } from './memory.js';
import { LIVE, SLOT_COLUMNS, type Slots } from './slots.js';
import { CELLS, SCALE, SLOTS, STRIDE } from './tuning.js';
import { cellAt } from './twin/grid.js';
import { wrapQuanta } from './twin/steer.js';

export const SLOT_NAMES = Object.keys(SLOT_COLUMNS) as (keyof Slots)[];

/** Puts the living in cell order, so that neighbours are near in memory, and drops tombstones. Returns how many live. */
export function sortByCell(memory: CrowdMemory, slotOfRow: Int32Array): number {
  const { x, y, flags, sizes, cellStart, gridX: cellOf, gridSlot: source } = memory;
  const slots = sizes[SLOTS];
  const cells = sizes[CELLS];
  const stride = sizes[STRIDE];
  const scale = memory.orders[SCALE];
  cellStart.fill(0, 0, cells);
  for (let slot = 0; slot < slots; slot++) {
    if (!(flags[slot] & LIVE)) continue;
    cellOf[slot] = cellAt(wrapQuanta(x[slot] * scale), wrapQuanta(y[slot] * scale), stride) & (cells - 1);
    cellStart[cellOf[slot]]++;
  }
  let living = 0;
  for (let cell = 0; cell < cells; cell++) {
    living += cellStart[cell];
    cellStart[cell] = living;
  }
  for (let slot = slots - 1; slot >= 0; slot--) {
    if (flags[slot] & LIVE) source[--cellStart[cellOf[slot]]] = slot;
  }
  rearrange(memory, living, slotOfRow);
  return living;
}

/** Closes the gaps that tombstones leave, keeping the order. Returns how many live. */
export function dropTombstones(memory: CrowdMemory, slots: number, slotOfRow: Int32Array): number {
  let living = 0;
  for (let slot = 0; slot < slots; slot++) {
    if (memory.flags[slot] & LIVE) memory.gridSlot[living++] = slot;
  }
  rearrange(memory, living, slotOfRow);
  return living;
}

/** Gives each of the first `count` slots the contents of the slot that `gridSlot` names for it. */
function rearrange(memory: CrowdMemory, count: number, slotOfRow: Int32Array): void {
  for (let index = 0; index < SLOT_NAMES.length; index++)
    gather(memory[SLOT_NAMES[index]], memory.gridSlot, memory.spare, count);
  const { row } = memory;
  for (let slot = 0; slot < count; slot++) slotOfRow[row[slot]] = slot;
}

function gather(column: NumberArray, source: Int32Array, spare: Float64Array, count: number): void {
  for (let slot = 0; slot < count; slot++) spare[slot] = column[source[slot]];
  for (let slot = 0; slot < count; slot++) column[slot] = spare[slot];
}
