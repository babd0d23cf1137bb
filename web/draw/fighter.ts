import { PALETTE } from '../art/color.js';
import type { Sprite } from '../art/sprite.js';
import { clamp, pointAt } from '../geometry.js';
import { type Body, paintEnemy } from './enemy-painter.js';
import type { SpriteBatch } from './sprite-batch.js';

/** The strength of a body's hit flash, `seconds` after it was hurt. */
export const hurtFlash = (seconds: number): number => clamp(1 - seconds / 0.18, 0, 1) * 0.85;

/** Draws a player on foot, alive or dead. `sinceStrike` is the seconds since it last swung `weapon`. */
export function paintFighter(batch: SpriteBatch, body: Body, time: number, weapon: Sprite, sinceStrike: number): void {
  const { x, y, radius, angle, skin } = body;
  if (body.health <= 0) {
    batch.sprite(skin.sprite, x, y - radius * 0.6, radius * 2, 0x8d93a8, { angle: -Math.PI / 2, alpha: 0.8 });
    return;
  }
  paintEnemy(batch, body, time);
  const side = Math.cos(angle) < 0 ? -1 : 1;
  const swing = Math.min(1, Math.max(0, sinceStrike) / 0.3);
  const tilt = -Math.PI / 2 + side * (0.45 + 1.9 * Math.sin(Math.sqrt(swing) * Math.PI));
  const blade = pointAt({ x: x + side * radius * 0.9, y: y - radius * 0.6 }, tilt, radius * 0.6);
  batch.sprite(weapon, blade.x, blade.y, radius * 1.35, PALETTE.gold, { angle: tilt });
}
