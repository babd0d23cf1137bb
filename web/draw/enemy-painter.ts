import { EnemyFlag } from 'mobwright';
import { PALETTE } from '../art/color.js';
import type { Look } from '../art/looks.js';
import { PROPS } from '../art/props.js';
import type { Brush } from './brush.js';

/** One enemy in one frame, from a world's columns or from a server. */
export interface Body {
  id: number;
  look: Look;
  x: number;
  y: number;
  radius: number;
  /** Its heading, in radians. */
  angle: number;
  /** Each from 0 to 1. */
  health: number;
  flash: number;
  windup: number;
  grown: number;
  /** Bits of `EnemyFlag`. */
  flags: number;
}

/** Something that stands on the ground, and so hides whatever has a smaller y. */
export interface Standing {
  y: number;
  paint(): void;
}

/** Figures are drawn larger than the bodies that collide, which reads better and feels forgiving. */
export const FIGURE_SCALE = 2;

/** What lies under an enemy. Draw it for all before any `paintEnemy`, so that it covers none of them. */
export function paintFooting(brush: Brush, { look, x, y, radius, flags, grown }: Body, time: number): void {
  if (look.upright) brush.disc(x, y, radius * 1.5 * grown, 0x04140f, 0.32, 0.4);
  else brush.glow(x, y, radius * 4.6, look.color, 0.42 * grown);
  if (flags & EnemyFlag.protected && !(flags & EnemyFlag.resident)) {
    brush.ring(x, y, radius * (2.3 + 0.1 * Math.sin(time * 4)), 1.5, PALETTE.gold, 0.7);
  }
}

export function paintEnemy(brush: Brush, body: Body, time: number): void {
  const { id, look, x, radius, angle, flash, windup, flags } = body;
  const size = radius * FIGURE_SCALE * body.grown * (1 + 0.2 * flash + 0.2 * windup);
  const beat = Math.sin(time * (flags & EnemyFlag.moving ? 10 : 3) + id * 1.7);
  const { color } = look;
  const alpha = flags & EnemyFlag.immune ? 0.55 : 1;
  let { y } = body;
  if (look.upright) {
    y -= size * (0.66 + 0.04 * beat + (flags & EnemyFlag.moving ? 0.16 * Math.max(0, beat) : 0));
    const scaleX = (Math.cos(angle) < 0 ? -1 : 1) * (1 - 0.05 * beat);
    brush.figure(look.figure, x, y, size, color, { scaleX, scaleY: 1 + 0.05 * beat, flash, alpha });
  } else {
    brush.figure(look.figure, x, y, size, color, { angle, scaleY: 1 + 0.07 * beat, flash, alpha });
  }
  if (windup > 0) brush.ring(x, y, size * (2.4 - 1.4 * windup), 2, PALETTE.rose, windup);
  if (flags & EnemyFlag.slowed) brush.glow(x, y, size * 1.7, PALETTE.sky, 0.6);
  if (flags & EnemyFlag.burning) brush.glow(x, y - radius, size * (1.8 + 0.3 * beat), PALETTE.ember, 0.9);
  if (flags & EnemyFlag.stunned)
    brush.figure(PROPS.sparkle, x, y - size, size * 0.5, PALETTE.gold, { angle: time * 9 });
}
