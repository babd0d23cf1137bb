import { createRows, pushRow, type Rows } from '../state/row-list.js';
import type { Crowd } from './crowd/crowd.js';
import { LIVE } from './crowd/slots.js';

/** Below this many slots, or for this many queries after a move, a plain scan costs less than building the grid. */
const FEW_SLOTS = 128;
const FEW_QUERIES = 3;
/** The width of a cell, in mean radii. */
const CELL_RADII = 8;
/** The mean is that of about this many slots. */
const SAMPLE = 1024;
/** Slots hold radii as f32, which may round them down. */
const RADIUS_SLACK = 1.000001;
/** A place is x and y in grains, so many to a cell, each wrapped to half of a 32-bit number. */
const GRAIN_BITS = 6;
const GRAINS = 1 << GRAIN_BITS;
const HALF = 0xffff;
const END = -1;

/**
 * Narrows a query to the enemies near a box. It is a disposable grid of wrapped cells, each a chain of the crowd's
 * slots: it is never saved, and whether it exists changes no result.
 */
export class EnemyIndex {
  /** The slots that the last `gather` found, in no order. */
  readonly found: Rows = createRows();
  /** True if the last `gather` looked at every slot, so that a larger box would cost no more. */
  scannedAll = false;
  /** The width of a cell at the last build. */
  cell = 1;
  #built = false;
  #queries = 0;
  /** True if there were many queries before the last move, as there will most likely be again. */
  #busy = false;
  /** Cells along each side: a power of two. */
  #side = 0;
  /** The first slot of each cell's chain. One more chain, which every query follows, holds those wider than a cell. */
  #first = new Int32Array(0);
  /** Two numbers a slot, side by side so that a chain is cheap to follow: its place, and the next slot. */
  #links = new Int32Array(0);
  /** The largest radius in any cell. */
  #largest = 0;
  /** How many more links `refile` may follow before building afresh is cheaper. */
  #patience = 0;

  constructor(private readonly crowd: Crowd) {}

  /** Call when the crowd has moved or its slots have changed places. */
  discard(): void {
    this.#built = false;
    this.#busy = this.#queries > FEW_QUERIES;
    this.#queries = 0;
  }

  /** Call when one slot has been added. */
  file(slot: number): void {
    if (2 * slot >= this.#links.length) this.#built = false;
    if (this.#built) this.#fileSlots(slot, slot + 1);
  }

  /** Call when one slot has moved. */
  refile(slot: number): void {
    if (!this.#built) return;
    const links = this.#links;
    const chain =
      this.crowd.slots.radius[slot] > this.cell ? this.#side * this.#side : chainAt(links[2 * slot], this.#side);
    let before = this.#first[chain];
    if (before === slot) this.#first[chain] = links[2 * slot + 1];
    else {
      for (; links[2 * before + 1] !== slot; before = links[2 * before + 1]) this.#patience--;
      links[2 * before + 1] = links[2 * slot + 1];
    }
    if (this.#patience < 0) this.#built = false;
    this.file(slot);
  }

  /** Fills `found` with every living slot whose body's bounding box meets the given box, and perhaps a few more. */
  gather(minX: number, minY: number, maxX: number, maxY: number): Rows {
    const { count } = this.crowd.counters;
    const worthBuilding = ++this.#queries > FEW_QUERIES || this.#busy;
    if (!this.#built && count > FEW_SLOTS && worthBuilding) this.#build();
    const { x, y, radius, flags } = this.crowd.slots;
    const { found } = this;
    const side = this.#side;
    const scale = GRAINS / this.cell;
    const margin = this.#largest * RADIUS_SLACK;
    const left = Math.floor((minX - margin) * scale);
    const top = Math.floor((minY - margin) * scale);
    const width = Math.floor((maxX + margin) * scale) - left;
    const height = Math.floor((maxY + margin) * scale) - top;
    found.count = 0;
    this.scannedAll = !(this.#built && Math.max(width, height) < (side - 1) * GRAINS);
    if (this.scannedAll) {
      for (let slot = 0; slot < count; slot++) {
        const reach = radius[slot] * RADIUS_SLACK;
        if (y[slot] + reach < minY || y[slot] - reach > maxY || x[slot] + reach < minX) continue;
        if (x[slot] - reach <= maxX && flags[slot] & LIVE) pushRow(found, slot);
      }
      return found;
    }
    const first = this.#first;
    const links = this.#links;
    const fromX = left & HALF;
    const fromY = top & HALF;
    for (let row = fromY >> GRAIN_BITS; row <= (fromY + height) >> GRAIN_BITS; row++) {
      for (let column = fromX >> GRAIN_BITS; column <= (fromX + width) >> GRAIN_BITS; column++) {
        const chain = (row & (side - 1)) * side + (column & (side - 1));
        for (let slot = first[chain]; slot !== END; slot = links[2 * slot + 1]) {
          const place = links[2 * slot];
          if (((place - fromX) & HALF) > width || (((place >> 16) - fromY) & HALF) > height) continue;
          if (flags[slot] & LIVE) pushRow(found, slot);
        }
      }
    }
    for (let slot = first[side * side]; slot !== END; slot = links[2 * slot + 1]) {
      if (flags[slot] & LIVE) pushRow(found, slot);
    }
    return found;
  }

  #build(): void {
    const { radius } = this.crowd.slots;
    const { count } = this.crowd.counters;
    const step = Math.ceil(count / SAMPLE);
    let radii = 0;
    for (let slot = 0; slot < count; slot += step) radii += radius[slot];
    let side = 8;
    while (side * side * 2 < count && side * GRAINS <= HALF) side *= 2;
    if (this.#first.length <= side * side) this.#first = new Int32Array(side * side + 1);
    if (this.#links.length < 2 * radius.length) this.#links = new Int32Array(2 * radius.length);
    this.#first.fill(END);
    this.cell = (CELL_RADII * radii * step) / count || 1;
    this.#side = side;
    this.#largest = 0;
    this.#patience = count;
    this.#built = true;
    this.#fileSlots(0, count);
  }

  #fileSlots(start: number, end: number): void {
    const { x, y, radius } = this.crowd.slots;
    const { cell } = this;
    const first = this.#first;
    const links = this.#links;
    const side = this.#side;
    const scale = GRAINS / cell;
    let largest = this.#largest;
    for (let slot = start; slot < end; slot++) {
      const place = (Math.floor(x[slot] * scale) & HALF) | (Math.floor(y[slot] * scale) << 16);
      const size = radius[slot];
      const chain = size > cell ? side * side : chainAt(place, side);
      if (size > largest && size <= cell) largest = size;
      links[2 * slot] = place;
      links[2 * slot + 1] = first[chain];
      first[chain] = slot;
    }
    this.#largest = largest;
  }
}

function chainAt(place: number, side: number): number {
  return ((place >> (16 + GRAIN_BITS)) & (side - 1)) * side + ((place >> GRAIN_BITS) & (side - 1));
}
