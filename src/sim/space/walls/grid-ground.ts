import type { Bounds, Point } from '../../pack/values.js';
import { length } from '../angles.js';
import { clampToBounds, inBounds } from '../shapes.js';
import type { Ground, Way } from '../terrain.js';
import { Cells, type Lattice, WALL } from './cells.js';
import { CLEARANCE } from './collision.js';
import { Regions } from './regions.js';
import { DEEPEST, Router } from './router.js';

/** What all the grounds of one grid have in common. */
export interface Surroundings {
  readonly bounds: Bounds;
  /** The players or, while there are none, their start if the pack has set one. */
  origins(): readonly Point[];
  sight(fromX: number, fromY: number, toX: number, toY: number): number;
}

/** In cells: how far from a place with no route to look for a bank from which to attack it. */
const VANTAGE_REACH = 16;
const MOST_VANTAGES = 4096;

const foothold: Point = { x: 0.5, y: 0.5 };

/** A grid as one kind of body finds it: `stops` says which cells are walls to that kind. */
export class GridGround implements Ground {
  readonly obstructed = true;
  readonly bounds: Bounds;
  readonly resolution: number;
  readonly cells: Cells;
  readonly #regions: Regions;
  #router: Router;
  /** By the region of the attacker and the cell of its foe. */
  readonly #vantages = new Map<number, Point | undefined>();

  constructor(
    lattice: Lattice,
    protected readonly surroundings: Surroundings,
    readonly stops: (column: number, row: number) => boolean,
  ) {
    this.cells = new Cells(lattice, surroundings.bounds, stops);
    this.#regions = new Regions(this.cells);
    this.#router = new Router(this.cells, this.#regions);
    this.bounds = this.cells.bounds;
    this.resolution = lattice.cell;
  }

  /** Call when `stops` may have changed its answer for a cell. */
  refresh(column: number, row: number): void {
    const { closed, width } = this.cells;
    const cell = (row + 1) * width + column + 1;
    this.#vantages.clear();
    if (this.stops(column, row) === (closed[cell] & WALL) > 0) return;
    closed[cell] ^= WALL;
    this.#regions.changed(column + 1, row + 1);
    this.#router = new Router(this.cells, this.#regions);
  }

  isFree(x: number, y: number): boolean {
    return inBounds(this.bounds, x, y) && !this.cells.closed[this.cells.cellAt(x, y)];
  }

  /** 0 in a wall. */
  #regionAt(x: number, y: number): number {
    return this.#regions.regionOf(this.#regions.patchAt(this.cells.columnAt(x), this.cells.rowAt(y)));
  }

  reachableFrom(origins = this.surroundings.origins()): (place: Point) => boolean {
    const regions = new Set<number>();
    for (const { x, y } of origins) {
      const place = { x, y };
      if (this.cells.settle(place, DEEPEST)) regions.add(this.#regionAt(place.x, place.y));
    }
    return ({ x, y }) => inBounds(this.bounds, x, y) && regions.has(this.#regionAt(x, y));
  }

  settle(point: Point): void {
    const { cells } = this;
    if (!cells.settle(point, 0)) cells.settle(point, Math.max(cells.width, cells.height), this.reachableFrom());
  }

  slide(fromX: number, fromY: number, to: Point): void {
    const { cells } = this;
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

  clearShare(fromX: number, fromY: number, toX: number, toY: number): number {
    return this.cells.sight(fromX, fromY, toX, toY);
  }

  /** It tries the foe's own place, the nearest to that within the bounds, where the asker stands, and the near bank. */
  canReach(fromX: number, fromY: number, to: Point, range: number): boolean {
    foothold.x = to.x;
    foothold.y = to.y;
    // One who stands just over a gap can be attacked from its edge. One in a wall is hidden, wherever that settles.
    this.cells.settle(foothold, range > 0 ? DEEPEST : 0);
    const { x, y } = foothold;
    const serves = (atX: number, atY: number): boolean =>
      length(to.x - atX, to.y - atY) <= range && this.surroundings.sight(atX, atY, to.x, to.y) === 1;
    const region = this.#regionAt(x, y);
    const joined = region > 0 && region === this.#regionAt(fromX, fromY);
    if ((joined && ((x === to.x && y === to.y) || serves(x, y))) || (range > 0 && serves(fromX, fromY))) return true;
    const bank = joined || range === 0 ? undefined : this.vantageOf({ x: fromX, y: fromY }, to);
    if (!bank) return false;
    // It presses on to the edge of that cell.
    const half = (0.5 - CLEARANCE) * this.cells.cell;
    const toward = (middle: number, goal: number): number => Math.min(middle + half, Math.max(middle - half, goal));
    return serves(toward(bank.x, to.x), toward(bank.y, to.y));
  }

  vantageOf(from: Point, to: Point): Point | undefined {
    const { cells } = this;
    const region = this.#regionAt(from.x, from.y);
    const key = region * cells.closed.length + cells.cellAt(to.x, to.y);
    if (!this.#vantages.has(key)) {
      if (this.#vantages.size === MOST_VANTAGES) this.#vantages.clear();
      this.#vantages.set(
        key,
        region > 0 ? this.#searchForVantage(region, cells.columnAt(to.x), cells.rowAt(to.y)) : undefined,
      );
    }
    return this.#vantages.get(key);
  }

  /** The middle of the nearest cell of a region that sees the middle of another cell. */
  #searchForVantage(region: number, goalColumn: number, goalRow: number): Point | undefined {
    const { cells } = this;
    const goal = { x: 0.5, y: 0.5 };
    const place = { x: 0.5, y: 0.5 };
    cells.middleOf(goalColumn, goalRow, goal);
    let best: Point | undefined;
    let least = VANTAGE_REACH;
    for (let row = Math.max(0, goalRow - least); row < cells.height && row < goalRow + least; row++) {
      for (
        let column = Math.max(0, goalColumn - VANTAGE_REACH);
        column < cells.width && column < goalColumn + least;
        column++
      ) {
        const distance = length(column - goalColumn, row - goalRow);
        if (distance >= least || this.#regions.regionOf(this.#regions.patchAt(column, row)) !== region) continue;
        cells.middleOf(column, row, place);
        if (this.surroundings.sight(place.x, place.y, goal.x, goal.y) !== 1) continue;
        best = { ...place };
        least = distance;
      }
    }
    return best;
  }

  findWay(from: Point, goal: Point, corner: Point, smooth: boolean): Way {
    if (this.cells.isClearBetween(from, goal)) return 'straight';
    return this.#router.findWay(from, goal, corner, smooth);
  }
}
