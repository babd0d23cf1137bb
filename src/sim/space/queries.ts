import { typeOf } from '../state/enemy.js';
import { type Rows, sortRows, sortRowsBy } from '../state/row-list.js';
import type { WorldState } from '../state/world-state.js';
import { length } from './angles.js';
import { firstTouch } from './shapes.js';

// Results never depend on the order in which the index offers its enemies. A list of rows that a query returns is the
// index's own, and lasts until the next query. A type is a cache miss, so it is read only where the radius decides.

/** A distance that came from a square root may square to a hair less than it began as. */
const SQUARE_SLACK = 1 + 4 * Number.EPSILON;
/** A segment that runs farther along x than this for each unit of y fills its box. */
const FLATTEST_SLOPE = 1000;

/** Rows in id order: those whose bodies touch the circle or, with `byCentre`, whose centres are in it. */
export function rowsInCircle(state: WorldState, x: number, y: number, radius: number, byCentre: boolean): Rows {
  const found = state.enemyIndex.gather(x - radius, y - radius, x + radius, y + radius);
  const { rows, count } = found;
  const farthest = byCentre ? radius : radius + found.radius;
  found.count = 0;
  for (let at = 0; at < count; at++) {
    const dx = found.x[at] - x;
    const dy = found.y[at] - y;
    const square = dx * dx + dy * dy;
    if (square > farthest * farthest) continue;
    const reach = square <= radius * radius ? radius : radius + typeOf(state, rows[at]).radius;
    if (square <= reach * reach) rows[found.count++] = rows[at];
  }
  sortRows(found);
  return found;
}

/** The rows whose bodies touch a segment of the given whole width, with round ends, in the order met. */
export function rowsAlongSegment(
  state: WorldState,
  x1: number,
  y1: number,
  x2: number,
  y2: number,
  width: number,
): Rows {
  const half = width / 2;
  const slope = (x2 - x1) / (y2 - y1);
  const found = state.enemyIndex.gather(
    Math.min(x1, x2) - half,
    Math.min(y1, y2) - half,
    Math.max(x1, x2) + half,
    Math.max(y1, y2) + half,
    Math.abs(slope) < FLATTEST_SLOPE ? { x: x1, y: y1, slope, halfWidth: half } : undefined,
  );
  const { rows, count } = found;
  // Each share takes the place of an x that has been read.
  const shares = found.x;
  const farthest = (half + found.radius) * length(x2 - x1, y2 - y1) * SQUARE_SLACK;
  found.count = 0;
  for (let at = 0; at < count; at++) {
    const offsetX = found.x[at] - x1;
    const offsetY = found.y[at] - y1;
    // Most of a slanting segment's box is far from it.
    if (Math.abs(offsetX * (y2 - y1) - offsetY * (x2 - x1)) > farthest) continue;
    const share = firstTouch(offsetX, offsetY, x2 - x1, y2 - y1, half + typeOf(state, rows[at]).radius);
    if (share < 0) continue;
    shares[found.count] = share;
    rows[found.count++] = rows[at];
  }
  sortRowsBy(found, shares);
  return found;
}

/** The row whose centre is nearest, ties going to the lowest id; -1 if there is none within `maxDistance`. */
export function nearestRow(
  state: WorldState,
  x: number,
  y: number,
  maxDistance: number,
  excludedIds: ReadonlySet<number> | undefined,
): number {
  const { enemyIndex, enemies } = state;
  let radius = Math.min(maxDistance, enemyIndex.cell / 2);
  for (;;) {
    const found = enemyIndex.gather(x - radius, y - radius, x + radius, y + radius);
    let best = -1;
    let bestSquare = radius * radius * SQUARE_SLACK;
    for (let at = 0; at < found.count; at++) {
      const row = found.rows[at];
      const dx = found.x[at] - x;
      const dy = found.y[at] - y;
      const square = dx * dx + dy * dy;
      if (square > bestSquare || (square === bestSquare && best >= 0 && best < row)) continue;
      if (excludedIds?.has(enemies.id[row])) continue;
      best = row;
      bestSquare = square;
    }
    if (best >= 0 || radius >= maxDistance) return best;
    radius = enemyIndex.scannedAll ? maxDistance : Math.min(maxDistance, radius * 2);
  }
}
