/** A reusable list of rows or slots, so that a step makes no garbage. */
export interface Rows {
  rows: Int32Array;
  count: number;
}

export function createRows(): Rows {
  return { rows: new Int32Array(16), count: 0 };
}

/** Empties a list and gives it room for `count`, for a loop that writes to it directly. */
export function makeRoom(list: Rows, count: number): Int32Array {
  if (list.rows.length < count) list.rows = new Int32Array(Math.ceil(1.5 * count));
  list.count = 0;
  return list.rows;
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

/** Puts rows, and their keys with them, in the order of those keys. Ties go to the lowest id. */
export function sortRowsBy({ rows, count }: Rows, keys: Float64Array): void {
  for (let gap = count; gap > 1; ) {
    gap = (gap / 2.3) | 1;
    for (let next = gap; next < count; next++) {
      const row = rows[next];
      const key = keys[next];
      let at = next;
      for (; at >= gap && (keys[at - gap] - key || rows[at - gap] - row) > 0; at -= gap) {
        rows[at] = rows[at - gap];
        keys[at] = keys[at - gap];
      }
      rows[at] = row;
      keys[at] = key;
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
