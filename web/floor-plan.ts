import type { Grid, Point } from 'mobwright';
import { distance, lerp } from './geometry.js';

/** A search gives up after this many cells, so that a click on a vast map costs one frame at most. */
const MAX_SEARCHED_CELLS = 40_000;
const NEIGHBOURS = [
  [1, 0],
  [-1, 0],
  [0, 1],
  [0, -1],
];
/** Half the side of a player's collision box, in cells. */
const BODY_HALF_SIZE = 0.28;
/** How many cells away `nearestFloor` looks for a free cell. */
const SNAP_CELLS = 4;

/**
 * Wall collision and pathfinding for players. The engine's walls block only enemies, so a game must do this for its own
 * players.
 */
export class FloorPlan {
  readonly cell: number;
  readonly columns: number;
  readonly rows: number;
  /** Goes up whenever a cell changes, so that a cached image of the walls can tell when it is out of date. */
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

  centreOf(column: number, row: number): Point {
    return { x: this.grid.x + (column + 0.5) * this.cell, y: this.grid.y + (row + 0.5) * this.cell };
  }

  /** Returns `place` if it is free. Otherwise it returns the centre of the nearest free cell, if one is close by. */
  nearestFloor(place: Point): Point {
    const [column, row] = this.cellAt(place);
    if (!this.isBlocked(column, row)) return place;
    const free: Point[] = [];
    for (let down = Math.max(0, row - SNAP_CELLS); down <= Math.min(this.rows - 1, row + SNAP_CELLS); down++) {
      for (
        let across = Math.max(0, column - SNAP_CELLS);
        across <= Math.min(this.columns - 1, column + SNAP_CELLS);
        across++
      ) {
        if (!this.isBlocked(across, down)) free.push(this.centreOf(across, down));
      }
    }
    return free.sort((a, b) => distance(a, place) - distance(b, place))[0] ?? place;
  }

  /** Moves from `from` toward `to`, sliding along any walls, and returns the end point. It never tunnels. */
  slide(from: Point, to: Point): Point {
    if (this.rows === 0) return { x: to.x, y: to.y };
    const substeps = this.#substepsOf(from, to);
    const [dx, dy] = [(to.x - from.x) / substeps, (to.y - from.y) / substeps];
    let at = { x: from.x, y: from.y };
    // A player who starts out overlapping a wall may move out of it, but no deeper.
    const step = (next: Point): void => {
      const inside = this.isBlocked(...this.cellAt(at));
      if (inside || (this.#overlap(next) <= this.#overlap(at) && !this.isBlocked(...this.cellAt(next)))) at = next;
    };
    for (let substep = 0; substep < substeps; substep++) {
      step({ x: at.x + dx, y: at.y });
      step({ x: at.x, y: at.y + dy });
    }
    return at;
  }

  /** True if a player fits along the straight line between two points. Near `to`, only its centre has to be free. */
  isClear(from: Point, to: Point): boolean {
    const substeps = this.rows === 0 ? 0 : this.#substepsOf(from, to);
    for (let substep = 1; substep < substeps; substep++) {
      const at = { x: lerp(from.x, to.x, substep / substeps), y: lerp(from.y, to.y, substep / substeps) };
      const ending = distance(at, to) < this.cell / 2;
      if (ending ? this.isBlocked(...this.cellAt(at)) : this.#overlap(at) > 0) return false;
    }
    return true;
  }

  /**
   * Finds a shortest path by breadth-first search. Returns the centres of its cells, including both ends, or an empty
   * array if there is no path.
   */
  findPath(from: Point, to: Point): Point[] {
    const [start, end] = [this.cellAt(from), this.cellAt(to)];
    if (this.isBlocked(...end)) return [];
    const keyOf = (column: number, row: number): number => column * 2 ** 20 + row;
    const queue = [{ column: end[0], row: end[1], next: -1 }];
    const seen = new Set([keyOf(...end)]);
    for (let at = 0; at < Math.min(queue.length, MAX_SEARCHED_CELLS); at++) {
      const { column, row } = queue[at];
      if (column === start[0] && row === start[1]) {
        const path: Point[] = [];
        for (let on = at; on >= 0; on = queue[on].next) path.push(this.centreOf(queue[on].column, queue[on].row));
        return path;
      }
      for (const [dx, dy] of NEIGHBOURS) {
        if (this.isBlocked(column + dx, row + dy) || seen.has(keyOf(column + dx, row + dy))) continue;
        seen.add(keyOf(column + dx, row + dy));
        queue.push({ column: column + dx, row: row + dy, next: at });
      }
    }
    return [];
  }

  /** The next point to walk straight to on the way to `to`. If there is no path, it returns `to` itself. */
  waypoint(from: Point, to: Point): Point {
    if (this.isClear(from, to)) return to;
    const path = this.findPath(from, to).slice(0, 10);
    return path.findLast((point) => this.isClear(from, point)) ?? path[0] ?? to;
  }

  #substepsOf(from: Point, to: Point): number {
    return Math.ceil(distance(from, to) / (this.cell / 8));
  }

  /** How many corners of a player's collision box are inside walls. */
  #overlap({ x, y }: Point): number {
    const half = this.cell * BODY_HALF_SIZE;
    const [left, top] = this.cellAt({ x: x - half, y: y - half });
    const [right, bottom] = this.cellAt({ x: x + half, y: y + half });
    const inRow = (row: number): number => Number(this.isBlocked(left, row)) + Number(this.isBlocked(right, row));
    return inRow(top) + inRow(bottom);
  }
}
