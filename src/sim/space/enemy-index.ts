import { createRows, pushRow } from '../state/row-list.js';
import type { Crowd } from './crowd/crowd.js';
import { type CrowdMemory, cellsFor } from './crowd/memory.js';
import { LIVE } from './crowd/slots.js';
import { INDEX_LARGEST } from './crowd/tuning.js';
import { indexCellOf, lineAt } from './crowd/twin/index-slots.js';
import { createFound, type Found, readSlots } from './found.js';

/** Below this many slots, or for this many queries after a move, a plain scan costs less than building the grid. */
const FEW_SLOTS = 128;
const FEW_QUERIES = 3;
/** The width of a cell, in mean radii. */
const CELL_RADII = 8;
/** Any narrower, and the farthest coordinates would have more cells than `lineAt` can count. */
const NARROWEST_CELL = 1 / 1024;
/** The mean is that of about this many slots. */
const SAMPLE = 1024;
/** Slots hold radii as f32, which may round them down. */
const RADIUS_SLACK = 1.000001;
/** The end of a chain, and an entry whose enemy has died or moved on. */
const NONE = -1;
/** More than rounding can shift a place by, as a share of its size. */
const ROUNDING = 1e-12;

/** A band along a line through a point. `slope` is the change in x for each unit of y. */
export interface Slant {
  x: number;
  y: number;
  slope: number;
  halfWidth: number;
}

/**
 * Narrows a query to the enemies near a box. It is a disposable grid of wrapped cells, in memory that the crowd leaves
 * idle between moves: it is never saved, and whether it exists changes no result.
 *
 * Its entries are slots, sorted by cell, so that a row of the box is one run. Strays, who have come or changed cells
 * since, get entries at the end, chained by cell: each is followed by the place of the next.
 */
export class EnemyIndex {
  /** True if the last `gather` looked at every slot, so that a larger box would cost no more. */
  scannedAll = false;
  /** The width of a cell at the last build. */
  cell = 1;
  /**
   * The rows that were shoved or teleported since the crowd last moved. Whoever caches by place can catch up from this
   * list, and must start afresh when `era` has changed.
   */
  readonly displaced = createRows();
  era = 0;
  readonly #near = createRows();
  readonly #found = createFound();
  /** Where it was built. */
  #memory: CrowdMemory | undefined;
  #queries = 0;
  /** True if there were many queries before the last move, as there will most likely be again. */
  #busy = false;
  /** Cells along each side: a power of two. */
  #side = 0;
  /** Where the sorted entries end, and where those of the strays do. */
  #sorted = 0;
  #used = 0;

  constructor(private readonly crowd: Crowd) {}

  /** Call when the crowd has moved or its slots have changed places. */
  discard(): void {
    this.#beginEra();
    this.#memory = undefined;
    this.#busy = this.#queries > FEW_QUERIES;
    this.#queries = 0;
  }

  #beginEra(): void {
    this.era++;
    this.displaced.count = 0;
  }

  /** Call when one slot has been added. */
  file(slot: number): void {
    // Queries slow down as strays pile up, so building afresh soon pays.
    if (this.#used >= 2 * this.#sorted) this.#memory = undefined;
    const memory = this.#built();
    if (!memory) return;
    const { lists: entries, gridPlace: cellOf, gridSlot: entryOf, shapes: firstStray } = memory;
    const entry = this.#used;
    if (entry === this.#sorted) firstStray.fill(NONE, 0, this.#side * this.#side + 1);
    cellOf[slot] = indexCellOf(memory, slot);
    entryOf[slot] = entry;
    entries[entry] = slot;
    entries[entry + 1] = firstStray[cellOf[slot]];
    firstStray[cellOf[slot]] = entry;
    this.#used += 2;
  }

  /** Call when one slot has become a tombstone. */
  forget(slot: number): void {
    const memory = this.#built();
    if (memory) memory.lists[memory.gridSlot[slot]] = NONE;
  }

  /** Call when one slot has moved. */
  refile(slot: number): void {
    if (this.displaced.count > this.crowd.counters.count) this.#beginEra();
    pushRow(this.displaced, this.crowd.slots.row[slot]);
    const memory = this.#built();
    if (!memory || memory.gridPlace[slot] === indexCellOf(memory, slot)) return;
    this.forget(slot);
    this.file(slot);
  }

  /**
   * Finds every living enemy whose body's bounding box meets the given box, and perhaps a few more. With `slant`, it
   * may leave out those who are clear of that band.
   */
  gather(minX: number, minY: number, maxX: number, maxY: number, slant?: Slant): Found {
    const worthBuilding = ++this.#queries > FEW_QUERIES || this.#busy;
    if (!this.#built() && this.crowd.counters.count > FEW_SLOTS && worthBuilding) this.#build();
    const memory = this.#built();
    const margin = memory ? memory.orders[INDEX_LARGEST] * RADIUS_SLACK : 0;
    const scale = 1 / this.cell;
    const left = lineAt(minX - margin, scale);
    const top = lineAt(minY - margin, scale);
    const columns = lineAt(maxX + margin, scale) - left + 1;
    const rows = lineAt(maxY + margin, scale) - top + 1;
    const side = this.#side;
    const near = this.#near;
    near.count = 0;
    this.#found.radius = margin;
    this.scannedAll = !(memory && Math.max(columns, rows) <= side);
    if (!memory || this.scannedAll) this.#scan(minX, minY, maxX, maxY);
    else this.#readCells(memory, left, top, columns | 0, rows | 0, slant);
    readSlots(this.crowd.slots, near, this.#found);
    return this.#found;
  }

  /** The memory that it is built in, unless the crowd has outgrown that. */
  #built(): CrowdMemory | undefined {
    return this.#memory === this.crowd.slots ? this.#memory : undefined;
  }

  #scan(minX: number, minY: number, maxX: number, maxY: number): void {
    const { x, y, radius, flags } = this.crowd.slots;
    const found = this.#found;
    for (let slot = 0, { count } = this.crowd.counters; slot < count; slot++) {
      const reach = radius[slot] * RADIUS_SLACK;
      if (y[slot] + reach < minY || y[slot] - reach > maxY || x[slot] + reach < minX) continue;
      if (x[slot] - reach > maxX || !(flags[slot] & LIVE)) continue;
      pushRow(this.#near, slot);
      if (reach > found.radius) found.radius = reach;
    }
  }

  #readCells(memory: CrowdMemory, left: number, top: number, columns: number, rows: number, slant?: Slant): void {
    const side = this.#side;
    // In cells from `left`: where the band's middle crosses the top row, and how far to each side a body may touch it.
    let middle = 0;
    let spread = columns;
    const slope = slant ? slant.slope : 0;
    if (slant) {
      const { cell } = this;
      const reach = (slant.halfWidth + this.#found.radius) / cell;
      const rounding = (ROUNDING * (Math.abs(slant.x) + Math.abs(slant.y))) / cell + ROUNDING * side;
      middle = slant.x / cell - left + (top - slant.y / cell) * slope;
      spread = reach * Math.sqrt(1 + slope * slope) + (0.5 + rounding) * (1 + Math.abs(slope));
    }
    for (let row = 0; row < rows; row++, middle += slope) {
      const first = Math.max(0, Math.ceil(middle - spread)) | 0;
      const length = Math.min(columns, Math.floor(middle + spread) + 1) - first;
      if (length <= 0) continue;
      const start = ((top + row) & (side - 1)) * side;
      const from = (left + first) & (side - 1);
      this.#readRun(memory, start + from, start + Math.min(side, from + length));
      if (from + length > side) this.#readRun(memory, start, start + from + length - side);
    }
    const common = this.#near.count;
    this.#readRun(memory, side * side, side * side + 1);
    if (this.#near.count > common) this.#found.radius = Number.POSITIVE_INFINITY;
  }

  /** Takes the slots of the cells from `first` up to `end`. */
  #readRun({ cellStart, lists: entries, shapes: firstStray }: CrowdMemory, first: number, end: number): void {
    const near = this.#near;
    for (let entry = cellStart[first], last = cellStart[end]; entry < last; entry++) {
      if (entries[entry] !== NONE) pushRow(near, entries[entry]);
    }
    for (let cell = first; cell < end && this.#used > this.#sorted; cell++) {
      for (let entry = firstStray[cell]; entry !== NONE; entry = entries[entry + 1]) {
        if (entries[entry] !== NONE) pushRow(near, entries[entry]);
      }
    }
  }

  #build(): void {
    const { radius } = this.crowd.slots;
    const { count, tombstones } = this.crowd.counters;
    const step = Math.ceil(count / SAMPLE);
    let radii = 0;
    for (let slot = 0; slot < count; slot += step) radii += radius[slot];
    // About a cell for each slot, so that distant bodies seldom share one, and no more than `cellStart` has room for.
    let side = 8;
    while (side * side * 2 < count && side * side * 4 <= cellsFor(count)) side *= 2;
    this.cell = Math.max(NARROWEST_CELL, (CELL_RADII * radii * step) / count);
    this.#side = side;
    this.#sorted = this.#used = count - tombstones;
    this.#memory = this.crowd.indexSlots(this.cell, side);
  }
}
