import { type Surface, WALL } from './surface.js';

/** By polygon: the two ends of each segment from wall to wall that is too short for a body to pass through. */
export type Pinches = readonly (number[] | undefined)[];

/** A move that only touches a pinch crosses it, since a pinch often lies along a portal. */
const TOUCH = 1e-9;

/** Finds where walls are less than `width` apart. The narrowest part of any passage starts at a corner of a wall. */
export function findPinches(surface: Surface, shut: Uint8Array, width: number): Pinches {
  const { firstEdge, neighbours, startX, startY, tolerance } = surface;
  const pinches = new Array<number[] | undefined>(surface.count).fill(undefined);
  const isWall = (edge: number): boolean => neighbours[edge] === WALL || shut[neighbours[edge]] > 0;
  const nearest = { x: 0.5, y: 0.5 };
  for (let home = 0; home < surface.count; home++) {
    for (let corner = firstEdge[home]; corner < firstEdge[home + 1] && !shut[home]; corner++) {
      if (!isWall(corner)) continue;
      const [x, y] = [startX[corner], startY[corner]];
      const around = new Set([home]);
      const found: number[] = [];
      for (const polygon of around) {
        for (let edge = firstEdge[polygon]; edge < firstEdge[polygon + 1]; edge++) {
          if (surface.nearestOnEdge(polygon, edge, x, y, nearest) >= width) continue;
          if (!isWall(edge)) around.add(neighbours[edge]);
          else if (surface.beyond(edge, x, y) < -tolerance) found.push(x, y, nearest.x, nearest.y);
        }
      }
      if (found.length > 0) for (const polygon of around) pinches[polygon] = (pinches[polygon] ?? []).concat(found);
    }
  }
  return pinches;
}

/** True if a straight move crosses any of a polygon's pinches. */
export function isPinched(ends: number[] | undefined, fromX: number, fromY: number, toX: number, toY: number): boolean {
  if (!ends) return false;
  const [dx, dy] = [toX - fromX, toY - fromY];
  for (let at = 0; at < ends.length; at += 4) {
    const [offX, offY] = [ends[at] - fromX, ends[at + 1] - fromY];
    const [spanX, spanY] = [ends[at + 2] - ends[at], ends[at + 3] - ends[at + 1]];
    const across = dx * spanY - dy * spanX;
    const alongMove = (offX * spanY - offY * spanX) / across;
    const alongPinch = (offX * dy - offY * dx) / across;
    if (Math.abs(alongMove - 0.5) <= 0.5 + TOUCH && Math.abs(alongPinch - 0.5) <= 0.5 + TOUCH) return true;
  }
  return false;
}
