/** A reusable list of rows or slots, so that a step makes no garbage. */
export interface Rows {
  rows: Int32Array;
  count: number;
}

const SHORT_LIST = 64;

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

/** Puts rows in ascending order, which is id order. Short lists are sorted without making a view. */
export function sortRows({ rows, count }: Rows): void {
  if (count > SHORT_LIST) {
    rows.subarray(0, count).sort();
    return;
  }
  for (let next = 1; next < count; next++) {
    const row = rows[next];
    let at = next;
    for (; at > 0 && rows[at - 1] > row; at--) rows[at] = rows[at - 1];
    rows[at] = row;
  }
}
