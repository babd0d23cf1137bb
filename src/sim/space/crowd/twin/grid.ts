import type { CrowdMemory } from '../memory.js';
import { GHOST, LIVE } from '../slots.js';
import { BODIES, CELL_BITS, CELLS, LARGE, LARGE_BODIES, RUN_LIMIT, SCALE, SLOTS, STRIDE } from '../tuning.js';
import { greater } from './compare.js';

/** The number of the cell that holds a place given in quanta, before wrapping. */
export function cellAt(x: number, y: number, stride: number): number {
  return ((x >> CELL_BITS) + Math.imul(y >> CELL_BITS, stride)) | 0;
}

/** A radius in quanta, less the one that rounding its place may cost: bodies that only touch are left alone. */
export function radiusInQuanta(radius: number, scale: number): number {
  const quanta = Math.fround(radius * scale - 1);
  return greater(1, quanta);
}

/** A counting sort of the bodies into wrapped cells, so that three cells side by side are one run of the grid. */
export function fillGrid(memory: CrowdMemory): void {
  const { flags, radius, places, sizes, cellStart, gridX, gridY, gridRadius, gridSlot } = memory;
  const slots = sizes[SLOTS];
  const cells = sizes[CELLS];
  const stride = sizes[STRIDE];
  const scale = memory.orders[SCALE];

  cellStart.fill(0, 0, cells);
  for (let slot = 0; slot < slots; slot++) {
    if ((flags[slot] & (LIVE | GHOST)) !== LIVE) continue;
    cellStart[cellAt(places[4 * slot], places[4 * slot + 1], stride) & (cells - 1)]++;
  }
  let bodies = 0;
  for (let cell = 0; cell < cells; cell++) {
    bodies += cellStart[cell];
    cellStart[cell] = bodies;
  }
  let largeBodies = 0;
  for (let slot = slots - 1; slot >= 0; slot--) {
    if ((flags[slot] & (LIVE | GHOST)) !== LIVE) continue;
    const x = places[4 * slot];
    const y = places[4 * slot + 1];
    const entry = --cellStart[cellAt(x, y, stride) & (cells - 1)];
    const quanta = radiusInQuanta(radius[slot], scale);
    const large = quanta >= 1 << (CELL_BITS - 1);
    if (large) largeBodies++;
    gridX[entry] = x;
    gridY[entry] = y;
    gridRadius[entry] = large ? LARGE : quanta;
    gridSlot[entry] = slot;
  }

  // Repeat the first two cells after the last, so that no run is cut where the numbers wrap.
  const repeated = Math.min(cellStart[2], RUN_LIMIT);
  for (let entry = 0; entry < repeated; entry++) {
    gridX[bodies + entry] = gridX[entry];
    gridY[bodies + entry] = gridY[entry];
    gridRadius[bodies + entry] = gridRadius[entry];
  }
  cellStart[cells] = bodies;
  cellStart[cells + 1] = bodies + Math.min(cellStart[1], RUN_LIMIT);
  cellStart[cells + 2] = bodies + repeated;
  sizes[BODIES] = bodies;
  sizes[LARGE_BODIES] = largeBodies;
}
