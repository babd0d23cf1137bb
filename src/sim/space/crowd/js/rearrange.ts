import type { NumberArray } from '../../../state/columns.js';
import type { CrowdMemory } from '../memory.js';

export function rearrange(_at: number, _width: number, count: number, column: NumberArray, memory: CrowdMemory): void {
  const { gridSlot, spare } = memory;
  for (let slot = 0; slot < count; slot++) spare[slot] = column[gridSlot[slot]];
  for (let slot = 0; slot < count; slot++) column[slot] = spare[slot];
}
