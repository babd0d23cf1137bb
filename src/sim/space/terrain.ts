import type { PackTables } from '../pack/tables.js';
import type { Bounds, Point } from '../pack/values.js';
import { clampToBounds, inBounds } from './shapes.js';

/** What the ground allows. Every rule that walls bear on asks here. */
export interface Terrain {
  /** True if an enemy's centre may stand there. */
  isFree(x: number, y: number): boolean;
  /** Moves `point` to the nearest place that is free. */
  settle(point: Point): void;
  /** Cuts short a shove from a free place toward `to`, so that it leaves no bounds and passes no wall. */
  slide(fromX: number, fromY: number, to: Point): void;
  /** The share of a segment that lies before the first wall: 1 if it is clear. */
  sight(fromX: number, fromY: number, toX: number, toY: number): number;
  /** True if a route leads to some place within `range` of `to` and in sight of it. */
  canReach(fromX: number, fromY: number, to: Point, range: number): boolean;
  /** The corners on a way to `to`, as x, y pairs, the nearest last; `undefined` if there is no way. */
  route(fromX: number, fromY: number, to: Point): readonly number[] | undefined;
}

const STRAIGHT: readonly number[] = [];

/** Ground with bounds and no walls. */
class OpenGround implements Terrain {
  constructor(private readonly bounds: Bounds) {}

  isFree(x: number, y: number): boolean {
    return inBounds(this.bounds, x, y);
  }

  settle(point: Point): void {
    clampToBounds(this.bounds, point);
  }

  slide(_fromX: number, _fromY: number, to: Point): void {
    clampToBounds(this.bounds, to);
  }

  sight(): number {
    return 1;
  }

  canReach(): boolean {
    return true;
  }

  route(): readonly number[] {
    return STRAIGHT;
  }
}

export function createTerrain(pack: PackTables): Terrain {
  if (pack.grid) throw new Error(`createWorld: pack "${pack.name}" has a grid, and walls are not supported`);
  return new OpenGround(pack.bounds);
}
