import { createRows, makeRoom, type Rows } from '../state/row-list.js';
import type { Slots } from './crowd/slots.js';

/** The enemies that a query has in hand, in no order, and their places. The next query writes over them. */
export interface Found extends Rows {
  x: Float64Array;
  y: Float64Array;
  /** None of them has a larger radius. */
  radius: number;
}

export function createFound(): Found {
  const { rows } = createRows();
  return { rows, count: 0, x: new Float64Array(rows.length), y: new Float64Array(rows.length), radius: 0 };
}

/** Each read of a slot is a cache miss, and only a tight loop overlaps those. */
export function readSlots({ x, y, row }: Slots, { rows: slots, count }: Rows, found: Found): void {
  const rows = makeRoom(found, count);
  if (found.x.length < rows.length) {
    found.x = new Float64Array(rows.length);
    found.y = new Float64Array(rows.length);
  }
  const { x: foundX, y: foundY } = found;
  for (let at = 0; at < count; at++) {
    const slot = slots[at];
    foundX[at] = x[slot];
    foundY[at] = y[slot];
    rows[at] = row[slot];
  }
  found.count = count;
}
