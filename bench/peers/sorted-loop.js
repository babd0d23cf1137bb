// The baseline: the loop that a game's author writes by hand in an afternoon. The bodies are typed arrays, which a
// counting sort puts into the order of a dense grid in every step, so that neighbours lie together in memory. Bodies
// chase, push each other apart and brake behind others. There is no other rule: no HP, contact, leash or events.

/** @import { Crowd, Simulation } from '../types.js' */

/** The share of an overlap by which each of the two bodies moves in one step. */
const STIFFNESS = 0.25;
/** How much of its stride a body loses for each unit of overlap with those ahead of it. */
const BRAKING = 4;

class SortedLoop {
  /** The grid's corner and size. It has a border of empty cells, so that every body's cell has eight neighbours. */
  left = Number.NaN;
  top = Number.NaN;
  columns = 0;
  rows = 0;
  /** The bodies of cell `c` have the indices from `cellStart[c]` up to `cellStart[c + 1]`. */
  cellStart = new Int32Array(0);

  /** @param {Crowd} crowd */
  constructor({ x, y, radius, speed, tickRate }) {
    this.count = x.length;
    this.stride = speed / tickRate;
    this.cellSize = 2 * radius.reduce((a, b) => Math.max(a, b));
    this.cellsPerUnit = 1 / this.cellSize;
    this.x = Float32Array.from(x);
    this.y = Float32Array.from(y);
    this.radius = Float32Array.from(radius);
    this.id = Int32Array.from(x, (_, index) => index);
    this.prevX = new Float32Array(this.count);
    this.prevY = new Float32Array(this.count);
    this.spareRadius = new Float32Array(this.count);
    this.spareId = new Int32Array(this.count);
    this.cellOf = new Int32Array(this.count);
  }

  fitGrid() {
    const { count, x, y, cellSize } = this;
    let minX = x[0];
    let minY = y[0];
    let maxX = minX;
    let maxY = minY;
    for (let i = 1; i < count; i++) {
      if (x[i] < minX) minX = x[i];
      else if (x[i] > maxX) maxX = x[i];
      if (y[i] < minY) minY = y[i];
      else if (y[i] > maxY) maxY = y[i];
    }
    this.left = minX - cellSize;
    this.top = minY - cellSize;
    this.columns = Math.floor((maxX - this.left) / cellSize) + 3;
    this.rows = Math.floor((maxY - this.top) / cellSize) + 3;
    const length = this.columns * this.rows + 1;
    if (length > this.cellStart.length) this.cellStart = new Int32Array(2 * length);
    else this.cellStart.fill(0, 0, length);
  }

  /**
   * Rounding could put a body at the very edge into the border, so the first row and column are ruled out.
   * @param {number} x
   * @param {number} y
   */
  cellAt(x, y) {
    const column = Math.max(1, ((x - this.left) * this.cellsPerUnit) | 0);
    return column + this.columns * Math.max(1, ((y - this.top) * this.cellsPerUnit) | 0);
  }

  /** Leaves the bodies' places in `prevX` and `prevY`, in cell order. */
  sort() {
    const { count, x, y, radius, id, prevX, prevY, spareRadius, spareId, cellOf, cellStart } = this;
    for (let i = 0; i < count; i++) {
      cellOf[i] = this.cellAt(x[i], y[i]);
      cellStart[cellOf[i]]++;
    }
    for (let cell = 0, total = 0, last = this.columns * this.rows; cell <= last; cell++) {
      total += cellStart[cell];
      cellStart[cell] = total;
    }
    for (let i = count - 1; i >= 0; i--) {
      const sorted = --cellStart[cellOf[i]];
      prevX[sorted] = x[i];
      prevY[sorted] = y[i];
      spareRadius[sorted] = radius[i];
      spareId[sorted] = id[i];
    }
    this.radius = spareRadius;
    this.spareRadius = radius;
    this.id = spareId;
    this.spareId = id;
  }

  /**
   * @param {number} playerX
   * @param {number} playerY
   */
  move(playerX, playerY) {
    const { count, x, y, radius, prevX, prevY, cellStart, columns, stride } = this;
    for (let body = 0; body < count; body++) {
      const fromX = prevX[body];
      const fromY = prevY[body];
      const ownRadius = radius[body];
      const toPlayerX = playerX - fromX;
      const toPlayerY = playerY - fromY;
      const distance = Math.sqrt(toPlayerX * toPlayerX + toPlayerY * toPlayerY) || 1;
      const headingX = toPlayerX / distance;
      const headingY = toPlayerY / distance;
      let overlapX = 0;
      let overlapY = 0;
      let overlapAhead = 0;
      // In each of three rows, the three cells round the body are one run of indices.
      let first = this.cellAt(fromX, fromY) - columns - 1;
      for (let row = 0; row < 3; row++, first += columns) {
        for (let other = cellStart[first], end = cellStart[first + 3]; other < end; other++) {
          const apartX = fromX - prevX[other];
          const apartY = fromY - prevY[other];
          const squared = apartX * apartX + apartY * apartY;
          const touching = ownRadius + radius[other];
          if (squared < touching * touching && squared > 0) {
            const depth = touching / Math.sqrt(squared) - 1;
            overlapX += apartX * depth;
            overlapY += apartY * depth;
            overlapAhead -= Math.min(0, (apartX * headingX + apartY * headingY) * depth);
          }
        }
      }
      const walk = stride * Math.max(0, 1 - BRAKING * overlapAhead);
      x[body] = fromX + headingX * walk + STIFFNESS * overlapX;
      y[body] = fromY + headingY * walk + STIFFNESS * overlapY;
    }
  }

  /**
   * The ids of the bodies that touch the circle. It looks one cell further, since they have moved since the sort.
   * @param {number} centerX
   * @param {number} centerY
   * @param {number} reach
   */
  inCircle(centerX, centerY, reach) {
    const { x, y, radius, id, cellStart, cellSize, columns } = this;
    const margin = reach + cellSize;
    const firstColumn = Math.max(0, Math.floor((centerX - margin - this.left) / cellSize));
    const lastColumn = Math.min(columns - 1, Math.floor((centerX + margin - this.left) / cellSize));
    const firstRow = Math.max(0, Math.floor((centerY - margin - this.top) / cellSize));
    const lastRow = Math.min(this.rows - 1, Math.floor((centerY + margin - this.top) / cellSize));
    /** @type {number[]} */
    const ids = [];
    if (firstColumn > lastColumn) return ids;
    for (let row = firstRow; row <= lastRow; row++) {
      const end = cellStart[row * columns + lastColumn + 1];
      for (let body = cellStart[row * columns + firstColumn]; body < end; body++) {
        const apartX = x[body] - centerX;
        const apartY = y[body] - centerY;
        const touching = reach + radius[body];
        if (apartX * apartX + apartY * apartY <= touching * touching) ids.push(id[body]);
      }
    }
    return ids;
  }

  /**
   * @param {Float32Array} out
   * @param {number} alpha
   */
  draw(out, alpha) {
    const { count, x, y, prevX, prevY, radius } = this;
    for (let body = 0, at = 0; body < count; body++, at += 3) {
      out[at] = prevX[body] + alpha * (x[body] - prevX[body]);
      out[at + 1] = prevY[body] + alpha * (y[body] - prevY[body]);
      out[at + 2] = radius[body];
    }
  }
}

/**
 * @param {Crowd} crowd
 * @returns {Simulation}
 */
export function start(crowd) {
  const loop = new SortedLoop(crowd);
  return {
    step(playerX, playerY) {
      loop.fitGrid();
      loop.sort();
      loop.move(playerX, playerY);
    },
    places: () => loop,
    frame: loop,
  };
}
