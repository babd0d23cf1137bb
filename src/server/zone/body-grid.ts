import type { Body } from './body.js';

const MOST_CELLS_A_SIDE = 256;

/** Finds the bodies near a point. It is a counting sort by cell, rebuilt for each frame. */
export class BodyGrid {
  #bodies: Body[] = [];
  /** The places of `#bodies`, side by side, so that a search touches only the bodies that it finds. */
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
  build(bodies: readonly Body[], reach: number): void {
    let [minX, minY, maxX, maxY] = [Infinity, Infinity, -Infinity, -Infinity];
    for (const { x, y } of bodies) {
      if (x < minX) minX = x;
      if (x > maxX) maxX = x;
      if (y < minY) minY = y;
      if (y > maxY) maxY = y;
    }
    const span = Math.max(maxX - minX, maxY - minY, 1);
    this.#cell = Math.min(span, Math.max(reach / 3, span / MOST_CELLS_A_SIDE));
    this.#minX = minX;
    this.#minY = minY;
    this.#columns = Math.floor((maxX - minX) / this.#cell) + 1;
    this.#rows = Math.floor((maxY - minY) / this.#cell) + 1;

    const cells = this.#columns * this.#rows;
    if (this.#starts.length <= cells) this.#starts = new Int32Array(2 * cells);
    if (this.#cellOf.length < bodies.length) {
      this.#cellOf = new Int32Array(2 * bodies.length);
      this.#places = new Float64Array(4 * bodies.length);
    }
    const starts = this.#starts.fill(0, 0, cells + 1);
    for (let i = 0; i < bodies.length; i++) {
      this.#cellOf[i] = this.#row(bodies[i].y) * this.#columns + this.#column(bodies[i].x);
      starts[this.#cellOf[i]]++;
    }
    for (let cell = 1; cell <= cells; cell++) starts[cell] += starts[cell - 1];
    this.#bodies.length = bodies.length;
    for (let i = bodies.length - 1; i >= 0; i--) {
      const at = --starts[this.#cellOf[i]];
      this.#bodies[at] = bodies[i];
      this.#places[2 * at] = bodies[i].x;
      this.#places[2 * at + 1] = bodies[i].y;
    }
  }

  /** Adds to `found` each body within `reach` that does not bear `stamp`. */
  gather(x: number, y: number, reach: number, stamp: number, found: Body[]): void {
    const places = this.#places;
    const bodies = this.#bodies;
    const left = this.#column(x - reach);
    const right = this.#column(x + reach);
    for (let row = this.#row(y - reach), last = this.#row(y + reach); row <= last; row++) {
      const end = this.#starts[row * this.#columns + right + 1];
      for (let at = this.#starts[row * this.#columns + left]; at < end; at++) {
        const dx = places[2 * at] - x;
        const dy = places[2 * at + 1] - y;
        if (dx * dx + dy * dy <= reach * reach && bodies[at].stamp !== stamp) found.push(bodies[at]);
      }
    }
  }

  #column(x: number): number {
    return Math.max(0, Math.min(this.#columns - 1, Math.floor((x - this.#minX) / this.#cell)));
  }

  #row(y: number): number {
    return Math.max(0, Math.min(this.#rows - 1, Math.floor((y - this.#minY) / this.#cell)));
  }
}
