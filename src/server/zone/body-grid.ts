import type { BodyTable } from './body-table.js';

const MOST_CELLS_A_SIDE = 256;

/** Finds the bodies near a point. It is a counting sort by cell, rebuilt for each frame. */
export class BodyGrid {
  #slots = new Int32Array(0);
  /** The places of `#slots`, side by side, so that a search reads memory in runs. */
  #places = new Float64Array(0);
  #cellOf = new Int32Array(0);
  /** Where each cell's bodies start, and one more entry for the end. */
  #starts = new Int32Array(0);
  #minX = 0;
  #minY = 0;
  #cell = 1;
  #columns = 1;
  #rows = 1;

  /** `reach` is the distance of the searches to come. */
  build({ count, used, x, y }: BodyTable, reach: number): void {
    let [minX, minY, maxX, maxY] = [Infinity, Infinity, -Infinity, -Infinity];
    for (let slot = 0; slot < count; slot++) {
      if (!used[slot]) continue;
      if (x[slot] < minX) minX = x[slot];
      if (x[slot] > maxX) maxX = x[slot];
      if (y[slot] < minY) minY = y[slot];
      if (y[slot] > maxY) maxY = y[slot];
    }
    const span = Math.max(maxX - minX, maxY - minY, 1);
    this.#cell = Math.min(span, Math.max(reach / 3, span / MOST_CELLS_A_SIDE));
    this.#minX = minX;
    this.#minY = minY;
    this.#columns = Math.floor((maxX - minX) / this.#cell) + 1;
    this.#rows = Math.floor((maxY - minY) / this.#cell) + 1;

    const cells = this.#columns * this.#rows;
    if (this.#starts.length <= cells) this.#starts = new Int32Array(2 * cells);
    if (this.#slots.length < count) {
      this.#slots = new Int32Array(used.length);
      this.#cellOf = new Int32Array(used.length);
      this.#places = new Float64Array(2 * used.length);
    }
    const starts = this.#starts.fill(0, 0, cells + 1);
    const cellOf = this.#cellOf;
    for (let slot = 0; slot < count; slot++) {
      if (!used[slot]) continue;
      cellOf[slot] = this.#row(y[slot]) * this.#columns + this.#column(x[slot]);
      starts[cellOf[slot]]++;
    }
    for (let cell = 1; cell <= cells; cell++) starts[cell] += starts[cell - 1];
    for (let slot = count - 1; slot >= 0; slot--) {
      if (!used[slot]) continue;
      const at = --starts[cellOf[slot]];
      this.#slots[at] = slot;
      this.#places[2 * at] = x[slot];
      this.#places[2 * at + 1] = y[slot];
    }
  }

  /** The slots within `reach` of the one named `eye` that do not bear `stamp`. */
  gather(table: BodyTable, eye: number, reach: number, stamp: number): number[] {
    const found: number[] = [];
    const places = this.#places;
    const slots = this.#slots;
    const stamps = table.stamp;
    const x = table.x[eye];
    const y = table.y[eye];
    const left = this.#column(x - reach);
    const right = this.#column(x + reach);
    for (let row = this.#row(y - reach), last = this.#row(y + reach); row <= last; row++) {
      const end = this.#starts[row * this.#columns + right + 1];
      for (let at = this.#starts[row * this.#columns + left]; at < end; at++) {
        const dx = places[2 * at] - x;
        const dy = places[2 * at + 1] - y;
        if (dx * dx + dy * dy <= reach * reach && stamps[slots[at]] !== stamp) found.push(slots[at]);
      }
    }
    return found;
  }

  #column(x: number): number {
    return Math.max(0, Math.min(this.#columns - 1, Math.floor((x - this.#minX) / this.#cell)));
  }

  #row(y: number): number {
    return Math.max(0, Math.min(this.#rows - 1, Math.floor((y - this.#minY) / this.#cell)));
  }
}
