import type { Point, StatusView } from 'mobwright';
import { PALETTE } from '../art/color.js';
import type { PackColors } from './pack-colors.js';
import type { SpriteBatch } from './sprite-batch.js';

const MAX_PIPS = 8;

/** A glow for each status of a body of this `size`, and under it a row of pips, one for each stack. */
export function paintStatuses(
  batch: SpriteBatch,
  { x, y }: Point,
  size: number,
  statuses: StatusView[],
  colors: PackColors,
): void {
  const pips = statuses.flatMap(({ kind, stacks }) => {
    const color = colors.statuses.get(kind) ?? PALETTE.white;
    batch.glow(x, y, size * 2, color, 0.35);
    return Array<number>(Math.min(stacks, MAX_PIPS)).fill(color);
  });
  const { pixel } = batch.camera;
  const count = Math.min(pips.length, MAX_PIPS);
  for (let at = 0; at < count; at++) {
    batch.disc(x + (at - (count - 1) / 2) * 6 * pixel, y + size + 4 * pixel, 2.6 * pixel, pips[at], 1);
  }
}

export function paintShield(batch: SpriteBatch, { x, y }: Point, size: number): void {
  batch.disc(x, y, size * 1.3, PALETTE.sky, 0.16);
  batch.ring(x, y, size * 1.3, 1.5, PALETTE.sky, 0.9);
}

/** A ring on the ground for each bit of the `affixes` column. */
export function paintAffixes(
  batch: SpriteBatch,
  { x, y }: Point,
  size: number,
  bits: number,
  colors: PackColors,
  squash: number,
): void {
  for (const [at, color] of colors.affixes.filter((_, bit) => (bits >>> bit) & 1).entries()) {
    batch.ring(x, y, size * 1.1 + 5 * at * batch.camera.pixel, 2.5, color, 0.9, squash);
  }
}
