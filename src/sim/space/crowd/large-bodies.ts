import type { CrowdMemory } from './memory.js';
import { UNYIELDING } from './slots.js';
import { ALONE, BODIES, CELL_BITS, CELLS, LARGE, LARGE_BODIES, PARTS, RUN_LIMIT, SCALE, STRIDE } from './tuning.js';
import { cellAt } from './twin/grid.js';

/**
 * Adds the pairs that `separate` leaves out: those with a body wider than a cell. The larger of each pair finds the
 * other in the grid and pushes both, so a giant costs its own area and nobody else pays for it.
 */
export function separateLarge(memory: CrowdMemory): void {
  const { sizes, gridRadius } = memory;
  for (let entry = 0, left = sizes[LARGE_BODIES]; left > 0; entry++) {
    if (gridRadius[entry] !== LARGE) continue;
    searchAround(memory, entry);
    left--;
  }
}

function searchAround(memory: CrowdMemory, large: number): void {
  const { sizes, cellStart, gridX, gridY } = memory;
  const bodies = sizes[BODIES];
  const cells = sizes[CELLS];
  const stride = sizes[STRIDE];
  const reach = Math.ceil(2 * memory.radius[memory.gridSlot[large]] * memory.orders[SCALE]);
  const span = Math.floor((2 * reach) / (1 << CELL_BITS)) + 2;
  if (span >= stride || span * stride >= cells) {
    // Its surroundings wrap all the way round the grid.
    meetRun(memory, large, 0, bodies, RUN_LIMIT * span * span);
    return;
  }
  const left = (gridX[large] - reach) | 0;
  const top = (gridY[large] - reach) | 0;
  const columns = (((left & ((1 << CELL_BITS) - 1)) + 2 * reach) >> CELL_BITS) + 1;
  const rows = (((top & ((1 << CELL_BITS) - 1)) + 2 * reach) >> CELL_BITS) + 1;
  const corner = cellAt(left, top, stride);
  const limit = (RUN_LIMIT / 3) * columns;
  for (let row = 0; row < rows; row++) {
    const first = (corner + row * stride) & (cells - 1);
    const end = first + columns;
    meetRun(memory, large, cellStart[first], cellStart[Math.min(end, cells)], limit);
    if (end > cells) meetRun(memory, large, 0, cellStart[end - cells], limit);
  }
}

/** Tries a large body against at most `limit` of the grid's entries from `start` to `end`. */
function meetRun(memory: CrowdMemory, large: number, start: number, end: number, limit: number): void {
  const { gridX, gridY, gridSlot, gridRadius, radius } = memory;
  const slot = gridSlot[large];
  const size = radius[slot];
  const scale = memory.orders[SCALE];
  const x = gridX[large];
  const y = gridY[large];
  const first = end - start > limit ? start + (slot % (end - start - limit + 1)) : start;
  const last = end - start > limit ? first + limit : end;
  for (let entry = first; entry < last; entry++) {
    const dx = (x - gridX[entry]) | 0;
    const dy = (y - gridY[entry]) | 0;
    const reach = size * scale + (gridRadius[entry] === LARGE ? radius[gridSlot[entry]] * scale : gridRadius[entry]);
    if (dx * dx + dy * dy >= (reach - 2) * (reach - 2)) continue;
    const other = gridSlot[entry];
    if (radius[other] > size || (radius[other] === size && other >= slot)) continue;
    push(memory, slot, other, dx, dy);
    push(memory, other, slot, -dx | 0, -dy | 0);
  }
}

/** Adds to the notes of `slot` what it gets from `other`, from which it lies (dx, dy) quanta. */
function push(memory: CrowdMemory, slot: number, other: number, dx: number, dy: number): void {
  const { x, y, prevX, prevY, radius, notes } = memory;
  if (memory.flags[slot] & UNYIELDING) return;
  const distance = Math.sqrt(dx * dx + dy * dy);
  notes[4 * slot + 3] += distance === 0 ? ALONE : 1;
  if (distance === 0) return;
  const reach = radius[slot] + radius[other];
  const depth = ((reach * memory.orders[SCALE] - distance) * PARTS) / distance;
  const yielded = (depth * radius[other]) / reach;
  notes[4 * slot] += dx * yielded;
  notes[4 * slot + 1] += dy * yielded;
  const strideX = x[slot] - prevX[slot];
  const strideY = y[slot] - prevY[slot];
  const facing = (dx * strideX + dy * strideY) / Math.sqrt(strideX * strideX + strideY * strideY);
  if (facing < 0) notes[4 * slot + 2] -= facing * depth;
}
