import { TAU } from '../geometry.js';

/**
 * One SVG path of a sprite, within 60 units of the origin. It has no colour of its own. Each `Tint` mixes an amount of
 * the colour that the sprite is drawn in with an amount of white, so that one sprite works in any colour.
 */
export interface Layer {
  path: string;
  fill?: Tint;
  stroke?: Tint;
  width?: number;
}

export type Tint = readonly [color: number, white: number];
export type Sprite = readonly Layer[];

export const FULL: Tint = [1, 0];
export const SHADE: Tint = [0.66, 0];
export const DEEP: Tint = [0.2, 0.02];
export const PALE: Tint = [0.55, 0.48];
export const WHITE: Tint = [0, 1];
export const BLACK: Tint = [0.06, 0.03];

export const fill = (path: string, tint: Tint = FULL): Layer => ({ path, fill: tint });
export const line = (path: string, tint: Tint = DEEP, width = 4): Layer => ({ path, stroke: tint, width });
/** A bright-edged plate, for machines. */
export const plate = (path: string): Layer => ({ path, fill: [0.5, 0], stroke: [1, 0.12], width: 7 });
/** A dark-edged shape, for creatures. */
export const outlined = (path: string, tint: Tint = FULL): Layer => ({ path, fill: tint, stroke: DEEP, width: 4 });

export function oval(x: number, y: number, rx: number, ry = rx): string {
  return `M${x - rx} ${y}a${rx} ${ry} 0 1 0 ${2 * rx} 0a${rx} ${ry} 0 1 0 ${-2 * rx} 0Z`;
}

/** A polygon from the x, y pairs of its lower half, mirrored across the x axis. */
export function mirrored(...half: number[]): string {
  const corners = half.flatMap((x, at) => (at % 2 === 0 ? [[x, half[at + 1]]] : []));
  return `M${[...corners, ...corners.map(([x, y]) => [x, -y]).reverse()].join('L')}Z`;
}

/** A star or polygon with `points` points. Its corners cycle through `radii` once for each point. */
export function star(points: number, ...radii: number[]): string {
  const count = points * radii.length;
  const corners = Array.from({ length: count }, (_, at) =>
    [Math.cos, Math.sin].map((part) => (part((at * TAU) / count) * radii[at % radii.length]).toFixed(1)),
  );
  return `M${corners.join('L')}Z`;
}

/** A pair of eyes, glancing toward +x. */
export function eyes(x: number, y: number, apart: number, size: number): Layer[] {
  return [
    fill(oval(x - apart, y, size * 0.8, size) + oval(x + apart, y, size * 0.8, size), BLACK),
    fill([-apart, apart].map((side) => oval(x + side + size * 0.2, y - size * 0.35, size * 0.34)).join(''), WHITE),
  ];
}
