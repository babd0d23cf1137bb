import { append, createList, type List } from '../../state/list.js';

/** Numbers to a box: its least x, y and z, and then its greatest. */
export const BOX = 6;
const LEAF_ITEMS = 4;

/** The box round some points, which are given as x, y and z in turn. */
export function boxAround(points: ArrayLike<number>, margin = 0): number[] {
  const box = [Infinity, Infinity, Infinity, -Infinity, -Infinity, -Infinity];
  for (let at = 0; at < points.length; at++) {
    box[at % 3] = Math.min(box[at % 3], points[at] - margin);
    box[3 + (at % 3)] = Math.max(box[3 + (at % 3)], points[at] + margin);
  }
  return box;
}

/** The share of a move at which it enters the box that starts at `at`, or Infinity if it misses. */
export function enterBox(boxes: ArrayLike<number>, at: number, from: Float64Array, move: Float64Array): number {
  let enters = 0;
  let leaves = 1;
  for (let axis = 0; axis < 3; axis++) {
    const low = boxes[at + axis] - from[axis];
    const high = boxes[at + 3 + axis] - from[axis];
    const span = move[axis];
    if (span === 0) {
      if (low > 0 || high < 0) return Infinity;
    } else {
      enters = Math.max(enters, (span > 0 ? low : high) / span);
      leaves = Math.min(leaves, (span > 0 ? high : low) / span);
      if (enters > leaves) return Infinity;
    }
  }
  return enters;
}

/** A bounding volume hierarchy over numbered boxes. What it finds lasts until the next search. */
export class BoxTree {
  /** The nodes' boxes, in depth-first order. */
  readonly #boxes: number[] = [];
  /** For each node: the next that is not below it and, for a leaf, its run of `#items`. */
  readonly #skips: number[] = [];
  readonly #starts: number[] = [];
  readonly #ends: number[] = [];
  readonly #items: Int32Array;
  readonly #found = createList();

  constructor(readonly boxes: Float64Array) {
    this.#items = new Int32Array(boxes.length / BOX).map((_, item) => item);
    this.#build(0, this.#items.length, 0);
  }

  #build(start: number, end: number, depth: number): void {
    const { boxes } = this;
    const items = this.#items;
    const node = this.#skips.length;
    const box = boxAround([]);
    for (let at = start; at < end; at++) {
      for (let axis = 0; axis < 3; axis++) {
        box[axis] = Math.min(box[axis], boxes[BOX * items[at] + axis]);
        box[3 + axis] = Math.max(box[3 + axis], boxes[BOX * items[at] + 3 + axis]);
      }
    }
    const isLeaf = end - start <= LEAF_ITEMS;
    this.#boxes.push(...box);
    this.#skips.push(0);
    this.#starts.push(start);
    this.#ends.push(isLeaf ? end : start);
    if (!isLeaf) {
      const middle = this.#split(start, end, depth);
      this.#build(start, middle, depth + 1);
      this.#build(middle, end, depth + 1);
    }
    this.#skips[node] = this.#skips.length;
  }

  /** Parts a run at the mean of its centres, on the axis along which they spread most. Returns where it is parted. */
  #split(start: number, end: number, depth: number): number {
    const { boxes } = this;
    const items = this.#items;
    const centre = (at: number, axis: number) => boxes[BOX * items[at] + axis] + boxes[BOX * items[at] + 3 + axis];
    let [axis, widest, mean] = [0, -1, 0];
    for (let tried = 0; tried < 3; tried++) {
      let [least, most, sum] = [Infinity, -Infinity, 0];
      for (let at = start; at < end; at++) {
        least = Math.min(least, centre(at, tried));
        most = Math.max(most, centre(at, tried));
        sum += centre(at, tried);
      }
      if (most - least > widest) [axis, widest, mean] = [tried, most - least, sum / (end - start)];
    }
    let middle = start;
    for (let at = start; at < end; at++) {
      if (centre(at, axis) >= mean) continue;
      const item = items[at];
      items[at] = items[middle];
      items[middle++] = item;
    }
    // Halving bounds the depth, however the boxes lie.
    return middle === start || middle === end || depth > 48 ? (start + end) >> 1 : middle;
  }

  /** The boxes that come within `reach` of a point along x and y, at any height. */
  around(x: number, y: number, reach: number, reachY = reach): List {
    const found = this.#found;
    const nodes = this.#boxes;
    const { boxes } = this;
    const [left, right, top, bottom] = [x - reach, x + reach, y - reachY, y + reachY];
    found.count = 0;
    for (let node = 0; node < this.#skips.length; ) {
      const box = BOX * node;
      if (nodes[box] > right || nodes[box + 3] < left || nodes[box + 1] > bottom || nodes[box + 4] < top) {
        node = this.#skips[node];
        continue;
      }
      for (let at = this.#starts[node]; at < this.#ends[node]; at++) {
        const own = BOX * this.#items[at];
        if (boxes[own] <= right && boxes[own + 3] >= left && boxes[own + 1] <= bottom && boxes[own + 4] >= top) {
          append(found, this.#items[at]);
        }
      }
      node++;
    }
    return found;
  }

  /** The boxes that a move passes through, among some others. */
  along(from: Float64Array, move: Float64Array): List {
    const found = this.#found;
    found.count = 0;
    for (let node = 0; node < this.#skips.length; ) {
      if (enterBox(this.#boxes, BOX * node, from, move) > 1) node = this.#skips[node];
      else {
        for (let at = this.#starts[node]; at < this.#ends[node]; at++) append(found, this.#items[at]);
        node++;
      }
    }
    return found;
  }
}

/** A tree over some shapes, each of which is a list of x, y and z in turn. */
export function treeOf(shapes: readonly ArrayLike<number>[], margin: number): BoxTree {
  const boxes = new Float64Array(BOX * shapes.length);
  for (let shape = 0; shape < shapes.length; shape++) boxes.set(boxAround(shapes[shape], margin), BOX * shape);
  return new BoxTree(boxes);
}
