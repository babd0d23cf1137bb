import { GHOST, LIVE } from './flags.js';
import type { CrowdMemory } from './memory.js';
import { LONGEST_RUN, SHORTEST_RUN } from './tuning.js';

/** A large crowd is judged by about this many of its bodies. */
const SAMPLE = 2048;
/** Radii are grouped by the leading bits of their 32: eight groups to a doubling. */
const GROUP_SHIFT = 20;
const members = new Int32Array(1 << (31 - GROUP_SHIFT));
const widest = new Float32Array(members.length);
const radiusValue = new Float32Array(1);
const radiusBits = new Int32Array(radiusValue.buffer);

/** The ground that a packed body takes, in squares of its radius. */
const PACKED_AREA = 3.5;
/** Small bodies narrow the cells once there are enough to overfill one, and they are this share of the crowd. */
const SMALL_SHARE = 0.01;

// Rough nanoseconds. They are part of the rules: other values would pick other cells, and change hashes.
const COMMON_CANDIDATE = 1;
const LARGE_CANDIDATE = 5;
const LARGE_ROW = 20;

/**
 * The width of cell that makes a packed crowd of these radii cheapest. Wide cells give every body more neighbours to
 * try; narrow ones leave more bodies to the slower `separateLarge`.
 */
export function chooseCells({ radius, flags }: CrowdMemory, slots: number): { cellSize: number; runLimit: number } {
  let bodies = 0;
  let area = 0;
  let lowest = members.length;
  let highest = -1;
  const step = Math.floor(slots / SAMPLE) | 1;
  for (let slot = 0; slot < slots; slot += step) {
    if ((flags[slot] & (LIVE | GHOST)) !== LIVE) continue;
    radiusValue[0] = radius[slot];
    const group = radiusBits[0] >> GROUP_SHIFT;
    members[group]++;
    widest[group] = Math.max(widest[group], radiusValue[0]);
    lowest = Math.min(lowest, group);
    highest = Math.max(highest, group);
    area += PACKED_AREA * radius[slot] * radius[slot];
    bodies++;
  }
  if (bodies === 0) return { cellSize: 1, runLimit: SHORTEST_RUN };

  // Where the small ones gather, a run of three cells must still hold no more than `separate` tries.
  let small = lowest;
  const enough = Math.max(SHORTEST_RUN / 2, SMALL_SHARE * bodies);
  for (let counted = members[small]; counted < enough && small < highest; counted += members[small]) small++;
  const widestCell = widest[small] * Math.sqrt((LONGEST_RUN * PACKED_AREA) / 3);

  let best = 0;
  let bestCost = Infinity;
  for (let choice = lowest; choice <= highest; choice++) {
    if (members[choice] === 0) continue;
    const cell = Math.min(2 * widest[choice], widestCell);
    let cost = 0;
    for (let group = lowest; group <= highest; group++) {
      const common = 2 * widest[group] <= cell;
      const side = common ? 3 * cell : 4 * widest[group] + cell;
      // Bodies tend to sort themselves by size, so a common one is taken to have its own kind for half its neighbours.
      const ownDensity = 1 / (PACKED_AREA * widest[group] * widest[group]);
      const density = common ? (bodies / area + ownDensity) / 2 : bodies / area;
      const candidates = Math.min(slots, side * side * density);
      const rows = Math.min(slots, side / cell);
      cost +=
        members[group] * (common ? candidates * COMMON_CANDIDATE : candidates * LARGE_CANDIDATE + rows * LARGE_ROW);
    }
    if (cost < bestCost) {
      best = cell;
      bestCost = cost;
    }
  }
  const fitting = Math.ceil((3 * best * best) / (PACKED_AREA * widest[small] * widest[small])) || 0;
  members.fill(0, lowest, highest + 1);
  widest.fill(0, lowest, highest + 1);
  return { cellSize: best > 0 ? best : 1, runLimit: Math.min(LONGEST_RUN, Math.max(SHORTEST_RUN, fitting)) };
}
