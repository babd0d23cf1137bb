// The ground that a skill threatens or covers.
import type { Shape } from 'mobwright';
import { PALETTE } from '../art/color.js';
import { lerp, pointAt, TAU } from '../geometry.js';
import type { SpriteBatch } from './sprite-batch.js';

const ARC_SEGMENTS = 24;

const angleOf = ({ directionX, directionY }: Shape): number => Math.atan2(directionY, directionX);

/** Fills a shape from its origin out to `share` of its reach. */
function fill(batch: SpriteBatch, shape: Shape, color: number, alpha: number, share = 1): void {
  const { kind, x, y, innerRadius } = shape;
  const reach = lerp(innerRadius, shape.radius, share);
  if (reach <= 0) return;
  if (kind === 'line')
    batch.line(shape, pointAt(shape, angleOf(shape), reach), shape.width / batch.camera.pixel, color, alpha);
  else if (kind === 'cone') batch.sector(x, y, reach, angleOf(shape), shape.angle, color, alpha);
  else if (kind === 'ring') batch.band(x, y, innerRadius, reach, color, alpha);
  else batch.disc(x, y, reach, color, alpha);
}

function outline(batch: SpriteBatch, shape: Shape, color: number, alpha: number): void {
  const { kind, x, y, radius, innerRadius } = shape;
  if (batch.isCrowded || !batch.camera.isVisible(x, y, radius + shape.width)) return;
  const angle = angleOf(shape);
  if (kind === 'circle' || kind === 'ring') {
    for (const edge of [radius, innerRadius]) if (edge > 0) batch.ring(x, y, edge, 1.5, color, alpha);
    return;
  }
  const [left, right] = [-1, 1].map((side) => pointAt(shape, angle + (side * TAU) / 4, shape.width / 2));
  const onArc = (_: unknown, at: number): typeof left =>
    pointAt(shape, angle + (at / ARC_SEGMENTS - 0.5) * shape.angle, radius);
  const corners =
    kind === 'line'
      ? [left, pointAt(left, angle, radius), pointAt(right, angle, radius), right]
      : [shape, ...Array.from({ length: ARC_SEGMENTS + 1 }, onArc)];
  for (const [at, corner] of corners.entries()) batch.line(corner, corners[(at + 1) % corners.length], 1, color, alpha);
}

/** A warning, which fills up as `progress` goes from 0 to 1. One that covers much of the view is fainter. */
export function paintTelegraph(batch: SpriteBatch, shape: Shape, color: number, progress: number): void {
  const strength = shape.kind !== 'line' && shape.radius > batch.camera.halfHeight / 2 ? 0.5 : 1;
  fill(batch, shape, color, 0.08 * strength);
  fill(batch, shape, color, 0.2 * strength, progress);
  outline(batch, shape, color, 0.8 * strength);
}

/** An area that acts. `strength` falls from 1 to 0 as it fades. */
export function paintArea(batch: SpriteBatch, shape: Shape, color: number, strength: number): void {
  if (shape.kind === 'line') {
    const end = pointAt(shape, angleOf(shape), shape.radius);
    batch.beam(shape, end, shape.width * 2.4, color, strength);
    batch.beam(shape, end, shape.width * 0.7, PALETTE.white, strength);
    return;
  }
  fill(batch, shape, color, 0.16 * strength);
  if (shape.kind === 'circle') batch.glow(shape.x, shape.y, shape.radius * 1.3, color, 0.3 * strength);
  outline(batch, shape, color, 0.5 * strength);
}
