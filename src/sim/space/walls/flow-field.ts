import type { Floor } from './floor.js';
import { type Guide, STEP_X, STEP_Y } from './guide.js';

// A mark is 0 where the flood never came, 1 to 3 on a closed cell, and else 4 plus the number of steps from the goal,
// modulo 4. Neighbours differ by one step, so that is enough to tell which of them are nearer.
const FLOODED = 4;
const nearer = (mark: number): number => ((mark - 1) & 3) | FLOODED;

let queue = new Int32Array(0);

/** The way to one cell from all those within `reach` columns and rows of it. It follows from the floor alone. */
export class FlowField implements Guide {
  /** The window's first column and row and its width, with a closed frame round it. */
  readonly #left: number;
  readonly #top: number;
  readonly #width: number;
  readonly #marks: Uint8Array;

  constructor(floor: Floor, goal: number, reach: number) {
    const column = goal % floor.width;
    const row = Math.floor(goal / floor.width);
    const left = Math.max(0, column - reach) - 1;
    this.#left = left;
    const top = Math.max(0, row - reach) - 1;
    this.#top = top;
    const width = Math.min(floor.width, column + reach + 1) - left + 1;
    this.#width = width;
    const height = Math.min(floor.height, row + reach + 1) - top + 1;
    const marks = new Uint8Array(width * height).fill(1);
    this.#marks = marks;
    for (let line = 1; line < height - 1; line++) {
      const start = (top + line) * floor.width + left;
      marks.set(floor.cells.subarray(start + 1, start + width - 1), line * width + 1);
    }
    if (queue.length < marks.length) queue = new Int32Array(marks.length);
    flood(marks, width, (row - top) * width + column - left, queue);
  }

  /** True if the field has a way from this cell. */
  covers(column: number, row: number): boolean {
    const across = column - this.#left;
    const at = (row - this.#top) * this.#width + across;
    return across > 0 && across < this.#width && at > 0 && at < this.#marks.length && this.#marks[at] >= FLOODED;
  }

  stepFrom(column: number, row: number): number {
    if (!this.covers(column, row)) return 0;
    const marks = this.#marks;
    const width = this.#width;
    const at = (row - this.#top) * width + column - this.#left;
    const next = nearer(marks[at]);
    const dx = marks[at + 1] === next ? 1 : marks[at - 1] === next ? -1 : 0;
    const dy = marks[at + width] === next ? 1 : marks[at - width] === next ? -1 : 0;
    return dx * STEP_X + (dx === 0 || marks[at + dx + dy * width] === nearer(next) ? dy * STEP_Y : 0);
  }
}

function flood(marks: Uint8Array, width: number, goal: number, cells: Int32Array): void {
  marks[goal] = FLOODED;
  cells[0] = goal;
  for (let head = 0, tail = 1; head < tail; head++) {
    const at = cells[head];
    const mark = ((marks[at] + 1) & 3) | FLOODED;
    if (!marks[at - 1]) {
      marks[at - 1] = mark;
      cells[tail++] = at - 1;
    }
    if (!marks[at + 1]) {
      marks[at + 1] = mark;
      cells[tail++] = at + 1;
    }
    if (!marks[at - width]) {
      marks[at - width] = mark;
      cells[tail++] = at - width;
    }
    if (!marks[at + width]) {
      marks[at + width] = mark;
      cells[tail++] = at + width;
    }
  }
}
