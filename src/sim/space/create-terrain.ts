import type { PackTables } from '../pack/tables.js';
import { length } from './angles.js';
import { clampToBounds, inBounds } from './shapes.js';
import type { Terrain, TerrainHost } from './terrain.js';
import { GridTerrain } from './walls/grid-terrain.js';

/** The pack's grid of walls, or else open ground within its bounds. */
export function createTerrain({ grid, bounds, player }: PackTables, host: TerrainHost): Terrain {
  if (grid) return new GridTerrain(grid, bounds, player.start, host);
  const { minX, minY, maxX, maxY } = bounds;
  return {
    bounds,
    walls: undefined,
    resolution: Number.POSITIVE_INFINITY,
    isFree: (x, y) => inBounds(bounds, x, y),
    reachableFrom: () => (place) => inBounds(bounds, place.x, place.y),
    settle: (point) => clampToBounds(bounds, point),
    slide: (_x, _y, to) => clampToBounds(bounds, to),
    sight: () => 1,
    canReach: (_x, _y, { x, y }, range) =>
      length(Math.max(0, minX - x, x - maxX), Math.max(0, minY - y, y - maxY)) <= range,
    findWay: () => 'straight',
  };
}
