import { show } from '../../content/problems.js';
import type { Entry } from '../entry.js';
import { fileError, ProblemCollector } from '../errors.js';
import type { Importer } from '../importer.js';
import type { InputFile, InputReader } from '../input.js';
import { notStandaloneError } from '../maps/companions.js';
import { fragmentOf } from '../maps/fragment.js';
import type { CellBlock, Layer, Level, Point } from '../maps/level.js';
import { listed } from '../wording.js';
import { readCells } from './cells.js';
import { Library, readTiled } from './library.js';
import { labelOf, objectOf } from './objects.js';

const MAP = { kind: 'map (.tmx or .tmj)', names: /\.(tmx|tmj|json)$/i };

function checkIsMap(file: InputFile, root: Entry): void {
  const type = root.name('type', root.has('layers') ? 'map' : 'tileset');
  if (type === 'world') {
    const maps = root.list('maps').map((map) => map.name('fileName', ''));
    throw fileError(file.name, `is a Tiled world; give one of its maps instead: ${listed(maps)}`);
  }
  if (type === 'tileset' || type === 'template') throw notStandaloneError(file, `a Tiled ${type}`, MAP);
  if (type !== 'map') throw root.error(`is not a Tiled map, but ${show(type)}; give a .tmx or .tmj file`);
  const orientation = root.name('orientation', 'orthogonal');
  if (orientation !== 'orthogonal') {
    throw root.error(`this map is ${show(orientation)}, and only orthogonal maps can be imported`, 'orientation');
  }
}

function readLevel(file: InputFile, map: Entry, reader: InputReader): Level {
  const cell: Point = [map.whole('tilewidth', 1), map.whole('tileheight', 1)];
  const infinite = map.raw('infinite') === true || map.raw('infinite') === '1' || map.raw('infinite') === 1;
  const library = new Library(reader);
  const tileOf = library.tileFinder(file, map.list('tilesets'));
  const problems = new ProblemCollector();
  const layers: Layer[] = [];

  function cellBlocksOf(layer: Entry, [x, y]: Point): CellBlock[] {
    return (infinite || layer.has('chunks') ? layer.list('chunks') : [layer]).map((entry) => {
      const whole = entry === layer;
      const [column, row] = ['x', 'y'].map((axis) => (whole ? 0 : entry.whole(axis, -Infinity)));
      const [columns, rows] = ['width', 'height'].map((side) =>
        entry.whole(side, 1, whole ? map.whole(side, 1) : undefined),
      );
      const corner: Point = [x + column * cell[0], y + row * cell[1]];
      return { entry, corner, cell, columns, rows, values: () => readCells(layer, entry, columns * rows) };
    });
  }

  function objectsOf(layer: Entry, offset: Point) {
    return layer.list('objects').flatMap((entry) => {
      const template = () => (entry.name('template', '') ? library.template(file, entry) : undefined);
      return problems.attempt(() => objectOf(entry, tileOf(entry), template(), offset), labelOf(entry)) ?? [];
    });
  }

  function addLayers(group: Entry, outer: readonly string[], [x, y]: Point): void {
    for (const layer of group.list('layers')) {
      const names = [layer.name('name', ''), ...outer];
      const offset: Point = [x + layer.number('offsetx', 0), y + layer.number('offsety', 0)];
      const type = layer.choice('type', ['tilelayer', 'objectgroup', 'imagelayer', 'group']);
      if (type === 'group') addLayers(layer, names, offset);
      else if (type === 'objectgroup') layers.push({ names, objects: objectsOf(layer, offset) });
      else if (type === 'tilelayer') layers.push({ names, blocks: cellBlocksOf(layer, offset) });
    }
  }

  problems.attempt(() => addLayers(map, [], [0, 0]));
  problems.throwIfAny();
  const extent = infinite
    ? { cell }
    : { minX: 0, minY: 0, maxX: map.whole('width', 1) * cell[0], maxY: map.whole('height', 1) * cell[1] };
  return { entry: map, layers, extent, notes: library.notes };
}

export const importTiled: Importer = ([file], options, reader) => {
  const root = readTiled(file);
  checkIsMap(file, root);
  return fragmentOf(file.name, readLevel(file, root, reader), options);
};
