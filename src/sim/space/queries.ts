import { typeOf } from '../state/enemy.js';
import type { WorldState } from '../state/world-state.js';
import { length } from './angles.js';
import { firstTouch } from './shapes.js';

// Results never depend on the order in which the index offers its slots.

/** A distance that came from a square root may square to a hair less than it began as. */
const SQUARE_SLACK = 1 + 4 * Number.EPSILON;

const ascending = (a: number, b: number): number => a - b;

/** Rows in id order: those whose bodies touch the circle or, with `byCentre`, whose centres are in it. */
export function rowsInCircle(state: WorldState, x: number, y: number, radius: number, byCentre: boolean): number[] {
  const found = state.enemyIndex.gather(x - radius, y - radius, x + radius, y + radius);
  const { slots } = state.crowd;
  const rows: number[] = [];
  for (let at = 0; at < found.count; at++) {
    const slot = found.rows[at];
    const row = slots.row[slot];
    const dx = slots.x[slot] - x;
    const dy = slots.y[slot] - y;
    const reach = byCentre ? radius : radius + typeOf(state, row).radius;
    if (dx * dx + dy * dy <= reach * reach) rows.push(row);
  }
  return rows.sort(ascending);
}

/** The rows whose bodies touch a segment of the given whole width, with round ends, in the order met. */
export function rowsAlongSegment(
  state: WorldState,
  x1: number,
  y1: number,
  x2: number,
  y2: number,
  width: number,
): number[] {
  const half = width / 2;
  const found = state.enemyIndex.gather(
    Math.min(x1, x2) - half,
    Math.min(y1, y2) - half,
    Math.max(x1, x2) + half,
    Math.max(y1, y2) + half,
  );
  const { slots } = state.crowd;
  const span = length(x2 - x1, y2 - y1);
  const met: { row: number; share: number }[] = [];
  for (let at = 0; at < found.count; at++) {
    const slot = found.rows[at];
    // Most of a slanting segment's box is far from it, and the slot alone shows that.
    const across = (slots.x[slot] - x1) * (y2 - y1) - (slots.y[slot] - y1) * (x2 - x1);
    if (Math.abs(across) > (half + 2 * slots.radius[slot]) * span) continue;
    const row = slots.row[slot];
    const reach = half + typeOf(state, row).radius;
    const share = firstTouch(slots.x[slot] - x1, slots.y[slot] - y1, x2 - x1, y2 - y1, reach);
    if (share >= 0) met.push({ row, share });
  }
  return met.sort((a, b) => a.share - b.share || a.row - b.row).map(({ row }) => row);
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
  const { slots } = state.crowd;
  let radius = Math.min(maxDistance, enemyIndex.cell / 2);
  for (;;) {
    const found = enemyIndex.gather(x - radius, y - radius, x + radius, y + radius);
    let best = -1;
    let bestSquare = radius * radius * SQUARE_SLACK;
    for (let at = 0; at < found.count; at++) {
      const slot = found.rows[at];
      const row = slots.row[slot];
      const dx = slots.x[slot] - x;
      const dy = slots.y[slot] - y;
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
