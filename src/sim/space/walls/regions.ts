import type { Floor } from './floor.js';

/** Cells along the side of a tile. */
const TILE = 64;

/**
 * Says which open cells a route joins. Each tile numbers its own patches of open ground, and patches that meet across
 * tiles form a region, so a door costs one tile and the seams, never the whole grid.
 */
export class Regions {
  readonly #floor: Floor;
  readonly #across: number;
  /** For each cell, its patch in its tile, from 1; 0 unless it is open. */
  readonly #patches: Uint16Array;
  /** For each tile, how many patches it has; -1 until it is numbered. */
  readonly #counts: Int32Array;
  /** For each tile, how many patches come before its own. */
  readonly #firsts: Int32Array;
  /** A union-find forest over all patches; `undefined` after a change. */
  #parents: Int32Array | undefined;

  constructor(floor: Floor) {
    this.#floor = floor;
    this.#across = Math.ceil(floor.width / TILE);
    this.#patches = new Uint16Array(floor.cells.length);
    this.#counts = new Int32Array(this.#across * Math.ceil(floor.height / TILE)).fill(-1);
    this.#firsts = this.#counts.slice();
    this.#join();
  }

  /** Call after a cell opens or shuts. */
  changed(column: number, row: number): void {
    this.#counts[this.#tileOf(column, row)] = -1;
    this.#parents = undefined;
  }

  /** True if both points are on open ground, with a route between them. */
  connect(x1: number, y1: number, x2: number, y2: number): boolean {
    const floor = this.#floor;
    if (!this.#parents) this.#join();
    const region = this.#regionOf(floor.columnAt(x1), floor.rowAt(y1));
    return region > 0 && region === this.#regionOf(floor.columnAt(x2), floor.rowAt(y2));
  }

  #tileOf(column: number, row: number): number {
    return ((row / TILE) | 0) * this.#across + ((column / TILE) | 0);
  }

  #regionOf(column: number, row: number): number {
    const parents = this.#parents as Int32Array;
    let patch = this.#patches[row * this.#floor.width + column];
    if (patch) patch += this.#firsts[this.#tileOf(column, row)];
    while (parents[patch] !== patch) {
      parents[patch] = parents[parents[patch]];
      patch = parents[patch];
    }
    return patch;
  }

  #join(): void {
    const { width, height } = this.#floor;
    let total = 0;
    this.#counts.forEach((count, tile) => {
      this.#firsts[tile] = total;
      total += count < 0 ? this.#number(tile) : count;
    });
    const parents = new Int32Array(total + 1).map((_, patch) => patch);
    this.#parents = parents;
    const unite = (one: number, other: number): void => {
      if (one && other) parents[one] = other;
    };
    for (let row = 0; row < height; row++) {
      for (let column = TILE; column < width; column += TILE) {
        unite(this.#regionOf(column, row), this.#regionOf(column - 1, row));
      }
      for (let column = 0; row > 0 && row % TILE === 0 && column < width; column++) {
        unite(this.#regionOf(column, row), this.#regionOf(column, row - 1));
      }
    }
  }

  /** Floods each patch of a tile with its number, and returns how many there are. */
  #number(tile: number): number {
    const { cells, width, height } = this.#floor;
    const patches = this.#patches;
    const left = (tile % this.#across) * TILE;
    const right = Math.min(width, left + TILE);
    const start = Math.floor(tile / this.#across) * TILE * width;
    const end = Math.min(height * width, start + TILE * width);
    const stack: number[] = [];
    let count = 0;
    const visit = (line: number, column: number): void => {
      if (line < start || line >= end || column < left || column >= right) return;
      if (cells[line + column] || patches[line + column]) return;
      patches[line + column] = count + 1;
      stack.push(column, line);
    };
    for (let line = start; line < end; line += width) patches.fill(0, line + left, line + right);
    for (let seedLine = start; seedLine < end; seedLine += width) {
      for (let seed = left; seed < right; seed++) {
        visit(seedLine, seed);
        if (stack.length === 0) continue;
        while (stack.length > 0) {
          const line = stack.pop() as number;
          const column = stack.pop() as number;
          visit(line, column - 1);
          visit(line, column + 1);
          visit(line - width, column);
          visit(line + width, column);
        }
        count++;
      }
    }
    this.#counts[tile] = count;
    return count;
  }
}
