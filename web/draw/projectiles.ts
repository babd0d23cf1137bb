import type { Point } from 'mobwright';
import { PALETTE } from '../art/color.js';
import type { SpriteBatch } from './sprite-batch.js';

export function paintShockwave(batch: SpriteBatch, { x, y }: Point, radius: number, color: number): void {
  batch.disc(x, y, radius, color, 0.16);
  batch.ring(x, y, radius, 3, color, 0.9);
}

/** Draws an enemy's shot. Shots are always red, whoever fired them, so that danger is easy to see. */
export function paintShot(batch: SpriteBatch, head: Point, tail: Point, radius: number): void {
  const size = radius + 3 * batch.camera.pixel;
  batch.beam(tail, head, size * 3, PALETTE.rose, 0.9);
  batch.glow(head.x, head.y, size * 5, PALETTE.rose, 0.8);
  batch.disc(head.x, head.y, size * 1.15, PALETTE.rose, 1);
  batch.disc(head.x, head.y, size * 0.7, PALETTE.white, 1);
}
