import { LIMITS } from '../../pack/limits.js';
import type { Grid } from '../../pack/tables.js';
import type { Bounds, Point } from '../../pack/values.js';
import type { Slots } from '../../state/slots.js';
import { length } from '../angles.js';
import { clampToBounds, inBounds } from '../shapes.js';
import type { Terrain, TerrainHost, Walls, Way } from '../terrain.js';
import { Cells, WALL } from './cells.js';
import { CLEARANCE, collideWithWalls, type WallCells } from './collision.js';
import { Regions } from './regions.js';
import { DEEPEST, Router } from './router.js';

const foothold: Point = { x: 0.5, y: 0.5 };

/** Ground with a grid of walls. All that it holds follows from the pack and `values.doors`. */
export class GridTerrain implements Terrain, Walls {
  readonly walls = this;
  readonly bounds: Bounds;
  readonly resolution: number;
  readonly columns: number;
  readonly rows: number;
  readonly #cells: Cells;
  readonly #regions: Regions;
  #router: Router;
  readonly #collision: WallCells;
  /** The keys of the cells that may differ from the pack's. */
  readonly #touched = new Set<number>();

  constructor(
    private readonly grid: Grid,
    bounds: Bounds,
    private readonly start: Point,
    private readonly host: TerrainHost,
  ) {
    this.#cells = new Cells(grid, bounds);
    this.#regions = new Regions(this.#cells);
    this.#router = new Router(this.#cells, this.#regions);
    this.bounds = this.#cells.bounds;
    this.resolution = grid.cell;
    this.columns = grid.rows[0].length;
    this.rows = grid.rows.length;
    const { columns, rows } = this;
    const blocked = new Uint8Array(columns * rows);
    for (let row = 0; row < rows; row++) {
      for (let at = 0; at < columns; at++) blocked[row * columns + at] = Number(this.isBlocked(at, row));
    }
    this.#collision = { cell: grid.cell, x: grid.x, y: grid.y, columns, rows, blocked };
  }

  collide(slots: Slots, count: number): void {
    collideWithWalls(slots, count, this.#collision);
  }

  restoreDoors(): void {
    const { grid, columns, rows } = this;
    const { doors } = this.host.values;
    for (const key of [...this.#touched, ...Object.keys(doors).map(Number)]) {
      const column = key % LIMITS.gridSide;
      const row = (key - column) / LIMITS.gridSide;
      // A save may come from a pack with a larger grid.
      if (column >= columns || row >= rows) delete doors[key];
      else this.setBlocked(column, row, doors[key] ?? grid.rows[row][column] === '#');
    }
  }

  /** Ground outside the grid is free. */
  isBlocked(column: number, row: number): boolean {
    const { closed, width } = this.#cells;
    return column >= 0 && column < this.columns && (closed[(row + 1) * width + column + 1] & WALL) > 0;
  }

  setBlocked(column: number, row: number, blocked: boolean): void {
    const { closed, width } = this.#cells;
    const { values } = this.host;
    const key = row * LIMITS.gridSide + column;
    if (blocked === (this.grid.rows[row][column] === '#')) delete values.doors[key];
    else values.doors[key] = blocked;
    if (blocked === this.isBlocked(column, row)) return;
    closed[(row + 1) * width + column + 1] ^= WALL;
    this.#touched.add(key);
    this.#collision.blocked[row * this.columns + column] = Number(blocked);
    this.#regions.changed(column + 1, row + 1);
    this.#router = new Router(this.#cells, this.#regions);
  }

  isFree(x: number, y: number): boolean {
    return inBounds(this.bounds, x, y) && !this.#cells.closed[this.#cells.cellAt(x, y)];
  }

  /** 0 in a wall. */
  #regionAt(x: number, y: number): number {
    return this.#regions.regionOf(this.#regions.patchAt(this.#cells.columnAt(x), this.#cells.rowAt(y)));
  }

  reachableFrom(origins = this.host.playerPlaces()): (place: Point) => boolean {
    const { start } = this;
    const regions = new Set<number>();
    // A start in a wall or out of bounds is one that the pack never set.
    for (const { x, y } of origins ?? (this.isFree(start.x, start.y) ? [start] : [])) {
      const place = { x, y };
      if (this.#cells.settle(place, DEEPEST)) regions.add(this.#regionAt(place.x, place.y));
    }
    return ({ x, y }) => inBounds(this.bounds, x, y) && regions.has(this.#regionAt(x, y));
  }

  settle(point: Point): void {
    const cells = this.#cells;
    if (!cells.settle(point, 0)) cells.settle(point, Math.max(cells.width, cells.height), this.reachableFrom());
  }

  slide(fromX: number, fromY: number, to: Point): void {
    const cells = this.#cells;
    clampToBounds(this.bounds, to);
    const clear = cells.sight(fromX, fromY, to.x, to.y);
    if (clear === 1) return;
    const dx = to.x - fromX;
    const dy = to.y - fromY;
    let share = clear - (CLEARANCE * cells.cell) / length(dx, dy);
    // A shove that skims a wall can round its way in.
    if (!(share > 0 && cells.sight(fromX, fromY, fromX + dx * share, fromY + dy * share) === 1)) share = 0;
    to.x = fromX + dx * share;
    to.y = fromY + dy * share;
  }

  sight(fromX: number, fromY: number, toX: number, toY: number): number {
    return this.#cells.sight(fromX, fromY, toX, toY);
  }

  /** Whatever sees a point has a route to it, so only the bounds can part a place to attack from and its victim. */
  canReach(fromX: number, fromY: number, to: Point, range: number): boolean {
    foothold.x = to.x;
    foothold.y = to.y;
    clampToBounds(this.bounds, foothold);
    const { x, y } = foothold;
    const serves = (atX: number, atY: number): boolean =>
      length(to.x - atX, to.y - atY) <= range && this.sight(atX, atY, to.x, to.y) === 1;
    const region = this.#regionAt(x, y);
    const joined = region > 0 && region === this.#regionAt(fromX, fromY);
    return x === to.x && y === to.y ? joined : (joined && serves(x, y)) || serves(fromX, fromY);
  }

  findWay(from: Point, goal: Point, corner: Point, smooth: boolean): Way {
    if (this.#cells.isClearBetween(from, goal)) return 'straight';
    return this.#router.findWay(from, goal, corner, smooth);
  }
}
