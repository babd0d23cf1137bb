import { LIVE } from '../flags.js';
import type { CrowdMemory } from '../memory.js';
import { BODIES, CELL_BITS, CELLS, LARGE_BODIES, ROUNDER, RUN_LIMIT, SCALE, SLOTS, STRIDE } from '../tuning.js';

/** The number of the cell that holds a place given in quanta, before wrapping. */
export function cellAt(x: number, y: number, stride: number): number {
  return ((x >> CELL_BITS) + Math.imul(y >> CELL_BITS, stride)) | 0;
}

const rounded = new Float64Array(1);
const roundedBits = new Int32Array(rounded.buffer);

/** The nearest whole number, wrapped to 32 bits. */
function wrap(value: number): number {
  rounded[0] = value + ROUNDER;
  return roundedBits[0];
}

/** Notes each body's place in quanta, and its cell. */
export function locate({ x, y, flags, shapes, cellOf, sizes, orders }: CrowdMemory): void {
  const [slots, stride, lastCell, scale, live] = [sizes[SLOTS], sizes[STRIDE], sizes[CELLS] - 1, orders[SCALE], LIVE];
  for (let slot = 0; slot < slots; slot++) {
    shapes[4 * slot] = wrap(x[slot] * scale);
    shapes[4 * slot + 1] = wrap(y[slot] * scale);
    cellOf[slot] = flags[slot] & live ? cellAt(shapes[4 * slot], shapes[4 * slot + 1], stride) & lastCell : -1;
  }
}

/** The least radius, in quanta, of a body wider than a cell. */
export const LEAST_LARGE = 1 << (CELL_BITS - 1);

/** A counting sort of the bodies into wrapped cells, so that three cells side by side are one run of the grid. */
export function fillGrid(memory: CrowdMemory): void {
  const { cellOf, shapes, shapeFloats, sizes, cellStart, gridPlace, gridSlot } = memory;
  const slots = sizes[SLOTS];
  const cells = sizes[CELLS];

  cellStart.fill(0, 0, cells);
  for (let slot = 0; slot < slots; slot++) {
    if (cellOf[slot] < 0) continue;
    cellStart[cellOf[slot]]++;
  }
  let bodies = 0;
  for (let cell = 0; cell < cells; cell++) {
    bodies += cellStart[cell];
    cellStart[cell] = bodies;
  }
  let largeBodies = 0;
  for (let slot = slots - 1; slot >= 0; slot--) {
    if (cellOf[slot] < 0) continue;
    const x = shapes[4 * slot];
    const y = shapes[4 * slot + 1];
    const entry = --cellStart[cellOf[slot]];
    if (shapeFloats[4 * slot + 2] >= LEAST_LARGE) largeBodies++;
    gridPlace[entry] = (x & 0xffff) | (y << 16);
    gridSlot[entry] = slot;
  }

  // Repeat the first two cells after the last, so that no run is cut where the numbers wrap.
  const repeated = Math.min(cellStart[2], sizes[RUN_LIMIT]);
  for (let entry = 0; entry < repeated; entry++) {
    gridPlace[bodies + entry] = gridPlace[entry];
    gridSlot[bodies + entry] = gridSlot[entry];
  }
  cellStart[cells] = bodies;
  cellStart[cells + 1] = bodies + Math.min(cellStart[1], sizes[RUN_LIMIT]);
  cellStart[cells + 2] = bodies + repeated;
  sizes[BODIES] = bodies;
  sizes[LARGE_BODIES] = largeBodies;
}
