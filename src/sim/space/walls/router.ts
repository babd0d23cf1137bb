import type { Point } from '../../pack/values.js';
import { length } from '../angles.js';
import type { Way } from '../terrain.js';
import type { Cells } from './cells.js';
import { FlowField } from './flow-field.js';
import { type Portal, type Regions, TILE } from './regions.js';

/** In cells from a goal: how far its flow fields extend. The last holds all of the goal's tile, wherever that lies. */
const REACHES = [8, 24, TILE];
/** The cache drops what nobody has asked for while this many ticks passed, or this many bytes were added. */
const KEPT_TICKS = 64;
const KEPT_BYTES = 1 << 26;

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
    this.bytes = Math.min(16 * patches, KEPT_BYTES / 16);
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

type Cached = FlowField | CoarseRoutes;

/**
 * Finds the way between two open cells. Near the goal it follows the smallest flow field that has a way. Farther off
 * it goes from portal to portal, by a flow field over one tile. Each is made when first needed, and shared by all.
 */
export class Router {
  #recent = new Map<number | Portal, Cached>();
  #older = new Map<number | Portal, Cached>();
  #bytes = 0;
  #period = 0;

  constructor(
    private readonly cells: Cells,
    private readonly regions: Regions,
  ) {}

  /** Call after a cell opens or shuts. */
  forget(): void {
    this.#recent.clear();
    this.#older.clear();
  }

  /** As `Terrain.findWay`, for a goal on open ground. */
  findWay(from: Point, goal: Point, corner: Point, smooth: boolean, tick: number): Way {
    const { cells, regions } = this;
    const column = cells.columnAt(goal.x);
    const row = cells.rowAt(goal.y);
    const fromColumn = cells.columnAt(from.x);
    const fromRow = cells.rowAt(from.y);
    const patch = regions.patchAt(fromColumn, fromRow);
    const goalPatch = regions.patchAt(column, row);
    const distance = Math.max(Math.abs(column - fromColumn), Math.abs(row - fromRow));
    if (regions.regionOf(patch) !== regions.regionOf(goalPatch)) return 'none';
    if (distance === 0) return 'straight';
    this.#age(tick);
    for (let size = 0; size < REACHES.length; size++) {
      const reach = REACHES[size];
      if (distance > reach) continue;
      const key = (row * cells.width + column) * REACHES.length + size;
      const field =
        this.#find<FlowField>(key) ??
        this.#keep(key, new FlowField(cells, { column, row, step: 0 }, column - reach, row - reach, 2 * reach + 1));
      if (field.nextCorner(cells, from, corner, smooth)) return 'corner';
    }
    const routes = this.#find<CoarseRoutes>(-goalPatch) ?? this.#keep(-goalPatch, new CoarseRoutes(regions, goalPatch));
    const exit = routes.exitFrom(patch);
    const field =
      this.#find<FlowField>(exit) ??
      this.#keep(exit, new FlowField(cells, exit, fromColumn - (fromColumn % TILE), fromRow - (fromRow % TILE), TILE));
    field.nextCorner(cells, from, corner, smooth);
    return 'corner';
  }

  #age(tick: number): void {
    const period = Math.floor(tick / KEPT_TICKS);
    if (period === this.#period && this.#bytes < KEPT_BYTES) return;
    this.#older = this.#recent;
    this.#recent = new Map();
    this.#period = period;
    this.#bytes = 0;
  }

  #find<Kind extends Cached>(key: number | Portal): Kind | undefined {
    const found = this.#recent.get(key);
    const old = found ? undefined : this.#older.get(key);
    return (old ? this.#keep(key, old) : found) as Kind | undefined;
  }

  #keep<Kind extends Cached>(key: number | Portal, cached: Kind): Kind {
    this.#recent.set(key, cached);
    this.#bytes += cached.bytes;
    return cached;
  }
}
