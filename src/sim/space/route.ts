import type { RouteCorner } from '../api/views.js';
import type { Spot } from '../pack/values.js';
import type { Corner, Ground, Level } from './terrain.js';

/** The corners between two places, nearest first and `most` at most. `undefined` if there is no way. */
export function cornersBetween(
  ground: Ground,
  level: Level | undefined,
  from: Spot,
  to: Spot,
  most: number,
): RouteCorner[] | undefined {
  const corners: RouteCorner[] = [];
  const corner: Corner = { x: 0.5, y: 0.5 };
  while (corners.length < most) {
    const way = ground.findWay(corners.at(-1) ?? from, to, corner, true);
    if (way !== 'corner') return way === 'straight' ? corners : undefined;
    corners.push({ x: corner.x, y: corner.y, z: corner.z ?? 0 });
    const crossing = level?.crossings[corner.link ?? -1];
    if (crossing) corners.push({ x: crossing.to.x, y: crossing.to.y, z: crossing.to.z, link: crossing.kind });
  }
  return corners;
}
