import { EnemyFlag } from 'mobwright';
import { PALETTE } from '../art/color.js';
import { PROPS } from '../art/props.js';
import type { Skin } from '../art/skins.js';
import type { SpriteBatch } from './sprite-batch.js';

/** One enemy in one frame, from a world's columns or from a server. */
export interface Body {
  id: number;
  skin: Skin;
  x: number;
  y: number;
  radius: number;
  /** Its heading, in radians. */
  angle: number;
  /** Each is from 0 to 1. `spawnScale` rises to 1 as a new enemy grows to its full size. */
  health: number;
  flash: number;
  windup: number;
  spawnScale: number;
  /** Bits of `EnemyFlag`. */
  flags: number;
}

/** Something to draw in depth order. It covers whatever has a smaller y. */
export interface DepthSorted {
  y: number;
  paint(): void;
}

/** Sprites are drawn larger than their collision radius, which is easier to see and feels forgiving. */
export const SPRITE_SCALE = 2;

/**
 * Draws the shadow or glow under a body. Call it for all bodies before any `paintEnemy`, so that it covers no sprite.
 */
export function paintShadow(batch: SpriteBatch, { skin, x, y, radius, flags, spawnScale }: Body, time: number): void {
  if (skin.upright) batch.disc(x, y, radius * 1.5 * spawnScale, 0x04140f, 0.32, 0.4);
  else batch.glow(x, y, radius * 4.6, skin.color, 0.42 * spawnScale);
  if (flags & EnemyFlag.friendly) {
    batch.ring(x, y, radius * (skin.upright ? 1.6 : 2.3), 1.5, PALETTE.mint, 0.6, skin.upright ? 0.42 : 1);
  } else if (flags & EnemyFlag.protected && !(flags & EnemyFlag.resident)) {
    batch.ring(x, y, radius * (2.3 + 0.1 * Math.sin(time * 4)), 1.5, PALETTE.gold, 0.7);
  }
}

export function paintEnemy(batch: SpriteBatch, body: Body, time: number): void {
  const { id, skin, x, radius, angle, flash, windup, flags } = body;
  const size = radius * SPRITE_SCALE * body.spawnScale * (1 + 0.2 * flash + 0.2 * windup);
  const beat = Math.sin(time * (flags & EnemyFlag.moving ? 10 : 3) + id * 1.7);
  const { color } = skin;
  const alpha = flags & EnemyFlag.immune ? 0.55 : 1;
  let { y } = body;
  if (skin.upright) {
    y -= size * (0.66 + 0.04 * beat + (flags & EnemyFlag.moving ? 0.16 * Math.max(0, beat) : 0));
    const scaleX = (Math.cos(angle) < 0 ? -1 : 1) * (1 - 0.05 * beat);
    batch.sprite(skin.sprite, x, y, size, color, { scaleX, scaleY: 1 + 0.05 * beat, flash, alpha });
  } else {
    batch.sprite(skin.sprite, x, y, size, color, { angle, scaleY: 1 + 0.07 * beat, flash, alpha });
  }
  if (windup > 0) batch.ring(x, y, size * (2.4 - 1.4 * windup), 2, PALETTE.rose, windup);
  if (flags & EnemyFlag.slowed) batch.glow(x, y, size * 1.7, PALETTE.sky, 0.6);
  if (flags & EnemyFlag.burning) batch.glow(x, y - radius, size * (1.8 + 0.3 * beat), PALETTE.ember, 0.9);
  if (flags & EnemyFlag.stunned)
    batch.sprite(PROPS.sparkle, x, y - size, size * 0.5, PALETTE.gold, { angle: time * 9 });
}
