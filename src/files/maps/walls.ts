import { show } from '../../content/problems.js';
import { LIMITS } from '../../sim/pack/limits.js';
import { fileError } from '../faults.js';
import type { ImportOptions } from '../importer.js';
import { counted, listed, unknown } from '../wording.js';
import { boundsOf, cornersOf, type Layer, type Level, type Patch, tidy } from './level.js';

type Choice = NonNullable<ImportOptions['walls']>;

export interface Grid {
  readonly cell: number;
  readonly x: number;
  readonly y: number;
  readonly rows: readonly string[];
}

/** Layers of a group, or chunks of a damaged file, may overlap. Together they may fill the largest grid this often. */
const MOST_COATS = 4;
const [WALL, GROUND] = Buffer.from('#.');

const commonDivisor = (a: number, b: number): number => (b === 0 ? a : commonDivisor(b, a % b));

export function cellLayerNames(level: Level): string[] {
  return [...new Set(level.layers.flatMap((layer) => (layer.patches ? layer.names : [])))];
}

function chosenLayers(file: string, level: Level, { layer: name, values }: Choice): Layer[] {
  const named = level.layers.filter((layer) => layer.names.includes(name));
  const layers = named.filter((layer) => layer.patches);
  const usable = cellLayerNames(level);
  if (named.length === 0) {
    const all = level.layers.flatMap((layer) => layer.names);
    throw fileError(file, `walls: ${unknown('layer', name, [...usable, ...all])}`);
  }
  if (layers.length === 0) {
    const cure = usable.length > 0 ? `choose from ${listed(usable.map(show))}` : 'paint them on a layer of tiles';
    throw fileError(file, `walls: layer ${show(name)} holds objects, and walls are cells; ${cure}`);
  }
  if (values && layers.some((layer) => layer.plain)) {
    throw fileError(file, `walls: layer ${show(name)} is not an IntGrid, and has no values; give its name alone`);
  }
  return layers;
}

/** The largest square that tiles every patch. It is smaller than their cells if those are oblong or out of line. */
function commonCell(patches: readonly Patch[], minX: number, minY: number): number {
  let side = 0;
  for (const { entry, cell, corner } of patches) {
    const lengths = [...cell, tidy(corner[0] - minX), tidy(corner[1] - minY)];
    if (!lengths.every(Number.isInteger)) {
      throw entry.error('this layer of walls is out of line with the others; give them the same offset');
    }
    side = lengths.reduce(commonDivisor, side);
  }
  return side;
}

/** The grid that the chosen layer gives, unless it has no cells at all, and a note that says so. */
export function wallsOf(file: string, level: Level, choice: Choice): { grid?: Grid; note: string } {
  const patches = chosenLayers(file, level, choice).flatMap((layer) => layer.patches ?? []);
  const name = show(choice.layer);
  if (patches.length === 0) return { note: `no walls: layer ${name} is empty` };

  const { minX, minY, maxX, maxY } = boundsOf(patches.flatMap(cornersOf));
  const cell = commonCell(patches, minX, minY);
  const inCells = (pixels: number): number => Math.round(pixels / cell);
  const [width, height] = [inCells(maxX - minX), inCells(maxY - minY)];
  const side = LIMITS.gridSide;
  if (width > side || height > side) {
    const size = `${width} × ${height} cells of ${cell} px, and the limit is ${side} × ${side}`;
    throw patches[0].entry.error(`layer ${name} spans ${size}; erase stray tiles, or split the map`);
  }
  let painted = 0;
  for (const patch of patches) {
    painted += inCells(patch.columns * patch.cell[0]) * inCells(patch.rows * patch.cell[1]);
    if (painted > MOST_COATS * side * side) {
      throw patch.entry.error(`layer ${name} overlaps itself beyond the limit of ${MOST_COATS * side * side} cells`);
    }
  }

  const wanted = choice.values && new Set(choice.values);
  const cells = Buffer.alloc(width * height, GROUND);
  let walls = 0;
  for (const patch of patches) {
    const values = patch.values();
    const [across, down] = patch.cell.map(inCells);
    const first = inCells(patch.corner[1] - minY) * width + inCells(patch.corner[0] - minX);
    for (let index = 0; index < values.length; index++) {
      if (wanted ? !wanted.has(values[index]) : values[index] === 0) continue;
      const corner = first + Math.floor(index / patch.columns) * down * width + (index % patch.columns) * across;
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
    grid: { cell, x: tidy(minX), y: tidy(minY), rows },
    note: `${counted(walls, 'wall')} from layer ${name}, in ${width} × ${height} cells of ${cell} px`,
  };
}
