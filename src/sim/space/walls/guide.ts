import type { Point } from '../../pack/values.js';
import type { Floor } from './floor.js';

/** A step to a neighbouring cell is `dx + 3 × dy`, each from -1 to 1. */
export const STEP_X = 1;
export const STEP_Y = 3;

/** Points the way to a goal, cell by cell. */
export interface Guide {
  /** The step to take from a cell: 0 at the goal, and where the guide knows no way. */
  stepFrom(column: number, row: number): number;
}

/** In cells. It bounds the cost of finding a corner. */
const LOOK_AHEAD = 32;

const probe: Point = { x: 0.5, y: 0.5 };

/**
 * Sets `corner` to where one at `from` should walk straight to: the last turn of the guide's way before it passes out
 * of sight or, without `smooth`, its first turn. False if the guide has no step to offer.
 */
export function nextCorner(floor: Floor, guide: Guide, from: Point, corner: Point, smooth = true): boolean {
  let column = floor.columnAt(from.x);
  let row = floor.rowAt(from.y);
  let step = guide.stepFrom(column, row);
  let found = false;
  for (let left = LOOK_AHEAD; step !== 0; left--) {
    const dy = step > STEP_X ? 1 : step < -STEP_X ? -1 : 0;
    column += step - STEP_Y * dy;
    row += dy;
    const next = left > 0 ? guide.stepFrom(column, row) : 0;
    if (next === step) continue;
    floor.middleOf(column, row, probe);
    // The first straight run is open from anywhere in its first cell.
    if (found && !floor.isClearBetween(from, probe)) break;
    corner.x = probe.x;
    corner.y = probe.y;
    found = true;
    step = smooth ? next : 0;
  }
  return found;
}

/** The corners on the guide's way from (x, y) until `goal` is in sight, nearest first. */
export function cornersTo(floor: Floor, guide: Guide, x: number, y: number, goal: Point): Point[] {
  const corners: Point[] = [];
  for (let at = { x, y }; !floor.isClearBetween(at, goal); ) {
    const corner = { x, y };
    if (!nextCorner(floor, guide, at, corner)) break;
    corners.push(corner);
    at = corner;
  }
  return corners;
}
