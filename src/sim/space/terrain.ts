import type { Bounds, Point } from '../pack/values.js';
import type { Slots } from '../state/slots.js';

/** How to get to a goal: walk straight at it, walk to a corner first, or not at all. */
export type Way = 'straight' | 'corner' | 'none';

/** The parts of a world that its terrain reads and keeps up to date. */
export interface TerrainHost {
  readonly values: { readonly doors: Record<number, boolean> };
  /** Where the players are or, while there are none, `undefined`. */
  playerPlaces(): readonly Point[] | undefined;
}

/** The walls that a game can open and shut, by the column and row of its pack's grid. */
export interface Walls {
  readonly columns: number;
  readonly rows: number;
  isBlocked(column: number, row: number): boolean;
  setBlocked(column: number, row: number, blocked: boolean): void;
}

/**
 * Says where a body may stand, what it sees, and which way leads to a goal. No answer depends on what was asked
 * before, so whatever a terrain caches stays out of snapshots.
 */
export interface Terrain {
  /** Where centres may be. */
  readonly bounds: Bounds;
  /** `undefined` on open ground, where nothing but the bounds is ever in the way. */
  readonly walls: Walls | undefined;
  /** The width of the narrowest passage that there can be. Infinite on open ground. */
  readonly resolution: number;
  /** Opens and shuts the doors as a world that was just restored has them. */
  restoreDoors?(): void;
  /** Cuts short the moves that the first `count` slots have just made, where they meet a wall. */
  collide?(slots: Slots, count: number): void;
  /** True if an enemy's centre may stand there. */
  isFree(x: number, y: number): boolean;
  /** Returns a test for free ground with a route to one of `origins`: by default the players, or else their start. */
  reachableFrom(origins?: readonly Point[]): (place: Point) => boolean;
  /** Moves `point` to the nearest free place, preferring ground that players can reach. */
  settle(point: Point): void;
  /** Cuts short a move from a free place toward `to`, so that it leaves no bounds and passes no wall. */
  slide(fromX: number, fromY: number, to: Point): void;
  /** The share of a segment that lies before the first wall: 1 if it is clear. */
  sight(fromX: number, fromY: number, toX: number, toY: number): number;
  /** True if a route leads to some place within `range` of `to` and in sight of it. */
  canReach(fromX: number, fromY: number, to: Point, range: number): boolean;
  /** Sets `corner` if the way is `corner`. Without `smooth` that is the route's first turn, which is cheaper to find. */
  findWay(from: Point, goal: Point, corner: Point, smooth: boolean): Way;
}
