import type { Point } from '../../pack/values.js';
import { length } from '../angles.js';
import type { Way } from '../terrain.js';
import type { Cells } from './cells.js';
import { type Exit, FlowField } from './flow-field.js';
import { type Portal, type Regions, TILE } from './regions.js';

/** In cells from a goal: how far its flow fields extend. The last holds all of the goal's tile, wherever that lies. */
const REACHES = [12, TILE];
/** In cells: enemies come to the foot of a wall for a player who stands up to this deep in it. */
export const DEEPEST = 4;
/** The cache holds this many bytes, and this many more for each cell of the grid. Beyond that the older half goes. */
const CACHE_BYTES = 1 << 24;
const CACHE_BYTES_A_CELL = 4;

/**
 * For each patch, 1 plus the index of the portal by which to leave it for the patch `goal`, or 0 if that is not known.
 * The way crosses the fewest tiles, and of such ways it is the shortest from portal to portal. The search spreads from
 * the goal over twice as many patches as it takes to come to `wanted`, so it is seldom run again for a farther one.
 */
function findExits({ portals }: Regions, goal: number, wanted: number): Uint8Array {
  const exits = new Uint8Array(portals.length);
  const hops = new Int32Array(portals.length);
  const lengths = new Float32Array(portals.length);
  const queue = [goal];
  hops[goal] = 1;
  let head = 0;
  for (let end = portals.length; head < queue.length && head < end; head++) {
    const patch = queue[head];
    if (patch === wanted) end = 2 * head;
    const onward = patch === goal ? undefined : portals[patch][exits[patch] - 1];
    for (const { to, back, column, row } of portals[patch]) {
      const total = onward ? lengths[patch] + length(column - onward.column, row - onward.row) : 0;
      if (hops[to] === 0) queue.push(to);
      else if (hops[to] <= hops[patch] || lengths[to] <= total) continue;
      hops[to] = hops[patch] + 1;
      lengths[to] = total;
      exits[to] = back + 1;
    }
  }
  // Those still in the queue might yet have found a shorter way.
  for (; head < queue.length; head++) exits[queue[head]] = 0;
  return exits;
}

/** A goal, its cell of open ground, and the ways there that have been asked for. `region` is 0 deep in a wall. */
interface Goal extends Point, Exit {
  patch: number;
  region: number;
  fields: (FlowField | undefined)[];
  exits: Uint8Array | undefined;
}

/**
 * Finds the way round walls. Near the goal it follows the smallest flow field that has a way. Farther off it goes from
 * portal to portal, by a flow field over one tile. Each is made when it is first needed, and shared by all.
 * A router serves until a door changes.
 */
export class Router {
  readonly #cache = new Map<string | Portal, { byteLength: number }>();
  #bytes = 0;
  /** The goal that was last asked for. Most of a horde has the same one. */
  #goal: Goal | undefined;

  constructor(
    private readonly cells: Cells,
    private readonly regions: Regions,
  ) {}

  /** As `Terrain.findWay`, for a goal that is out of sight. */
  findWay(from: Point, to: Point, corner: Point, smooth: boolean): Way {
    const { cells, regions } = this;
    const goal = this.#goal?.x === to.x && this.#goal.y === to.y ? this.#goal : this.#aimAt(to);
    const column = cells.columnAt(from.x);
    const row = cells.rowAt(from.y);
    const patch = regions.patchAt(column, row);
    if (patch === 0 || regions.regionOf(patch) !== goal.region) return 'none';
    const distance = Math.max(Math.abs(goal.column - column), Math.abs(goal.row - row));
    if (distance === 0) return 'straight';
    for (let size = 0; size < REACHES.length; size++) {
      if (distance > REACHES[size]) continue;
      goal.fields[size] ??= this.#fieldRound(goal, REACHES[size]);
      if (goal.fields[size]?.nextCorner(cells, from, corner, smooth)) return 'corner';
    }
    if (!goal.exits?.[patch]) goal.exits = this.#keep(`${goal.patch}`, findExits(regions, goal.patch, patch));
    const exit = regions.portals[patch][goal.exits[patch] - 1];
    exit.field ??= this.#keep(exit, new FlowField(cells, exit, column - (column % TILE), row - (row % TILE), TILE));
    exit.field.nextCorner(cells, from, corner, smooth);
    return 'corner';
  }

  #aimAt({ x, y }: Point): Goal {
    const { cells, regions } = this;
    const foothold = { x, y };
    cells.settle(foothold, DEEPEST);
    const column = cells.columnAt(foothold.x);
    const row = cells.rowAt(foothold.y);
    const patch = regions.patchAt(column, row);
    this.#goal = {
      x,
      y,
      column,
      row,
      step: 0,
      patch,
      region: regions.regionOf(patch),
      fields: [],
      exits: this.#cache.get(`${patch}`) as Uint8Array | undefined,
    };
    return this.#goal;
  }

  #fieldRound(goal: Goal, reach: number): FlowField {
    const key = `${goal.column} ${goal.row} ${reach}`;
    const field = this.#cache.get(key) as FlowField | undefined;
    return (
      field ?? this.#keep(key, new FlowField(this.cells, goal, goal.column - reach, goal.row - reach, 2 * reach + 1))
    );
  }

  #keep<Entry extends { byteLength: number }>(key: string | Portal, entry: Entry): Entry {
    const most = CACHE_BYTES + CACHE_BYTES_A_CELL * this.cells.closed.length;
    for (const [oldKey, old] of this.#bytes > most ? this.#cache : []) {
      this.#cache.delete(oldKey);
      if (typeof oldKey !== 'string') oldKey.field = undefined;
      this.#bytes -= old.byteLength;
      if (this.#bytes < most / 2) break;
    }
    this.#bytes += entry.byteLength - (this.#cache.get(key)?.byteLength ?? 0);
    this.#cache.set(key, entry);
    return entry;
  }
}
