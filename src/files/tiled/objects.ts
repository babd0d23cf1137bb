import { isMapping } from '../../content/mapping.js';
import { expected } from '../../content/problems.js';
import type { Entry } from '../entry.js';
import { boundsOf, type MapObject, type Placement, type Point, type Property } from '../maps/level.js';
import type { Template, Tile } from './library.js';

/** Where a tile object's x and y lie, as shares of its width and height. */
const ANCHORS = new Map<string, Point>([
  ['unspecified', [0, 1]],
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

const SHAPES = ['polyline', 'polygon', 'point', 'ellipse'];

/** Caches each entry's properties, since many objects share one template or tile. */
const propertyTables = new WeakMap<Entry, Map<string, Property>>();
const outlines = new WeakMap<Entry, Point[]>();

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

function outlineOf(entry: Entry, shape: string): Point[] {
  const points = outlines.get(entry) ?? entry.list(shape).map((point): Point => [point.number('x'), point.number('y')]);
  if (points.length === 0) throw entry.error('has no points; delete the object, or draw it again', shape);
  outlines.set(entry, points);
  return points;
}

function anchorOf({ tileset }: Tile): Point {
  const alignment = tileset?.name('objectalignment', '') || 'unspecified';
  const anchor = ANCHORS.get(alignment);
  if (anchor) return anchor;
  throw (tileset as Entry).error(expected(`one of ${[...ANCHORS.keys()].join(', ')}`, alignment), 'objectalignment');
}

/** `sources` are the object, then its template. */
function placementOf(sources: readonly Entry[], tile: Tile | undefined, offset: Point): Placement {
  const inherited = (key: string): number => sources.find((source) => source.has(key))?.number(key) ?? 0;
  const [x, y] = [sources[0].number('x', 0) + offset[0], sources[0].number('y', 0) + offset[1]];
  const [width, height] = [inherited('width'), inherited('height')];
  const angle = (inherited('rotation') * Math.PI) / 180;
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  // With y downward, this turns clockwise.
  const onMap = ([right, down]: Point): Point => [x + right * cos - down * sin, y + right * sin + down * cos];

  if (tile) {
    // An object without a size has that of its tile.
    const natural = (side: string): number =>
      tile.entry?.number(`image${side}`, 0) || (tile.tileset?.number(`tile${side}`, 0) ?? 0);
    const [left, top] = anchorOf(tile);
    return { at: onMap([(0.5 - left) * (width || natural('width')), (0.5 - top) * (height || natural('height'))]) };
  }

  const [[owner, shape] = []] = sources.flatMap((source) =>
    SHAPES.filter((name) => source.raw(name)).map((name) => [source, name] as const),
  );
  if (owner && shape === 'polyline') {
    const route = outlineOf(owner, shape).map(onMap);
    return { at: route[0], ...(route.length > 1 && { patrol: route.concat(route.slice(1, -1).reverse()) }) };
  }
  if (owner && shape === 'polygon') {
    const outline = outlineOf(owner, shape).map(onMap);
    const { minX, minY, maxX, maxY } = boundsOf(outline);
    return { at: [(minX + maxX) / 2, (minY + maxY) / 2], area: [(maxX - minX) / 2, (maxY - minY) / 2], outline };
  }
  if (shape === 'point' || (width === 0 && height === 0)) return { at: [x, y] };
  // A spawn's area cannot be rotated, so it is the axis-aligned box around the rotated shape.
  const reach = (a: number, b: number): number =>
    (shape === 'ellipse' ? Math.hypot(a, b) : Math.abs(a) + Math.abs(b)) / 2;
  return {
    at: onMap([width / 2, height / 2]),
    area: [reach(width * cos, height * sin), reach(width * sin, height * cos)],
  };
}

export function labelOf(entry: Entry): string {
  return `object ${entry.name('id', 'without an id')}`;
}

/** An object with what it inherits from its template, and then from its tile. `offset` is that of its layers. */
export function objectOf(entry: Entry, ownTile: Tile | undefined, template: Template | undefined, offset: Point) {
  const tile = ownTile ?? template?.tile;
  const sources = template ? [entry, template.object] : [entry];
  const inheritanceChain = tile?.entry ? [...sources, tile.entry] : sources;
  return {
    entry,
    label: labelOf(entry),
    name: sources.find((source) => source.has('name'))?.name('name') ?? '',
    // Only Tiled 1.9 wrote `class` in place of `type`. A file's stated version does not say which it has, so both are
    // tried.
    class: inheritanceChain.map((source) => source.name('class', '') || source.name('type', '')).find(Boolean) ?? '',
    property: (name) => inheritanceChain.map((source) => propertyOf(source, name)).find(Boolean),
    placement: () => placementOf(sources, tile, offset),
  } satisfies MapObject;
}
