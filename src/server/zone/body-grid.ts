import type { BodyTable } from './body-table.js';
import { SlotList } from './slot-list.js';

const MAX_CELLS_PER_SIDE = 256;
const CELLS_PER_RANGE = 4;

/**
 * A uniform grid for finding the bodies near each viewer. It is rebuilt for every frame with a counting sort, and
 * covers only the area that viewers can see.
 */
export class BodyGrid {
  readonly #inside = new SlotList();
  readonly #found = new SlotList();
  /** The cell of each slot in `#inside`. */
  #cells = new Int32Array(0);
  /** The slots of `#inside`, sorted by cell. */
  #slots = new Int32Array(0);
  /** The x and y of each entry of `#slots`, interleaved, so that a search reads memory in order. */
  #positions = new Float64Array(0);
  /** Where each cell's bodies start, and one more entry for the end. */
  #starts = new Int32Array(0);
  #minX = 0;
  #minY = 0;
  #cellsPerUnit = 1;
  #columns = 1;
  #rows = 1;

  /** Rebuilds the grid. `viewers` are the slots that will be passed to `gather`, and `range` is the view distance. */
  build(table: BodyTable, viewers: readonly number[], range: number): void {
    const { x, y } = table;
    let [minX, minY, maxX, maxY] = [Infinity, Infinity, -Infinity, -Infinity];
    for (const viewer of viewers) {
      minX = Math.min(minX, x[viewer] - range);
      minY = Math.min(minY, y[viewer] - range);
      maxX = Math.max(maxX, x[viewer] + range);
      maxY = Math.max(maxY, y[viewer] + range);
    }
    const span = Math.max(maxX - minX, maxY - minY);
    this.#cellsPerUnit = 1 / Math.max(range / CELLS_PER_RANGE, span / MAX_CELLS_PER_SIDE);
    this.#minX = minX;
    this.#minY = minY;
    // With an infinite range these products are NaN, which gives a single cell.
    this.#columns = (((maxX - minX) * this.#cellsPerUnit) | 0) + 1;
    this.#rows = (((maxY - minY) * this.#cellsPerUnit) | 0) + 1;
    this.#select(table, minX, minY, maxX, maxY);
    this.#sort(table);
  }

  /**
   * Returns the slots within `range` of `viewer` that are not marked with `stamp`. The list is valid until the next
   * call.
   */
  gather(table: BodyTable, viewer: number, range: number, stamp: number): SlotList {
    const found = this.#found;
    const positions = this.#positions;
    const slots = this.#slots;
    const starts = this.#starts;
    const stamps = table.stamp;
    const x = table.x[viewer];
    const y = table.y[viewer];
    const left = this.#column(x - range);
    const right = this.#column(x + range);
    found.length = 0;
    for (let row = this.#row(y - range), last = this.#row(y + range); row <= last; row++) {
      const end = starts[row * this.#columns + right + 1];
      for (let at = starts[row * this.#columns + left]; at < end; at++) {
        const dx = positions[2 * at] - x;
        const dy = positions[2 * at + 1] - y;
        // The tests are combined into one branch that is seldom taken. Separately, each would be hard for the processor
        // to predict.
        if (+(dx * dx + dy * dy <= range * range) & +(stamps[slots[at]] !== stamp)) found.push(slots[at]);
      }
    }
    return found;
  }

  #select({ count, used, x, y }: BodyTable, minX: number, minY: number, maxX: number, maxY: number): void {
    const inside = this.#inside;
    if (inside.slots.length < count) inside.slots = new Int32Array(used.length);
    const { slots } = inside;
    let length = 0;
    for (let slot = 0; slot < count; slot++) {
      slots[length] = slot;
      length += used[slot] & +(x[slot] >= minX) & +(x[slot] <= maxX) & +(y[slot] >= minY) & +(y[slot] <= maxY);
    }
    inside.length = length;
  }

  #sort({ x, y }: BodyTable): void {
    const { slots: inside, length } = this.#inside;
    const columns = this.#columns;
    const cellCount = columns * this.#rows;
    if (this.#starts.length <= cellCount) this.#starts = new Int32Array(2 * cellCount);
    if (this.#slots.length < length) {
      this.#slots = new Int32Array(inside.length);
      this.#cells = new Int32Array(inside.length);
      this.#positions = new Float64Array(2 * inside.length);
    }
    const starts = this.#starts.fill(0, 0, cellCount + 1);
    const [cells, slots, positions] = [this.#cells, this.#slots, this.#positions];
    for (let i = 0; i < length; i++) {
      cells[i] = this.#row(y[inside[i]]) * columns + this.#column(x[inside[i]]);
      starts[cells[i]]++;
    }
    for (let cell = 1; cell <= cellCount; cell++) starts[cell] += starts[cell - 1];
    for (let i = length - 1; i >= 0; i--) {
      const at = --starts[cells[i]];
      slots[at] = inside[i];
      positions[2 * at] = x[inside[i]];
      positions[2 * at + 1] = y[inside[i]];
    }
  }

  /** The coordinate must be within range of a viewer. */
  #column(x: number): number {
    return ((x - this.#minX) * this.#cellsPerUnit) | 0;
  }

  #row(y: number): number {
    return ((y - this.#minY) * this.#cellsPerUnit) | 0;
  }
}
