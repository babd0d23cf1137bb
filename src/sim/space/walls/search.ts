import type { Point } from '../../pack/values.js';
import type { Floor } from './floor.js';
import { type Guide, STEP_X, STEP_Y } from './guide.js';

/** A search gives up after this many cells: twice all those of a 256² maze. */
const MOST_CELLS = 1 << 17;
/** Added to a step, so that a visited cell never holds 0. */
const VISITED = 4;

/**
 * A* over the sides of cells. A step either nears its end or leaves it, so the estimate holds or grows by two, and two
 * stacks serve for a priority queue. It runs from the goal, and then guides a walker there.
 */
export class Search implements Guide {
  /** The cells that the last search came to. */
  readonly visited: number[] = [];
  readonly #steps: Int8Array;

  constructor(private readonly floor: Floor) {
    this.#steps = new Int8Array(floor.cells.length);
  }

  /** True if it found a way from (x, y) to `goal`, both on open ground. */
  run(x: number, y: number, goal: Point): boolean {
    const { floor, visited } = this;
    const { cells, width, height } = floor;
    const steps = this.#steps;
    while (visited.length > 0) steps[visited.pop() as number] = 0;
    const endColumn = floor.columnAt(x);
    const endRow = floor.rowAt(y);
    let now = [0, floor.cellAt(goal.x, goal.y)];
    let later: number[] = [];
    const offer = (column: number, row: number, back: number, nears: boolean): void => {
      const cell = row * width + column;
      if (column < 0 || column >= width || row < 0 || row >= height || cells[cell] || steps[cell]) return;
      (nears ? now : later).push(back, cell);
    };
    while (now.length + later.length > 0 && visited.length < MOST_CELLS) {
      if (now.length === 0) [now, later] = [later, now];
      const cell = now.pop() as number;
      const back = now.pop() as number;
      if (steps[cell]) continue;
      steps[cell] = back + VISITED;
      visited.push(cell);
      const column = cell % width;
      const row = (cell - column) / width;
      const dx = endColumn - column;
      const dy = endRow - row;
      if (dx === 0 && dy === 0) return true;
      // The axis with farther to go is offered last, and so tried first: that keeps the way near a straight line.
      for (let turn = 0; turn < 4; turn++) {
        const sign = turn & 1 ? 1 : -1;
        if (turn > 1 === Math.abs(dx) > Math.abs(dy)) offer(column + sign, row, -sign * STEP_X, sign * dx > 0);
        else offer(column, row + sign, -sign * STEP_Y, sign * dy > 0);
      }
    }
    return false;
  }

  stepFrom(column: number, row: number): number {
    return this.#steps[row * this.floor.width + column] - VISITED;
  }
}
