import { CanvasSource } from 'pixi.js';
import { CREATURES } from '../art/creatures.js';
import { COMPANIONS, DUNGEON_MONSTERS } from '../art/dungeon-monsters.js';
import { FALLBACK_SPRITES, MACHINES } from '../art/machines.js';
import { PROPS } from '../art/props.js';
import type { Sprite, Tint } from '../art/sprite.js';

/** Cells along each side of the atlas. A cell spans 128 sprite units. */
export const ATLAS_SIDE = 9;
const CELL_PIXELS = 192;

const SPRITES: Sprite[] = [
  ...[MACHINES, CREATURES, DUNGEON_MONSTERS, COMPANIONS, PROPS].flatMap((set) => Object.values<Sprite>(set)),
  ...FALLBACK_SPRITES,
];
const CELLS = new Map(SPRITES.map((sprite, cell) => [sprite, cell]));

export const cellOf = (sprite: Sprite): number => CELLS.get(sprite) ?? 0;
export const cellOfDigit = (digit: number): number => SPRITES.length + digit;

/**
 * Encodes a tint for the shader: the red channel is the amount of the sprite's colour, and green the amount of white.
 */
const encode = ([color, white]: Tint): string => `rgb(${color * 255} ${white * 255} 0)`;

/** Paints every sprite, and the ten digits, into one texture. */
export function paintAtlas(): CanvasSource {
  const canvas = document.createElement('canvas');
  canvas.width = canvas.height = ATLAS_SIDE * CELL_PIXELS;
  const ctx = canvas.getContext('2d', { willReadFrequently: true }) as CanvasRenderingContext2D;
  const enter = (cell: number): void => {
    const [x, y] = [cell % ATLAS_SIDE, Math.floor(cell / ATLAS_SIDE)].map((at) => (at + 0.5) * CELL_PIXELS);
    ctx.setTransform(CELL_PIXELS / 128, 0, 0, CELL_PIXELS / 128, x, y);
  };
  ctx.lineJoin = ctx.lineCap = 'round';
  SPRITES.forEach((sprite, cell) => {
    enter(cell);
    for (const { path, fill, stroke, width = 4 } of sprite) {
      const shape = new Path2D(path);
      ctx.fillStyle = encode(fill ?? [0, 0]);
      ctx.strokeStyle = encode(stroke ?? [0, 0]);
      ctx.lineWidth = width;
      if (fill) ctx.fill(shape);
      if (stroke) ctx.stroke(shape);
    }
  });
  Object.assign(ctx, { textAlign: 'center', textBaseline: 'middle', lineWidth: 16 });
  ctx.font = `800 100px ${getComputedStyle(document.body).fontFamily}`;
  ctx.fillStyle = encode([1, 0]);
  ctx.strokeStyle = encode([0.08, 0]);
  for (let digit = 0; digit < 10; digit++) {
    enter(cellOfDigit(digit));
    ctx.strokeText(`${digit}`, 0, 4);
    ctx.fillText(`${digit}`, 0, 4);
  }
  return new CanvasSource({ resource: canvas, autoGenerateMipmaps: true, scaleMode: 'linear' });
}
