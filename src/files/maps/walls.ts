/** Makes a grid of the layers and collision shapes that `--walls` and `--gaps` name. */
import { show } from '../../content/problems.js';
import { LIMITS } from '../../sim/pack/limits.js';
import type { Entry } from '../entry.js';
import { fileError } from '../errors.js';
import type { ImportOptions, LayerChoice } from '../importer.js';
import { counted, unknown } from '../wording.js';
import {
  type Bounds,
  boundsOf,
  boxAt,
  type CellBlock,
  cornersOf,
  type Layer,
  type Level,
  type MapObject,
  type Point,
  roundPixels,
  type Shape,
} from './level.js';
import { GAP, GROUND, Raster, tidy, WALL } from './raster.js';

interface Grid {
  readonly cell: number;
  readonly x: number;
  readonly y: number;
  readonly rows: readonly string[];
}

/** One choice of `--walls` or `--gaps`, with what it names. */
interface Source extends LayerChoice {
  readonly mark: number;
  readonly blocks: readonly CellBlock[];
  readonly objects: readonly MapObject[];
}

const ALMOST = 1 - 1e-5;
const COLLISION = '@collision';
/** Layers, chunks and shapes may overlap. Their total area may be this many times that of the largest grid. */
const MAX_OVERDRAW = 4;
const MAX_PAINTED = MAX_OVERDRAW * LIMITS.gridSide ** 2;

const commonDivisor = (a: number, b: number): number => (b === 0 ? a : commonDivisor(b, a % b));
const titleOf = ({ layer }: LayerChoice): string => (layer === COLLISION ? 'collision shapes' : `layer ${show(layer)}`);

/** The names of the layers that could give walls: those of cells first. */
export function layerNames({ layers }: Level): string[] {
  return [...new Set([...layers.filter(({ blocks }) => blocks), ...layers].flatMap(({ names }) => names))];
}

function chosenLayers(file: string, level: Level, option: string, { layer: name, values }: LayerChoice): Layer[] {
  const refuse = (message: string): Error => fileError(file, `${option}: ${message}`);
  if (name === COLLISION) {
    if (values) throw refuse(`${COLLISION} has no values; give it alone`);
    if (level.layers.some(({ blocks }) => blocks?.some(({ collision }) => !collision))) {
      throw refuse("LDtk's tiles have no collision shapes; name a layer, such as an IntGrid");
    }
    return [...level.layers];
  }
  const named = level.layers.filter((layer) => layer.names.includes(name));
  if (named.length === 0) throw refuse(unknown('layer', name, layerNames(level)));
  if (!values) return named;
  const layers = named.filter(({ blocks }) => blocks);
  if (layers.length > 0 && !layers.some(({ plain }) => plain)) return layers;
  throw refuse(`layer ${show(name)} is not an IntGrid, and has no values; give its name alone`);
}

/**
 * The sources in the order in which they are painted. Where they overlap, the more exact choice wins, so that water
 * with collision shapes can be named as a gap. Between equals, a wall wins.
 */
function sourcesOf(file: string, level: Level, options: ImportOptions, living: ReadonlySet<MapObject>): Source[] {
  const exactness = ({ layer, values }: LayerChoice): number => (layer === COLLISION ? 0 : values ? 2 : 1);
  return (['gaps', 'walls'] as const)
    .flatMap((option) =>
      [options[option] ?? []].flat().map((choice): Source => {
        const layers = chosenLayers(file, level, option, choice);
        const objects = layers.flatMap((layer) => layer.objects ?? []);
        return {
          ...choice,
          mark: option === 'walls' ? WALL : GAP,
          blocks: layers.flatMap((layer) => layer.blocks ?? []),
          objects: objects.filter((object) => !living.has(object) && (choice.layer !== COLLISION || object.collision)),
        };
      }),
    )
    .sort((a, b) => exactness(a) - exactness(b));
}

const shapesOf = (object: MapObject, { layer }: Source): readonly Shape[] =>
  layer === COLLISION ? (object.collision?.() ?? []) : object.shapes();

/**
 * Returns the side of the largest square cell that fits every block. It is smaller than their own cells if those are
 * not square or not aligned.
 */
function commonCell(blocks: readonly CellBlock[], [x, y]: Point): number {
  let side = 0;
  for (const { entry, cell, box } of blocks) {
    const lengths = [...(cell as Point), roundPixels(box.minX - x), roundPixels(box.minY - y)];
    if (!lengths.every(Number.isInteger)) {
      throw entry.error(
        'this layer of walls is out of line with the others; give them the same offset, or give --cell',
      );
    }
    side = lengths.reduce(commonDivisor, side);
  }
  return side;
}

/** The ground that the grid must cover: that of its layers of cells and, for shapes, the whole map. */
function coverOf(level: Level, sources: readonly Source[]): Bounds {
  const boxes = sources.flatMap(({ blocks }) => blocks.map(({ box }) => box));
  if (level.bounds && (level.outline || sources.some(({ objects }) => objects.length > 0))) boxes.push(level.bounds);
  for (const source of level.bounds ? [] : sources) {
    for (const object of source.objects)
      for (const { points } of shapesOf(object, source)) boxes.push(boundsOf(points));
  }
  return boundsOf(boxes.flatMap(cornersOf));
}

function paintCells(raster: Raster, block: CellBlock, { values: only, mark }: Source): void {
  const { box, cell, columns } = block;
  const wanted = only && new Set(only);
  const values = block.values();
  const counts = (index: number): boolean => (wanted ? wanted.has(values[index]) : values[index] !== 0);
  for (let index = 0; index < values.length; index++) {
    if (!counts(index)) continue;
    if (typeof cell === 'function') {
      raster.inside(cell(index), mark);
      continue;
    }
    // Neighbours in a row are painted in one stroke.
    const first = index;
    while ((index + 1) % columns !== 0 && counts(index + 1)) index++;
    const corner: Point = [box.minX + (first % columns) * cell[0], box.minY + Math.floor(first / columns) * cell[1]];
    raster.rectangle(boxAt(corner, [(index - first + 1) * cell[0], cell[1]]), mark);
  }
}

/** The empty grid for these sources, whose lines are those of their layers of cells. */
function rasterFor(level: Level, sources: readonly Source[], cover: Bounds, side: number | undefined): Raster {
  const blocks = sources.flatMap((source) => (source.layer === COLLISION ? [] : source.blocks));
  const upright = blocks.filter(({ cell }) => typeof cell !== 'function');
  const { minX, minY } = boundsOf(upright.flatMap(({ box }) => cornersOf(box)));
  const origin: Point = upright.length > 0 ? [minX, minY] : [0, 0];
  const cell = side ?? (upright.length > 0 ? commonCell(upright, origin) : commonDivisor(...level.cell));
  const [left, top] = [cover.minX, cover.minY].map((least, axis) => Math.floor(tidy((least - origin[axis]) / cell)));
  const corner: Point = [roundPixels(origin[0] + left * cell), roundPixels(origin[1] + top * cell)];
  const [width, height] = [cover.maxX, cover.maxY].map((most, axis) =>
    Math.max(1, Math.ceil(tidy((most - corner[axis]) / cell))),
  );

  const culprit: Entry = blocks[0]?.entry ?? level.entry;
  const title = sources.map(titleOf).join(' with ') || 'the map';
  const limit = LIMITS.gridSide;
  if (width > limit || height > limit) {
    const size = `${width} × ${height} cells of ${cell} px, and the limit is ${limit} × ${limit}`;
    throw culprit.error(`${title} spans ${size}; erase stray tiles, split the map, or give a larger --cell`);
  }
  const budget = (): ((cells: number) => void) => {
    let left = MAX_PAINTED;
    return (cells) => {
      left -= cells;
      if (left < 0) throw culprit.error(`${title} overlaps itself beyond the limit of ${MAX_PAINTED} cells`);
    };
  };
  // Layers are counted before any is unpacked, and strokes as they are painted.
  const unpack = budget();
  for (const source of sources) for (const { columns, rows } of source.blocks) unpack(columns * rows);
  return new Raster(corner, cell, width, height, budget());
}

/** The level's grid, if it has one, and notes on it. The `living` objects, spawns and players, are never walls. */
export function gridOf(file: string, level: Level, options: ImportOptions, living: ReadonlySet<MapObject>) {
  const sources = sourcesOf(file, level, options, living);
  const cover = coverOf(level, sources);
  const sourcesWith = (mark: number): string =>
    sources.flatMap((source) => (source.mark === mark ? titleOf(source) : [])).join(' and ');
  if (cover.minX === Infinity) {
    return {
      notes: sources.map((source) => `no ${source.mark === WALL ? 'walls' : 'gaps'}: ${titleOf(source)} is empty`),
    };
  }

  const raster = rasterFor(level, sources, cover, options.cell);
  const { corner, cell, width, height } = raster;
  const notes: string[] = [];
  if (level.outline) {
    raster.rectangle(cover, WALL);
    // The notches in the map's jagged edge have their centres on its outline, and are no part of it.
    const [x, y] = [(cover.minX + cover.maxX) / 2, (cover.minY + cover.maxY) / 2];
    const shrink = ([px, py]: Point): Point => [x + (px - x) * ALMOST, y + (py - y) * ALMOST];
    raster.inside(level.outline.map(shrink), GROUND);
  }
  const offMap = raster.count(WALL);
  if (offMap > 0) notes.push(`${counted(offMap, 'wall')} to fill the corners of the bounds that are off the map`);
  for (const source of sources) {
    for (const block of source.blocks) {
      if (source.layer !== COLLISION) paintCells(raster, block, source);
      else for (const shape of block.collision?.() ?? []) raster.shape(shape, source.mark);
    }
    for (const object of source.objects) for (const shape of shapesOf(object, source)) raster.shape(shape, source.mark);
  }
  const size = `in ${width} × ${height} cells of ${cell} px`;
  if (sourcesWith(WALL))
    notes.push(`${counted(raster.count(WALL) - offMap, 'wall')} from ${sourcesWith(WALL)}, ${size}`);
  if (sourcesWith(GAP)) notes.push(`${counted(raster.count(GAP), 'gap')} from ${sourcesWith(GAP)}, ${size}`);
  const grid: Grid = { cell, x: corner[0], y: corner[1], rows: raster.rows() };
  return { grid, notes };
}
