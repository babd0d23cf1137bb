import type { CrowdMemory } from '../memory.js';
import { SLOT_COLUMNS, type Slots } from '../slots.js';

const NAMES = Object.keys(SLOT_COLUMNS) as (keyof Slots)[];

/** Gives each of the first `count` slots the contents of the slot that `gridSlot` names for it. */
export function rearrange(count: number, memory: CrowdMemory): void {
  const { gridSlot, spare } = memory;
  for (let index = 0; index < NAMES.length; index++) {
    const column = memory[NAMES[index]];
    for (let slot = 0; slot < count; slot++) spare[slot] = column[gridSlot[slot]];
    for (let slot = 0; slot < count; slot++) column[slot] = spare[slot];
  }
}
