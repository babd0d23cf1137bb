import type { Point } from 'mobwright';

export const TAU = Math.PI * 2;

export const clamp = (value: number, low: number, high: number): number => Math.min(high, Math.max(low, value));
export const lerp = (from: number, to: number, share: number): number => from + (to - from) * share;
export const distance = (a: Point, b: Point): number => Math.sqrt((a.x - b.x) ** 2 + (a.y - b.y) ** 2);
export const angleTo = (from: Point, to: Point): number => Math.atan2(to.y - from.y, to.x - from.x);

/** The point at `length` from `from`, in the direction `angle`. */
export function pointAt(from: Point, angle: number, length: number): Point {
  return { x: from.x + Math.cos(angle) * length, y: from.y + Math.sin(angle) * length };
}

/**
 * The fraction of the remaining distance to cover in `seconds`, for smoothing that is independent of the frame rate.
 */
export const dampFactor = (rate: number, seconds: number): number => 1 - Math.exp(-rate * seconds);
