import { PALETTE } from '../art/color.js';
import type { Figure } from '../art/figure.js';
import { along, clamp } from '../geometry.js';
import type { Brush } from './brush.js';
import { type Body, paintEnemy } from './enemy-painter.js';

/** A `Body`'s flash, so many seconds after it was hurt. */
export const hurtFlash = (seconds: number): number => clamp(1 - seconds / 0.18, 0, 1) * 0.85;

/** A player on foot, who swung `weapon` `sinceStrike` seconds ago; or lying dead. */
export function paintFighter(brush: Brush, body: Body, time: number, weapon: Figure, sinceStrike: number): void {
  const { x, y, radius, angle, look } = body;
  if (body.health <= 0) {
    brush.figure(look.figure, x, y - radius * 0.6, radius * 2, 0x8d93a8, { angle: -Math.PI / 2, alpha: 0.8 });
    return;
  }
  paintEnemy(brush, body, time);
  const side = Math.cos(angle) < 0 ? -1 : 1;
  const swing = Math.min(1, Math.max(0, sinceStrike) / 0.3);
  const tilt = -Math.PI / 2 + side * (0.45 + 1.9 * Math.sin(Math.sqrt(swing) * Math.PI));
  const blade = along({ x: x + side * radius * 0.9, y: y - radius * 0.6 }, tilt, radius * 0.6);
  brush.figure(weapon, blade.x, blade.y, radius * 1.35, PALETTE.gold, { angle: tilt });
}
