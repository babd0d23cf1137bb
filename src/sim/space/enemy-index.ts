import type { Crowd } from './crowd/crowd.js';
import type { CrowdMemory } from './crowd/memory.js';
import { LIVE } from './crowd/slots.js';
import { INDEX_LARGEST, RECORD_DOUBLES, RECORD_NEXT, RECORD_ROW, RECORD_WORDS } from './crowd/tuning.js';
import { indexCellOf, lineAt } from './crowd/twin/records.js';
import { createFound, type Found, reserveFound } from './found.js';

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
/** The end of a chain, and the row of a record whose enemy has died or moved on. */
const NONE = -1;

/**
 * Narrows a query to the enemies near a box. It is a disposable grid of wrapped cells, in memory that the crowd leaves
 * idle between moves: it is never saved, and whether it exists changes no result.
 *
 * A query's time goes to waiting for memory. So the records are sorted by cell, which makes a row of the box one run,
 * and hold all that a query needs. Strays, who have come or moved since, get records at the end, chained by cell.
 */
export class EnemyIndex {
  /** True if the last `gather` looked at every slot, so that a larger box would cost no more. */
  scannedAll = false;
  /** The width of a cell at the last build. */
  cell = 1;
  readonly #found = createFound();
  /** Where it was built. */
  #memory: CrowdMemory | undefined;
  #queries = 0;
  /** True if there were many queries before the last move, as there will most likely be again. */
  #busy = false;
  /** Cells along each side: a power of two. */
  #side = 0;
  /** The records that are in cell order, and all of them. */
  #sorted = 0;
  #used = 0;

  constructor(private readonly crowd: Crowd) {}

  /** Call when the crowd has moved, or its slots or rows have changed places. */
  discard(): void {
    this.#memory = undefined;
    this.#busy = this.#queries > FEW_QUERIES;
    this.#queries = 0;
  }

  /** Call when one slot has been added. */
  file(slot: number): void {
    const memory = this.#built();
    if (!memory) return;
    const { x, y, radius, row, records, recordWords, gridPlace: recordOf, gridSlot: firstStray, orders } = memory;
    const record = this.#used++;
    // Queries slow down as strays pile up, so building afresh soon pays.
    if (record > this.#sorted + (this.#sorted >> 2)) {
      this.#memory = undefined;
      return;
    }
    if (record === this.#sorted) firstStray.fill(NONE, 0, this.#side * this.#side + 1);
    const cell = indexCellOf(x[slot], y[slot], radius[slot], this.cell, this.#side);
    if (radius[slot] <= this.cell) orders[INDEX_LARGEST] = Math.max(orders[INDEX_LARGEST], radius[slot]);
    records[RECORD_DOUBLES * record] = x[slot];
    records[RECORD_DOUBLES * record + 1] = y[slot];
    recordWords[RECORD_WORDS * record + RECORD_ROW] = row[slot];
    recordWords[RECORD_WORDS * record + RECORD_NEXT] = firstStray[cell];
    firstStray[cell] = record;
    recordOf[slot] = record;
  }

  /** Call when one slot has become a tombstone. */
  forget(slot: number): void {
    const memory = this.#built();
    if (memory) memory.recordWords[RECORD_WORDS * memory.gridPlace[slot] + RECORD_ROW] = NONE;
  }

  /** Call when one slot has moved. */
  refile(slot: number): void {
    const memory = this.#built();
    if (!memory) return;
    const { x, y, radius, records, gridPlace: recordOf } = memory;
    const at = RECORD_DOUBLES * recordOf[slot];
    const before = indexCellOf(records[at], records[at + 1], radius[slot], this.cell, this.#side);
    if (before === indexCellOf(x[slot], y[slot], radius[slot], this.cell, this.#side)) {
      records[at] = x[slot];
      records[at + 1] = y[slot];
    } else {
      this.forget(slot);
      this.file(slot);
    }
  }

  /** Finds every living enemy whose body's bounding box meets the given box, and perhaps a few more. */
  gather(minX: number, minY: number, maxX: number, maxY: number): Found {
    const worthBuilding = ++this.#queries > FEW_QUERIES || this.#busy;
    if (!this.#built() && this.crowd.counters.count > FEW_SLOTS && worthBuilding) this.#build();
    const memory = this.#built();
    const margin = memory ? memory.orders[INDEX_LARGEST] * RADIUS_SLACK : 0;
    const scale = 1 / this.cell;
    const left = lineAt(minX - margin, scale);
    const top = lineAt(minY - margin, scale);
    const columns = lineAt(maxX + margin, scale) - left + 1;
    const rows = lineAt(maxY + margin, scale) - top + 1;
    const found = this.#found;
    found.count = 0;
    found.radius = margin;
    this.scannedAll = !(memory && Math.max(columns, rows) <= this.#side);
    if (!memory || this.scannedAll) this.#scan(minX, minY, maxX, maxY);
    else this.#readCells(memory, left & (this.#side - 1), top & (this.#side - 1), columns | 0, rows | 0);
    return found;
  }

  #built(): CrowdMemory | undefined {
    return this.#memory === this.crowd.slots ? this.#memory : undefined;
  }

  #scan(minX: number, minY: number, maxX: number, maxY: number): void {
    const { x, y, radius, flags, row } = this.crowd.slots;
    const found = this.#found;
    for (let slot = 0, { count } = this.crowd.counters; slot < count; slot++) {
      const reach = radius[slot] * RADIUS_SLACK;
      if (y[slot] + reach < minY || y[slot] - reach > maxY || x[slot] + reach < minX) continue;
      if (x[slot] - reach > maxX || !(flags[slot] & LIVE)) continue;
      reserveFound(found, 1);
      found.x[found.count] = x[slot];
      found.y[found.count] = y[slot];
      found.rows[found.count++] = row[slot];
      if (reach > found.radius) found.radius = reach;
    }
  }

  #readCells(memory: CrowdMemory, left: number, top: number, columns: number, rows: number): void {
    const side = this.#side;
    const right = Math.min(side, left + columns);
    for (let row = top; row < top + rows; row++) {
      const start = (row & (side - 1)) * side;
      this.#readRun(memory, start + left, start + right);
      if (left + columns > side) this.#readRun(memory, start, start + left + columns - side);
    }
    const before = this.#found.count;
    this.#readRun(memory, side * side, side * side + 1);
    if (this.#found.count > before) this.#found.radius = Number.POSITIVE_INFINITY;
  }

  /** Takes the enemies of the cells from `first` up to `end`. */
  #readRun({ cellStart, records, recordWords, gridSlot: firstStray }: CrowdMemory, first: number, end: number): void {
    const found = this.#found;
    reserveFound(found, cellStart[end] - cellStart[first]);
    const { x, y, rows } = found;
    let { count } = found;
    for (let record = cellStart[first], last = cellStart[end]; record < last; record++) {
      const row = recordWords[RECORD_WORDS * record + RECORD_ROW];
      if (row < 0) continue;
      x[count] = records[RECORD_DOUBLES * record];
      y[count] = records[RECORD_DOUBLES * record + 1];
      rows[count++] = row;
    }
    found.count = count;
    for (let cell = first; cell < end && this.#used > this.#sorted; cell++) {
      for (let record = firstStray[cell]; record !== NONE; record = recordWords[RECORD_WORDS * record + RECORD_NEXT]) {
        if (recordWords[RECORD_WORDS * record + RECORD_ROW] < 0) continue;
        reserveFound(found, 1);
        found.x[found.count] = records[RECORD_DOUBLES * record];
        found.y[found.count] = records[RECORD_DOUBLES * record + 1];
        found.rows[found.count++] = recordWords[RECORD_WORDS * record + RECORD_ROW];
      }
    }
  }

  #build(): void {
    const { radius } = this.crowd.slots;
    const { count, tombstones } = this.crowd.counters;
    const step = Math.ceil(count / SAMPLE);
    let radii = 0;
    for (let slot = 0; slot < count; slot += step) radii += radius[slot];
    // No more cells than slots, since each needs a place in `gridSlot`.
    let side = 8;
    while (side * side * 4 < count) side *= 2;
    this.cell = Math.max(NARROWEST_CELL, (CELL_RADII * radii * step) / count);
    this.#side = side;
    this.#sorted = this.#used = count - tombstones;
    this.#memory = this.crowd.fillRecords(this.cell, side);
  }
}
