import type { Grid, Point } from 'mobwright';
import { distance, lerp } from './geometry.js';

/** A search gives up after this many cells, so that a click on a vast map costs one frame at most. */
const MOST_SEARCHED = 40_000;
const SIDES = [
  [1, 0],
  [-1, 0],
  [0, 1],
  [0, -1],
];
/** Half the side of a walker's square, in cells. */
const GIRTH = 0.28;
/** In cells: how far a click on a map may miss the floor. */
const SNAP = 4;

/** A pack's walls as its players meet them. The engine holds only enemies back: moving players is the game's job. */
export class FloorPlan {
  readonly cell: number;
  readonly columns: number;
  readonly rows: number;
  /** Rises whenever a cell changes, so that a picture of the plan knows when it is stale. */
  changes = 0;
  readonly #blocked: Uint8Array;

  /** Without a grid, all ground is free. */
  constructor(readonly grid: Grid = { cell: 1, x: 0, y: 0, rows: [] }) {
    this.cell = grid.cell;
    this.columns = grid.rows[0]?.length ?? 0;
    this.rows = grid.rows.length;
    this.#blocked = new Uint8Array(this.columns * this.rows);
    for (const [row, text] of grid.rows.entries()) {
      for (let column = 0; column < text.length; column++) this.setBlocked(column, row, text[column] === '#');
    }
  }

  isBlocked(column: number, row: number): boolean {
    return column >= 0 && column < this.columns && this.#blocked[row * this.columns + column] === 1;
  }

  setBlocked(column: number, row: number, blocked: boolean): void {
    if (blocked !== this.isBlocked(column, row)) this.changes++;
    this.#blocked[row * this.columns + column] = Number(blocked);
  }

  cellAt({ x, y }: Point): [column: number, row: number] {
    return [Math.floor((x - this.grid.x) / this.cell), Math.floor((y - this.grid.y) / this.cell)];
  }

  middleOf(column: number, row: number): Point {
    return { x: this.grid.x + (column + 0.5) * this.cell, y: this.grid.y + (row + 0.5) * this.cell };
  }

  /** The place itself or, for one just inside a wall, the middle of the nearest free cell of the grid. */
  nearestFloor(place: Point): Point {
    const [column, row] = this.cellAt(place);
    if (!this.isBlocked(column, row)) return place;
    const free: Point[] = [];
    for (let down = Math.max(0, row - SNAP); down <= Math.min(this.rows - 1, row + SNAP); down++) {
      for (let across = Math.max(0, column - SNAP); across <= Math.min(this.columns - 1, column + SNAP); across++) {
        if (!this.isBlocked(across, down)) free.push(this.middleOf(across, down));
      }
    }
    return free.sort((a, b) => distance(a, place) - distance(b, place))[0] ?? place;
  }

  /** Where a walk from `from` toward `to` ends: it slides along the walls that it meets, however long the stride. */
  slide(from: Point, to: Point): Point {
    if (this.rows === 0) return { x: to.x, y: to.y };
    const pieces = this.#piecesOf(from, to);
    const [dx, dy] = [(to.x - from.x) / pieces, (to.y - from.y) / pieces];
    let at = { x: from.x, y: from.y };
    // One who was put against a wall, or in it, may walk out, but no deeper.
    const step = (next: Point): void => {
      const inside = this.isBlocked(...this.cellAt(at));
      if (inside || (this.#overlap(next) <= this.#overlap(at) && !this.isBlocked(...this.cellAt(next)))) at = next;
    };
    for (let piece = 0; piece < pieces; piece++) {
      step({ x: at.x + dx, y: at.y });
      step({ x: at.x, y: at.y + dy });
    }
    return at;
  }

  /** Whether a walker fits all the way along a straight line, its ends apart. */
  isClear(from: Point, to: Point): boolean {
    const pieces = this.rows === 0 ? 0 : this.#piecesOf(from, to);
    for (let piece = 1; piece < pieces; piece++) {
      const at = { x: lerp(from.x, to.x, piece / pieces), y: lerp(from.y, to.y, piece / pieces) };
      const ending = distance(at, to) < this.cell / 2;
      if (ending ? this.isBlocked(...this.cellAt(at)) : this.#overlap(at) > 0) return false;
    }
    return true;
  }

  /** The middles of the cells on a shortest way, both ends included. Empty if there is none. */
  route(from: Point, to: Point): Point[] {
    const [start, end] = [this.cellAt(from), this.cellAt(to)];
    if (this.isBlocked(...end)) return [];
    const keyOf = (column: number, row: number): number => column * 2 ** 20 + row;
    const queue = [{ column: end[0], row: end[1], next: -1 }];
    const seen = new Set([keyOf(...end)]);
    for (let at = 0; at < Math.min(queue.length, MOST_SEARCHED); at++) {
      const { column, row } = queue[at];
      if (column === start[0] && row === start[1]) {
        const way: Point[] = [];
        for (let on = at; on >= 0; on = queue[on].next) way.push(this.middleOf(queue[on].column, queue[on].row));
        return way;
      }
      for (const [dx, dy] of SIDES) {
        if (this.isBlocked(column + dx, row + dy) || seen.has(keyOf(column + dx, row + dy))) continue;
        seen.add(keyOf(column + dx, row + dy));
        queue.push({ column: column + dx, row: row + dy, next: at });
      }
    }
    return [];
  }

  /** The point to head for now, to reach `to`. With no way round the walls, that is `to` itself. */
  waypoint(from: Point, to: Point): Point {
    if (this.isClear(from, to)) return to;
    const way = this.route(from, to).slice(0, 10);
    return way.findLast((point) => this.isClear(from, point)) ?? way[0] ?? to;
  }

  #piecesOf(from: Point, to: Point): number {
    return Math.ceil(distance(from, to) / (this.cell / 8));
  }

  /** How many corners of a walker are in walls. */
  #overlap({ x, y }: Point): number {
    const half = this.cell * GIRTH;
    const [left, top] = this.cellAt({ x: x - half, y: y - half });
    const [right, bottom] = this.cellAt({ x: x + half, y: y + half });
    const inRow = (row: number): number => Number(this.isBlocked(left, row)) + Number(this.isBlocked(right, row));
    return inRow(top) + inRow(bottom);
  }
}
