import { CanvasSource } from 'pixi.js';
import { CREATURES } from '../art/creatures.js';
import { COMPANIONS, DENIZENS } from '../art/denizens.js';
import type { Figure, Ink } from '../art/figure.js';
import { MACHINES, SIGILS } from '../art/machines.js';
import { PROPS } from '../art/props.js';

/** Cells along each side of the atlas. A cell spans 128 figure units. */
export const ATLAS_SIDE = 9;
const CELL_PIXELS = 192;

const FIGURES: Figure[] = [
  ...[MACHINES, CREATURES, DENIZENS, COMPANIONS, PROPS].flatMap((set) => Object.values<Figure>(set)),
  ...SIGILS,
];
const CELLS = new Map(FIGURES.map((figure, cell) => [figure, cell]));

export const cellOf = (figure: Figure): number => CELLS.get(figure) ?? 0;
export const cellOfDigit = (digit: number): number => FIGURES.length + digit;

/** Red holds an ink's share of the sprite's colour, and green its share of white. */
const encode = ([color, white]: Ink): string => `rgb(${color * 255} ${white * 255} 0)`;

/** Paints every figure, and the digits, into one texture. */
export function paintAtlas(): CanvasSource {
  const canvas = document.createElement('canvas');
  canvas.width = canvas.height = ATLAS_SIDE * CELL_PIXELS;
  const pen = canvas.getContext('2d', { willReadFrequently: true }) as CanvasRenderingContext2D;
  const enter = (cell: number): void => {
    const [x, y] = [cell % ATLAS_SIDE, Math.floor(cell / ATLAS_SIDE)].map((at) => (at + 0.5) * CELL_PIXELS);
    pen.setTransform(CELL_PIXELS / 128, 0, 0, CELL_PIXELS / 128, x, y);
  };
  pen.lineJoin = pen.lineCap = 'round';
  FIGURES.forEach((figure, cell) => {
    enter(cell);
    for (const { path, fill, stroke, width = 4 } of figure) {
      const shape = new Path2D(path);
      pen.fillStyle = encode(fill ?? [0, 0]);
      pen.strokeStyle = encode(stroke ?? [0, 0]);
      pen.lineWidth = width;
      if (fill) pen.fill(shape);
      if (stroke) pen.stroke(shape);
    }
  });
  Object.assign(pen, { textAlign: 'center', textBaseline: 'middle', lineWidth: 16 });
  pen.font = `800 100px ${getComputedStyle(document.body).fontFamily}`;
  pen.fillStyle = encode([1, 0]);
  pen.strokeStyle = encode([0.08, 0]);
  for (let digit = 0; digit < 10; digit++) {
    enter(cellOfDigit(digit));
    pen.strokeText(`${digit}`, 0, 4);
    pen.fillText(`${digit}`, 0, 4);
  }
  return new CanvasSource({ resource: canvas, autoGenerateMipmaps: true, scaleMode: 'linear' });
}
