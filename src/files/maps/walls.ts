import { show } from '../../content/problems.js';
import { LIMITS } from '../../sim/pack/limits.js';
import { fileError } from '../errors.js';
import type { ImportOptions } from '../importer.js';
import { counted, listed, unknown } from '../wording.js';
import { boundsOf, type CellBlock, cornersOf, type Layer, type Level, roundPixels } from './level.js';

type Choice = NonNullable<ImportOptions['walls']>;

export interface Grid {
  readonly cell: number;
  readonly x: number;
  readonly y: number;
  readonly rows: readonly string[];
}

/**
 * Layers of a group, or chunks of a damaged file, may overlap. Their total area may be this many times that of the
 * largest grid.
 */
const MAX_OVERDRAW = 4;
const [WALL, GROUND] = Buffer.from('#.');

const commonDivisor = (a: number, b: number): number => (b === 0 ? a : commonDivisor(b, a % b));

export function cellLayerNames(level: Level): string[] {
  return [...new Set(level.layers.flatMap((layer) => (layer.blocks ? layer.names : [])))];
}

function chosenLayers(file: string, level: Level, { layer: name, values }: Choice): Layer[] {
  const named = level.layers.filter((layer) => layer.names.includes(name));
  const layers = named.filter((layer) => layer.blocks);
  const usable = cellLayerNames(level);
  if (named.length === 0) {
    const all = level.layers.flatMap((layer) => layer.names);
    throw fileError(file, `walls: ${unknown('layer', name, [...usable, ...all])}`);
  }
  if (layers.length === 0) {
    const advice = usable.length > 0 ? `choose from ${listed(usable.map(show))}` : 'paint them on a layer of tiles';
    throw fileError(file, `walls: layer ${show(name)} holds objects, and walls are cells; ${advice}`);
  }
  if (values && layers.some((layer) => layer.plain)) {
    throw fileError(file, `walls: layer ${show(name)} is not an IntGrid, and has no values; give its name alone`);
  }
  return layers;
}

/**
 * Returns the side of the largest square cell that fits every block. It is smaller than their own cells if those are
 * not square or not aligned.
 */
function commonCell(blocks: readonly CellBlock[], minX: number, minY: number): number {
  let side = 0;
  for (const { entry, cell, corner } of blocks) {
    const lengths = [...cell, roundPixels(corner[0] - minX), roundPixels(corner[1] - minY)];
    if (!lengths.every(Number.isInteger)) {
      throw entry.error('this layer of walls is out of line with the others; give them the same offset');
    }
    side = lengths.reduce(commonDivisor, side);
  }
  return side;
}

/** The grid that the chosen layer gives, unless it has no cells at all, and a note that says so. */
export function wallsOf(file: string, level: Level, choice: Choice): { grid?: Grid; note: string } {
  const blocks = chosenLayers(file, level, choice).flatMap((layer) => layer.blocks ?? []);
  const name = show(choice.layer);
  if (blocks.length === 0) return { note: `no walls: layer ${name} is empty` };

  const { minX, minY, maxX, maxY } = boundsOf(blocks.flatMap(cornersOf));
  const cell = commonCell(blocks, minX, minY);
  const inCells = (pixels: number): number => Math.round(pixels / cell);
  const [width, height] = [inCells(maxX - minX), inCells(maxY - minY)];
  const side = LIMITS.gridSide;
  if (width > side || height > side) {
    const size = `${width} × ${height} cells of ${cell} px, and the limit is ${side} × ${side}`;
    throw blocks[0].entry.error(`layer ${name} spans ${size}; erase stray tiles, or split the map`);
  }
  let painted = 0;
  for (const block of blocks) {
    painted += inCells(block.columns * block.cell[0]) * inCells(block.rows * block.cell[1]);
    if (painted > MAX_OVERDRAW * side * side) {
      throw block.entry.error(`layer ${name} overlaps itself beyond the limit of ${MAX_OVERDRAW * side * side} cells`);
    }
  }

  const wanted = choice.values && new Set(choice.values);
  const cells = Buffer.alloc(width * height, GROUND);
  let walls = 0;
  for (const block of blocks) {
    const values = block.values();
    const [across, down] = block.cell.map(inCells);
    const first = inCells(block.corner[1] - minY) * width + inCells(block.corner[0] - minX);
    for (let index = 0; index < values.length; index++) {
      if (wanted ? !wanted.has(values[index]) : values[index] === 0) continue;
      const corner = first + Math.floor(index / block.columns) * down * width + (index % block.columns) * across;
      for (let row = 0; row < down; row++) {
        for (let at = corner + row * width, end = at + across; at < end; at++) {
          if (cells[at] === GROUND) walls++;
          cells[at] = WALL;
        }
      }
    }
  }
  const rows = Array.from({ length: height }, (_, row) => cells.toString('latin1', row * width, (row + 1) * width));
  return {
    grid: { cell, x: roundPixels(minX), y: roundPixels(minY), rows },
    note: `${counted(walls, 'wall')} from layer ${name}, in ${width} × ${height} cells of ${cell} px`,
  };
}
