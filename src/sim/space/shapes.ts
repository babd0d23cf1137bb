import type { Bounds, Point } from '../pack/values.js';
import { directionOf } from './angles.js';

export function inBounds(bounds: Bounds, x: number, y: number, margin = 0): boolean {
  return (
    x >= bounds.minX - margin && x <= bounds.maxX + margin && y >= bounds.minY - margin && y <= bounds.maxY + margin
  );
}

export function clampToBounds(bounds: Bounds, point: Point): void {
  point.x = Math.min(bounds.maxX, Math.max(bounds.minX, point.x));
  point.y = Math.min(bounds.maxY, Math.max(bounds.minY, point.y));
}

/** The share of a move of (dx, dy), from (x, y) inside the bounds, that stays inside them. */
export function shareInBounds(
  { minX, minY, maxX, maxY }: Bounds,
  x: number,
  y: number,
  dx: number,
  dy: number,
): number {
  const alongX = dx === 0 ? 1 : ((dx > 0 ? maxX : minX) - x) / dx;
  const alongY = dy === 0 ? 1 : ((dy > 0 ? maxY : minY) - y) / dy;
  return Math.min(1, alongX, alongY);
}

/**
 * How far along a move of (dx, dy) a point first comes within `reach` of a centre at (offsetX, offsetY) from its
 * start: from 0 to 1, or -1 if it never does.
 */
export function firstTouch(offsetX: number, offsetY: number, dx: number, dy: number, reach: number): number {
  if (offsetX * offsetX + offsetY * offsetY <= reach * reach) return 0;
  const along = offsetX * dx + offsetY * dy;
  if (along <= 0) return -1;
  const squaredLength = dx * dx + dy * dy;
  const across = offsetX * dy - offsetY * dx;
  const discriminant = reach * reach * squaredLength - across * across;
  if (discriminant < 0) return -1;
  const share = (along - Math.sqrt(discriminant)) / squaredLength;
  return share <= 1 ? Math.max(0, share) : -1;
}

export function pointAround(centre: Point, angle: number, distance: number): Point {
  const point = directionOf(angle, { x: 0, y: 0 });
  point.x = centre.x + point.x * distance;
  point.y = centre.y + point.y * distance;
  return point;
}
