import type { Point } from 'mobwright';

export const TURN = Math.PI * 2;

export const clamp = (value: number, low: number, high: number): number => Math.min(high, Math.max(low, value));
export const lerp = (from: number, to: number, share: number): number => from + (to - from) * share;
export const distance = (a: Point, b: Point): number => Math.sqrt((a.x - b.x) ** 2 + (a.y - b.y) ** 2);
export const bearing = (from: Point, to: Point): number => Math.atan2(to.y - from.y, to.x - from.x);

/** The point at `length` from `from`, in the direction `angle`. */
export function along(from: Point, angle: number, length: number): Point {
  return { x: from.x + Math.cos(angle) * length, y: from.y + Math.sin(angle) * length };
}

/** The share of a gap that closes in `seconds` at `rate`, the same at any frame rate. */
export const easing = (rate: number, seconds: number): number => 1 - Math.exp(-rate * seconds);
