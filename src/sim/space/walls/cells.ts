import type { Bounds, Point } from '../../pack/values.js';
import { clampToBounds, inBounds } from '../shapes.js';

/** Square cells from the corner (x, y). A point is in column `floor((its x - x) / cell)`, and likewise for rows. */
export interface Lattice {
  readonly cell: number;
  readonly x: number;
  readonly y: number;
  readonly columns: number;
  readonly rows: number;
}

/** What a cell holds, as bits. A cell with neither is open. A wall is whatever stops the bodies that it is made for. */
export const WALL = 1;
const OUT_OF_BOUNDS = 2;

/** In cells: how far a bound that lies on a grid line is drawn in. */
const HAIR = 1e-9;
/** The share of a segment that is clear when a wall touches only its very end. */
const ALMOST_ALL = 1 - 1e-9;
/** In cells: how much farther `settle` goes to stay inside a map's outer wall, and to find ground that it prefers. */
const RIM_HANDICAP = 0.5;
const PREFERENCE = 2;

// These are reused, since V8 allocates for each fraction that is passed to a call or returned from one.
const start: Point = { x: 0.5, y: 0.5 };
const end: Point = { x: 0.5, y: 0.5 };
/** The share of the last traced segment that lay before a wall. */
const wallAt = new Float64Array(1);

/** The column or row, of `count` with the rim, at so many cells from the grid's corner. */
function lineOf(cells: number, count: number): number {
  return cells < 0 ? 0 : cells < count - 2 ? (cells | 0) + 1 : count - 1;
}

/**
 * The grid's cells, row by row, inside a rim one cell wide. Each rim cell stands for all the ground beyond it, so
 * every point has a cell. Columns and rows here count the rim: they are one more than the pack's.
 */
export class Cells {
  /** The grid's corner, and the side of a cell. */
  readonly x: number;
  readonly y: number;
  readonly cell: number;
  readonly width: number;
  readonly height: number;
  /** Not 0 where no centre may stand. */
  readonly closed: Uint8Array;
  /** The pack's bounds, less any edge that would be a path of no width along the far side of a wall. */
  readonly bounds: Bounds;

  constructor(
    lattice: Lattice,
    private readonly edges: Bounds,
    isWall: (column: number, row: number) => boolean,
  ) {
    this.x = lattice.x;
    this.y = lattice.y;
    this.cell = lattice.cell;
    const width = lattice.columns + 2;
    this.width = width;
    this.height = lattice.rows + 2;
    this.closed = new Uint8Array(width * this.height).fill(OUT_OF_BOUNDS);
    const drawIn = (edge: number, inward: number, lineAt: (at: number) => number): number => {
      const inside = edge + inward * (lattice.cell * HAIR + Math.abs(edge) * Number.EPSILON);
      return lineAt.call(this, inside) === lineAt.call(this, edge) ? edge : inside;
    };
    const bounds = {
      minX: drawIn(edges.minX, 1, this.columnAt),
      minY: drawIn(edges.minY, 1, this.rowAt),
      maxX: drawIn(edges.maxX, -1, this.columnAt),
      maxY: drawIn(edges.maxY, -1, this.rowAt),
    };
    this.bounds = bounds;
    for (let row = this.rowAt(bounds.minY); row <= this.rowAt(bounds.maxY); row++) {
      this.closed.fill(0, row * width + this.columnAt(bounds.minX), row * width + this.columnAt(bounds.maxX) + 1);
    }
    for (let row = 0; row < lattice.rows; row++) {
      for (let at = 0; at < lattice.columns; at++) if (isWall(at, row)) this.closed[(row + 1) * width + at + 1] |= WALL;
    }
  }

  columnAt(x: number): number {
    return lineOf((x - this.x) / this.cell, this.width);
  }

  rowAt(y: number): number {
    return lineOf((y - this.y) / this.cell, this.height);
  }

  cellAt(x: number, y: number): number {
    return this.rowAt(y) * this.width + this.columnAt(x);
  }

  /** Sets `out` to the middle of a cell, or as near to it as the bounds allow. */
  middleOf(column: number, row: number, out: Point): void {
    out.x = this.x + (column - 0.5) * this.cell;
    out.y = this.y + (row - 0.5) * this.cell;
    clampToBounds(this.bounds, out);
  }

  /** Moves `point` into the bounds and out of any wall. False if no open cell lies within `limit` cells. */
  settle(point: Point, limit: number, prefers?: (place: Point) => boolean): boolean {
    const { closed, width, height } = this;
    clampToBounds(this.bounds, point);
    const { x, y } = point;
    if (!closed[this.cellAt(x, y)]) return true;
    const fromColumn = this.columnAt(x);
    const fromRow = this.rowAt(y);
    let least = Number.POSITIVE_INFINITY;
    for (let ring = 1; ring <= limit && ring - 0.5 < least; ring++) {
      for (let row = Math.max(0, fromRow - ring); row <= fromRow + ring && row < height; row++) {
        const stride = Math.abs(row - fromRow) === ring ? 1 : 2 * ring;
        for (let column = fromColumn - ring; column <= fromColumn + ring; column += stride) {
          if (column < 0 || column >= width || closed[row * width + column]) continue;
          const dx = (x - this.x) / this.cell - column + 0.5;
          const dy = (y - this.y) / this.cell - row + 0.5;
          const onRim = column % (width - 1) === 0 || row % (height - 1) === 0;
          this.middleOf(column, row, end);
          const handicap = (onRim ? RIM_HANDICAP : 0) + (prefers?.(end) === false ? PREFERENCE : 0);
          const distance = Math.sqrt(dx * dx + dy * dy) + handicap;
          if (distance >= least) continue;
          least = distance;
          this.middleOf(column, row, point);
        }
      }
    }
    return least < Number.POSITIVE_INFINITY;
  }

  /** True if no wall lies on a segment. It is always traced from the same end, so that sight is mutual. */
  isClearBetween(one: Point, other: Point): boolean {
    return one.x < other.x ? this.#trace(one, other) : this.#trace(other, one);
  }

  /** The share of a segment that lies before the first wall. */
  sight(fromX: number, fromY: number, toX: number, toY: number): number {
    start.x = fromX;
    start.y = fromY;
    end.x = toX;
    end.y = toY;
    // A point on the pack's own bounds counts as just inside them, so that nothing slips past the end of a wall.
    if (inBounds(this.edges, fromX, fromY)) clampToBounds(this.bounds, start);
    if (inBounds(this.edges, toX, toY)) clampToBounds(this.bounds, end);
    if (this.isClearBetween(start, end)) return 1;
    return this.#trace(start, end) ? ALMOST_ALL : Math.min(ALMOST_ALL, wallAt[0]);
  }

  /** True if it meets no wall. It goes through the cells' sides, so never between two blocks that meet at a corner. */
  #trace({ x: fromX, y: fromY }: Point, { x: toX, y: toY }: Point): boolean {
    const { closed, width } = this;
    const column = this.columnAt(fromX);
    const row = this.rowAt(fromY);
    let columnsLeft = Math.abs(this.columnAt(toX) - column);
    let rowsLeft = Math.abs(this.rowAt(toY) - row);
    const spanX = Math.abs(toX - fromX);
    const spanY = Math.abs(toY - fromY);
    const stepX = toX > fromX ? 1 : -1;
    const stepY = toY > fromY ? width : -width;
    // How far it is, along each axis, to the next grid line.
    let gapX = Math.abs(this.x + (stepX > 0 ? column : column - 1) * this.cell - fromX);
    let gapY = Math.abs(this.y + (stepY > 0 ? row : row - 1) * this.cell - fromY);
    let cell = row * width + column;
    wallAt[0] = 0;
    while (!(closed[cell] & WALL)) {
      if (columnsLeft + rowsLeft === 0) return true;
      const lead = rowsLeft === 0 ? 1 : columnsLeft === 0 ? -1 : gapY * spanX - gapX * spanY;
      // Exactly through a corner, it passes on whichever side is free.
      if (lead > 0 || (lead === 0 && closed[cell + stepY] & WALL)) {
        cell += stepX;
        if (closed[cell] & WALL) wallAt[0] = gapX / spanX;
        gapX += this.cell;
        columnsLeft--;
      } else {
        cell += stepY;
        if (closed[cell] & WALL) wallAt[0] = gapY / spanY;
        gapY += this.cell;
        rowsLeft--;
      }
    }
    return false;
  }
}
