/**
 * How well a crowd is separated: the mean depth of its overlapping pairs, as a share of the smaller radius, and how
 * many others a body overlaps on average. It shares no code with any kernel.
 */
export function measureOverlap({ count, x, y, radius }) {
  let cell = 0;
  for (let i = 0; i < count; i++) cell = Math.max(cell, 2 * radius[i]);
  const cells = new Map();
  const keyOf = (column, row) => column * 1_000_003 + row;
  let pairs = 0;
  let total = 0;
  for (let i = 0; i < count; i++) {
    const column = Math.floor((x[i] - x[0]) / cell);
    const row = Math.floor((y[i] - y[0]) / cell);
    for (let near = 0; near < 9; near++) {
      for (const j of cells.get(keyOf(column - 1 + (near % 3), row - 1 + Math.floor(near / 3))) ?? []) {
        const depth = radius[i] + radius[j] - Math.hypot(x[i] - x[j], y[i] - y[j]);
        if (depth <= 0) continue;
        pairs++;
        total += depth / Math.min(radius[i], radius[j]);
      }
    }
    const key = keyOf(column, row);
    if (cells.has(key)) cells.get(key).push(i);
    else cells.set(key, [i]);
  }
  return { overlap: pairs === 0 ? 0 : total / pairs, contacts: (2 * pairs) / count };
}
