import type { CrowdMemory } from '../memory.js';
import { BODIES, CELL_BITS, CELL_SQUARED, CELLS, LARGE_BODIES, PAIR_BATCH, RUN_LIMIT, STRIDE } from '../tuning.js';
import { cellAt, LEAST_LARGE } from './grid.js';
import { pushPairs } from './separate.js';

const IN_CELL = (1 << CELL_BITS) - 1;

/**
 * Pushes the pairs that `separate` misses: those that overlap though their centres are a cell or more apart. The larger
 * of each finds the other in the grid, so a giant costs its own area and nobody else pays for it.
 */
export function separateLarge(memory: CrowdMemory): void {
  const { sizes, gridSlot, shapeFloats } = memory;
  let pairs = 0;
  for (let entry = 0, left = sizes[LARGE_BODIES]; left > 0; entry++) {
    const slot = gridSlot[entry];
    if (!(shapeFloats[4 * slot + 2] >= LEAST_LARGE)) continue;
    pairs = searchAround(memory, slot, pairs);
    left--;
  }
  pushPairs(memory, pairs);
}

/** Lists a large body's pairs after the `listed` that are there. Returns how many are left to push. */
function searchAround(memory: CrowdMemory, slot: number, listed: number): number {
  const { sizes, cellStart, shapes, shapeFloats } = memory;
  const cells = sizes[CELLS];
  const stride = sizes[STRIDE];
  const reach = 2 * Math.ceil(shapeFloats[4 * slot + 2]);
  const span = (reach >> (CELL_BITS - 1)) + 2;
  // Surroundings that wrap all the way round the grid are the whole grid.
  if (span >= stride || span * stride >= cells) {
    return searchRun(memory, slot, 0, sizes[BODIES], Math.min(sizes[RUN_LIMIT] * span * span, sizes[BODIES]), listed);
  }
  const left = (shapes[4 * slot] - reach) | 0;
  const top = (shapes[4 * slot + 1] - reach) | 0;
  const columns = (((left & IN_CELL) + 2 * reach) >> CELL_BITS) + 1;
  const rows = (((top & IN_CELL) + 2 * reach) >> CELL_BITS) + 1;
  const corner = cellAt(left, top, stride);
  const limit = ((sizes[RUN_LIMIT] / 3) | 0) * columns;
  let pairs = listed;
  for (let row = 0; row < rows; row++) {
    const first = (corner + row * stride) & (cells - 1);
    const end = first + columns;
    pairs = searchRun(memory, slot, cellStart[first], cellStart[Math.min(end, cells)], limit, pairs);
    if (end > cells) pairs = searchRun(memory, slot, 0, cellStart[end - cells], limit, pairs);
  }
  return pairs;
}

/** Tries a large body against at most `limit` of the grid's entries from `start` to `end`. */
function searchRun(
  memory: CrowdMemory,
  slot: number,
  start: number,
  end: number,
  limit: number,
  listed: number,
): number {
  const { gridSlot, shapes, shapeFloats, firsts, seconds } = memory;
  const x = shapes[4 * slot];
  const y = shapes[4 * slot + 1];
  const own = shapeFloats[4 * slot + 2];
  const first = end - start > limit ? start + (slot % (end - start - limit + 1)) : start;
  const last = Math.min(end, first + limit);
  let pairs = listed;
  for (let entry = first; entry < last; entry++) {
    const other = gridSlot[entry];
    const dx = (x - shapes[4 * other]) | 0;
    const dy = (y - shapes[4 * other + 1]) | 0;
    const squared = dx * dx + dy * dy;
    const size = shapeFloats[4 * other + 2];
    if (squared >= (own + size) * (own + size) || squared < CELL_SQUARED) continue;
    if (size > own || (size === own && other > slot)) continue;
    firsts[pairs] = slot;
    seconds[pairs++] = other;
    if (pairs === PAIR_BATCH) {
      pushPairs(memory, pairs);
      pairs = 0;
    }
  }
  return pairs;
}
