import type { KernelChoice } from '../../api/options.js';
import { grownCapacity, type NumberColumn } from '../../state/columns.js';
import { append, createList } from '../../state/list.js';
import { type ReadonlySlots, SLOT_COLUMNS, SLOT_NAMES, type Slots } from '../../state/slots.js';
import type { Terrain } from '../terrain.js';
import { chooseCells } from './cell-size.js';
import { LIVE, PLAYER } from './flags.js';
import { locate } from './js/grid.js';
import { createKernel, type Kernel } from './kernel.js';
import { type CrowdMemory, cellsFor, layOut } from './memory.js';
import { MoveReport } from './report.js';
import * as tuning from './tuning.js';

export interface MoveOrders {
  dt: number;
  tickRate: number;
  /** Infinity while the leash rests. */
  leashDistance: number;
  /** False leaves the report's `jostled` empty. */
  listsJostled: boolean;
}

/** Stands for all the slots in `edit`. */
export const EVERY_SLOT = -1;

const MOVES_BETWEEN_SORTS = 32;
/** `settle` divides by the share of a tick in 32 bits, where less than this is nearly 0. */
const LEAST_SHARE = 1e-30;
const FIRST_CAPACITY = 16;
/** In cells. The padding starts here, grows while over `FEW` bodies reach beyond it, and shrinks a little at each sort. */
const LEAST_PADDING = 0.75;
const FEW = 32;

/**
 * The bodies of the combatants. It steers, separates and moves them, and reports the few that the rules must judge.
 * What it does depends on its slots, its counters and the terrain alone: never on its capacity or its kernel.
 */
export class Crowd {
  /** `reserve` and `add` may replace these arrays. To write them, use `edit` or, within a step, `memory`. */
  slots: ReadonlySlots;
  memory: CrowdMemory;
  /** All of a crowd's state that is not in a slot. `count` includes tombstones; `cellSize` is 0 before the first sort. */
  readonly counters = { count: 0, tombstones: 0, cellSize: 0, runLimit: 0, movesSinceSort: 0, addedSinceSort: 0 };
  readonly report = new MoveReport();
  /** Lets copies that have not been filled yet keep what a write between steps is about to change. */
  beforeChange: ((slot: number) => void) | undefined = undefined;

  // The rest describes the grid, for the queries. None of it changes any result.
  /** False when the grid must be filled again before a query can use it. */
  hasGrid = false;
  /** How far a body may reach from its place in the grid, unless it is a stray or is reported as oversized. */
  padding = 0.5;
  /** The slots that were added or shifted since `era` last changed. Whoever caches by place can catch up from it. */
  readonly strays = createList();
  era = 0;

  /** The columns that have memory. */
  readonly #names: (keyof Slots)[];
  readonly #initialValues: number[];
  #kernel: Kernel;
  #capacity = FIRST_CAPACITY;
  #nextPadding = 0;

  constructor(
    readonly choice: KernelChoice,
    private readonly terrain: Pick<Terrain, 'bounds' | 'collide' | 'level'>,
    /** True if any body may fly or phase. */
    private readonly hasFliers = false,
  ) {
    this.#names = SLOT_NAMES.filter((name) => terrain.level || !('group' in SLOT_COLUMNS[name]));
    this.#initialValues = this.#names.map((name) => (SLOT_COLUMNS[name] as NumberColumn).initial ?? 0);
    this.#kernel = createKernel(choice, layOut(FIRST_CAPACITY, terrain.level));
    this.slots = this.memory = this.#kernel.memory;
  }

  /** Which kernel runs now. Under `auto` it may change as the crowd grows. */
  get kernel(): 'wasm' | 'js' {
    return this.#kernel.name;
  }

  /** Makes room for `count` slots in all. `enough` is the most that it is likely ever to need. */
  reserve(count: number, enough?: number): void {
    if (count <= this.#capacity) return;
    const old = this.edit(EVERY_SLOT);
    this.#capacity = grownCapacity(count, this.#capacity * (this.#capacity < 1000 ? 3 : 1.5), enough);
    // The old memory is left whole, so arrays that someone still holds go stale but not empty.
    this.#kernel = createKernel(this.choice, layOut(this.#capacity, this.terrain.level), this.#kernel);
    this.slots = this.memory = this.#kernel.memory;
    for (const name of this.#names) this.memory[name].set(old[name].subarray(0, this.counters.count));
    this.forgetGrid();
  }

  /** Appends a slot, and returns it. No other slot moves. */
  add(row: number, x: number, y: number, radius: number, flags: number, z = 0): number {
    this.reserve(this.counters.count + 1);
    const slot = this.counters.count++;
    this.counters.addedSinceSort++;
    const { memory } = this;
    const names = this.#names;
    for (let index = 0; index < names.length; index++) memory[names[index]][slot] = this.#initialValues[index];
    memory.prevX[slot] = x;
    memory.prevY[slot] = y;
    memory.radius[slot] = radius;
    memory.flags[slot] = flags;
    memory.row[slot] = row;
    if (this.terrain.level) memory.prevZ[slot] = z;
    this.place(slot, x, y, z);
    return slot;
  }

  /** Leaves a tombstone, which goes at the next sort. */
  remove(slot: number): void {
    this.counters.tombstones++;
    this.edit(slot).flags[slot] = 0;
  }

  /** The columns, for a write to this one slot. */
  edit(slot: number): Slots {
    this.beforeChange?.(slot);
    return this.memory;
  }

  /** Puts a body somewhere else, between moves. Only on a navigation mesh has it a `z`. */
  place(slot: number, x: number, y: number, z = 0): void {
    const slots = this.edit(slot);
    // The kernels agree on every number but minus zero, which adding zero does away with.
    slots.x[slot] = x + 0;
    slots.y[slot] = y + 0;
    if (this.terrain.level) {
      slots.z[slot] = z + 0;
      slots.polygon[slot] = slots.link[slot] = -1;
    }
    if (!(slots.flags[slot] & LIVE)) return;
    if (this.strays.count > FEW + this.counters.count / 4) this.forgetGrid();
    append(this.strays, slot);
  }

  /** Drops the tombstones once they outnumber the living, so that spawning without stepping takes no more memory. */
  tidy(slotOfRow: Int32Array): void {
    if (2 * this.counters.tombstones <= this.counters.count) return;
    this.edit(EVERY_SLOT);
    this.#rearrange(0, LIVE | PLAYER, slotOfRow);
    this.forgetGrid();
  }

  /** Moves every body by one step and fills the report. Slots may change places: `slotOfRow` is kept up to date. */
  move({ dt, tickRate, leashDistance, listsJostled }: MoveOrders, slotOfRow: Int32Array): void {
    const { memory, counters, report } = this;
    const { orders, sizes } = memory;
    const { passes, name } = this.#kernel;
    const { bounds, level } = this.terrain;
    orders[tuning.DT] = dt;
    orders[tuning.TICK_SHARE] = Math.min(1, Math.max(LEAST_SHARE, dt * tickRate));
    orders[tuning.LEASH] = leashDistance;
    orders[tuning.MIN_X] = bounds.minX;
    orders[tuning.MIN_Y] = bounds.minY;
    orders[tuning.MAX_X] = bounds.maxX;
    orders[tuning.MAX_Y] = bounds.maxY;
    sizes[tuning.LISTS_JOSTLED] = Number(listsJostled);
    orders[tuning.BODY_HEIGHT] = level?.height ?? 0;
    sizes[tuning.LAYERS] = (this.hasFliers ? tuning.FLIERS : 0) | (level ? tuning.STOREYS : 0);
    report.clear();
    if (level) memory.prevZ.set(memory.z.subarray(0, counters.count));
    if (dt === 0) {
      memory.prevX.set(memory.x.subarray(0, counters.count));
      memory.prevY.set(memory.y.subarray(0, counters.count));
      for (let slot = 0; slot < counters.count; slot++) report.judge(memory, slot, false);
      return;
    }
    const { cellSize, movesSinceSort, addedSinceSort, count } = counters;
    const sorts = cellSize === 0 || movesSinceSort >= MOVES_BETWEEN_SORTS || 4 * addedSinceSort > count;
    if (sorts) Object.assign(counters, chooseCells(memory, count));
    if (sorts) this.#nextPadding *= 0.875;
    this.#beginGrid(counters.cellSize);
    passes.steer(memory);
    passes.fillGrid(memory);
    passes.separate(memory);
    passes.separateLarge(memory);
    passes.settle(memory);
    // WebAssembly leaves a list of the slots worth judging, which may hold the tombstones past the end.
    const listed = name === 'wasm' ? sizes[tuning.SHORTLISTED] : count;
    for (let at = 0; at < listed; at++) report.judge(memory, name === 'wasm' ? memory.gridPlace[at] : at, true);
    this.terrain.collide?.(memory, count, dt, report);
    this.#finishGrid();
    counters.movesSinceSort++;
    if (!sorts) return;
    // The grid's order puts neighbours together in memory.
    this.#rearrange(sizes[tuning.BODIES], PLAYER, slotOfRow);
    for (let slot = 0; slot < counters.count; slot++) memory.gridSlot[slot] = slot;
    counters.movesSinceSort = counters.addedSinceSort = 0;
  }

  /** Call when slots or rows have been renumbered. */
  forgetGrid(): void {
    this.hasGrid = false;
    this.strays.count = 0;
    this.era++;
  }

  /** Fills the grid from where the bodies are now, for queries that cannot use that of the last move. */
  refillGrid(): void {
    const { memory, counters } = this;
    const { radius, flags, row, shapes } = memory;
    this.#beginGrid(counters.cellSize || chooseCells(memory, counters.count).cellSize);
    locate(memory);
    for (let slot = 0; slot < counters.count; slot++) {
      // With no radius, none is marked as large for a separation that will not follow.
      shapes[4 * slot + 2] = 0;
      if (flags[slot] & LIVE && radius[slot] > this.padding) this.report.addOversized(row[slot], radius[slot]);
    }
    this.#kernel.passes.fillGrid(memory);
    this.#finishGrid();
  }

  #beginGrid(cellSize: number): void {
    const { count, movesSinceSort, runLimit } = this.counters;
    const { orders, sizes, flags } = this.memory;
    const cells = cellsFor(count);
    this.forgetGrid();
    this.report.oversized.count = 0;
    this.padding = this.#nextPadding = Math.max(this.#nextPadding, LEAST_PADDING * cellSize);
    orders[tuning.PADDING] = this.padding;
    orders[tuning.SCALE] = (1 << tuning.CELL_BITS) / cellSize;
    sizes[tuning.SLOTS] = count;
    sizes[tuning.TURN] = movesSinceSort + 1;
    sizes[tuning.CELLS] = cells;
    sizes[tuning.RUN_LIMIT] = Math.max(runLimit, tuning.SHORTEST_RUN);
    // Odd, so that a line of bodies along either axis uses every cell before it uses one twice.
    sizes[tuning.STRIDE] = Math.floor(Math.sqrt(cells)) | 1;
    // Vector passes finish their last group of slots, so those past the end must be tombstones.
    for (let slot = count; slot < count + 4; slot++) flags[slot] = 0;
  }

  #finishGrid(): void {
    const { oversized, longestReach } = this.report;
    this.hasGrid = true;
    if (oversized.count <= FEW) return;
    this.#nextPadding = Math.min(1.5 * this.padding, 1.125 * longestReach);
    this.padding = longestReach;
    oversized.count = 0;
  }

  /** Keeps the first `listed` slots of `gridSlot`, in that order, and then those with any of the flags `kept`. */
  #rearrange(listed: number, kept: number, slotOfRow: Int32Array): void {
    const { memory, counters } = this;
    const { flags, gridSlot, target, row, sizes } = memory;
    let count = listed;
    for (let slot = 0; slot < counters.count; slot++) {
      if (flags[slot] & kept) gridSlot[count++] = slot;
      // While the slots change places, a target is named by its row.
      if (target[slot] >= 0) target[slot] = flags[target[slot]] ? row[target[slot]] : -1;
    }
    sizes[tuning.SLOTS] = counters.count;
    for (const name of this.#names) {
      const column = memory[name];
      this.#kernel.passes.rearrange(column.byteOffset, column.BYTES_PER_ELEMENT, count, column, memory);
    }
    for (let slot = 0; slot < count; slot++) slotOfRow[row[slot]] = slot;
    for (let slot = 0; slot < count; slot++) if (target[slot] >= 0) target[slot] = slotOfRow[target[slot]];
    counters.count = count;
    counters.tombstones = 0;
  }
}
