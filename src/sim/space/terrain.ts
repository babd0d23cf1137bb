import type { PackTables } from '../pack/tables.js';
import type { Bounds, Point } from '../pack/values.js';
import type { WorldState } from '../state/world-state.js';
import { length } from './angles.js';
import { clampToBounds, inBounds } from './shapes.js';
import { WalledGround } from './walls/walled-ground.js';

/** What the ground allows. Every rule that walls bear on asks here. */
export interface Terrain {
  /** Where centres may be. */
  readonly bounds: Bounds;
  /** Itself, if the pack has a grid. */
  readonly walls: WalledGround | undefined;
  /** Brings itself and the crowd's walls into line with `state.values`. Call once those are created or restored. */
  rebuild(state: WorldState): void;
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
  readonly walls = undefined;

  constructor(readonly bounds: Bounds) {}

  rebuild(): void {}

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

  canReach(_fromX: number, _fromY: number, to: Point, range: number): boolean {
    const { minX, minY, maxX, maxY } = this.bounds;
    return length(Math.max(0, minX - to.x, to.x - maxX), Math.max(0, minY - to.y, to.y - maxY)) <= range;
  }

  route(): readonly number[] {
    return STRAIGHT;
  }
}

export function createTerrain(pack: PackTables): Terrain {
  return pack.grid ? new WalledGround(pack.grid, pack.bounds) : new OpenGround(pack.bounds);
}
