import type { Link, Moves } from '../pack/level.js';
import type { PackTables, SpawnPoint } from '../pack/tables.js';
import type { Bounds, Place, Spot } from '../pack/values.js';
import type { CrowdMemory } from './crowd/memory.js';
import type { MoveReport } from './crowd/report.js';

// Only a navigation mesh reads or sets a height, in a `Spot` and in every `z` of this file.

/** Where to walk to next. `link` is the index of the link that starts there, or -1. */
export interface Corner extends Spot {
  link?: number;
}

/** How to get to a goal: walk straight at it, walk to a corner first, or not at all. */
export type Way = 'straight' | 'corner' | 'none';

/** The parts of a world that its terrain reads and keeps up to date. */
export interface TerrainHost {
  readonly values: { readonly doors: Record<number, boolean>; regions: [name: string, blocked: boolean][] };
  /** Where the players are or, while there are none, `undefined`. */
  playerPlaces(): readonly Spot[] | undefined;
}

/** A pack carries the one that it needs, so that a game ships no code for any other kind of terrain. */
export type TerrainFactory = (pack: PackTables, host: TerrainHost) => Terrain;

/** The walls that a game can open and shut, by the column and row of its pack's grid. */
export interface Walls {
  readonly columns: number;
  readonly rows: number;
  isBlocked(column: number, row: number): boolean;
  setBlocked(column: number, row: number, blocked: boolean): void;
}

/** One direction of a link, with both its ends on the surface. */
export interface Crossing {
  readonly kind: Link['kind'];
  readonly from: Place;
  readonly to: Place;
  readonly length: number;
  readonly seconds: number | undefined;
}

/** What only a navigation mesh has. */
export interface Level {
  /** The height of a body. Two whose feet differ by this much pass over each other. */
  readonly height: number;
  /** The least x, y and z of the surface, and then the greatest. */
  readonly box: readonly number[];
  /** How many doubles it needs of the crowd's memory. */
  readonly fenceRoom: number;
  readonly crossings: readonly Crossing[];
  /** The height at which the rules take a player to be: that of whatever they stand on, or have just jumped from. */
  footing(x: number, y: number, z: number): number;
  /** The height of the surface nearest to a place, or `z` if there is none near. */
  heightNear(x: number, y: number, z: number): number;
  /** True if two places are at about one height, or on one slope. */
  onOneStorey(x: number, y: number, z: number, otherX: number, otherY: number, otherZ: number): boolean;
  /** Says what is wrong with a spawn point that is too far from any surface to have been meant for one. */
  describeStray(spawn: SpawnPoint): string | undefined;
  isBlocked(region: string): boolean;
  setBlocked(region: string, blocked: boolean): void;
}

/**
 * The terrain as one kind of body finds it: where it may stand, and which way leads to a goal. No answer depends on
 * what was asked before, so whatever a terrain caches stays out of snapshots.
 */
export interface Ground {
  /** Where centres may be. */
  readonly bounds: Bounds;
  /** False where nothing but the bounds is ever in the way. */
  readonly obstructed: boolean;
  /** The width of the narrowest passage that there can be. Infinite on open ground. */
  readonly resolution: number;
  /** True if an enemy's centre may stand there. Without `z`, any storey will do. */
  isFree(x: number, y: number, z?: number): boolean;
  /**
   * Returns a test for free ground with a route to one of `origins`: by default the players, or else their start.
   * The test moves the place up or down to the nearest storey that passes.
   */
  reachableFrom(origins?: readonly Spot[]): (place: Spot) => boolean;
  /** Moves `point` to the nearest free place, preferring ground that players can reach. */
  settle(point: Spot): void;
  /** Cuts short a move from a free place toward `to`, so that it leaves no bounds and passes no obstacle. */
  slide(fromX: number, fromY: number, to: Spot, fromZ?: number): void;
  /** The share of a straight move that lies before the first obstacle: 1 if it is clear. */
  clearShare(fromX: number, fromY: number, toX: number, toY: number, fromZ?: number, toZ?: number): number;
  /** True if a route leads to some place within `range` of `to` and in sight of it. */
  canReach(fromX: number, fromY: number, to: Spot, range: number, fromZ?: number): boolean;
  /**
   * Sets `corner` if the way is `corner`. Without `smooth` that is the route's first turn, which is cheaper to find.
   * On a mesh, the `polygon` that a walker stands on saves a search for it.
   */
  findWay(from: Spot, goal: Spot, corner: Corner, smooth: boolean, polygon?: number): Way;
  /** For a goal that has no route: the nearest place that has one and sees it, as across a gap. */
  vantageOf?(from: Spot, goal: Spot): Spot | undefined;
}

/** The ground of a world, as a small body that walks finds it, and all that does not depend on who asks. */
export interface Terrain extends Ground {
  /** These two are `undefined` but on a grid, and on a navigation mesh. */
  readonly walls: Walls | undefined;
  readonly level: Level | undefined;
  /** True if a walker may see a place that it cannot walk straight to. */
  readonly hasGaps: boolean;
  groundFor(moves: Moves, radius: number): Ground;
  /** Opens and shuts the doors as a world that was just restored has them. */
  restoreDoors?(): void;
  /** Corrects the moves that the first `count` slots have just made in `dt` seconds, so that they keep to the terrain. */
  collide?(slots: CrowdMemory, count: number, dt: number, report: MoveReport): void;
  /** The share of a segment that lies before the first thing that hides: 1 if it is clear. The heights are of feet. */
  sight(fromX: number, fromY: number, toX: number, toY: number, fromZ?: number, toZ?: number): number;
  /** Cuts short a move that a player claims to have made, where no player could have gone on. */
  limitMove(from: Place, to: Place): void;
}
