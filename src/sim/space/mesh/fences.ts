// The test that nearly every body passes in every step: that it is still within the polygon that it began in.

import { FENCES_BINARY } from '../crowd/binary.generated.js';
import { FLIES, GHOST, LIVE, PHASES } from '../crowd/flags.js';
import { compileHex } from '../crowd/kernel.js';
import type { CrowdMemory } from '../crowd/memory.js';
import { FENCE, FENCE_PLANE, FENCE_SIDES, FENCE_WALLS } from '../crowd/tuning.js';
import { LINE, PLANE, type Surface, WALL } from './surface.js';

/** A compiler folds a file's own constant into the code, where it would load an imported one at each use. */
const SIDES = FENCE_SIDES;

/**
 * Gives every polygon the same number of sides, since a loop of unforeseen length costs more than the arithmetic.
 * Polygon `p` has fence `p + 1`. The first fence holds nobody, and nor does that of a polygon with too many sides.
 */
export function fencesOf({ count, firstEdge, lines, planes, neighbours }: Surface): Float64Array {
  const fences = new Float64Array(FENCE * (count + 1));
  fences[2 * FENCE_SIDES] = -1;
  for (let polygon = 0; polygon < count; polygon++) {
    const fence = fences.subarray(FENCE * (polygon + 1));
    fence.set(planes.subarray(PLANE * polygon, PLANE * (polygon + 1)), FENCE_PLANE);
    for (let edge = firstEdge[polygon], sides = 0; edge < firstEdge[polygon + 1]; edge++) {
      const line = lines.subarray(LINE * edge, LINE * (edge + 1));
      // The edges of one side have one line.
      if (sides === 0 || line.some((value, part) => value !== lines[LINE * (edge - 1) + part])) {
        if (sides === FENCE_SIDES) {
          fence.set(fences.subarray(0, FENCE));
          break;
        }
        for (let part = 0; part < LINE; part++) fence[FENCE_SIDES * part + sides] = line[part];
        fence[FENCE_WALLS] |= 1 << sides++;
      }
      if (neighbours[edge] !== WALL) fence[FENCE_WALLS] &= ~(1 << (sides - 1));
    }
  }
  return fences;
}

/** A bit for each side of a fence that a point has gone beyond. */
function sidesPassed(fences: Float64Array, fence: number, x: number, y: number): number {
  let bits = 0;
  for (let at = fence + SIDES - 1; at >= fence; at--) {
    bits = (bits << 1) | +(fences[at] * x + fences[at + SIDES] * y > fences[at + 2 * SIDES]);
  }
  return bits;
}

function heightOn(fences: Float64Array, fence: number, x: number, y: number): number {
  const plane = fence + FENCE_PLANE;
  return fences[plane] * x + fences[plane + 1] * y + fences[plane + 2];
}

type Pass = (...addressesAndCount: number[]) => number;

let compiled: WebAssembly.Module | undefined;
const passes = new WeakMap<CrowdMemory, Pass>();

/** The pass in WebAssembly that works on a crowd's memory, to which it copies the fences. */
function passFor(fences: Float64Array, memory: CrowdMemory, heap: WebAssembly.Memory): Pass {
  let pass = passes.get(memory);
  if (!pass) {
    compiled ??= compileHex(FENCES_BINARY);
    pass = new WebAssembly.Instance(compiled, { env: { memory: heap } }).exports.followPlanes as Pass;
    passes.set(memory, pass);
    memory.fences.set(fences);
  }
  return pass;
}

/**
 * Sets the height of each walker that is still within its polygon. It lists all the other slots in `gridPlace`, which
 * the move has finished with, and returns how many those are.
 */
export function followPlanes(fences: Float64Array, memory: CrowdMemory, count: number): number {
  const { x, y, z, flags, polygon, gridPlace: rest, heap } = memory;
  if (heap) {
    const addresses = [memory.fences, x, y, z, flags, polygon, rest].map((array) => array.byteOffset);
    return passFor(fences, memory, heap)(...addresses, count);
  }
  const [kinds, walks, size] = [LIVE | GHOST | FLIES | PHASES, LIVE, FENCE];
  let listed = 0;
  for (let slot = 0; slot < count; slot++) {
    const fence = size * (polygon[slot] + 1);
    if ((flags[slot] & kinds) !== walks || sidesPassed(fences, fence, x[slot], y[slot])) rest[listed++] = slot;
    else z[slot] = heightOn(fences, fence, x[slot], y[slot]);
  }
  return listed;
}

/** Slides a walker along the one wall that it has pressed into. False if its move is not as simple as that. */
export function slideOnFence(shared: Float64Array, memory: CrowdMemory, slot: number): boolean {
  const { x, y, z, polygon } = memory;
  // The kernel has just read its own copy, so that one is in the cache.
  const fences = memory.heap ? memory.fences : shared;
  const fence = FENCE * (polygon[slot] + 1);
  const passed = sidesPassed(fences, fence, x[slot], y[slot]);
  if (passed & (passed - 1) || !(passed & fences[fence + FENCE_WALLS])) return false;
  const side = fence + 31 - Math.clz32(passed);
  const beyond = fences[side] * x[slot] + fences[side + SIDES] * y[slot] - fences[side + 2 * SIDES];
  const toX = x[slot] - fences[side] * beyond;
  const toY = y[slot] - fences[side + SIDES] * beyond;
  if (sidesPassed(fences, fence, toX, toY) & ~passed) return false;
  x[slot] = toX + 0;
  y[slot] = toY + 0;
  z[slot] = heightOn(fences, fence, toX, toY);
  return true;
}
