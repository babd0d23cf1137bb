/** The geometry of Tiled's objects, and of the collision shapes that its tiles carry. */
import type { Entry } from '../entry.js';
import { boxAt, cornersOf, type Matrix, type Point, type Shape } from '../maps/level.js';
import type { Tile } from './library.js';
import { diamonds, IDENTITY, type Projection, plus, transform, turn } from './projection.js';

const KINDS = ['polyline', 'polygon', 'point', 'ellipse'] as const;
const ELLIPSE_SIDES = 64;
/** The bits of a tile's number that say how it is shown. On a hexagonal map the last two turn it by 60° and 120°. */
const FLIP = { horizontal: 0x8000_0000, vertical: 0x4000_0000, diagonal: 0x2000_0000, third: 0x1000_0000 } as const;

/** What an object looks like, with what it inherits from its template. */
export interface Figure {
  readonly kind: (typeof KINDS)[number] | 'rectangle';
  readonly size: Point;
  readonly rotation: number;
  /** Those of a polygon or polyline, measured from the object's position. */
  readonly points: readonly Point[];
}

/** Many objects share one template, and many cells one tile, so these are read once. */
const outlines = new WeakMap<Entry, Point[]>();
const tileShapes = new WeakMap<Entry, Shape[]>();

function outlineOf(entry: Entry, kind: string): Point[] {
  const points = outlines.get(entry) ?? entry.list(kind).map((point): Point => [point.number('x'), point.number('y')]);
  if (points.length === 0) throw entry.error('has no points; delete the object, or draw it again', kind);
  outlines.set(entry, points);
  return points;
}

/** `sources` are the object, then its template. */
export function figureOf(sources: readonly Entry[]): Figure {
  const inherited = (key: string): number => sources.find((source) => source.has(key))?.number(key) ?? 0;
  const [[owner, named] = []] = sources.flatMap((source) =>
    KINDS.filter((name) => source.raw(name)).map((name) => [source, name] as const),
  );
  const size: Point = [inherited('width'), inherited('height')];
  const points = owner && (named === 'polygon' || named === 'polyline') ? outlineOf(owner, named) : [];
  const sizeless = points.length === 0 && size[0] === 0 && size[1] === 0;
  return { kind: sizeless ? 'point' : (named ?? 'rectangle'), size, rotation: inherited('rotation'), points };
}

/**
 * Takes the points of a figure to the screen. `space` is where its object's coordinates lead. Tiled turns an object
 * on the screen, whatever the orientation of the map.
 */
export function screenMapping(object: Entry, { rotation }: Figure, space: Matrix): (point: Point) => Point {
  const position = transform(space, [object.number('x', 0), object.number('y', 0)]);
  const axes = { ...space, e: 0, f: 0 };
  return (point) => plus(position, turn(transform(axes, point), rotation));
}

/** A figure as a shape, which `place` moves. A point has none. */
export function shapesOf({ kind, size, points }: Figure, place: (point: Point) => Point): Shape[] {
  if (kind === 'point') return [];
  if (points.length > 0) return [{ points: points.map(place), open: kind === 'polyline' }];
  const onEllipse = (_: unknown, index: number): Point => {
    const [x, y] = turn([0.5, 0], (360 * index) / ELLIPSE_SIDES);
    return [(x + 0.5) * size[0], (y + 0.5) * size[1]];
  };
  const outline =
    kind === 'ellipse' ? Array.from({ length: ELLIPSE_SIDES }, onEllipse) : cornersOf(boxAt([0, 0], size));
  return [{ points: outline.map(place), open: size.includes(0) }];
}

/** The size of a tile's image. */
export function sizeOf({ entry, tileset }: Tile): Point {
  const side = (name: string): number => entry?.number(`image${name}`, 0) || (tileset?.number(`tile${name}`, 0) ?? 0);
  return [side('width'), side('height')];
}

/** A tile's collision shapes, in shares of its image's width and height, measured from the image's centre. */
function ownShapes(tile: Tile, entry: Entry): Shape[] {
  const [width, height] = sizeOf(tile);
  // An isometric tileset's shapes are drawn on the diamond at the foot of the image.
  const grid = tile.tileset?.child('grid');
  const diamond: Point | undefined =
    grid?.raw('orientation') === 'isometric' ? [grid.whole('width', 1), grid.whole('height', 1)] : undefined;
  const space = diamond ? diamonds(diamond, [diamond[0] / 2, height - diamond[1]]) : IDENTITY;
  // The XML has the group among the tile's layers.
  const objects = (entry.child('objectgroup') ?? entry.list('layers')[0])?.list('objects') ?? [];
  if (objects.length > 0 && width * height === 0) throw entry.error('this tile has collision shapes, but no size');
  return objects.flatMap((object) => {
    const figure = figureOf([object]);
    const onImage = screenMapping(object, figure, space);
    return shapesOf(figure, (point) => {
      const [x, y] = onImage(point);
      return [x / width - 0.5, y / height - 0.5];
    });
  });
}

/**
 * The collision shapes of a tile that is drawn at `size`, flipped as its number says. `place` is given points that are
 * measured from the bottom left corner of its image.
 */
export function collisionOf(tile: Tile, size: Point, map: Projection, place: (point: Point) => Point): Shape[] {
  const { entry, tileset, gid } = tile;
  if (!tileset) throw tile.missing();
  if (!entry) return [];
  const shapes = tileShapes.get(entry) ?? ownShapes(tile, entry);
  tileShapes.set(entry, shapes);
  if (shapes.length === 0) return [];

  const has = (bit: keyof typeof FLIP): boolean => (gid & FLIP[bit]) !== 0;
  const hexagonal = map.orientation === 'hexagonal';
  const swapped = has('diagonal') && !hexagonal;
  const degrees = hexagonal ? (has('diagonal') ? 60 : 0) + (has('third') ? 120 : 0) : 0;
  const [width, height] = swapped ? [size[1], size[0]] : size;
  const offset = tileset.child('tileoffset');
  const centre: Point = [width / 2 + (offset?.number('x', 0) ?? 0), -height / 2 + (offset?.number('y', 0) ?? 0)];
  const shown = (point: Point): Point => {
    const [x, y] = swapped ? [point[1], point[0]] : point;
    const flipped: Point = [(has('horizontal') ? -x : x) * width, (has('vertical') ? -y : y) * height];
    return place(plus(centre, turn(flipped, degrees)));
  };
  return shapes.map(({ points, open }) => ({ points: points.map(shown), open }));
}
