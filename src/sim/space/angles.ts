import type { Place, Point } from '../pack/values.js';

export const FULL_TURN = 2 * Math.PI;
const QUARTER_TURN = Math.PI / 2;
/** Enough terms of the Taylor series for full precision within an eighth of a turn. */
const LAST_TERM = 16;

/**
 * Sets `out` to the unit vector at `angle` radians from +x toward +y. Engines disagree on `Math.sin` and `Math.cos`;
 * this uses only arithmetic, on which they agree.
 */
export function directionOf(angle: number, out: Point): Point {
  const turned = angle % FULL_TURN;
  const quarters = Math.round(turned / QUARTER_TURN);
  const rest = turned - quarters * QUARTER_TURN;
  const square = rest * rest;
  let cos = 1;
  let sin = 1;
  for (let term = LAST_TERM; term > 0; term -= 2) {
    cos = 1 - (cos * square) / (term * (term - 1));
    sin = 1 - (sin * square) / (term * (term + 1));
  }
  sin *= rest;
  const sign = quarters & 2 ? -1 : 1;
  // Adding zero turns minus zero into zero.
  out.x = sign * (quarters & 1 ? -sin : cos) + 0;
  out.y = sign * (quarters & 1 ? cos : sin) + 0;
  return out;
}

/** Sets `out` to the unit vector along (dx, dy), or to +x if that has no length. */
export function normalize(dx: number, dy: number, out: Point): Point {
  const size = length(dx, dy);
  out.x = size > 0 ? dx / size : 1;
  out.y = size > 0 ? dy / size : 0;
  return out;
}

export function length(dx: number, dy: number): number {
  return Math.sqrt(dx * dx + dy * dy);
}

/**
 * A place that hot code writes again and again. V8 gives all `{ x, y, z }` literals one layout, so if any in the
 * program holds something other than a number, each write to any of them allocates. A class has a layout of its own.
 */
export class ReusedPlace implements Place {
  x = 0.5;
  y = 0.5;
  z = 0.5;
}
