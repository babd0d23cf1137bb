import type { CrowdMemory } from '../memory.js';
import { GHOST, LIVE, UNYIELDING } from '../slots.js';
import { ALONE, CELL_BITS, CELLS, PARTS, RUN_LIMIT, SCALE, SLOTS, STRIDE } from '../tuning.js';
import { cellAt, radiusInQuanta } from './grid.js';

const f32 = Math.fround;

/** Sums, for each body of common size, the pushes of its neighbours and its overlap with those ahead of it. */
export function separate(memory: CrowdMemory): void {
  const { flags, radius, notes, places, sizes, cellStart, gridX, gridY, gridRadius } = memory;
  const slots = sizes[SLOTS];
  const lastCell = sizes[CELLS] - 1;
  const stride = sizes[STRIDE];
  const scale = memory.orders[SCALE];
  for (let slot = 0; slot < slots; slot++) {
    const own = radiusInQuanta(radius[slot], scale);
    let pushX = 0;
    let pushY = 0;
    let ahead = 0;
    let tally = ALONE;
    if ((flags[slot] & (LIVE | GHOST | UNYIELDING)) === LIVE && own < 1 << (CELL_BITS - 1)) {
      const x = places[4 * slot];
      const y = places[4 * slot + 1];
      const headingX = notes[4 * slot + 2];
      const headingY = notes[4 * slot + 3];
      const corner = cellAt(x, y, stride) - stride - 1;
      tally = 0;
      for (let run = 0; run < 3; run++) {
        const cell = (corner + run * stride) & lastCell;
        let entry = cellStart[cell];
        let end = cellStart[cell + 3];
        if (end - entry > RUN_LIMIT) {
          entry += slot % (end - entry - RUN_LIMIT + 1);
          end = entry + RUN_LIMIT;
        }
        for (; entry < end; entry++) {
          // Within reach these are small whole numbers, for which 64 bits and 32 give the same.
          const dx = (x - gridX[entry]) | 0;
          const dy = (y - gridY[entry]) | 0;
          const squared = dx * dx + dy * dy;
          const other = gridRadius[entry];
          const reach = f32(own + other);
          if (squared >= reach * reach || reach < 0) continue;
          const distance = f32(Math.sqrt(squared));
          if (distance >= reach) continue;
          tally += squared === 0 ? ALONE : 1;
          if (squared === 0) continue;
          const depth = f32((f32(reach - distance) * PARTS) / distance);
          const yielded = f32(depth * f32(other / reach));
          const facing = f32(f32(dx * headingX) + f32(dy * headingY));
          pushX += Math.trunc(f32(dx * yielded));
          pushY += Math.trunc(f32(dy * yielded));
          if (facing < 0) ahead -= Math.trunc(f32(facing * depth));
        }
      }
    }
    notes[4 * slot] = pushX;
    notes[4 * slot + 1] = pushY;
    notes[4 * slot + 2] = ahead;
    notes[4 * slot + 3] = tally;
  }
}
