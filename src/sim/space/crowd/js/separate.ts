import { FLIES, PHASES } from '../flags.js';
import type { CrowdMemory } from '../memory.js';
import {
  BODIES,
  BODY_HEIGHT,
  CELL_SQUARED,
  CELLS,
  HEADING,
  LAYERS,
  PAIR_BATCH,
  RUN_LIMIT,
  SLOTS,
  STACKED,
  STOREYS,
  STRIDE,
} from '../tuning.js';
import { lesser } from './compare.js';
import { cellAt } from './grid.js';

const f32 = Math.fround;
const UNDO_HEADING = f32(1 / (HEADING * HEADING));
const massBits = new Int32Array(1);
const massValue = new Float32Array(massBits.buffer);

/**
 * Finds the pairs of bodies less than a cell apart, and pushes them. Each pair is met once: a body looks at those after
 * it in its own cell and the next, and at the three cells in the row beyond.
 */
export function separate(memory: CrowdMemory): void {
  const { shapes, sizes, cellStart, gridPlace, gridSlot, firsts, seconds } = memory;
  const bodies = sizes[BODIES];
  const lastCell = sizes[CELLS] - 1;
  const stride = sizes[STRIDE];
  const limit = sizes[RUN_LIMIT];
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
      if (end - other > limit) {
        // Each body takes its own part of an overfull row, so that all of it feels a push.
        if (run === 1) other += entry % (end - other - limit + 1);
        end = other + limit;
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

/** Keeps the listed pairs whose bodies are on one layer, and returns how many those are. */
function keepLevelPairs({ firsts, seconds, flags, z, sizes, orders }: CrowdMemory, pairs: number): number {
  const storeys = sizes[LAYERS] & STOREYS;
  let kept = 0;
  for (let pair = 0; pair < pairs; pair++) {
    const a = firsts[pair];
    const b = seconds[pair];
    if (((flags[a] ^ flags[b]) & FLIES) | ((flags[a] | flags[b]) & PHASES)) continue;
    if (storeys && !(Math.abs(z[a] - z[b]) < orders[BODY_HEIGHT])) continue;
    firsts[kept] = a;
    seconds[kept++] = b;
  }
  return kept;
}

/** Adds what each listed pair does to both its bodies, if they overlap. The heavier yields less, and brakes less. */
export function pushPairs(memory: CrowdMemory, listed: number): void {
  const { shapes, shapeFloats, sums, firsts, seconds } = memory;
  const pairs = memory.sizes[LAYERS] ? keepLevelPairs(memory, listed) : listed;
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
    let overlapX = f32(dx * depth);
    let overlapY = f32(dy * depth);
    const aWord = shapes[a + 3];
    const bWord = shapes[b + 3];
    let aAhead = positivePart(-along(aWord, overlapX, overlapY));
    let bAhead = positivePart(along(bWord, overlapX, overlapY));
    // A body that cannot move only turns others aside. It never holds them back, so it cannot plug a doorway.
    if ((aWord | bWord) < 0) {
      const aPasses = bWord < 0 ? f32(aAhead * UNDO_HEADING) : 0;
      const bPasses = aWord < 0 ? f32(bAhead * UNDO_HEADING) : 0;
      overlapX = f32(overlapX + f32(f32(headingX(aWord) * aPasses) - f32(headingX(bWord) * bPasses)));
      overlapY = f32(overlapY + f32(f32(headingY(aWord) * aPasses) - f32(headingY(bWord) * bPasses)));
      aAhead = bAhead = 0;
    }
    const bMass = massOf(bWord);
    const yields = f32(bMass / f32(massOf(aWord) + bMass));
    const pushX = f32(overlapX * yields);
    const pushY = f32(overlapY * yields);
    sums[a] += pushX;
    sums[a + 1] += pushY;
    sums[a + 2] += f32(aAhead * lesser(1, 2 * yields));
    sums[b] += f32(pushX - overlapX);
    sums[b + 1] += f32(pushY - overlapY);
    sums[b + 2] += f32(bAhead * lesser(1, f32(2 - 2 * yields)));
  }
}

// The last word of a shape holds the heading in its two low bytes, and the high half of the mass above them.
const headingX = (word: number): number => (word << 24) >> 24;
const headingY = (word: number): number => (word << 16) >> 24;

function massOf(word: number): number {
  massBits[0] = word & 0x7fff0000;
  return massValue[0];
}

/** How much of a vector lies along a body's heading, times `HEADING`. */
function along(word: number, x: number, y: number): number {
  return f32(f32(headingX(word) * x) + f32(headingY(word) * y));
}

function positivePart(value: number): number {
  return (value + Math.abs(value)) / 2;
}
