import type { CrowdMemory } from './memory.js';
import { GHOST, LIVE } from './slots.js';

/** Radii are grouped by the leading bits of their 32: eight classes to a doubling. */
const CLASS_SHIFT = 20;
/** A large crowd is judged by about this many of its bodies. */
const SAMPLE = 2048;
const members = new Int32Array(1 << (31 - CLASS_SHIFT));
const widest = new Float32Array(members.length);
const radiusValue = new Float32Array(1);
const radiusBits = new Int32Array(radiusValue.buffer);

// Rough nanoseconds. They are part of the rules: other values would pick other cells, and change hashes.
const COMMON_CANDIDATE = 1;
const LARGE_CANDIDATE = 4;
const LARGE_ROW = 20;

/**
 * The width of cell that makes a packed crowd of these radii cheapest. Wide cells give every body more neighbours to
 * try; narrow ones leave more bodies to the slower `separateLarge`.
 */
export function chooseCellSize({ radius, flags }: CrowdMemory, slots: number): number {
  let bodies = 0;
  let area = 0;
  let lowest = members.length;
  let highest = -1;
  const step = Math.floor(slots / SAMPLE) | 1;
  for (let slot = 0; slot < slots; slot += step) {
    if ((flags[slot] & (LIVE | GHOST)) !== LIVE) continue;
    const size = radius[slot];
    radiusValue[0] = size;
    const group = radiusBits[0] >> CLASS_SHIFT;
    members[group]++;
    if (size > widest[group]) widest[group] = size;
    if (group < lowest) lowest = group;
    if (group > highest) highest = group;
    bodies++;
  }

  // Bodies to a unit of area among the smaller half, which is where a cell fills up.
  let counted = 0;
  for (let group = lowest; 2 * counted < bodies; group++) {
    counted += members[group];
    area += members[group] * 3.5 * widest[group] * widest[group];
  }
  const density = counted / area;

  let best = 0;
  let bestCost = Infinity;
  for (let choice = lowest; choice <= highest; choice++) {
    if (members[choice] === 0) continue;
    const cell = 2 * widest[choice];
    let cost = 0;
    for (let group = lowest; group <= highest; group++) {
      const side = group <= choice ? 3 * cell : 4 * widest[group] + cell;
      const candidates = Math.min(slots, side * side * density);
      const rows = Math.min(slots, side / cell);
      cost +=
        members[group] *
        (group <= choice ? candidates * COMMON_CANDIDATE : candidates * LARGE_CANDIDATE + rows * LARGE_ROW);
    }
    if (cost < bestCost) {
      best = cell;
      bestCost = cost;
    }
  }
  members.fill(0, lowest, highest + 1);
  widest.fill(0, lowest, highest + 1);
  return best > 0 ? best : 1;
}
