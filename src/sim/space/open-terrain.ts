import type { Bounds } from '../pack/values.js';
import { length } from './angles.js';
import { clampToBounds, inBounds } from './shapes.js';
import type { Terrain } from './terrain.js';

/** Ground with nothing on it. It is also how any terrain looks to a body that phases. */
export function openTerrain(bounds: Bounds): Terrain {
  const { minX, minY, maxX, maxY } = bounds;
  const terrain: Terrain = {
    bounds,
    obstructed: false,
    resolution: Number.POSITIVE_INFINITY,
    walls: undefined,
    level: undefined,
    hasGaps: false,
    groundFor: () => terrain,
    isFree: (x, y) => inBounds(bounds, x, y),
    reachableFrom: () => (place) => inBounds(bounds, place.x, place.y),
    settle: (point) => clampToBounds(bounds, point),
    slide: (_x, _y, to) => clampToBounds(bounds, to),
    clearShare: () => 1,
    sight: () => 1,
    canReach: (_x, _y, { x, y }, range) =>
      length(Math.max(0, minX - x, x - maxX), Math.max(0, minY - y, y - maxY)) <= range,
    findWay: () => 'straight',
    limitMove() {},
  };
  return terrain;
}
