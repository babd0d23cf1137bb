import type { World } from 'mobwright';
import { survivors } from 'mobwright/games';
import { PALETTE } from '../art/color.js';
import { PROPS } from '../art/props.js';
import type { SpriteBatch } from '../draw/sprite-batch.js';

/** Draws the gems and kits of a world that plays a survivors run, live or recorded. For any other it draws nothing. */
export function paintPickups(batch: SpriteBatch, world: World, time: number): void {
  for (const { kind, x, y, xp } of survivors.progressOf(world)?.pickups ?? []) {
    const sway = Math.sin(time * 4 + x);
    if (kind === 'gem') {
      const color = xp >= 100 ? PALETTE.gold : PALETTE.mint;
      const size = Math.min(3.2, 1.05 + Math.sqrt(xp) * 0.11);
      batch.glow(x, y, size * 2.6, color, 0.4);
      batch.sprite(PROPS.gem, x, y + sway * 0.25, size, color);
    } else {
      const color = kind === 'repair' ? PALETTE.lime : PALETTE.sky;
      batch.glow(x, y, 9 + sway, color, 0.6);
      batch.sprite(kind === 'repair' ? PROPS.cross : PROPS.magnet, x, y + sway * 0.4, 2.8, color);
    }
  }
}
