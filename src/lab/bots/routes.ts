import type { Grid, Player, Point, World } from '../../index.js';
import { between, length, walk } from './steering.js';

/** A search gives up after this many cells. */
const MOST_SEARCHED = 100_000;
/** Seconds for which a way is trusted: goals move, and doors shut. */
const FRESH_FOR = 1;
const SIDES = [
  [1, 0],
  [-1, 0],
  [0, 1],
  [0, -1],
];

/** The middles of the cells on a shortest way, the goal's first. Empty if there is none. */
function findWay(world: World, grid: Grid, from: Point, to: Point): Point[] {
  const { minX, minY, maxX, maxY } = world.pack.bounds;
  // The ground outside the grid is free, so a rim of one cell stands for all of it.
  const [columns, rows] = [grid.rows[0].length, grid.rows.length];
  const cellAt = ({ x, y }: Point): [number, number] => [
    Math.min(Math.max(Math.floor((x - grid.x) / grid.cell), -1), columns),
    Math.min(Math.max(Math.floor((y - grid.y) / grid.cell), -1), rows),
  ];
  const middle = (column: number, row: number): Point => ({
    x: grid.x + (column + 0.5) * grid.cell,
    y: grid.y + (row + 0.5) * grid.cell,
  });
  const isFree = (column: number, row: number): boolean => {
    if (column < -1 || row < -1 || column > columns || row > rows || world.isBlocked(column, row)) return false;
    const { x, y } = middle(column, row);
    return Math.max(minX - x, x - maxX, minY - y, y - maxY) < grid.cell / 2;
  };
  const keyOf = (column: number, row: number): number => (row + 2) * (columns + 4) + column + 2;

  const [start, goal] = [cellAt(from), cellAt(to)];
  const queue = [{ column: start[0], row: start[1], before: -1 }];
  const seen = new Set([keyOf(...start)]);
  for (let at = 0; at < Math.min(queue.length, MOST_SEARCHED); at++) {
    const { column, row } = queue[at];
    if (column === goal[0] && row === goal[1]) {
      const way: Point[] = [];
      for (let on = at; on >= 0; on = queue[on].before) way.push(middle(queue[on].column, queue[on].row));
      return way;
    }
    for (const [dx, dy] of SIDES) {
      if (seen.has(keyOf(column + dx, row + dy)) || !isFree(column + dx, row + dy)) continue;
      seen.add(keyOf(column + dx, row + dy));
      queue.push({ column: column + dx, row: row + dy, before: at });
    }
  }
  return [];
}

/** Takes a player round walls. The engine holds only enemies back, so a bot must find its own way. */
export class Walker {
  #way: Point[] = [];
  #goal: Point = { x: 0, y: 0 };
  #staleAt = 0;

  constructor(private readonly world: World) {}

  /** Walks for `dt` seconds, until `goal` is in sight and within `reach`. False if no way leads there. */
  approach(me: Player, goal: Point, reach: number, dt: number): boolean {
    const { world } = this;
    const { grid } = world.pack;
    const sees = ({ x, y }: Point): boolean => world.canSee(me.x, me.y, x, y);
    const headFor = (point: Point, short: number): true => {
      const gap = length(between(me, point)) - short;
      if (gap > 0) walk(world, me, between(me, point), Math.min(gap, me.speed * dt));
      return true;
    };
    if (!grid || sees(goal)) return headFor(goal, reach);

    if (world.time >= this.#staleAt || length(between(goal, this.#goal)) > grid.cell) {
      this.#way = findWay(world, grid, me, goal);
      this.#goal = goal;
      this.#staleAt = world.time + FRESH_FOR;
    }
    const way = this.#way;
    while (way.length > 1 && sees(way[way.length - 2])) way.pop();
    return way.length > 0 && headFor(way[way.length - 1], 0);
  }
}
