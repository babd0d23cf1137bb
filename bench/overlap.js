/** @import { Places } from './types.js' */

/**
 * How well a crowd is separated: the mean depth of its overlapping pairs, as a share of the smaller radius, and how
 * many others a body overlaps on average. It shares no code with any kernel.
 * @param {Places} places
 */
export function measureOverlap({ count, x, y, radius }) {
  let cell = 0;
  for (let i = 0; i < count; i++) cell = Math.max(cell, 2 * radius[i]);
  // A list of the bodies met so far for each cell of a square that wraps.
  const side = 2 ** Math.ceil(Math.log2(4 + Math.sqrt(count)));
  /**
   * @param {number} column
   * @param {number} row
   */
  const cellAt = (column, row) => (column & (side - 1)) * side + (row & (side - 1));
  const first = new Int32Array(side * side).fill(-1);
  const next = new Int32Array(count);
  let pairs = 0;
  let total = 0;
  for (let i = 0; i < count; i++) {
    const column = Math.floor((x[i] - x[0]) / cell);
    const row = Math.floor((y[i] - y[0]) / cell);
    for (let near = 0; near < 9; near++) {
      for (let j = first[cellAt(column - 1 + (near % 3), row - 1 + Math.floor(near / 3))]; j >= 0; j = next[j]) {
        const depth = radius[i] + radius[j] - Math.sqrt((x[i] - x[j]) ** 2 + (y[i] - y[j]) ** 2);
        if (depth <= 0) continue;
        pairs++;
        total += depth / Math.min(radius[i], radius[j]);
      }
    }
    next[i] = first[cellAt(column, row)];
    first[cellAt(column, row)] = i;
  }
  return { overlap: pairs === 0 ? 0 : total / pairs, contacts: (2 * pairs) / count };
}
