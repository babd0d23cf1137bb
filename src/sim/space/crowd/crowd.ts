import type { KernelChoice } from '../../api/options.js';
import type { Bounds, Point } from '../../pack/values.js';
import { grownCapacity, type NumberColumn } from '../../state/columns.js';
import { createRows, makeRoom, pushRow, type Rows } from '../../state/row-list.js';
import { chooseCellSize } from './cell-size.js';
import { createKernel, type Kernel } from './kernel.js';
import { type CrowdMemory, cellsFor, layOut } from './memory.js';
import { dropTombstones, sortByCell } from './order.js';
import { LIVE, SLOT_COLUMNS, type Slots, STAND } from './slots.js';
import {
  ARRIVED,
  CELL_BITS,
  CELLS,
  DT,
  FAR,
  IN_RANGE,
  INDEX_CELL,
  INDEX_SIDE,
  LEASH_SQUARED,
  MAX_X,
  MAX_Y,
  MIN_X,
  MIN_Y,
  PLAYER_RADIUS,
  PLAYERS,
  SCALE,
  SLOTS,
  STRIDE,
  TICK_SHARE,
  TOUCHING,
  TURN,
} from './tuning.js';
import { collideWithWalls, type WallCells } from './walls.js';

export interface MoveOrders {
  dt: number;
  tickRate: number;
  /** Infinity while the leash rests. */
  leashDistance: number;
  /** The largest of the players' radii. */
  playerRadius: number;
  /** False leaves `jostled` empty, which saves a pass. */
  listsJostled: boolean;
}

/** All of a crowd's state that is not in a slot column. */
export interface CrowdCounters {
  /** Slots in use, tombstones included. */
  count: number;
  tombstones: number;
  /** The width of a separation cell, chosen at the last sort. 0 before the first. */
  cellSize: number;
  movesSinceSort: number;
  addedSinceSort: number;
}

const MOVES_BETWEEN_SORTS = 32;
/** `settle` divides by the share of a tick in 32 bits, where less than this is nearly 0. */
const LEAST_SHARE = 1e-30;
const FIRST_CAPACITY = 16;
const SLOT_NAMES = Object.keys(SLOT_COLUMNS) as (keyof Slots)[];
const INITIAL_VALUES = SLOT_NAMES.map((name) => (SLOT_COLUMNS[name] as NumberColumn).initial ?? 0);

function copyList(list: Rows, lists: Int32Array, start: number, count: number): void {
  const rows = makeRoom(list, count);
  for (let index = 0; index < count; index++) rows[index] = lists[start + index];
  list.count = count;
}

/**
 * The bodies of the living enemies: it steers, separates and moves them, and lists the few that the rules must judge.
 * What it does depends on its slots, counters, players and walls alone: never on its capacity or its kernel.
 */
export class Crowd {
  /** `reserve`, `add` and `placePlayer` may replace these arrays. */
  slots: Slots;
  readonly counters: CrowdCounters = { count: 0, tombstones: 0, cellSize: 0, movesSinceSort: 0, addedSinceSort: 0 };
  // The lists are in any order, and last until the next move. The caller may change them.
  /** `LEASHED` rows that ended beyond the leash from their target, or have none. */
  readonly far = createRows();
  /** `TOUCHES` rows that may overlap a player. */
  readonly touching = createRows();
  /** `WALK` rows within `stopAt` of their goal, and `GHOST` rows outside the bounds. */
  readonly arrived = createRows();
  /** Rows nearer than `watch` to their targets. */
  readonly inRange = createRows();
  /** Rows with no target that were in contact with another body. */
  readonly jostled = createRows();

  readonly choice: KernelChoice;
  private readonly bounds: Bounds;
  private running: Kernel;
  private capacity = FIRST_CAPACITY;
  private playerCapacity = 4;
  private playerCount = 0;
  private walls: WallCells | undefined = undefined;

  constructor(choice: KernelChoice, bounds: Bounds) {
    this.choice = choice;
    this.bounds = bounds;
    this.running = createKernel(choice, layOut(this.capacity, this.playerCapacity));
    this.slots = this.running.memory;
  }

  /** Which kernel runs now. Under `auto` it may change as the crowd grows. */
  get kernel(): 'wasm' | 'js' {
    return this.running.name;
  }

  /** Makes room for `count` slots in all. `enough` is the most that it is likely ever to need. */
  reserve(count: number, enough?: number): void {
    if (count <= this.capacity) return;
    const growth = this.capacity < 1000 ? 3 : 1.5;
    this.outgrow(grownCapacity(count, this.capacity * growth, enough), this.playerCapacity);
  }

  /** Appends a living slot that stands, and returns it. No other slot moves. */
  add(row: number, x: number, y: number, radius: number): number {
    this.reserve(this.counters.count + 1);
    const slot = this.counters.count++;
    this.counters.addedSinceSort++;
    const { slots } = this;
    for (let index = 0; index < SLOT_NAMES.length; index++) slots[SLOT_NAMES[index]][slot] = INITIAL_VALUES[index];
    slots.x[slot] = slots.prevX[slot] = x;
    slots.y[slot] = slots.prevY[slot] = y;
    slots.radius[slot] = radius;
    slots.flags[slot] = LIVE | STAND;
    slots.row[slot] = row;
    return slot;
  }

  /** Leaves a tombstone, which goes at the next sort. */
  remove(slot: number): void {
    if (this.slots.flags[slot] & LIVE) this.counters.tombstones++;
    this.slots.flags[slot] = 0;
  }

  /** Sets the place of the player that slots name by `index` in their `target`. */
  placePlayer(index: number, place: Point): void {
    if (index >= this.playerCapacity) this.outgrow(this.capacity, 4 * index);
    if (index >= this.playerCount) this.playerCount = index + 1;
    const { players } = this.running.memory;
    players[2 * index] = place.x;
    players[2 * index + 1] = place.y;
  }

  /** Keeps a copy of the walls. */
  setWalls(walls: WallCells | undefined): void {
    this.walls = walls && { ...walls, blocked: walls.blocked.slice() };
  }

  setBlocked(index: number, blocked: boolean): void {
    if (this.walls) this.walls.blocked[index] = blocked ? 1 : 0;
  }

  /** Drops the tombstones once they outnumber the living, so that spawning without stepping takes no more memory. */
  tidy(slotOfRow: Int32Array): void {
    const { counters } = this;
    if (2 * counters.tombstones <= counters.count) return;
    counters.count = dropTombstones(this.running, counters.count, slotOfRow);
    counters.tombstones = 0;
  }

  /** Moves every body by one step and fills the lists. Slots may change places: `slotOfRow` is kept up to date. */
  move(orders: MoveOrders, slotOfRow: Int32Array): void {
    const { memory, passes } = this.running;
    const { counters } = this;
    this.writeOrders(orders);
    this.jostled.count = 0;
    if (orders.dt > 0) {
      const sorts = this.sortIsDue();
      if (sorts) counters.cellSize = chooseCellSize(memory, counters.count);
      this.writeSizes();
      passes.steer(memory);
      passes.fillGrid(memory);
      passes.separate(memory);
      passes.separateLarge(memory);
      passes.settle(memory);
      if (this.walls) collideWithWalls(memory, this.walls);
      if (orders.listsJostled) this.listJostled();
      counters.movesSinceSort++;
      if (sorts) {
        counters.count = sortByCell(this.running, slotOfRow);
        counters.tombstones = counters.movesSinceSort = counters.addedSinceSort = 0;
      }
    } else {
      for (let slot = 0; slot < counters.count; slot++) {
        memory.prevX[slot] = memory.x[slot];
        memory.prevY[slot] = memory.y[slot];
      }
    }

    this.writeSizes();
    passes.report(memory);
    copyList(this.far, memory.lists, 0, memory.sizes[FAR]);
    copyList(this.touching, memory.lists, counters.count, memory.sizes[TOUCHING]);
    copyList(this.arrived, memory.lists, 2 * counters.count, memory.sizes[ARRIVED]);
    copyList(this.inRange, memory.lists, 3 * counters.count, memory.sizes[IN_RANGE]);
  }

  /** Sorts the living into cells for the queries. That lasts until the next `move` or `tidy`, or new `slots`. */
  indexSlots(cell: number, side: number): CrowdMemory {
    const { memory, passes } = this.running;
    memory.sizes[SLOTS] = this.counters.count;
    memory.sizes[INDEX_SIDE] = side;
    memory.orders[INDEX_CELL] = cell;
    passes.indexSlots(memory);
    return memory;
  }

  private listJostled(): void {
    const { sums, target, flags, row } = this.running.memory;
    for (let slot = 0, end = this.counters.count; slot < end; slot++) {
      if (sums[4 * slot + 3] > 0 && target[slot] < 0 && flags[slot] & LIVE) pushRow(this.jostled, row[slot]);
    }
  }

  private sortIsDue(): boolean {
    const { count, cellSize, movesSinceSort, addedSinceSort } = this.counters;
    return cellSize === 0 || movesSinceSort >= MOVES_BETWEEN_SORTS || 4 * addedSinceSort > count;
  }

  private writeOrders({ dt, tickRate, leashDistance, playerRadius }: MoveOrders): void {
    const { orders } = this.running.memory;
    orders[DT] = dt;
    orders[TICK_SHARE] = Math.min(1, Math.max(LEAST_SHARE, dt * tickRate));
    orders[LEASH_SQUARED] = leashDistance * leashDistance;
    orders[PLAYER_RADIUS] = playerRadius;
    orders[MIN_X] = this.bounds.minX;
    orders[MIN_Y] = this.bounds.minY;
    orders[MAX_X] = this.bounds.maxX;
    orders[MAX_Y] = this.bounds.maxY;
  }

  private writeSizes(): void {
    const { count, cellSize, movesSinceSort } = this.counters;
    const { orders, sizes, flags } = this.running.memory;
    const cells = cellsFor(count);
    orders[SCALE] = (1 << CELL_BITS) / cellSize;
    sizes[SLOTS] = count;
    sizes[PLAYERS] = this.playerCount;
    sizes[TURN] = movesSinceSort + 1;
    sizes[CELLS] = cells;
    // Odd, so that a line of bodies along either axis uses every cell before it uses one twice.
    sizes[STRIDE] = Math.floor(Math.sqrt(cells)) | 1;
    // Vector passes finish their last group of slots, so those past the end must be tombstones.
    flags.fill(0, count, count + 4);
  }

  /** Moves to a larger memory. The old one is left whole, so arrays that someone still holds go stale but not empty. */
  private outgrow(capacity: number, playerCapacity: number): void {
    const old = this.running.memory;
    this.running = createKernel(this.choice, layOut(capacity, playerCapacity), this.running);
    const { memory } = this.running;
    for (const name of SLOT_NAMES) memory[name].set(old[name].subarray(0, this.counters.count));
    memory.players.set(old.players);
    this.slots = memory;
    this.capacity = capacity;
    this.playerCapacity = playerCapacity;
  }
}
