import { isMapping } from '../../content/mapping.js';
import { expected } from '../../content/problems.js';
import type { Entry } from '../entry.js';
import { boundsOf, type MapObject, type Placement, type Point, type Property, type Shape } from '../maps/level.js';
import type { Template, Tile } from './library.js';
import { type Projection, plus, toGround, turn } from './projection.js';
import { collisionOf, type Figure, figureOf, screenMapping, shapesOf, sizeOf } from './shapes.js';

/** Where a tile object's x and y lie, as shares of its width and height. */
const ANCHORS = new Map<string, Point>([
  ['topleft', [0, 0]],
  ['top', [0.5, 0]],
  ['topright', [1, 0]],
  ['left', [0, 0.5]],
  ['center', [0.5, 0.5]],
  ['right', [1, 0.5]],
  ['bottomleft', [0, 1]],
  ['bottom', [0.5, 1]],
  ['bottomright', [1, 1]],
]);

/** Caches each entry's properties, since many objects share one template or tile. */
const propertyTables = new WeakMap<Entry, Map<string, Property>>();

function propertiesOf(entry: Entry): Map<string, Property> {
  const known = propertyTables.get(entry);
  if (known) return known;
  const table = new Map<string, Property>();
  // Before Tiled 1.2, JSON held the properties by name.
  const byName = Array.isArray(entry.raw('properties')) ? undefined : entry.child('properties');
  if (byName) for (const name of byName.keys) table.set(name, [byName, name]);
  else for (const property of entry.list('properties')) table.set(property.name('name', ''), [property, 'value']);
  propertyTables.set(entry, table);
  return table;
}

/** The members of a class property are known as `property.member`. */
function propertyOf(entry: Entry, name: string): Property | undefined {
  const whole = propertiesOf(entry).get(name);
  const dot = name.lastIndexOf('.');
  if (whole || dot < 0) return whole;
  const [holder, key] = propertyOf(entry, name.slice(0, dot)) ?? [];
  const members = key && isMapping(holder?.raw(key)) ? holder?.child(key) : undefined;
  return members?.has(name.slice(dot + 1)) ? [members, name.slice(dot + 1)] : undefined;
}

function anchorOf({ tileset }: Tile, { orientation }: Projection): Point {
  const alignment = tileset?.name('objectalignment', '') || 'unspecified';
  const usual = orientation === 'isometric' ? 'bottom' : 'bottomleft';
  const anchor = ANCHORS.get(alignment === 'unspecified' ? usual : alignment);
  if (anchor) return anchor;
  throw (tileset as Entry).error(expected(`one of ${[...ANCHORS.keys()].join(', ')}`, alignment), 'objectalignment');
}

/** The map that an object is on, and the offset of its layers on the screen. */
export interface Setting {
  readonly map: Projection;
  readonly offset: Point;
}

type Geometry = Pick<MapObject, 'placement' | 'shapes' | 'collision'>;

/** A tile object is a picture, which stands upright on the screen. */
function tileGeometry(entry: Entry, figure: Figure, tile: Tile, { map, offset }: Setting): Geometry {
  // An object without a size has that of its tile.
  const natural = sizeOf(tile);
  const [width, height] = [figure.size[0] || natural[0], figure.size[1] || natural[1]];
  const [left, top] = anchorOf(tile, map);
  const position = plus(screenMapping(entry, figure, map.objects)([0, 0]), offset);
  /** Takes points that are measured from the picture's bottom left corner. */
  const onGround = ([x, y]: Point): Point =>
    toGround(map, plus(position, turn([x - left * width, y + (1 - top) * height], figure.rotation)));
  // On a map that is seen at a slant, a tall picture stands on the cell at its foot.
  const depth = map.orientation === 'orthogonal' ? height : Math.min(height, map.tile[1]);
  const collision = (): Shape[] => collisionOf(tile, [width, height], map, onGround);
  return {
    placement: () => ({ at: onGround([width / 2, -depth / 2]) }),
    collision,
    shapes() {
      const own = tile.tileset ? collision() : [];
      if (own.length > 0) return own;
      const isDiamond = map.orientation === 'isometric' || map.orientation === 'staggered';
      const points: Point[] = [
        [width / 2, 0],
        [width, depth / 2],
        [width / 2, depth],
        [0, depth / 2],
      ];
      const foot: Figure = { kind: 'rectangle', size: [width, depth], rotation: 0, points: isDiamond ? points : [] };
      return shapesOf(foot, ([x, y]) => onGround([x, y - depth]));
    },
  };
}

function placementOf({ kind, size: [width, height], points }: Figure, onGround: (point: Point) => Point): Placement {
  if (kind === 'point') return { at: onGround([0, 0]) };
  const outline = points.map(onGround);
  if (kind === 'polyline') {
    return { at: outline[0], ...(outline.length > 1 && { patrol: outline.concat(outline.slice(1, -1).reverse()) }) };
  }
  if (kind === 'polygon') {
    const { minX, minY, maxX, maxY } = boundsOf(outline);
    return { at: [(minX + maxX) / 2, (minY + maxY) / 2], area: [(maxX - minX) / 2, (maxY - minY) / 2], outline };
  }
  // A spawn's area cannot be rotated, so it is the axis-aligned box around the rotated shape.
  const [corner, right, below] = [onGround([0, 0]), onGround([width, 0]), onGround([0, height])];
  const reach = (axis: number): number => {
    const [a, b] = [right[axis] - corner[axis], below[axis] - corner[axis]];
    return (kind === 'ellipse' ? Math.hypot(a, b) : Math.abs(a) + Math.abs(b)) / 2;
  };
  return { at: onGround([width / 2, height / 2]), area: [reach(0), reach(1)] };
}

/** `sources` are the object, then its template. */
function geometryOf(sources: readonly Entry[], tile: Tile | undefined, setting: Setting): Geometry {
  const figure = figureOf(sources);
  if (tile) return tileGeometry(sources[0], figure, tile, setting);
  const onScreen = screenMapping(sources[0], figure, setting.map.objects);
  const onGround = (point: Point): Point => toGround(setting.map, plus(onScreen(point), setting.offset));
  return { placement: () => placementOf(figure, onGround), shapes: () => shapesOf(figure, onGround) };
}

export function labelOf(entry: Entry): string {
  return `object ${entry.name('id', 'without an id')}`;
}

/** An object with what it inherits from its template, and then from its tile. */
export function objectOf(entry: Entry, ownTile: Tile | undefined, template: Template | undefined, setting: Setting) {
  const tile = ownTile ?? template?.tile;
  const sources = template ? [entry, template.object] : [entry];
  const inheritanceChain = tile?.entry ? [...sources, tile.entry] : sources;
  // Worked out only on demand, so that a mistake in an object that is left out stops nothing.
  const geometry = (): Geometry => geometryOf(sources, tile, setting);
  return {
    entry,
    label: labelOf(entry),
    name: sources.find((source) => source.has('name'))?.name('name') ?? '',
    // Only Tiled 1.9 wrote `class` in place of `type`. A file's stated version does not say which it has, so both are
    // tried.
    class: inheritanceChain.map((source) => source.name('class', '') || source.name('type', '')).find(Boolean) ?? '',
    property: (name) => inheritanceChain.map((source) => propertyOf(source, name)).find(Boolean),
    placement: () => geometry().placement(),
    shapes: () => geometry().shapes(),
    collision: tile && (() => geometry().collision?.() ?? []),
  } satisfies MapObject;
}
