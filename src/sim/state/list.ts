/** A reusable list of rows or slots, so that a step makes no garbage. */
export interface List {
  items: Int32Array;
  count: number;
}

export function createList(): List {
  return { items: new Int32Array(16), count: 0 };
}

/** Empties a list and gives it room for `count`, for a loop that writes to it directly. */
export function makeRoom(list: List, count: number): Int32Array {
  if (list.items.length < count) list.items = new Int32Array(Math.ceil(1.5 * count));
  list.count = 0;
  return list.items;
}

/** Gives a list room for `more` beyond what it holds. */
export function makeMoreRoom(list: List, more: number): Int32Array {
  if (list.count + more > list.items.length) {
    const grown = new Int32Array(2 * (list.count + more));
    grown.set(list.items);
    list.items = grown;
  }
  return list.items;
}

export function append(list: List, item: number): void {
  makeMoreRoom(list, 1)[list.count++] = item;
}

/** A bit for each item, and above those a bit for each word of them that is not 0. Both are all 0 between sorts. */
let marks = new Int32Array(0);
let markedWords = new Int32Array(0);

/**
 * Puts a list of rows or slots in ascending order, which for rows is id order, and drops any repeats. It sets a bit for
 * each and reads the bits back, since a sort by comparison mispredicts a branch for nearly every item.
 */
export function sortUnique(list: List): void {
  const { items, count } = list;
  if (count < 2) return;
  if (count === 2) {
    const first = items[0];
    items[0] = Math.min(first, items[1]);
    items[1] = Math.max(first, items[1]);
    list.count -= +(items[0] === items[1]);
    return;
  }
  let any = 0;
  for (let at = 0; at < count; at++) any |= items[at];
  if (any >> 10 >= markedWords.length) {
    markedWords = new Int32Array((any >> 10) + 1);
    marks = new Int32Array(32 * markedWords.length);
  }
  const bits = marks;
  const words = markedWords;
  for (let at = 0; at < count; at++) {
    const item = items[at];
    bits[item >> 5] |= 1 << item;
    words[item >> 10] |= 1 << (item >> 5);
  }
  let kept = 0;
  for (let group = 0; group <= any >> 10; group++) {
    for (let left = words[group]; left !== 0; left &= left - 1) {
      const word = 32 * group + 31 - Math.clz32(left & -left);
      for (let rest = bits[word]; rest !== 0; rest &= rest - 1)
        items[kept++] = 32 * word + 31 - Math.clz32(rest & -rest);
      bits[word] = 0;
    }
    words[group] = 0;
  }
  list.count = kept;
}
