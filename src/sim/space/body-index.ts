import { append, createList, type List, makeMoreRoom } from '../state/list.js';
import type { Crowd } from './crowd/crowd.js';
import { CELL_BITS, CELLS, SCALE, STRIDE } from './crowd/tuning.js';

/** The ground within `reach` of a segment. A circle is one whose ends are the same. */
export interface Capsule {
  x1: number;
  y1: number;
  x2: number;
  y2: number;
  reach: number;
}

/** Up to this many slots, and this many strays, cost less to scan than to look up. */
const FEW_SLOTS = 128;
const FEW = 32;
const FIRST_SLOTS: List = { items: Int32Array.from({ length: FEW_SLOTS }, (_, slot) => slot), count: 0 };
/** The width of a bucket of strays, in cells. */
const BUCKET_CELLS = 8;
/** In cells: more than rounding can shift a body's place in the grid by, and the farthest at which that holds. */
const ROUNDING = 0.01;
const FARTHEST_CELL = 1e12;

/**
 * Narrows a query to the bodies near it, by the grid that the last move has already filled. Bodies that were added or
 * shifted since then are strays, and are kept in coarse buckets of their own. Nothing here changes any result.
 */
export class BodyIndex {
  /** True if the last `gather` looked at every slot, so that a larger one would cost no more. */
  scannedAll = false;
  readonly #found = createList();
  readonly #buckets = new Map<number, number[]>();
  /** Strays that are too large for the padding. */
  readonly #giants = createList();
  #era = -1;
  #filed = 0;

  constructor(
    private readonly crowd: Crowd,
    private readonly rows: { readonly slot: Int32Array },
  ) {}

  /**
   * Lists the slots of all the bodies that touch a capsule, among others: some farther off, some not `LIVE`, some twice.
   * The list lasts until the next call.
   */
  gather(shape: Capsule): List {
    const { crowd } = this;
    const found = this.#found;
    const { count } = crowd.counters;
    found.count = 0;
    this.scannedAll = count <= FEW_SLOTS;
    if (this.scannedAll) {
      FIRST_SLOTS.count = count;
      return FIRST_SLOTS;
    }
    if (!crowd.hasGrid) crowd.refillGrid();
    const { orders } = crowd.memory;
    const scale = orders[SCALE] / (1 << CELL_BITS);
    const margin = (shape.reach + crowd.padding) * scale + ROUNDING;
    const width = Math.abs(shape.x2 - shape.x1) * scale;
    const height = Math.abs(shape.y2 - shape.y1) * scale;
    const cells = (height + 2 * margin + 1) * (2 * margin + 8) + width * (2 * margin + 1);
    const distance = (Math.abs(shape.x1) + Math.abs(shape.y1)) * scale;
    this.scannedAll = !(cells < count && distance < FARTHEST_CELL);
    if (this.scannedAll) {
      this.#scan(shape);
      return found;
    }
    this.#readGrid(shape);
    const { oversized } = crowd.report;
    for (let at = 0; at < oversized.count; at++) {
      if (this.rows.slot[oversized.items[at]] >= 0) append(found, this.rows.slot[oversized.items[at]]);
    }
    if (crowd.strays.count > FEW) this.#readStrays(shape, scale / BUCKET_CELLS);
    else for (let at = 0; at < crowd.strays.count; at++) append(found, crowd.strays.items[at]);
    return found;
  }

  #scan({ x1, y1, x2, y2, reach }: Capsule): void {
    const { x, y, radius } = this.crowd.memory;
    const { count } = this.crowd.counters;
    const items = makeMoreRoom(this.#found, count);
    const middleX = (x1 + x2) / 2;
    const middleY = (y1 + y2) / 2;
    const slack = ROUNDING * reach + Number.EPSILON * (Math.abs(middleX) + Math.abs(middleY));
    const halfWidth = Math.abs(x2 - x1) / 2 + reach + slack;
    const halfHeight = Math.abs(y2 - y1) / 2 + reach + slack;
    let found = 0;
    for (let slot = 0; slot < count; slot++) {
      const size = radius[slot] * (1 + ROUNDING);
      if (Math.abs(y[slot] - middleY) <= halfHeight + size && Math.abs(x[slot] - middleX) <= halfWidth + size)
        items[found++] = slot;
    }
    this.#found.count = found;
  }

  /** Each row of cells that the capsule covers is one run of the grid, or two where the numbers wrap. */
  #readGrid({ x1, y1, x2, y2, reach }: Capsule): void {
    const { orders, sizes, cellStart, gridSlot } = this.crowd.memory;
    const scale = orders[SCALE] / (1 << CELL_BITS);
    const margin = (reach + this.crowd.padding) * scale + ROUNDING;
    const cells = sizes[CELLS];
    const stride = sizes[STRIDE];
    const rise = (y2 - y1) * scale;
    const lastRow = Math.floor(Math.max(y1, y2) * scale + margin);
    const found = this.#found;
    let left = Math.floor(Math.min(x1, x2) * scale - margin);
    let right = Math.floor(Math.max(x1, x2) * scale + margin);
    for (let row = Math.floor(Math.min(y1, y2) * scale - margin); row <= lastRow; row++) {
      if (Math.abs(rise) > 1) {
        // Where the segment comes within the margin of this row, and where it leaves again.
        const one = x1 + (x2 - x1) * Math.min(1, Math.max(0, (row - margin - y1 * scale) / rise));
        const other = x1 + (x2 - x1) * Math.min(1, Math.max(0, (row + 1 + margin - y1 * scale) / rise));
        left = Math.floor(Math.min(one, other) * scale - margin);
        right = Math.floor(Math.max(one, other) * scale + margin);
      }
      let first = ((left | 0) + Math.imul(row, stride)) & (cells - 1);
      for (let end = first + Math.min(cells, (right - left + 1) | 0); end > 0; end -= cells, first = 0) {
        const last = cellStart[Math.min(end, cells)];
        let entry = cellStart[first];
        if (entry === last) continue;
        const items = makeMoreRoom(found, last - entry);
        let { count } = found;
        while (entry < last) items[count++] = gridSlot[entry++];
        found.count = count;
      }
    }
  }

  /** `scale` is buckets to a unit of the world. */
  #readStrays({ x1, y1, x2, y2, reach }: Capsule, scale: number): void {
    const { strays, era, padding, slots } = this.crowd;
    const buckets = this.#buckets;
    const keyOf = (column: number, row: number): number => ((column | 0) + Math.imul(row, 32749)) & 0x3fffffff;
    if (this.#era !== era) {
      buckets.clear();
      this.#era = era;
      this.#filed = this.#giants.count = 0;
    }
    for (; this.#filed < strays.count; this.#filed++) {
      const slot = strays.items[this.#filed];
      const key = keyOf(Math.floor(slots.x[slot] * scale), Math.floor(slots.y[slot] * scale));
      if (slots.radius[slot] > padding) append(this.#giants, slot);
      else if (!buckets.get(key)?.push(slot)) buckets.set(key, [slot]);
    }
    for (let at = 0; at < this.#giants.count; at++) append(this.#found, this.#giants.items[at]);
    const margin = (reach + padding) * scale + ROUNDING;
    const left = Math.floor(Math.min(x1, x2) * scale - margin);
    const right = Math.max(x1, x2) * scale + margin;
    for (let row = Math.floor(Math.min(y1, y2) * scale - margin); row <= Math.max(y1, y2) * scale + margin; row++) {
      for (let column = left; column <= right; column++) {
        const bucket = buckets.get(keyOf(column, row));
        if (bucket) for (const slot of bucket) append(this.#found, slot);
      }
    }
  }
}
