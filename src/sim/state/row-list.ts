/** A reusable list of rows or slots, so that a step makes no garbage. */
export interface Rows {
  rows: Int32Array;
  count: number;
}

export function createRows(): Rows {
  return { rows: new Int32Array(16), count: 0 };
}

export function pushRow(list: Rows, row: number): void {
  if (list.count === list.rows.length) {
    const grown = new Int32Array(list.count * 2);
    grown.set(list.rows);
    list.rows = grown;
  }
  list.rows[list.count++] = row;
}

/** Puts rows in ascending order, which is id order. It is Shell's sort, since the built-in one would need a new view. */
export function sortRows({ rows, count }: Rows): void {
  for (let gap = count; gap > 1; ) {
    gap = (gap / 2.3) | 1;
    for (let next = gap; next < count; next++) {
      const row = rows[next];
      let at = next;
      for (; at >= gap && rows[at - gap] > row; at -= gap) rows[at] = rows[at - gap];
      rows[at] = row;
    }
  }
}

/** Adds to a list in ascending order those of `others` that it lacks, and keeps it in order. */
export function mergeRows(list: Rows, others: Rows): void {
  const before = list.count;
  sortRows(others);
  for (let next = 0, at = 0; next < others.count; next++) {
    const row = others.rows[next];
    while (at < before && list.rows[at] < row) at++;
    const known = (at < before && list.rows[at] === row) || (next > 0 && others.rows[next - 1] === row);
    if (!known) pushRow(list, row);
  }
  if (list.count > before) sortRows(list);
}
