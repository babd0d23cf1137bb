/** What Tiled maps and LDtk levels are both read into. Distances are pixels, with y downward. */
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
}

/** A rectangle of cells: a whole layer, or a chunk of an infinite one. */
export interface CellBlock {
  readonly entry: Entry;
  readonly corner: Point;
  readonly cell: Point;
  readonly columns: number;
  readonly rows: number;
  /** Decodes the cells, row by row, with 0 for an empty one. It is called only for the layer of walls. */
  readonly values: () => ArrayLike<number>;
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
  /** The map's bounds. An infinite map gives its cell size instead, and its bounds are worked out from its content. */
  readonly extent: Bounds | { readonly cell: Point };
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

export function cornersOf({ corner, cell, columns, rows }: CellBlock): Point[] {
  return [corner, [corner[0] + columns * cell[0], corner[1] + rows * cell[1]]];
}

/** Rounds to a millionth of a pixel, which drops the noise of sums and sines, and the sign of zero. */
export const roundPixels = (pixels: number): number => Number(pixels.toFixed(6)) + 0;
