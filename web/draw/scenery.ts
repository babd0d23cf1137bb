import { PALETTE } from '../art/color.js';
import { PROPS } from '../art/props.js';
import { distance } from '../geometry.js';
import { noise } from '../random.js';
import type { Zone } from '../zone.js';
import type { Camera } from './camera.js';
import { createDungeon } from './dungeon.js';
import type { DepthSorted } from './enemy-painter.js';
import { createGround, GROUNDS } from './ground.js';
import type { Instances } from './instances.js';
import type { SpriteBatch } from './sprite-batch.js';

const PETALS = [0xfff3d6, 0xffc2dc, 0xffdf6e, 0xb9c4ff];

export function groundOf(camera: Camera, { setting, plan, unit, bounds }: Zone): Instances {
  if (setting === 'dungeon') return createDungeon(camera, plan, bounds);
  // Each pattern was designed for a character of a certain size, so scale it to this zone's characters.
  const [pattern, person] = setting === 'field' ? [GROUNDS.grass, 35] : [GROUNDS.grid, 1.5];
  return createGround(camera, pattern, { unit: unit / person });
}

/**
 * Calls `visit` for one point in each grid square in view. The point, and the `roll` in [0, 1) that comes with it, look
 * random but are the same in every frame.
 */
function scatter(
  { camera }: SpriteBatch,
  square: number,
  salt: number,
  visit: (x: number, y: number, roll: number) => void,
): void {
  const [columns, rows] = [camera.halfWidth, camera.halfHeight].map((half) => Math.ceil(half / square) + 1);
  const [midColumn, midRow] = [camera.x, camera.y].map((at) => Math.floor(at / square));
  for (let row = midRow - rows; row <= midRow + rows; row++) {
    for (let column = midColumn - columns; column <= midColumn + columns; column++) {
      const draw = (which: number): number => noise(column * 8 + which, row * 8 + salt);
      visit((column + draw(0)) * square, (row + draw(1)) * square, draw(2));
    }
  }
}

/** Draws grass, flowers and the stone circle at the start. They scale with `unit`, to suit a pack of any scale. */
export function paintGrass(batch: SpriteBatch, { unit, player: { start } }: Zone, time: number): void {
  scatter(batch, unit * 2.6, 0, (x, y, roll) => {
    const angle = Math.sin(time * 1.6 + (x + y) / unit / 5) * 0.14;
    if (roll < 0.5)
      batch.sprite(PROPS.tuft, x, y, unit * (0.34 + roll * 0.3), roll < 0.25 ? 0x5aab6c : 0x22624a, { angle });
  });
  scatter(batch, unit * 7, 1, (x, y, roll) => {
    const color = PETALS[Math.floor(roll * 40) % PETALS.length];
    for (let bloom = 0; bloom < roll * 7 - 2; bloom++) {
      const [dx, dy] = [Math.sin(bloom * 2.4 + roll * 9), Math.cos(bloom * 2.4 + roll * 9) * 0.6];
      const spread = unit * 0.62 * Math.sqrt(bloom);
      batch.sprite(PROPS.flower, x + dx * spread, y + dy * spread, unit * 0.24, color, { angle: bloom, alpha: 0.85 });
    }
  });
  batch.disc(start.x, start.y, unit * 3.9, 0x7d8a62, 0.4, 0.62);
  batch.ring(start.x, start.y, unit * 2.4, 2, PALETTE.lime, 0.4 + 0.15 * Math.sin(time * 2), 0.62);
  batch.glow(start.x, start.y, unit * 6, PALETTE.lime, 0.2);
  for (let stone = 0; stone < 9; stone++) {
    const [x, y] = [start.x + Math.cos(stone * 0.698) * unit * 3.7, start.y + Math.sin(stone * 0.698) * unit * 2.3];
    batch.sprite(PROPS.rock, x, y, unit * (0.5 + 0.2 * noise(stone, 1)), 0xa9b8b4);
  }
}

/** Trees, bushes and rocks: sparse where monsters live, and a wood beyond the bounds. They block nobody. */
export function tallScenery(batch: SpriteBatch, { unit, player, homes, bounds }: Zone): DepthSorted[] {
  const sorted: DepthSorted[] = [];
  scatter(batch, unit * 5.2, 2, (x, y, roll) => {
    const outside = x < bounds.minX || x > bounds.maxX || y < bounds.minY || y > bounds.maxY;
    const nearSpawn = [player.start, ...homes].some((home) => distance(home, { x, y }) < unit * 7);
    const grove = Math.sin(x / unit / 7 + 1) * Math.sin(y / unit / 6 + 2) > 0.25;
    if (!outside && (nearSpawn || roll > (grove ? 0.9 : 0.2))) return;
    const [sprite, size, color] =
      outside || grove
        ? [PROPS.pine, unit * (2.5 + roll * 1.3), roll > 0.45 ? 0x1b6a5e : 0x227358]
        : roll < 0.13
          ? [PROPS.bush, unit * 1.4, 0x58b56c]
          : [PROPS.rock, unit, 0x8fa3a8];
    const paint = (): void => {
      batch.disc(x, y, size * 0.78, 0x04140f, 0.25, 0.36);
      batch.sprite(sprite, x, y - size * (sprite === PROPS.pine ? 0.85 : 0.45), size, color);
    };
    sorted.push({ y, paint });
  });
  return sorted;
}

export function paintFireflies(batch: SpriteBatch, { unit }: Zone, time: number): void {
  scatter(batch, unit * 8, 3, (homeX, homeY, roll) => {
    const x = homeX + Math.sin(time * 0.5 + roll * 40) * unit * 1.5;
    const y = homeY + Math.cos(time * 0.37 + roll * 70) * unit;
    const light = Math.max(0, Math.sin(time * 1.1 + roll * 90));
    batch.glow(x, y, unit * 0.9, PALETTE.gold, light * 0.7);
    batch.disc(x, y, unit * 0.07, 0xfffbd0, light);
  });
}
