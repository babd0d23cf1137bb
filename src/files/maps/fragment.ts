import { type Locate, show } from '../../content/problems.js';
import type { Fragment, Imported, ImportOptions } from '../importer.js';
import { counted, listed } from '../wording.js';
import { type Bounds, boundsOf, cornersOf, type Level, type Point, roundBounds } from './level.js';
import { type Spawn, spawnsOf } from './spawns.js';
import { markedStart, playerObjects } from './start.js';
import { gridOf, layerNames } from './walls.js';

/** What an infinite map's chunks cover, grown by whole cells to hold every spawn, area and patrol. */
function reachOf({ layers, cell: [across, down] }: Level, spawns: readonly Spawn[]): Bounds | undefined {
  const corners = layers.flatMap((layer) => layer.blocks ?? []).flatMap(({ box }) => cornersOf(box));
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
  return corners.length > 0 ? roundBounds(boundsOf(corners)) : undefined;
}

function holds({ minX, minY, maxX, maxY }: Bounds, x: number, y: number): boolean {
  return x >= minX && x <= maxX && y >= minY && y <= maxY;
}

/** The `bounds`, `spawns`, `grid` and `screen` of a level, which was read from `file`. */
export function fragmentOf(file: string, level: Level, options: ImportOptions, others: readonly Fragment[]): Imported {
  const types = new Set(others.flatMap(({ enemies }) => Object.keys(enemies ?? {})));
  const { spawns, objects, notes } = spawnsOf(file, level, options, types);
  const { grid, notes: gridNotes } = gridOf(file, level, options, new Set([...objects, ...playerObjects(level)]));
  const { bounds = reachOf(level, spawns), screen } = level;

  const outside = objects.filter((_, index) => bounds && !holds(bounds, spawns[index].x, spawns[index].y));
  if (outside.length > 0) {
    notes.push(`${counted(outside.length, 'spawn')} outside the map: ${listed(outside.map(({ label }) => label))}`);
  }
  notes.push(...gridNotes);
  if (!options.walls && level.layers.some(({ blocks }) => blocks)) {
    const shapes = level.layers.some(({ blocks }) => blocks?.[0]?.collision)
      ? ", or from tiles' shapes with @collision"
      : '';
    notes.push(`no walls; --walls takes them from one of ${listed(layerNames(level).map(show))}${shapes}`);
  }
  if (screen) notes.push("places are on the ground, and the pack's screen turns them into the map's pixels");

  const locate: Locate = ({ path: [section, index] }) => {
    const object = section === 'spawns' && typeof index === 'number' ? objects[index] : undefined;
    return object ? { ...object.entry.place(), part: object.label } : level.entry.place();
  };
  return {
    fragment: { ...(bounds && { bounds }), spawns, ...(grid && { grid }), ...(screen && { screen }) },
    notes: [...level.notes, ...notes.map((note) => `${file}: ${note}`)],
    locate,
    start: markedStart(level),
  };
}
