import { createRows, pushRow, type Rows } from '../state/row-list.js';
import type { Crowd } from './crowd/crowd.js';
import { LIVE } from './crowd/slots.js';

/** Below this many slots, or for this many queries after a move, a plain scan costs less than building the grid. */
const FEW_SLOTS = 128;
const SCANS_BEFORE_BUILD = 3;
/** The width of a cell, in mean radii. */
const CELL_RADII = 8;
/** Slots hold radii as f32, which may round them down. */
const RADIUS_SLACK = 1.000001;

/**
 * Narrows a query to the enemies near a box. It is a disposable grid of wrapped cells over the crowd's slots: it is
 * never saved, and whether it exists changes no result.
 */
export class EnemyIndex {
  /** The slots that the last `gather` found, in no order. */
  readonly found: Rows = createRows();
  /** True if the last `gather` looked at every slot, so that a larger box would cost no more. */
  scannedAll = false;
  /** The width of a cell at the last build. */
  cell = 1;
  #built = false;
  #scans = 0;
  /** Cells along each side: a power of two. */
  #side = 0;
  /** Where each cell's slots start in `#slots`, and one more entry for the end. */
  #starts = new Int32Array(0);
  #slots = new Int32Array(0);
  /** The cell that each slot is filed under, or -1 for those in `#loose`. */
  #cellOf = new Int32Array(0);
  #filed = 0;
  /** Slots that came after the build: they follow the filed ones without a gap. */
  #added = 0;
  #largestFiled = 0;
  /** Slots that every query checks: giants, and those that moved or came since the build. */
  readonly #loose: Rows = createRows();
  #looseLimit = 0;

  constructor(private readonly crowd: Crowd) {}

  /** Call when the crowd has moved or its slots have changed places. */
  discard(): void {
    this.#built = false;
    this.#scans = 0;
  }

  /** Call when one slot has moved or been added. */
  loosen(slot: number): void {
    if (!this.#built) return;
    if (slot < this.#filed) {
      if (this.#cellOf[slot] < 0) return;
      this.#cellOf[slot] = -1;
    } else if (slot < this.#filed + this.#added) return;
    else this.#added++;
    pushRow(this.#loose, slot);
    if (this.#loose.count > this.#looseLimit) this.discard();
  }

  /** Fills `found` with every living slot whose body's bounding box meets the given box. */
  gather(minX: number, minY: number, maxX: number, maxY: number): Rows {
    const { count } = this.crowd.counters;
    if (!this.#built && count > FEW_SLOTS && ++this.#scans > SCANS_BEFORE_BUILD) this.#build();
    const { cell } = this;
    const margin = this.#largestFiled * RADIUS_SLACK;
    const left = Math.floor((minX - margin) / cell);
    const top = Math.floor((minY - margin) / cell);
    const columns = Math.floor((maxX + margin) / cell) - left + 1;
    const rows = Math.floor((maxY + margin) / cell) - top + 1;
    const side = this.#side;
    this.found.count = 0;
    this.scannedAll = !(this.#built && columns <= side && rows <= side);
    if (this.scannedAll) {
      for (let slot = 0; slot < count; slot++) this.#offer(slot, minX, minY, maxX, maxY);
      return this.found;
    }
    const mask = side - 1;
    for (let row = 0; row < rows; row++) {
      for (let column = 0; column < columns; column++) {
        const at = ((top + row) & mask) * side + ((left + column) & mask);
        for (let entry = this.#starts[at], end = this.#starts[at + 1]; entry < end; entry++) {
          const slot = this.#slots[entry];
          if (this.#cellOf[slot] >= 0) this.#offer(slot, minX, minY, maxX, maxY);
        }
      }
    }
    for (let at = 0; at < this.#loose.count; at++) this.#offer(this.#loose.rows[at], minX, minY, maxX, maxY);
    return this.found;
  }

  #offer(slot: number, minX: number, minY: number, maxX: number, maxY: number): void {
    const { x, y, radius, flags } = this.crowd.slots;
    const reach = radius[slot] * RADIUS_SLACK;
    if (x[slot] + reach < minX || x[slot] - reach > maxX || y[slot] + reach < minY || y[slot] - reach > maxY) return;
    if (flags[slot] & LIVE) pushRow(this.found, slot);
  }

  /** A counting sort of the slots by cell. */
  #build(): void {
    const { x, y, radius } = this.crowd.slots;
    const { count } = this.crowd.counters;
    let radii = 0;
    for (let slot = 0; slot < count; slot++) radii += radius[slot];
    const cell = (CELL_RADII * radii) / count || 1;
    let side = 8;
    while (side * side * 4 < count) side *= 2;
    const cells = side * side;
    if (this.#starts.length <= cells) this.#starts = new Int32Array(cells + 1);
    if (this.#slots.length < count) {
      this.#slots = new Int32Array(x.length);
      this.#cellOf = new Int32Array(x.length);
    }
    const starts = this.#starts.fill(0);
    const cellOf = this.#cellOf;
    const mask = side - 1;
    let largest = 0;
    this.#loose.count = 0;
    for (let slot = 0; slot < count; slot++) {
      if (radius[slot] > cell) {
        cellOf[slot] = -1;
        pushRow(this.#loose, slot);
        continue;
      }
      largest = Math.max(largest, radius[slot]);
      cellOf[slot] = (Math.floor(y[slot] / cell) & mask) * side + (Math.floor(x[slot] / cell) & mask);
      starts[cellOf[slot]]++;
    }
    for (let at = 1; at <= cells; at++) starts[at] += starts[at - 1];
    for (let slot = count - 1; slot >= 0; slot--) if (cellOf[slot] >= 0) this.#slots[--starts[cellOf[slot]]] = slot;
    this.cell = cell;
    this.#side = side;
    this.#filed = count;
    this.#added = 0;
    this.#largestFiled = largest;
    this.#looseLimit = this.#loose.count + 4 * Math.sqrt(count);
    this.#built = true;
  }
}
