import type { Bounds, Point } from '../pack/values.js';
import { length } from './angles.js';
import { clampToBounds, inBounds } from './shapes.js';
import type { Terrain, Way } from './terrain.js';

/** Ground with bounds and no walls. */
export class OpenTerrain implements Terrain {
  readonly walls = undefined;
  readonly resolution = Number.POSITIVE_INFINITY;

  constructor(readonly bounds: Bounds) {}

  rebuild(): void {}

  isFree(x: number, y: number): boolean {
    return inBounds(this.bounds, x, y);
  }

  reachableFrom(): (place: Point) => boolean {
    return ({ x, y }) => this.isFree(x, y);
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

  findWay(): Way {
    return 'straight';
  }
}
