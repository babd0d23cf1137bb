/** What Tiled maps and LDtk levels are both read into. Places are on the ground, in pixels. */
import type { Entry } from '../entry.js';

export type Point = readonly [x: number, y: number];

export interface Bounds {
  readonly minX: number;
  readonly minY: number;
  readonly maxX: number;
  readonly maxY: number;
}

/** Where an object stands, and what its shape means for a spawn. */
export interface Placement {
  readonly at: Point;
  readonly area?: Point;
  readonly patrol?: readonly Point[];
  /** The polygon that `area` was measured from. */
  readonly outline?: readonly Point[];
}

/** A solid shape or, if it is `open`, a line such as a fence. */
export interface Shape {
  readonly points: readonly Point[];
  readonly open?: boolean;
}

/** Takes (x, y) to (a x + c y + e, b x + d y + f), as a canvas's transform does. */
export type Matrix = Readonly<Record<'a' | 'b' | 'c' | 'd' | 'e' | 'f', number>>;

/** A property's value is the field `key` of `holder`. */
export type Property = readonly [holder: Entry, key: string];

export interface MapObject {
  readonly entry: Entry;
  /** What messages call it, such as `object 12`. */
  readonly label: string;
  readonly name: string;
  readonly class: string;
  readonly property: (name: string) => Property | undefined;
  readonly placement: () => Placement;
  /** The ground that it takes up as a wall. */
  readonly shapes: () => readonly Shape[];
  /** The collision shapes of its tile, if it shows one. */
  readonly collision?: () => readonly Shape[];
}

/** A rectangle of cells: a whole layer, or a chunk of an infinite one. */
export interface CellBlock {
  readonly entry: Entry;
  /** The ground that it covers. */
  readonly box: Bounds;
  /** The size of its cells if they are upright rectangles that fill `box`, and otherwise the outline of each. */
  readonly cell: Point | ((index: number) => Point[]);
  readonly columns: number;
  readonly rows: number;
  /** Decodes the cells, row by row, with 0 for an empty one. It is called only for a layer of walls or gaps. */
  readonly values: () => ArrayLike<number>;
  /** The collision shapes of its tiles. */
  readonly collision?: () => Iterable<Shape>;
}

export interface Layer {
  /** Its own name, then those of the groups that hold it, from the inside out. */
  readonly names: readonly string[];
  /** A layer has either `objects` or `blocks`. */
  readonly objects?: readonly MapObject[];
  readonly blocks?: readonly CellBlock[];
  /** True if its cells are only full or empty. */
  readonly plain?: boolean;
}

export interface Level {
  readonly entry: Entry;
  readonly layers: readonly Layer[];
  /** The map's bounds. Those of an infinite map are worked out from its content. */
  readonly bounds?: Bounds;
  /** The size of a tile on the ground or, where tiles are not rectangles, of the cells that they are cut into. */
  readonly cell: Point;
  /** Takes the ground to the editor's picture of it, if the two differ. */
  readonly screen?: Matrix;
  /** The outline of the map, if it lies at a slant and so leaves the corners of `bounds` empty. */
  readonly outline?: readonly Point[];
  readonly notes: readonly string[];
}

export function boundsOf(points: Iterable<Point>): Bounds {
  let [minX, minY, maxX, maxY] = [Infinity, Infinity, -Infinity, -Infinity];
  for (const [x, y] of points) {
    minX = Math.min(minX, x);
    minY = Math.min(minY, y);
    maxX = Math.max(maxX, x);
    maxY = Math.max(maxY, y);
  }
  return { minX, minY, maxX, maxY };
}

export function cornersOf({ minX, minY, maxX, maxY }: Bounds): Point[] {
  return [
    [minX, minY],
    [maxX, minY],
    [maxX, maxY],
    [minX, maxY],
  ];
}

export const boxAt = ([x, y]: Point, [width, height]: Point): Bounds => ({
  minX: x,
  minY: y,
  maxX: x + width,
  maxY: y + height,
});

/** Rounds to a millionth of a pixel, which drops the noise of sums and sines, and the sign of zero. */
export const roundPixels = (pixels: number): number => Number(pixels.toFixed(6)) + 0;

export function roundBounds({ minX, minY, maxX, maxY }: Bounds): Bounds {
  return { minX: roundPixels(minX), minY: roundPixels(minY), maxX: roundPixels(maxX), maxY: roundPixels(maxY) };
}
