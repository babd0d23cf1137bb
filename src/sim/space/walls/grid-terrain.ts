import type { Moves } from '../../pack/level.js';
import { LIMITS } from '../../pack/limits.js';
import type { Grid, PackTables } from '../../pack/tables.js';
import type { Point } from '../../pack/values.js';
import type { Slots } from '../../state/slots.js';
import { openTerrain } from '../open-terrain.js';
import type { Ground, Terrain, TerrainFactory, TerrainHost, Walls } from '../terrain.js';
import { collideWithWalls, holds, Obstacle, type WallCells } from './collision.js';
import { GridGround, type Surroundings } from './grid-ground.js';
import { WideGround } from './wide-ground.js';

/** In cells. A wider body is routed as one of this width, which bounds the cost of finding where it has room. */
const WIDEST = 8;
/** A body that is exactly as wide as a passage fits it, however the division rounds. */
const FIT = 1 - 1e-9;

function readCells({ cell, x, y, rows }: Grid): WallCells {
  const columns = rows[0].length;
  const blocked = new Uint8Array(columns * rows.length);
  rows.forEach((text, row) => {
    for (let at = 0; at < columns; at++) {
      if (text[at] !== '.') blocked[row * columns + at] = text[at] === '#' ? Obstacle.wall : Obstacle.gap;
    }
  });
  return { cell, x, y, columns, rows: rows.length, blocked };
}

/** Ground with a grid of walls and gaps. All that it holds follows from the pack and `values.doors`. */
class GridTerrain extends GridGround implements Terrain, Walls {
  readonly walls = this;
  readonly level = undefined;
  readonly hasGaps: boolean;
  readonly columns: number;
  readonly rows: number;
  /** The grid without its gaps, for sight and for fliers. */
  readonly #air: GridGround;
  readonly #open: Ground;
  /** By width in cells, which is negative for fliers. Each is made when a body first needs it. */
  readonly #wide = new Map<number, WideGround>();
  /** The keys of the cells that may differ from the pack's. */
  readonly #touched = new Set<number>();

  constructor(
    private readonly grid: Grid,
    { bounds, player: { start } }: PackTables,
    private readonly host: TerrainHost,
    private readonly obstacles = readCells(grid),
  ) {
    const surroundings: Surroundings = {
      bounds,
      // A start in a wall or out of bounds is one that the pack never set.
      origins: () => host.playerPlaces() ?? (this.isFree(start.x, start.y) ? [start] : []),
      sight: (fromX, fromY, toX, toY) => this.sight(fromX, fromY, toX, toY),
    };
    super(obstacles, surroundings, (column, row) => holds(obstacles, column, row, Obstacle.wall | Obstacle.gap));
    this.columns = obstacles.columns;
    this.rows = obstacles.rows;
    this.hasGaps = obstacles.blocked.includes(Obstacle.gap);
    this.#air = this.hasGaps ? new GridGround(obstacles, surroundings, this.isBlocked.bind(this)) : this;
    this.#open = openTerrain(bounds);
  }

  groundFor(moves: Moves, radius: number): Ground {
    if (moves === 'phase') return this.#open;
    const narrow = moves === 'fly' ? this.#air : this;
    const span = Math.min(WIDEST, Math.ceil((2 * radius * FIT) / this.resolution));
    if (span <= 1) return narrow;
    const key = narrow === this ? span : -span;
    const wide = this.#wide.get(key) ?? new WideGround(narrow, this.obstacles, this.surroundings, span);
    this.#wide.set(key, wide);
    return wide;
  }

  collide(slots: Slots, count: number): void {
    collideWithWalls(slots, count, this.obstacles);
  }

  sight(fromX: number, fromY: number, toX: number, toY: number): number {
    return this.#air.cells.sight(fromX, fromY, toX, toY);
  }

  limitMove(from: Point, to: Point): void {
    if (this.clearShare(from.x, from.y, to.x, to.y) < 1) this.slide(from.x, from.y, to);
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
    return holds(this.obstacles, column, row, Obstacle.wall);
  }

  setBlocked(column: number, row: number, blocked: boolean): void {
    const { values } = this.host;
    const key = row * LIMITS.gridSide + column;
    if (blocked === (this.grid.rows[row][column] === '#')) delete values.doors[key];
    else values.doors[key] = blocked;
    if (blocked === this.isBlocked(column, row)) return;
    this.obstacles.blocked[row * this.columns + column] ^= Obstacle.wall;
    this.#touched.add(key);
    for (const ground of [this, this.#air, ...this.#wide.values()]) ground.refresh(column, row);
  }
}

export const gridTerrain: TerrainFactory = (pack, host) => new GridTerrain(pack.grid as Grid, pack, host);
