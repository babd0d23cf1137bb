/** A reusable list of rows or slots, so that a step makes no garbage. */
export interface List {
  items: Int32Array;
  count: number;
}

/** Above this many items, the built-in sort is worth the view that it needs. */
const LONG = 256;

export function createList(): List {
  return { items: new Int32Array(16), count: 0 };
}

/** Empties a list and gives it room for `count`, for a loop that writes to it directly. */
export function makeRoom(list: List, count: number): Int32Array {
  if (list.items.length < count) list.items = new Int32Array(Math.ceil(1.5 * count));
  list.count = 0;
  return list.items;
}

export function append(list: List, item: number): void {
  if (list.count === list.items.length) {
    const grown = new Int32Array(list.count * 2);
    grown.set(list.items);
    list.items = grown;
  }
  list.items[list.count++] = item;
}

/** Puts a list in ascending order, which for rows is id order, and drops any repeats. A short one gets Shell's sort. */
export function sortUnique(list: List): void {
  const { items, count } = list;
  if (count > LONG) items.subarray(0, count).sort();
  for (let gap = count > LONG ? 0 : count; gap > 1; ) {
    gap = (gap / 2.3) | 1;
    for (let next = gap; next < count; next++) {
      const item = items[next];
      let at = next;
      for (; at >= gap && items[at - gap] > item; at -= gap) items[at] = items[at - gap];
      items[at] = item;
    }
  }
  list.count = 0;
  for (let at = 0; at < count; at++) if (at === 0 || items[at] !== items[at - 1]) items[list.count++] = items[at];
}
