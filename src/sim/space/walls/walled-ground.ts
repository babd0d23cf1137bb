import { LIMITS } from '../../pack/limits.js';
import type { Grid } from '../../pack/tables.js';
import type { Bounds, Point } from '../../pack/values.js';
import type { Values } from '../../state/values.js';
import type { WorldState } from '../../state/world-state.js';
import { length } from '../angles.js';
import type { Crowd } from '../crowd/crowd.js';
import { CLEARANCE } from '../crowd/walls.js';
import { clampToBounds, inBounds } from '../shapes.js';
import type { Terrain } from '../terrain.js';
import { Floor, WALL } from './floor.js';
import { cornersTo } from './guide.js';
import { Regions } from './regions.js';
import { Search } from './search.js';

/** No search starts in a step whose searches have come to this many cells. */
const SEARCHED_A_STEP = 1 << 15;

const foothold: Point = { x: 0.5, y: 0.5 };

/** Ground with a grid. All that it holds follows from the pack and `values.doors`. */
export class WalledGround implements Terrain {
  readonly walls = this;
  readonly floor: Floor;
  readonly regions: Regions;
  readonly bounds: Bounds;
  readonly #search: Search;
  #values!: Values;
  #crowd!: Crowd;
  /** The keys of the cells that may differ from the pack's. */
  readonly #touched = new Set<number>();

  constructor(grid: Grid, bounds: Bounds) {
    this.floor = new Floor(grid, bounds);
    this.bounds = this.floor.bounds;
    this.regions = new Regions(this.floor);
    this.#search = new Search(this.floor);
  }

  rebuild({ values, crowd }: WorldState): void {
    const { grid, width, height } = this.floor;
    const columns = width - 2;
    const rows = height - 2;
    this.#values = values;
    if (crowd !== this.#crowd) {
      const blocked = new Uint8Array(columns * rows);
      for (let row = 0; row < rows; row++) {
        for (let at = 0; at < columns; at++) blocked[row * columns + at] = Number(this.isBlocked(at, row));
      }
      crowd.setWalls({ cell: grid.cell, x: grid.x, y: grid.y, columns, rows, blocked });
      this.#crowd = crowd;
    }
    for (const key of [...this.#touched, ...Object.keys(values.doors).map(Number)]) {
      const column = key % LIMITS.gridSide;
      const row = (key - column) / LIMITS.gridSide;
      // A save may come from a pack with a larger grid.
      if (column >= columns || row >= rows) delete values.doors[key];
      else this.setBlocked(column, row, values.doors[key] ?? this.#builtAt(column, row));
    }
  }

  #builtAt(column: number, row: number): boolean {
    return this.floor.grid.rows[row][column] === '#';
  }

  /** Takes the pack's column and row. Ground outside the grid is free. */
  isBlocked(column: number, row: number): boolean {
    const { cells, width } = this.floor;
    return column >= 0 && column < width - 1 && (cells[(row + 1) * width + column + 1] & WALL) > 0;
  }

  setBlocked(column: number, row: number, blocked: boolean): void {
    const { cells, width } = this.floor;
    const key = row * LIMITS.gridSide + column;
    if (blocked === this.#builtAt(column, row)) delete this.#values.doors[key];
    else this.#values.doors[key] = blocked;
    if (blocked === this.isBlocked(column, row)) return;
    cells[(row + 1) * width + column + 1] ^= WALL;
    this.#touched.add(key);
    this.#crowd.setBlocked(row * (width - 2) + column, blocked);
    this.regions.changed(column + 1, row + 1);
  }

  isFree(x: number, y: number): boolean {
    return inBounds(this.bounds, x, y) && !this.floor.cells[this.floor.cellAt(x, y)];
  }

  settle(point: Point): void {
    this.floor.settle(point, Math.max(this.floor.width, this.floor.height));
  }

  slide(fromX: number, fromY: number, to: Point): void {
    const { floor } = this;
    clampToBounds(this.bounds, to);
    const clear = floor.sight(fromX, fromY, to.x, to.y);
    if (clear === 1) return;
    const dx = to.x - fromX;
    const dy = to.y - fromY;
    let share = clear - (CLEARANCE * floor.cell) / length(dx, dy);
    // A shove that skims a wall can round its way in.
    if (!(share > 0 && floor.isClear(fromX, fromY, fromX + dx * share, fromY + dy * share))) share = 0;
    to.x = fromX + dx * share;
    to.y = fromY + dy * share;
  }

  sight(fromX: number, fromY: number, toX: number, toY: number): number {
    return this.floor.sight(fromX, fromY, toX, toY);
  }

  /** Whatever sees a point has a route to it, so only the bounds can part a place to attack from and its victim. */
  canReach(fromX: number, fromY: number, to: Point, range: number): boolean {
    foothold.x = to.x;
    foothold.y = to.y;
    clampToBounds(this.bounds, foothold);
    const { x, y } = foothold;
    const serves = (atX: number, atY: number): boolean =>
      length(to.x - atX, to.y - atY) <= range && this.floor.isClear(atX, atY, to.x, to.y);
    const joined = this.regions.connect(fromX, fromY, x, y);
    return x === to.x && y === to.y ? joined : (joined && serves(x, y)) || serves(fromX, fromY);
  }

  route(fromX: number, fromY: number, to: Point): readonly number[] | undefined {
    const { floor } = this;
    if (floor.isClear(fromX, fromY, to.x, to.y)) return [];
    if (!this.regions.connect(fromX, fromY, to.x, to.y)) return undefined;
    // It sets off straight, and asks again when it next finds a wall in its way.
    if (this.#values.searched >= SEARCHED_A_STEP) return [];
    const found = this.#search.run(fromX, fromY, to);
    this.#values.searched += this.#search.visited.length;
    if (!found) return undefined;
    return cornersTo(floor, this.#search, fromX, fromY, to)
      .reverse()
      .flatMap(({ x, y }) => [x, y]);
  }
}
