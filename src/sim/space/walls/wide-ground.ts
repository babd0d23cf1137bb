import type { Point } from '../../pack/values.js';
import type { Ground, Way } from '../terrain.js';
import type { Lattice } from './cells.js';
import { GridGround, type Surroundings } from './grid-ground.js';

/** In cells searched: how far down a narrow passage a goal may be for a wide body still to find its nearest mouth. */
const LONGEST_SEARCH = 2048;
const MOST_FOOTHOLDS = 4096;

const start: Point = { x: 0.5, y: 0.5 };
const end: Point = { x: 0.5, y: 0.5 };

/**
 * A grid as a body finds it that is `span` cells wide. It may stand wherever a small one may, but routes itself over
 * `roomy`, whose cells are the middles of all the free squares of that width. With no route there, it squeezes through.
 */
export class WideGround implements Ground {
  readonly obstructed = true;
  readonly bounds: Ground['bounds'];
  readonly resolution: number;
  readonly isFree: Ground['isFree'];
  readonly reachableFrom: Ground['reachableFrom'];
  readonly settle: Ground['settle'];
  readonly slide: Ground['slide'];
  readonly clearShare: Ground['clearShare'];
  readonly canReach: Ground['canReach'];
  readonly vantageOf: GridGround['vantageOf'];
  readonly #roomy: GridGround;
  /** By cell of `narrow`: the nearest place with room, or `null`. */
  readonly #footholds = new Map<number, Point | null>();

  constructor(
    private readonly narrow: GridGround,
    { cell, x, y, columns, rows }: Lattice,
    surroundings: Surroundings,
    private readonly span: number,
  ) {
    this.bounds = narrow.bounds;
    this.resolution = narrow.resolution;
    this.isFree = narrow.isFree.bind(narrow);
    this.reachableFrom = narrow.reachableFrom.bind(narrow);
    this.settle = narrow.settle.bind(narrow);
    this.slide = narrow.slide.bind(narrow);
    this.clearShare = narrow.clearShare.bind(narrow);
    this.canReach = narrow.canReach.bind(narrow);
    this.vantageOf = narrow.vantageOf.bind(narrow);
    // Each cell stands for the square whose last column and row are its own, and lies at the middle of that square.
    const more = span - 1;
    const shift = (more * cell) / 2;
    const lattice = { cell, x: x - shift, y: y - shift, columns: columns + more, rows: rows + more };
    this.#roomy = new GridGround(lattice, surroundings, (column, row) => {
      for (let down = 0; down < span; down++) {
        for (let across = 0; across < span; across++) if (narrow.stops(column - across, row - down)) return true;
      }
      return false;
    });
  }

  refresh(column: number, row: number): void {
    this.#footholds.clear();
    for (let down = 0; down < this.span; down++) {
      for (let across = 0; across < this.span; across++) this.#roomy.refresh(column + across, row + down);
    }
  }

  findWay(from: Point, goal: Point, corner: Point, smooth: boolean): Way {
    const way = this.narrow.findWay(from, goal, corner, smooth);
    if (way === 'none' || !this.#findRoom(from, start) || !this.#findRoom(goal, end)) return way;
    const width = this.span * this.resolution;
    const isNear = (one: Point, other: Point): boolean =>
      Math.abs(one.x - other.x) <= width && Math.abs(one.y - other.y) <= width;
    // One that is deep in a narrow passage goes on through it.
    if (!isNear(from, start) || !this.#roomy.canReach(start.x, start.y, end, 0)) return way;
    if (this.#roomy.cells.isClearBetween(start, end)) {
      if (way === 'straight' || isNear(start, end)) return way;
      Object.assign(corner, end);
    } else this.#roomy.findWay(start, end, corner, smooth);
    // From beside a wall, the corner may be hidden. It then steps out to where there is room.
    if (this.narrow.cells.isClearBetween(from, corner)) return 'corner';
    if (this.narrow.findWay(from, start, corner, smooth) === 'corner') return 'corner';
    corner.x = start.x;
    corner.y = start.y;
    return 'corner';
  }

  /** Sets `out` to the place with room that is the shortest walk from a point. False if none is near. */
  #findRoom({ x, y }: Point, out: Point): boolean {
    let found: Point | null | undefined = this.#roomy.isFree(x, y) ? { x, y } : undefined;
    const cell = this.narrow.cells.cellAt(x, y);
    if (found === undefined) found = this.#footholds.get(cell);
    if (found === undefined) {
      if (this.#footholds.size >= MOST_FOOTHOLDS) this.#footholds.clear();
      found = this.#searchForRoom(cell);
      this.#footholds.set(cell, found);
    }
    if (found) Object.assign(out, found);
    return found !== null;
  }

  #searchForRoom(first: number): Point | null {
    const { closed, width } = this.narrow.cells;
    const roomy = this.#roomy.cells;
    const half = this.span >> 1;
    const queue = new Set([first]);
    for (const cell of queue) {
      const column = cell % width;
      const row = (cell - column) / width;
      if (!roomy.closed[(row + half) * roomy.width + column + half]) {
        const place = { x: 0.5, y: 0.5 };
        roomy.middleOf(column + half, row + half, place);
        return place;
      }
      if (queue.size > LONGEST_SEARCH) break;
      if (column > 0 && !closed[cell - 1]) queue.add(cell - 1);
      if (column < width - 1 && !closed[cell + 1]) queue.add(cell + 1);
      if (closed[cell - width] === 0) queue.add(cell - width);
      if (closed[cell + width] === 0) queue.add(cell + width);
    }
    return null;
  }
}
