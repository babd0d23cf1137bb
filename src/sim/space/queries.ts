import { createList, type List, makeRoom, sortUnique } from '../state/list.js';
import type { BodyIndex, Capsule } from './body-index.js';
import type { Crowd } from './crowd/crowd.js';
import { LIVE } from './crowd/flags.js';
import { firstTouch } from './shapes.js';

// No result depends on the order in which the index offers its bodies. Players are never found here.

/** The parts of a world that a query reads. */
export interface Space {
  readonly crowd: Crowd;
  readonly bodyIndex: BodyIndex;
}

/** A distance that came from a square root may square to a hair less than it began as. */
const SQUARE_SLACK = 1 + 4 * Number.EPSILON;

/** No two places are farther apart than this. */
const FARTHEST = 1e18;

const shape: Capsule = { x1: 0.5, y1: 0.5, x2: 0.5, y2: 0.5, reach: 0.5 };
const result = createList();

function circle(x: number, y: number, radius: number): Capsule {
  shape.x1 = shape.x2 = x;
  shape.y1 = shape.y2 = y;
  shape.reach = radius;
  return shape;
}

/**
 * The rows, in id order, whose bodies touch the circle or, with `byCentre`, whose centres are in it. The list lasts
 * until the next call.
 */
export function rowsInCircle(space: Space, x: number, y: number, radius: number, byCentre: boolean): List {
  return rowsIn(space, circle(x, y, radius), byCentre);
}

function rowsIn({ crowd, bodyIndex }: Space, where: Capsule, byCentre: boolean): List {
  const { items, count } = bodyIndex.gather(where);
  const { x, y, radius, flags, row } = crowd.slots;
  const rows = makeRoom(result, count + 1);
  const { x1, y1, reach } = where;
  const bodies = byCentre ? 0 : 1;
  const live = LIVE;
  let found = 0;
  for (let at = 0; at < count; at++) {
    const slot = items[at];
    const dx = x[slot] - x1;
    const dy = y[slot] - y1;
    const touch = reach + bodies * radius[slot];
    // It counts with arithmetic, since nothing predicts which bodies are inside.
    rows[found] = row[slot];
    found += +(dx * dx + dy * dy <= touch * touch) & +((flags[slot] & live) !== 0);
  }
  result.count = found;
  sortUnique(result);
  return result;
}

/** The rows whose bodies touch a capsule, in the order met from its first end. Ties go to the lowest id. */
export function rowsAlong({ crowd, bodyIndex }: Space, path: Capsule): number[] {
  const { items, count } = bodyIndex.gather(path);
  const { x, y, radius, flags, row } = crowd.slots;
  const { x1, y1, x2, y2, reach } = path;
  const met: { row: number; share: number }[] = [];
  for (let at = 0; at < count; at++) {
    const slot = items[at];
    const share = firstTouch(x[slot] - x1, y[slot] - y1, x2 - x1, y2 - y1, reach + radius[slot]);
    if (share >= 0 && flags[slot] & LIVE) met.push({ row: row[slot], share });
  }
  met.sort((a, b) => a.share - b.share || a.row - b.row);
  return met.map((entry) => entry.row).filter((found, at, all) => at === 0 || found !== all[at - 1]);
}

/** The row whose centre is nearest, of those that `accepts` passes. Ties go to the lowest id. -1 if there is none. */
export function nearestRow(
  { crowd, bodyIndex }: Space,
  x: number,
  y: number,
  maxDistance: number,
  accepts?: (row: number) => boolean,
): number {
  for (
    let radius = Math.min(maxDistance, 2 * crowd.padding);
    ;
    radius = Math.min(maxDistance, bodyIndex.scannedAll ? radius * 1e6 : 2 * radius)
  ) {
    const { items, count } = bodyIndex.gather(circle(x, y, radius));
    const { slots } = crowd;
    let best = -1;
    let bestSquare = radius * radius * SQUARE_SLACK;
    for (let at = 0; at < count; at++) {
      const slot = items[at];
      const square = (slots.x[slot] - x) * (slots.x[slot] - x) + (slots.y[slot] - y) * (slots.y[slot] - y);
      if (square > bestSquare || (square === bestSquare && best >= 0 && best < slots.row[slot])) continue;
      if (!(slots.flags[slot] & LIVE) || accepts?.(slots.row[slot]) === false) continue;
      best = slots.row[slot];
      bestSquare = square;
    }
    if (best >= 0 || radius >= Math.min(maxDistance, FARTHEST)) return best;
  }
}
