import type { Point } from 'mobwright';
import { PALETTE } from '../art/color.js';
import type { Brush } from './brush.js';

export function paintShockwave(brush: Brush, { x, y }: Point, radius: number, color: number): void {
  brush.disc(x, y, radius, color, 0.16);
  brush.ring(x, y, radius, 3, color, 0.9);
}

/** Whoever fired it, what hurts is always the same red. */
export function paintShot(brush: Brush, head: Point, tail: Point, radius: number): void {
  const size = radius + 3 * brush.camera.pixel;
  brush.beam(tail, head, size * 3, PALETTE.rose, 0.9);
  brush.glow(head.x, head.y, size * 5, PALETTE.rose, 0.8);
  brush.disc(head.x, head.y, size * 1.15, PALETTE.rose, 1);
  brush.disc(head.x, head.y, size * 0.7, PALETTE.white, 1);
}
