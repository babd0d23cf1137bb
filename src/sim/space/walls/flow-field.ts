import type { Point } from '../../pack/values.js';
import type { Cells } from './cells.js';

/** A step to a neighbouring cell is `dx × STEP_X + dy × STEP_Y`, with dx and dy from -1 to 1. */
export const STEP_X = 1;
export const STEP_Y = 3;
/** In cells. It bounds the cost of finding a corner. */
const LOOK_AHEAD = 32;

// A mark is 0 where the flood never came, 1 to 3 on a closed cell, and else 4 plus the number of steps from the goal,
// modulo 4. Neighbours differ by one step, so that is enough to tell which of them are nearer.
const FLOODED = 4;
const nearer = (mark: number): number => ((mark - 1) & 3) | FLOODED;

/** About what a field takes besides its marks. */
const FIELD_BYTES = 200;

let queue = new Int32Array(0);
let square = new Uint8Array(0);
const probe: Point = { x: 0.5, y: 0.5 };

/** The cell that a field leads to. If `step` is not 0, the way goes on by that step, out of the field. */
export interface Exit {
  column: number;
  row: number;
  step: number;
}

/** The shortest way to one cell from all the others in a square, without leaving that square. */
export class FlowField {
  readonly byteLength: number;
  /** The first column and row of the marks, and their width. They include an empty frame round what the flood reached. */
  readonly #left: number;
  readonly #top: number;
  readonly #width: number;
  readonly #marks: Uint8Array;
  readonly #goal: number;
  readonly #lastStep: number;

  constructor(cells: Cells, exit: Exit, firstColumn: number, firstRow: number, side: number) {
    const left = Math.max(0, firstColumn) - 1;
    const top = Math.max(0, firstRow) - 1;
    const width = Math.min(cells.width, firstColumn + side) - left + 1;
    const height = Math.min(cells.height, firstRow + side) - top + 1;
    if (queue.length < width * height) {
      queue = new Int32Array(width * height);
      square = new Uint8Array(width * height);
    }
    square.fill(1, 0, width * height);
    for (let line = 1; line < height - 1; line++) {
      const start = (top + line) * cells.width + left;
      square.set(cells.closed.subarray(start + 1, start + width - 1), line * width + 1);
    }
    const [fromColumn, fromRow, toColumn, toRow] = flood(
      square,
      width,
      (exit.row - top) * width + exit.column - left,
      queue,
    );
    // In a maze the flood fills a small part of the square, and only that part is kept.
    this.#left = left + fromColumn - 1;
    this.#top = top + fromRow - 1;
    this.#width = toColumn - fromColumn + 3;
    this.#marks = new Uint8Array(this.#width * (toRow - fromRow + 3));
    for (let row = fromRow; row <= toRow; row++) {
      const line = square.subarray(row * width + fromColumn, row * width + toColumn + 1);
      this.#marks.set(line, (row - fromRow + 1) * this.#width + 1);
    }
    this.byteLength = FIELD_BYTES + this.#marks.length;
    this.#goal = (exit.row - this.#top) * this.#width + exit.column - this.#left;
    this.#lastStep = exit.step;
  }

  /** The step to take from a cell, or 0 if the field has none. */
  #stepFrom(column: number, row: number): number {
    const marks = this.#marks;
    const width = this.#width;
    const across = column - this.#left;
    const at = (row - this.#top) * width + across;
    if (across < 0 || across >= width || at < 0 || at >= marks.length || marks[at] < FLOODED) return 0;
    if (at === this.#goal) return this.#lastStep;
    const next = nearer(marks[at]);
    const dx = marks[at + 1] === next ? 1 : marks[at - 1] === next ? -1 : 0;
    const dy = marks[at + width] === next ? 1 : marks[at - width] === next ? -1 : 0;
    return dx * STEP_X + (dx === 0 || marks[at + dx + dy * width] === nearer(next) ? dy * STEP_Y : 0);
  }

  /**
   * Sets `corner` to where a body at `from` should walk straight to: the last turn of the way before it passes out of
   * sight or, without `smooth`, its first turn. False if the field has no way from there.
   */
  nextCorner(cells: Cells, from: Point, corner: Point, smooth: boolean): boolean {
    let column = cells.columnAt(from.x);
    let row = cells.rowAt(from.y);
    let step = this.#stepFrom(column, row);
    let found = false;
    for (let left = LOOK_AHEAD; step !== 0; left--) {
      const dy = step > STEP_X ? 1 : step < -STEP_X ? -1 : 0;
      column += step - STEP_Y * dy;
      row += dy;
      const next = left > 0 ? this.#stepFrom(column, row) : 0;
      if (next === step) continue;
      cells.middleOf(column, row, probe);
      // The first straight run is open from anywhere in its first cell.
      if (found && !cells.isClearBetween(from, probe)) break;
      corner.x = probe.x;
      corner.y = probe.y;
      found = true;
      step = smooth ? next : 0;
    }
    return found;
  }
}

/** Returns the box that it reached: the first column and row, and the last. */
function flood(marks: Uint8Array, width: number, goal: number, cells: Int32Array): number[] {
  let [first, last, left, right] = [goal, goal, width, 0];
  marks[goal] = FLOODED;
  cells[0] = goal;
  for (let head = 0, tail = 1; head < tail; head++) {
    const at = cells[head];
    first = Math.min(first, at);
    last = Math.max(last, at);
    left = Math.min(left, at % width);
    right = Math.max(right, at % width);
    for (let side = 0; side < 4; side++) {
      const next = at + (side & 1 ? 1 : -1) * (side & 2 ? width : 1);
      if (marks[next]) continue;
      marks[next] = ((marks[at] + 1) & 3) | FLOODED;
      cells[tail++] = next;
    }
  }
  return [left, Math.floor(first / width), right, Math.floor(last / width)];
}
