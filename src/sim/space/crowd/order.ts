import type { Kernel } from './kernel.js';
import { GHOST, LIVE } from './slots.js';
import { BODIES, SLOTS } from './tuning.js';

/**
 * Puts the slots in the order of the grid that a move has just filled, so that neighbours are near in memory.
 * Ghosts come last, and tombstones go. Returns how many live.
 */
export function sortByCell(kernel: Kernel, slotOfRow: Int32Array): number {
  const { flags, sizes, gridSlot } = kernel.memory;
  const slots = sizes[SLOTS];
  let living = sizes[BODIES];
  for (let slot = 0; slot < slots && living < slots; slot++) {
    if ((flags[slot] & (LIVE | GHOST)) === (LIVE | GHOST)) gridSlot[living++] = slot;
  }
  reorder(kernel, living, slotOfRow);
  return living;
}

/** Closes the gaps that tombstones leave, keeping the order. Returns how many live. */
export function dropTombstones(kernel: Kernel, slots: number, slotOfRow: Int32Array): number {
  const { flags, sizes, gridSlot } = kernel.memory;
  sizes[SLOTS] = slots;
  let living = 0;
  for (let slot = 0; slot < slots; slot++) {
    if (flags[slot] & LIVE) gridSlot[living++] = slot;
  }
  reorder(kernel, living, slotOfRow);
  return living;
}

function reorder({ memory, passes }: Kernel, count: number, slotOfRow: Int32Array): void {
  passes.rearrange(count, memory);
  const { row } = memory;
  for (let slot = 0; slot < count; slot++) slotOfRow[row[slot]] = slot;
}
