import type { Cells } from './cells.js';
import { type Exit, type FlowField, STEP_X, STEP_Y } from './flow-field.js';

/** Cells along the side of a tile. */
export const TILE = 64;

/** An opening from one patch into a patch of the next tile. Its cell is the middle of the opening, on the near side. */
export interface Portal extends Exit {
  /** The patch that it leads to, and the index among that patch's portals of the one that leads back. */
  to: number;
  back: number;
  /** The way to it from all of its patch, while the router keeps that. */
  field: FlowField | undefined;
}

/**
 * Says which open cells a route joins. The grid is cut into tiles, and each tile into patches: the pieces of open
 * ground that hang together within it. Patches that portals join form a region. So a door costs one tile and the
 * seams between tiles, never the whole grid.
 */
export class Regions {
  /** For each patch that has any, the portals out of it: 128 at most. Valid after `patchAt`. */
  portals: Portal[][] = [];
  readonly #cells: Cells;
  readonly #across: number;
  /** For each cell, its patch in its tile, from 1; 0 unless it is open. */
  readonly #patches: Uint16Array;
  /** For each tile, how many patches it has; -1 until it is numbered. */
  readonly #counts: Int32Array;
  /** For each tile, how many patches come before its own. */
  readonly #firsts: Int32Array;
  /** A union-find forest over all patches; `undefined` after a change. */
  #parents: Int32Array | undefined;

  constructor(cells: Cells) {
    this.#cells = cells;
    this.#across = Math.ceil(cells.width / TILE);
    this.#patches = new Uint16Array(cells.closed.length);
    this.#counts = new Int32Array(this.#across * Math.ceil(cells.height / TILE)).fill(-1);
    this.#firsts = this.#counts.slice();
    this.#join();
  }

  /** Call after a cell opens or shuts. */
  changed(column: number, row: number): void {
    this.#counts[this.#tileOf(column, row)] = -1;
    this.#parents = undefined;
  }

  /** 0 for a closed cell. */
  patchAt(column: number, row: number): number {
    if (!this.#parents) this.#join();
    const patch = this.#patches[row * this.#cells.width + column];
    return patch && patch + this.#firsts[this.#tileOf(column, row)];
  }

  /** 0 for the patch 0. */
  regionOf(patch: number): number {
    const parents = this.#parents as Int32Array;
    let root = parents[patch];
    while (parents[root] !== root) {
      parents[root] = parents[parents[root]];
      root = parents[root];
    }
    parents[patch] = root;
    return root;
  }

  #tileOf(column: number, row: number): number {
    return ((row / TILE) | 0) * this.#across + ((column / TILE) | 0);
  }

  #join(): void {
    const { width, height } = this.#cells;
    let total = 0;
    this.#counts.forEach((count, tile) => {
      this.#firsts[tile] = total;
      total += count < 0 ? this.#number(tile) : count;
    });
    this.#parents = new Int32Array(total + 1).map((_, patch) => patch);
    this.portals = new Array(total + 1);
    for (let row = 0; row < height; row += TILE) {
      for (let column = 0; column < width; column += TILE) {
        if (column > 0) this.#joinSeam(column, row, 0, 1, Math.min(TILE, height - row));
        if (row > 0) this.#joinSeam(column, row, 1, 0, Math.min(TILE, width - column));
      }
    }
  }

  /** Walks along a tile's first column or row by (dx, dy), and makes a pair of portals for each opening in it. */
  #joinSeam(firstColumn: number, firstRow: number, dx: number, dy: number, count: number): void {
    const { closed, width } = this.#cells;
    const { portals } = this;
    const step = dy * STEP_X + dx * STEP_Y;
    for (let at = 0, open = 0; at <= count; at++) {
      const cell = (firstRow + at * dy) * width + firstColumn + at * dx;
      if (at < count && !closed[cell] && !closed[cell - dy - dx * width]) open++;
      else if (open > 0) {
        const middle = at - 1 - (open >> 1);
        const column = firstColumn + middle * dx;
        const row = firstRow + middle * dy;
        const inner = this.patchAt(column, row);
        const outer = this.patchAt(column - dy, row - dx);
        portals[inner] ??= [];
        portals[outer] ??= [];
        const back = portals[inner].length;
        portals[inner].push({ column, row, step: -step, to: outer, back: portals[outer].length, field: undefined });
        portals[outer].push({ column: column - dy, row: row - dx, step, to: inner, back, field: undefined });
        (this.#parents as Int32Array)[this.regionOf(inner)] = this.regionOf(outer);
        open = 0;
      }
    }
  }

  /** Floods each patch of a tile with its number, and returns how many there are. */
  #number(tile: number): number {
    const { closed, width, height } = this.#cells;
    const patches = this.#patches;
    const left = (tile % this.#across) * TILE;
    const right = Math.min(width, left + TILE);
    const start = Math.floor(tile / this.#across) * TILE * width;
    const end = Math.min(height * width, start + TILE * width);
    const stack: number[] = [];
    let count = 0;
    const visit = (cell: number): void => {
      if (cell < start || cell >= end || closed[cell] || patches[cell]) return;
      patches[cell] = count;
      stack.push(cell);
    };
    for (let line = start; line < end; line += width) patches.fill(0, line + left, line + right);
    for (let line = start; line < end; line += width) {
      for (let seed = line + left; seed < line + right; seed++) {
        if (closed[seed] || patches[seed]) continue;
        count++;
        visit(seed);
        for (let cell = stack.pop(); cell !== undefined; cell = stack.pop()) {
          if (cell % width > left) visit(cell - 1);
          if (cell % width < right - 1) visit(cell + 1);
          visit(cell - width);
          visit(cell + width);
        }
      }
    }
    this.#counts[tile] = count;
    return count;
  }
}
