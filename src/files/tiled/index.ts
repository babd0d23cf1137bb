import { show } from '../../content/problems.js';
import type { Entry } from '../entry.js';
import { fileError, ProblemCollector } from '../errors.js';
import type { Importer } from '../importer.js';
import type { InputFile, InputReader } from '../input.js';
import { notStandaloneError } from '../maps/companions.js';
import { fragmentOf } from '../maps/fragment.js';
import {
  boundsOf,
  type CellBlock,
  type Layer,
  type Level,
  type Point,
  roundBounds,
  type Shape,
} from '../maps/level.js';
import { listed } from '../wording.js';
import { readCells, TILE_BITS } from './cells.js';
import { Library, readTiled, type TileFinder } from './library.js';
import { labelOf, objectOf, type Setting } from './objects.js';
import { groundUnder, plus, projectionOf, toGround } from './projection.js';
import { collisionOf, sizeOf } from './shapes.js';

const MAP = { kind: 'map (.tmx or .tmj)', names: /\.(tmx|tmj|json)$/i };

const isInfinite = (map: Entry): boolean => ['true', '1'].includes(`${map.raw('infinite')}`);

function checkIsMap(file: InputFile, root: Entry): void {
  const type = root.name('type', root.has('layers') ? 'map' : 'tileset');
  if (type === 'world') {
    const maps = root.list('maps').map((map) => map.name('fileName', ''));
    throw fileError(file.name, `is a Tiled world; give one of its maps instead: ${listed(maps)}`);
  }
  if (type === 'tileset' || type === 'template') throw notStandaloneError(file, `a Tiled ${type}`, MAP);
  if (type !== 'map') throw root.error(`is not a Tiled map, but ${show(type)}; give a .tmx or .tmj file`);
}

/** A tile layer, or its chunks. */
function cellBlocksOf(layer: Entry, root: Entry, tileOf: TileFinder, { map, offset }: Setting): CellBlock[] {
  return (isInfinite(root) || layer.has('chunks') ? layer.list('chunks') : [layer]).map((entry) => {
    const whole = entry === layer;
    const [column, row] = ['x', 'y'].map((axis) => (whole ? 0 : entry.whole(axis, -Infinity)));
    const [columns, rows] = ['width', 'height'].map((side) =>
      entry.whole(side, 1, whole ? root.whole(side, 1) : undefined),
    );
    /** Takes points that are measured from the top left corner of the box round a cell. */
    const placeIn = (index: number): ((point: Point) => Point) => {
      const corner = plus(offset, map.corner(column + (index % columns), row + Math.floor(index / columns)));
      return (point) => toGround(map, plus(corner, point));
    };
    function* collision(): Generator<Shape> {
      const gids = readCells(layer, entry, columns * rows);
      for (let index = 0; index < gids.length; index++) {
        const tile = tileOf(gids[index]);
        if (!tile || (tile.tileset && !tile.entry)) continue;
        const size = tile.tileset?.raw('tilerendersize') === 'grid' ? map.tile : sizeOf(tile);
        const place = placeIn(index);
        yield* collisionOf(tile, size, map, ([x, y]) => place([x, y + map.tile[1]]));
      }
    }
    const { outline } = map;
    return {
      entry,
      box: boundsOf(groundUnder(map, [column, row], [columns, rows], offset)),
      cell: outline ? (index) => outline.map(placeIn(index)) : map.cell,
      columns,
      rows,
      values: () => readCells(layer, entry, columns * rows).map((gid) => gid & TILE_BITS),
      collision,
    };
  });
}

function readLevel(file: InputFile, root: Entry, reader: InputReader): Level {
  const map = projectionOf(root);
  const library = new Library(reader);
  const tileOf = library.tileFinder(file, root.list('tilesets'));
  const problems = new ProblemCollector();
  const layers: Layer[] = [];

  function objectsOf(layer: Entry, offset: Point) {
    return layer.list('objects').flatMap((entry) => {
      const template = () => (entry.name('template', '') ? library.template(file, entry) : undefined);
      const read = () => objectOf(entry, tileOf(entry.whole('gid', 0, 0)), template(), { map, offset });
      return problems.attempt(read, labelOf(entry)) ?? [];
    });
  }

  function addLayers(group: Entry, outer: readonly string[], [x, y]: Point): void {
    for (const layer of group.list('layers')) {
      const names = [layer.name('name', ''), ...outer];
      const offset: Point = [x + layer.number('offsetx', 0), y + layer.number('offsety', 0)];
      const type = layer.choice('type', ['tilelayer', 'objectgroup', 'imagelayer', 'group']);
      if (type === 'group') addLayers(layer, names, offset);
      else if (type === 'objectgroup') layers.push({ names, objects: objectsOf(layer, offset) });
      else if (type === 'tilelayer') layers.push({ names, blocks: cellBlocksOf(layer, root, tileOf, { map, offset }) });
    }
  }

  problems.attempt(() => addLayers(root, [], [0, 0]));
  problems.throwIfAny();
  const level = { entry: root, layers, cell: map.cell, notes: library.notes };
  const screen = map.orientation === 'orthogonal' ? undefined : map.screen;
  if (isInfinite(root)) return { ...level, screen };
  const outline = groundUnder(map, [0, 0], [root.whole('width', 1), root.whole('height', 1)], [0, 0]);
  const bounds = roundBounds(boundsOf(outline));
  return { ...level, screen, bounds, ...(map.orientation === 'staggered' && { outline }) };
}

export const importTiled: Importer = ([file], options, reader, others) => {
  const root = readTiled(file);
  checkIsMap(file, root);
  return fragmentOf(file.name, readLevel(file, root, reader), options, others);
};
