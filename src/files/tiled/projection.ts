/**
 * Tiled places tiles, and most objects, on the screen. The rules need the ground, on which a distance is the same in
 * every direction. On an orthogonal map the two are one.
 */
import type { Entry } from '../entry.js';
import { boundsOf, boxAt, cornersOf, type Matrix, type Point } from '../maps/level.js';

export interface Projection {
  readonly orientation: (typeof ORIENTATIONS)[number];
  /** The size of a cell on the screen. */
  readonly tile: Point;
  /** From the ground to the screen. */
  readonly screen: Matrix;
  /** From the coordinates that objects are saved in to the screen. */
  readonly objects: Matrix;
  /** See `Level.cell`. */
  readonly cell: Point;
  /** The top left corner, on the screen, of the box round a cell. */
  corner(column: number, row: number): Point;
  /** A cell's outline, measured from that corner, unless cells are upright rectangles on the ground. */
  readonly outline?: readonly Point[];
}

const ORIENTATIONS = ['orthogonal', 'isometric', 'staggered', 'hexagonal'] as const;
/** Hexagons are cut into square cells, this many from the centre of one to that of the next. */
const CELLS_A_HEXAGON = 4;

export const IDENTITY: Matrix = { a: 1, b: 0, c: 0, d: 1, e: 0, f: 0 };

export const transform = ({ a, b, c, d, e, f }: Matrix, [x, y]: Point): Point => [a * x + c * y + e, b * x + d * y + f];

export const plus = (a: Point, b: Point): Point => [a[0] + b[0], a[1] + b[1]];

/** Turns a point about the origin. With y downward, it turns clockwise. */
export function turn([x, y]: Point, degrees: number): Point {
  const angle = (degrees * Math.PI) / 180;
  return [x * Math.cos(angle) - y * Math.sin(angle), x * Math.sin(angle) + y * Math.cos(angle)];
}

export function toGround({ screen: { a, b, c, d, e, f } }: Projection, [x, y]: Point): Point {
  const determinant = a * d - b * c;
  return [(d * (x - e) - c * (y - f)) / determinant, (a * (y - f) - b * (x - e)) / determinant];
}

/** Shows squares of side `height` as diamonds of that height, with the ground's origin at `top`. */
export function diamonds([width, height]: Point, top: Point): Matrix {
  const across = width / height / 2;
  return { a: across, b: 0.5, c: -across, d: 0.5, e: top[0], f: top[1] };
}

/** Staggered and hexagonal maps shift every other row or column. A diamond is a hexagon with two sides of no length. */
function staggered(map: Entry, orientation: 'staggered' | 'hexagonal', size: Point): Projection {
  // Tiled rounds the size of these tiles down to even numbers.
  const tile: Point = [Math.max(2, size[0] - (size[0] % 2)), Math.max(2, size[1] - (size[1] % 2))];
  const [width, height] = tile;
  const byColumn = map.has('staggeraxis') && map.choice('staggeraxis', ['x', 'y']) === 'x';
  const even = map.has('staggerindex') && map.choice('staggerindex', ['odd', 'even']) === 'even';
  const side = orientation === 'hexagonal' ? map.whole('hexsidelength', 0, 0) : 0;
  const slant = Math.floor(((byColumn ? width : height) - side) / 2);
  const pitch = slant + side;
  const shift = (index: number): number => ((index % 2 === 0) === even ? 0.5 : 0);
  const corner = (column: number, row: number): Point =>
    byColumn ? [column * pitch, (row + shift(column)) * height] : [(column + shift(row)) * width, row * pitch];

  // The outline is worked out for shifted rows, and mirrored in the diagonal for shifted columns.
  const [across, along] = byColumn ? [height, width] : tile;
  const half: Point[] = [
    [0, slant],
    [across / 2, 0],
    [across, slant],
  ];
  const outline = [...half, ...half.map(([x, y]): Point => [across - x, along - y])].map(
    ([x, y]): Point => (byColumn ? [y, x] : [x, y]),
  );
  const shared = { orientation, tile, objects: IDENTITY, corner, outline };
  if (orientation === 'staggered') {
    return { ...shared, screen: diamonds(tile, plus(corner(0, 0), [width / 2, 0])), cell: [height, height] };
  }
  // The ground keeps the screen's x, and stretches y until all six neighbours are equally far away.
  const rowShare = Math.sqrt(3) / 2;
  const spacing = byColumn ? pitch / rowShare : width;
  const cell = Math.ceil(spacing) / CELLS_A_HEXAGON;
  const d = byColumn ? height / spacing : pitch / (spacing * rowShare);
  return { ...shared, screen: { ...IDENTITY, d }, cell: [cell, cell] };
}

export function projectionOf(map: Entry): Projection {
  const orientation = map.has('orientation') ? map.choice('orientation', ORIENTATIONS) : 'orthogonal';
  const tile: Point = [map.whole('tilewidth', 1), map.whole('tileheight', 1)];
  const [width, height] = tile;
  if (orientation === 'orthogonal') {
    const corner = (column: number, row: number): Point => [column * width, row * height];
    return { orientation, tile, screen: IDENTITY, objects: IDENTITY, cell: tile, corner };
  }
  if (orientation !== 'isometric') return staggered(map, orientation, tile);
  const screen = diamonds(tile, [(map.whole('height', 0, 0) * width) / 2, 0]);
  const corner = (column: number, row: number): Point =>
    plus(transform(screen, [column * height, row * height]), [-width / 2, 0]);
  return { orientation, tile, screen, objects: screen, cell: [height, height], corner };
}

/** The corners, on the ground, of a rectangle of cells. `first` is its top left cell, and `offset` its layer's. */
export function groundUnder(projection: Projection, first: Point, [columns, rows]: Point, offset: Point): Point[] {
  const { corner, tile, cell, outline } = projection;
  if (!outline) {
    const shift = toGround(projection, plus(offset, transform(projection.screen, [0, 0])));
    const start = plus(shift, [first[0] * cell[0], first[1] * cell[1]]);
    return cornersOf(boxAt(start, [columns * cell[0], rows * cell[1]]));
  }
  // Of two neighbouring rows or columns one is shifted, so the outermost two are looked at on each side.
  const ends = (start: number, count: number): number[] =>
    [0, Math.min(1, count - 1), Math.max(0, count - 2), count - 1].map((index) => start + index);
  const corners = ends(first[0], columns).flatMap((column) => ends(first[1], rows).map((row) => corner(column, row)));
  const { minX, minY, maxX, maxY } = boundsOf(corners);
  const box = { minX, minY, maxX: maxX + tile[0], maxY: maxY + tile[1] };
  return cornersOf(box).map((point) => toGround(projection, plus(point, offset)));
}
