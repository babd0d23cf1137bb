import { type Locate, show } from '../../content/problems.js';
import type { Imported, ImportOptions } from '../importer.js';
import { counted, listed } from '../wording.js';
import { type Bounds, boundsOf, cornersOf, type Level, type Point, roundPixels } from './level.js';
import { type Spawn, spawnsOf } from './spawns.js';
import { markedStart } from './start.js';
import { cellLayerNames, wallsOf } from './walls.js';

/** What an infinite map's chunks cover, grown by whole cells to hold every spawn, area and patrol. */
function reachOf(level: Level, [across, down]: Point, spawns: readonly Spawn[]): Bounds | undefined {
  const corners = level.layers.flatMap((layer) => layer.blocks ?? []).flatMap(cornersOf);
  const painted = boundsOf(corners);
  const points = spawns.flatMap(({ x, y, area: [halfWidth, halfHeight] = [0, 0], patrol = [] }): Point[] => [
    [x - halfWidth, y - halfHeight],
    [x + halfWidth, y + halfHeight],
    ...patrol,
  ]);
  for (const [x, y] of points) {
    if (holds(painted, x, y)) continue;
    const [left, top] = [Math.floor(x / across) * across, Math.floor(y / down) * down];
    corners.push([left, top], [left + across, top + down]);
  }
  if (corners.length === 0) return undefined;
  const { minX, minY, maxX, maxY } = boundsOf(corners);
  return { minX: roundPixels(minX), minY: roundPixels(minY), maxX: roundPixels(maxX), maxY: roundPixels(maxY) };
}

function holds({ minX, minY, maxX, maxY }: Bounds, x: number, y: number): boolean {
  return x >= minX && x <= maxX && y >= minY && y <= maxY;
}

/** The `bounds`, `spawns` and `grid` of a level, which was read from `file`. */
export function fragmentOf(file: string, level: Level, options: ImportOptions): Imported {
  const walls = options.walls && wallsOf(file, level, options.walls);
  const { spawns, objects, notes } = spawnsOf(file, level, options);
  const bounds = 'cell' in level.extent ? reachOf(level, level.extent.cell, spawns) : level.extent;

  const outside = objects.filter((_, index) => bounds && !holds(bounds, spawns[index].x, spawns[index].y));
  if (outside.length > 0) {
    notes.push(`${counted(outside.length, 'spawn')} outside the map: ${listed(outside.map(({ label }) => label))}`);
  }
  const cellLayers = cellLayerNames(level);
  if (walls) notes.push(walls.note);
  else if (cellLayers.length > 0)
    notes.push(`no walls; --walls takes them from one of ${listed(cellLayers.map(show))}`);

  const locate: Locate = ({ path: [section, index] }) => {
    const object = section === 'spawns' && typeof index === 'number' ? objects[index] : undefined;
    return object ? { ...object.entry.place(), part: object.label } : level.entry.place();
  };
  return {
    fragment: { ...(bounds && { bounds }), spawns, ...(walls?.grid && { grid: walls.grid }) },
    notes: [...level.notes, ...notes.map((note) => `${file}: ${note}`)],
    locate,
    start: markedStart(level),
  };
}
