import type { Rows } from '../state/row-list.js';

/** The enemies that a query has in hand, in no order, and their places. The next query writes over them. */
export interface Found extends Rows {
  x: Float64Array;
  y: Float64Array;
  /** None of them has a larger radius. */
  radius: number;
}

export function createFound(): Found {
  return { rows: new Int32Array(0), count: 0, x: new Float64Array(0), y: new Float64Array(0), radius: 0 };
}

/** Makes room for `more`. */
export function reserveFound(found: Found, more: number): void {
  if (found.count + more > found.rows.length) grow(found, 2 * (found.count + more));
}

function grow(found: Found, size: number): void {
  const { rows, x, y } = found;
  found.rows = new Int32Array(size);
  found.x = new Float64Array(size);
  found.y = new Float64Array(size);
  found.rows.set(rows);
  found.x.set(x);
  found.y.set(y);
}
