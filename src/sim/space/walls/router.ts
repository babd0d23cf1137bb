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
 * The portal by which to leave each patch, on the way to a goal's patch. The way crosses the fewest tiles, and of such
 * ways it is the shortest from portal to portal. The search spreads from the goal only as far as it is asked to.
 */
class CoarseRoutes {
  readonly bytes: number;
  /** By patch: 1 plus the portals between it and the goal (0 until it is found), their length, and the first of them. */
  readonly #hops: Int32Array;
  readonly #lengths: Float32Array;
  readonly #exits: Int32Array;
  readonly #queue: number[];
  #head = 0;

  constructor(
    private readonly regions: Regions,
    goal: number,
  ) {
    const patches = regions.entrances.length;
    this.#hops = new Int32Array(patches);
    this.#lengths = new Float32Array(patches);
    this.#exits = new Int32Array(patches);
    this.#queue = [goal];
    this.#hops[goal] = 1;
    this.bytes = 16 * patches;
  }

  /** `patch` must be another patch of the goal's region. */
  exitFrom(patch: number): Portal {
    const { portals, entrances } = this.regions;
    const hops = this.#hops;
    const lengths = this.#lengths;
    while (hops[patch] === 0 || hops[this.#queue[this.#head]] < hops[patch]) {
      const to = this.#queue[this.#head++];
      const onward = portals[this.#exits[to]];
      for (const index of entrances[to] as number[]) {
        const { from, column, row } = portals[index];
        const total = hops[to] > 1 ? lengths[to] + length(column - onward.column, row - onward.row) : 0;
        if (hops[from] === 0) this.#queue.push(from);
        else if (hops[from] <= hops[to] || lengths[from] <= total) continue;
        hops[from] = hops[to] + 1;
        lengths[from] = total;
        this.#exits[from] = index;
      }
    }
    return portals[this.#exits[patch]];
  }
}

/** A goal, its cell of open ground, and the ways there that have been asked for. `region` is 0 deep in a wall. */
interface Goal extends Point, Exit {
  patch: number;
  region: number;
  fields: (FlowField | undefined)[];
  routes: CoarseRoutes | undefined;
}

/**
 * Finds the way round walls. Near the goal it follows the smallest flow field that has a way. Farther off it goes from
 * portal to portal, by a flow field over one tile. Each is made when it is first needed, and shared by all.
 * A router serves until a door changes.
 */
export class Router {
  readonly #cache = new Map<string | Portal, { bytes: number }>();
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
    goal.routes ??= this.#routesTo(goal.patch);
    const exit = goal.routes.exitFrom(patch);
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
    this.#goal = { x, y, column, row, step: 0, patch, region: regions.regionOf(patch), fields: [], routes: undefined };
    return this.#goal;
  }

  #fieldRound(goal: Goal, reach: number): FlowField {
    const key = `${goal.column} ${goal.row} ${reach}`;
    const field = this.#cache.get(key) as FlowField | undefined;
    return (
      field ?? this.#keep(key, new FlowField(this.cells, goal, goal.column - reach, goal.row - reach, 2 * reach + 1))
    );
  }

  #routesTo(patch: number): CoarseRoutes {
    const routes = this.#cache.get(`${patch}`) as CoarseRoutes | undefined;
    return routes ?? this.#keep(`${patch}`, new CoarseRoutes(this.regions, patch));
  }

  #keep<Entry extends { bytes: number }>(key: string | Portal, entry: Entry): Entry {
    const most = CACHE_BYTES + CACHE_BYTES_A_CELL * this.cells.closed.length;
    for (const [oldKey, old] of this.#bytes > most ? this.#cache : []) {
      this.#cache.delete(oldKey);
      if (typeof oldKey !== 'string') oldKey.field = undefined;
      this.#bytes -= old.bytes;
      if (this.#bytes < most / 2) break;
    }
    this.#cache.set(key, entry);
    this.#bytes += entry.bytes;
    return entry;
  }
}
