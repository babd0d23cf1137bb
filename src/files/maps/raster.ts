/** Cuts rectangles and shapes into the square cells of a grid. */
import type { Bounds, Point, Shape } from './level.js';

export const [WALL, GAP, GROUND] = Buffer.from('#~.');

/** A corner this near a line of the grid, in cells, counts as on it. A hand that slips must not close a doorway. */
const SNAP = 1 / 16;
/** Snapping is given up if it leaves less than this share of a shape, since a thin wall would spring a leak. */
const LEAST_KEPT = 0.75;

function areaOf(points: readonly Point[]): number {
  const [[x0, y0]] = points;
  let twice = 0;
  for (let at = 2; at < points.length; at++) {
    const [[x1, y1], [x2, y2]] = [points[at - 1], points[at]];
    twice += (x1 - x0) * (y2 - y0) - (x2 - x0) * (y1 - y0);
  }
  return Math.abs(twice) / 2;
}

const snap = (cells: number, within: number): number =>
  Math.abs(cells - Math.round(cells)) <= within ? Math.round(cells) : cells;

/** Drops the noise of sums and sines, which would otherwise carry an edge into the next cell. */
export const tidy = (cells: number): number => snap(cells, 1e-6);

export class Raster {
  private readonly cells: Buffer;

  /** `spend` hears how many cells each stroke visits, and throws to stop a file that would take too long. */
  constructor(
    readonly corner: Point,
    readonly cell: number,
    readonly width: number,
    readonly height: number,
    private readonly spend: (cells: number) => void,
  ) {
    this.cells = Buffer.alloc(width * height, GROUND);
  }

  count(mark: number): number {
    let count = 0;
    for (let at = 0; at < this.cells.length; at++) if (this.cells[at] === mark) count++;
    return count;
  }

  rows(): string[] {
    const { cells, width, height } = this;
    return Array.from({ length: height }, (_, row) => cells.toString('latin1', row * width, (row + 1) * width));
  }

  /** Marks every cell that an upright rectangle overlaps. */
  rectangle({ minX, minY, maxX, maxY }: Bounds, mark: number): void {
    const [[left, top], [right, bottom]] = [this.inCells([minX, minY]), this.inCells([maxX, maxY])];
    const end = Math.min(this.height, Math.ceil(bottom));
    for (let row = Math.max(0, Math.floor(top)); row < end; row++) {
      this.span(row, Math.floor(left), Math.ceil(right), mark);
    }
  }

  /** Marks the cells whose centres are inside a polygon. */
  inside(outline: readonly Point[], mark: number): void {
    this.fill(outline.map(this.inCells), mark);
  }

  /** Marks every cell that a shape overlaps, so that the thinnest wall has no holes. */
  shape({ points, open = false }: Shape, mark: number): void {
    let outline = points.map(this.inCells);
    if (!open) {
      const snapped = outline.map(([x, y]): Point => [snap(x, SNAP), snap(y, SNAP)]);
      if (areaOf(snapped) > LEAST_KEPT * areaOf(outline)) outline = snapped;
      this.fill(outline, mark);
    }
    for (let at = open ? 1 : 0; at < outline.length; at++) {
      this.line(outline.at(at - 1) as Point, outline[at], mark, open);
    }
  }

  private readonly inCells = ([x, y]: Point): Point => [
    tidy((x - this.corner[0]) / this.cell),
    tidy((y - this.corner[1]) / this.cell),
  ];

  /** Marks the cells of a row from `start` up to, but not including, `end`. */
  private span(row: number, start: number, end: number, mark: number): void {
    const [from, to] = [Math.max(0, start), Math.min(this.width, end)];
    this.spend(Math.max(1, to - from));
    for (let at = row * this.width + from; at < row * this.width + to; at++) this.cells[at] = mark;
  }

  private fill(outline: readonly Point[], mark: number): void {
    /** For each row, where the outline crosses the line through the centres of its cells. */
    const crossings = new Map<number, number[]>();
    for (const [at, [x2, y2]] of outline.entries()) {
      const [x1, y1] = outline.at(at - 1) as Point;
      const first = Math.max(0, Math.ceil(Math.min(y1, y2) - 0.5));
      const end = Math.min(this.height, Math.ceil(Math.max(y1, y2) - 0.5));
      this.spend(1 + Math.max(0, end - first));
      for (let row = first; row < end; row++) {
        const found = crossings.get(row) ?? [];
        crossings.set(row, found);
        found.push(Math.ceil(tidy(x1 + ((row + 0.5 - y1) * (x2 - x1)) / (y2 - y1) - 0.5)));
      }
    }
    for (const [row, columns] of crossings) {
      columns.sort((a, b) => a - b);
      for (let at = 0; at < columns.length; at += 2) this.span(row, columns[at], columns[at + 1], mark);
    }
  }

  /** A line that runs between two cells marks neither or, if it is all that there is (`alone`), the second. */
  private line([x1, y1]: Point, [x2, y2]: Point, mark: number, alone: boolean): void {
    const cellsFrom = (a: number, b: number): [start: number, end: number] => {
      const start = Math.floor(Math.min(a, b));
      return [start, Math.max(Math.ceil(Math.max(a, b)), alone ? start + 1 : start)];
    };
    const xAt = (y: number): number => tidy(x1 + (x2 - x1) * Math.min(1, Math.max(0, (y - y1) / (y2 - y1))));
    const [top, bottom] = cellsFrom(y1, y2);
    for (let row = Math.max(0, top); row < Math.min(this.height, bottom); row++) {
      this.span(row, ...(y1 === y2 ? cellsFrom(x1, x2) : cellsFrom(xAt(row), xAt(row + 1))), mark);
    }
  }
}
