import type { Point } from '../../pack/values.js';
import type { Slots } from '../../state/slots.js';
import { FLIES, GHOST, LIVE, PHASES } from '../crowd/flags.js';
import type { Lattice } from './cells.js';

/** The bits of `blocked`. */
export const Obstacle = { wall: 1, gap: 2 } as const;

export interface WallCells extends Lattice {
  /** Row by row. Ground outside the grid is free. */
  readonly blocked: Uint8Array;
}

/** How far short of a wall a centre stops, in cells. */
export const CLEARANCE = 1 / 1024;

/** The column or row of a coordinate. All the ground on one side of the grid counts as one: -1, or `count`. */
function lineOf(coordinate: number, origin: number, cell: number, count: number): number {
  const line = Math.floor((coordinate - origin) / cell);
  return line < 0 ? -1 : line < count ? line | 0 : count;
}

/** True if a cell holds any of these bits of `Obstacle`. */
export function holds({ columns, rows, blocked }: WallCells, column: number, row: number, obstacles: number): boolean {
  return column >= 0 && column < columns && row >= 0 && row < rows && (blocked[row * columns + column] & obstacles) > 0;
}

/**
 * Moves a centre from `from` toward `to`, and leaves in `to` where it ends. It goes from cell to cell through their
 * sides, never their corners. A wall ends its motion along one axis, and the rest slides on along the other.
 * A centre that starts inside a wall may leave it, but enters no other blocked cell.
 */
function slideAlongWalls(walls: WallCells, from: Readonly<Point>, to: Point, obstacles: number): void {
  const { cell, x, y, columns, rows } = walls;
  const dx = to.x - from.x;
  const dy = to.y - from.y;
  const stepX = dx > 0 ? 1 : -1;
  const stepY = dy > 0 ? 1 : -1;
  let column = lineOf(from.x, x, cell, columns);
  let row = lineOf(from.y, y, cell, rows);
  let lastColumn = lineOf(to.x, x, cell, columns);
  let lastRow = lineOf(to.y, y, cell, rows);
  while (column !== lastColumn || row !== lastRow) {
    const sideX = x + (dx > 0 ? column + 1 : column) * cell;
    const sideY = y + (dy > 0 ? row + 1 : row) * cell;
    if (row === lastRow || (column !== lastColumn && (sideX - from.x) / dx <= (sideY - from.y) / dy)) {
      if (holds(walls, column + stepX, row, obstacles)) {
        const stop = sideX - stepX * cell * CLEARANCE;
        to.x = (stop - from.x) * stepX > 0 ? stop : from.x;
        lastColumn = column;
      } else column += stepX;
    } else if (holds(walls, column, row + stepY, obstacles)) {
      const stop = sideY - stepY * cell * CLEARANCE;
      to.y = (stop - from.y) * stepY > 0 ? stop : from.y;
      lastRow = row;
    } else row += stepY;
  }
}

const from: Point = { x: 0.5, y: 0.5 };
const to: Point = { x: 0.5, y: 0.5 };

/** True if two coordinates, in cells, are in one column or row, with enough to spare that rounding cannot matter. */
function staysInCell(start: number, end: number): boolean {
  const middle = Math.floor(start) + 0.5;
  return Math.abs(end - middle) < 0.4999 && Math.abs(start - middle) < 0.4999;
}

/** Applies `slideAlongWalls` to the move that each body has just made. */
export function collideWithWalls({ x, y, prevX, prevY, flags }: Slots, slots: number, walls: WallCells): void {
  const { x: left, y: top } = walls;
  const scale = 1 / walls.cell;
  for (let slot = 0; slot < slots; slot++) {
    if (
      staysInCell((prevX[slot] - left) * scale, (x[slot] - left) * scale) &&
      staysInCell((prevY[slot] - top) * scale, (y[slot] - top) * scale)
    )
      continue;
    if ((flags[slot] & (LIVE | GHOST | PHASES)) !== LIVE) continue;
    from.x = prevX[slot];
    from.y = prevY[slot];
    to.x = x[slot];
    to.y = y[slot];
    slideAlongWalls(walls, from, to, flags[slot] & FLIES ? Obstacle.wall : Obstacle.wall | Obstacle.gap);
    x[slot] = to.x;
    y[slot] = to.y;
  }
}
