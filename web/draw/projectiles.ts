import type { Point } from 'mobwright';
import { PALETTE } from '../art/color.js';
import { PROPS } from '../art/props.js';
import { angleTo, lerp, pointAt, TAU } from '../geometry.js';
import type { SpriteBatch } from './sprite-batch.js';

export function paintShockwave(batch: SpriteBatch, { x, y }: Point, radius: number, color: number): void {
  batch.disc(x, y, radius, color, 0.16);
  batch.ring(x, y, radius, 3, color, 0.9);
}

export function paintShot(
  batch: SpriteBatch,
  head: Point,
  tail: Point,
  radius: number,
  color: number = PALETTE.rose,
): void {
  const size = radius + 3 * batch.camera.pixel;
  batch.beam(tail, head, size * 3, color, 0.9);
  batch.glow(head.x, head.y, size * 5, color, 0.8);
  batch.disc(head.x, head.y, size * 1.15, color, 1);
  batch.disc(head.x, head.y, size * 0.7, PALETTE.white, 1);
}

/** A shot of the players' side is slimmer, so that it does not hide those to dodge. */
export const paintBolt: typeof paintShot = (batch, head, tail, radius, color = PALETTE.mint) => {
  batch.beam(tail, head, radius * 2 + 5 * batch.camera.pixel, color, 1);
  batch.beam({ x: lerp(head.x, tail.x, 0.5), y: lerp(head.y, tail.y, 0.5) }, head, radius * 1.3, PALETTE.white, 1);
};

const paintBlade: typeof paintShot = (batch, head, tail, radius, color = PALETTE.mint) => {
  batch.glow(head.x, head.y, radius * 2.2, color, 0.4);
  batch.beam(tail, head, radius * 1.5, color, 0.5);
  batch.sprite(PROPS.blade, head.x, head.y, radius * 1.15, color, { angle: angleTo(tail, head) - 0.7 });
};

const paintSpark: typeof paintShot = (batch, head, tail, radius, color = PALETTE.mint) => {
  const corners = [0, 0.15, 0.3, 0.45, 0.6].map((share, at) =>
    pointAt(
      { x: lerp(head.x, tail.x, share), y: lerp(head.y, tail.y, share) },
      at * 2.4 + ((head.x * 7) % TAU),
      at && 2 * radius,
    ),
  );
  batch.glow(head.x, head.y, radius * 9, color, 0.8);
  for (let at = 1; at < corners.length; at++) {
    batch.beam(corners[at - 1], corners[at], radius * 5, color, 1);
    batch.line(corners[at - 1], corners[at], 1.5, PALETTE.white, 1);
  }
};

/** What a skill's `data.figure` may name. */
export const SHOT_FIGURES = new Map<unknown, typeof paintShot>([
  ['orb', paintShot],
  ['bolt', paintBolt],
  ['blade', paintBlade],
  ['spark', paintSpark],
]);
