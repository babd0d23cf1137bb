import type { Grid, Player, Point, World } from '../../index.js';
import { length, strideOf, vectorBetween, walk } from './steering.js';

/** A search gives up after this many cells. */
const MAX_SEARCHED_CELLS = 100_000;
/** Seconds before a path is searched for again, since goals move and doors shut. */
const REPATH_SECONDS = 1;
const NEIGHBOURS = [
  [1, 0],
  [-1, 0],
  [0, 1],
  [0, -1],
];

/**
 * Finds a shortest path by breadth-first search. Returns the centres of its cells, from the goal back to the start, or
 * an empty array if there is no path.
 */
function findPath(world: World, grid: Grid, from: Point, to: Point): Point[] {
  const { minX, minY, maxX, maxY } = world.pack.bounds;
  // All ground outside the grid is free, so the search represents it by a border one cell wide.
  const [columns, rows] = [grid.rows[0].length, grid.rows.length];
  const cellAt = ({ x, y }: Point): [number, number] => [
    Math.min(Math.max(Math.floor((x - grid.x) / grid.cell), -1), columns),
    Math.min(Math.max(Math.floor((y - grid.y) / grid.cell), -1), rows),
  ];
  const cellCentre = (column: number, row: number): Point => ({
    x: grid.x + (column + 0.5) * grid.cell,
    y: grid.y + (row + 0.5) * grid.cell,
  });
  const isFree = (column: number, row: number): boolean => {
    if (column < -1 || row < -1 || column > columns || row > rows || world.isBlocked(column, row)) return false;
    const { x, y } = cellCentre(column, row);
    return Math.max(minX - x, x - maxX, minY - y, y - maxY) < grid.cell / 2;
  };
  const keyOf = (column: number, row: number): number => (row + 2) * (columns + 4) + column + 2;

  const [start, goal] = [cellAt(from), cellAt(to)];
  const queue = [{ column: start[0], row: start[1], before: -1 }];
  const seen = new Set([keyOf(...start)]);
  for (let at = 0; at < Math.min(queue.length, MAX_SEARCHED_CELLS); at++) {
    const { column, row } = queue[at];
    if (column === goal[0] && row === goal[1]) {
      const path: Point[] = [];
      for (let on = at; on >= 0; on = queue[on].before) path.push(cellCentre(queue[on].column, queue[on].row));
      return path;
    }
    for (const [dx, dy] of NEIGHBOURS) {
      if (seen.has(keyOf(column + dx, row + dy)) || !isFree(column + dx, row + dy)) continue;
      seen.add(keyOf(column + dx, row + dy));
      queue.push({ column: column + dx, row: row + dy, before: at });
    }
  }
  return [];
}

/** Moves a player round walls. The engine's walls block only enemies, so a bot needs its own pathfinding. */
export class PathFollower {
  #path: Point[] = [];
  #goal: Point = { x: 0, y: 0 };
  #repathAt = 0;

  constructor(private readonly world: World) {}

  /** Walks for `dt` seconds, stopping once `goal` is in sight and within `reach`. Returns false if there is no path. */
  approach(me: Player, goal: Point, reach: number, dt: number): boolean {
    const { world } = this;
    const { grid } = world.pack;
    const sees = ({ x, y }: Point): boolean => world.canSee(me.x, me.y, x, y);
    const headFor = (point: Point, short: number): true => {
      const gap = length(vectorBetween(me, point)) - short;
      if (gap > 0) walk(world, me, vectorBetween(me, point), Math.min(gap, strideOf(me, dt)));
      return true;
    };
    if (!grid || sees(goal)) return headFor(goal, reach);

    if (world.time >= this.#repathAt || length(vectorBetween(goal, this.#goal)) > grid.cell) {
      this.#path = findPath(world, grid, me, goal);
      this.#goal = goal;
      this.#repathAt = world.time + REPATH_SECONDS;
    }
    const path = this.#path;
    while (path.length > 1 && sees(path[path.length - 2])) path.pop();
    return path.length > 0 && headFor(path[path.length - 1], 0);
  }
}
