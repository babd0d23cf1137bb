import type { CrowdMemory } from '../memory.js';
import { BODIES, CELL_SQUARED, CELLS, PAIR_BATCH, RUN_LIMIT, SLOTS, STACKED, STRIDE } from '../tuning.js';
import { cellAt } from './grid.js';

const f32 = Math.fround;

/**
 * Finds the pairs of bodies less than a cell apart, and pushes them. Each pair is met once: a body looks at those after
 * it in its own cell and the next, and at the three cells in the row beyond.
 */
export function separate(memory: CrowdMemory): void {
  const { shapes, sizes, cellStart, gridPlace, gridSlot, firsts, seconds } = memory;
  const bodies = sizes[BODIES];
  const lastCell = sizes[CELLS] - 1;
  const stride = sizes[STRIDE];
  memory.sums.fill(0, 0, 4 * sizes[SLOTS]);
  let pairs = 0;
  for (let entry = 0; entry < bodies; entry++) {
    const slot = gridSlot[entry];
    const place = gridPlace[entry];
    const cell = cellAt(shapes[4 * slot], shapes[4 * slot + 1], stride) & lastCell;
    const beyond = (cell + stride - 1) & lastCell;
    for (let run = 0; run < 2; run++) {
      let other = run === 0 ? entry + 1 : cellStart[beyond];
      let end = cellStart[run === 0 ? cell + 2 : beyond + 3];
      if (end - other > RUN_LIMIT) {
        // Each body takes its own part of an overfull row, so that all of it feels a push.
        if (run === 1) other += entry % (end - other - RUN_LIMIT + 1);
        end = other + RUN_LIMIT;
      }
      for (; other < end; other++) {
        const dx = ((place - gridPlace[other]) << 16) >> 16;
        const dy = (((place >> 16) - (gridPlace[other] >> 16)) << 16) >> 16;
        firsts[pairs] = slot;
        seconds[pairs] = gridSlot[other];
        // The sign bit counts it without a branch.
        pairs += (Math.imul(dx, dx) + Math.imul(dy, dy) - CELL_SQUARED) >>> 31;
      }
    }
    if (pairs >= PAIR_BATCH) {
      pushPairs(memory, pairs);
      pairs = 0;
    }
  }
  pushPairs(memory, pairs);
}

/** Adds what each listed pair does to both its bodies, if they overlap. The larger yields less. */
export function pushPairs(memory: CrowdMemory, pairs: number): void {
  const { shapes, shapeFloats, sums, firsts, seconds } = memory;
  for (let pair = 0; pair < pairs; pair++) {
    const a = 4 * firsts[pair];
    const b = 4 * seconds[pair];
    const dx = f32((shapes[a] - shapes[b]) | 0);
    const dy = f32((shapes[a + 1] - shapes[b + 1]) | 0);
    const distance = f32(Math.sqrt(f32(f32(dx * dx) + f32(dy * dy))));
    const reach = f32(shapeFloats[a + 2] + shapeFloats[b + 2]);
    if (distance >= reach) continue;
    sums[a + 3] += distance === 0 ? STACKED : 1;
    sums[b + 3] += distance === 0 ? STACKED : 1;
    if (distance === 0) continue;

    const depth = f32(f32(reach - distance) / distance);
    const overlapX = f32(dx * depth);
    const overlapY = f32(dy * depth);
    const yields = f32(shapeFloats[b + 2] / reach);
    const pushX = f32(overlapX * yields);
    const pushY = f32(overlapY * yields);
    sums[a] += pushX;
    sums[a + 1] += pushY;
    sums[a + 2] += positivePart(-along(shapes[a + 3], overlapX, overlapY));
    sums[b] += f32(pushX - overlapX);
    sums[b + 1] += f32(pushY - overlapY);
    sums[b + 2] += positivePart(along(shapes[b + 3], overlapX, overlapY));
  }
}

/** How much of a vector lies along a packed heading, times `HEADING`. */
function along(heading: number, x: number, y: number): number {
  return f32(f32(f32((heading << 16) >> 16) * x) + f32(f32(heading >> 16) * y));
}

function positivePart(value: number): number {
  return (value + Math.abs(value)) / 2;
}
