// What a careful programmer writes on bitECS. Components in typed arrays, a counting sort into a wrapped
// grid of cells one diameter wide, places copied into cell order so that neighbours are contiguous, each pair met once,
// and no garbage. It separates and brakes by Mobwright's rule, but has no other: no leash, contact, bounds or events.
import { addComponent, addEntity, asBuffer, createWorld, query } from 'bitecs';

/** @import { Crowd } from '../types.js' */

const STIFFNESS = 0.5;
const BRAKING = 6;
const PRESSING_STRIDE = 0.125;
const PRESSING_MOMENTUM = 0.25;
const SIDESTEP = 0.25;

/**
 * @param {number} value
 * @param {number} limit
 */
const within = (value, limit) => Math.max(-limit, Math.min(limit, value));

class HashGridCrowd {
  /** @param {Crowd} crowd */
  constructor({ x, y, radius, speed, tickRate }) {
    const count = x.length;
    // Entity ids start at 1.
    this.Position = { x: new Float64Array(count + 1), y: new Float64Array(count + 1) };
    this.Chaser = {
      radius: new Float32Array(count + 1),
      stride: new Float32Array(count + 1),
      lastX: new Float32Array(count + 1),
      lastY: new Float32Array(count + 1),
    };
    this.terms = [this.Position, this.Chaser];
    this.world = createWorld();
    for (let index = 0; index < count; index++) {
      const entity = addEntity(this.world);
      for (const component of this.terms) addComponent(this.world, entity, component);
      this.Position.x[entity] = x[index];
      this.Position.y[entity] = y[index];
      this.Chaser.radius[entity] = radius[index];
      this.Chaser.stride[entity] = speed / tickRate;
    }

    this.perCell = 1 / (2 * radius.reduce((a, b) => Math.max(a, b)));
    this.cells = 2 ** Math.ceil(Math.log2(Math.max(64, 1.25 * count)));
    this.rowLength = Math.floor(Math.sqrt(this.cells)) | 1;
    this.cellStart = new Int32Array(this.cells + 1);
    this.cellOf = new Int32Array(count);
    this.entryOf = new Int32Array(count);
    this.entryCell = new Int32Array(count);
    /** In cell order, five numbers a body: x, y, radius and heading. */
    this.bodies = new Float64Array(5 * count);
    /** In cell order, four numbers a body: its push, its overlap with those ahead, and its contacts. */
    this.sums = new Float32Array(4 * count);
  }

  /**
   * @param {number} playerX
   * @param {number} playerY
   */
  step(playerX, playerY) {
    const entities = query(this.world, this.terms, asBuffer);
    this.fillGrid(entities, playerX, playerY);
    this.separate(entities.length);
    this.move(entities, playerX, playerY);
  }

  places() {
    const [x, y, radius] = [this.Position.x, this.Position.y, this.Chaser.radius].map((column) => column.subarray(1));
    return { count: x.length, x, y, radius };
  }

  /**
   * @param {ArrayLike<number>} entities
   * @param {number} playerX
   * @param {number} playerY
   */
  fillGrid(entities, playerX, playerY) {
    const { x, y } = this.Position;
    const { radius } = this.Chaser;
    const { perCell, cells, rowLength, cellStart, cellOf, entryOf, entryCell, bodies } = this;
    cellStart.fill(0);
    for (let i = 0; i < entities.length; i++) {
      const entity = entities[i];
      const cell =
        (Math.floor(x[entity] * perCell) + Math.imul(Math.floor(y[entity] * perCell), rowLength)) & (cells - 1);
      cellOf[i] = cell;
      cellStart[cell]++;
    }
    for (let cell = 0, total = 0; cell <= cells; cell++) {
      total += cellStart[cell];
      cellStart[cell] = total;
    }
    for (let i = 0; i < entities.length; i++) {
      const entity = entities[i];
      const entry = --cellStart[cellOf[i]];
      const dx = playerX - x[entity];
      const dy = playerY - y[entity];
      const inverse = 1 / (Math.sqrt(dx * dx + dy * dy) + 1e-12);
      entryOf[i] = entry;
      entryCell[entry] = cellOf[i];
      bodies[5 * entry] = x[entity];
      bodies[5 * entry + 1] = y[entity];
      bodies[5 * entry + 2] = radius[entity];
      bodies[5 * entry + 3] = dx * inverse;
      bodies[5 * entry + 4] = dy * inverse;
    }
  }

  /** @param {number} count */
  separate(count) {
    const { cells, rowLength, cellStart, entryCell } = this;
    this.sums.fill(0);
    for (let entry = 0; entry < count; entry++) {
      const cell = entryCell[entry];
      const beyond = (cell + rowLength - 1) & (cells - 1);
      this.meet(entry, entry + 1, cellStart[Math.min(cell + 2, cells)]);
      this.meet(entry, cellStart[beyond], cellStart[Math.min(beyond + 3, cells)]);
      if (cell + 2 > cells) this.meet(entry, 0, cellStart[1]);
      if (beyond + 3 > cells) this.meet(entry, 0, cellStart[beyond + 3 - cells]);
    }
  }

  /**
   * @param {number} a
   * @param {number} start
   * @param {number} end
   */
  meet(a, start, end) {
    const { bodies, sums } = this;
    const x = bodies[5 * a];
    const y = bodies[5 * a + 1];
    const radius = bodies[5 * a + 2];
    for (let b = start; b < end; b++) {
      const dx = x - bodies[5 * b];
      const dy = y - bodies[5 * b + 1];
      const reach = radius + bodies[5 * b + 2];
      const squared = dx * dx + dy * dy;
      if (squared >= reach * reach || squared === 0) continue;
      const depth = reach / Math.sqrt(squared) - 1;
      const overlapX = dx * depth;
      const overlapY = dy * depth;
      const share = radius / reach;
      const aAlong = overlapX * bodies[5 * a + 3] + overlapY * bodies[5 * a + 4];
      const bAlong = overlapX * bodies[5 * b + 3] + overlapY * bodies[5 * b + 4];
      sums[4 * a] += overlapX * (1 - share);
      sums[4 * a + 1] += overlapY * (1 - share);
      sums[4 * a + 2] += (Math.abs(aAlong) - aAlong) / 2;
      sums[4 * a + 3]++;
      sums[4 * b] -= overlapX * share;
      sums[4 * b + 1] -= overlapY * share;
      sums[4 * b + 2] += (Math.abs(bAlong) + bAlong) / 2;
      sums[4 * b + 3]++;
    }
  }

  /**
   * @param {ArrayLike<number>} entities
   * @param {number} playerX
   * @param {number} playerY
   */
  move(entities, playerX, playerY) {
    const { x, y } = this.Position;
    const { radius, stride, lastX, lastY } = this.Chaser;
    const { entryOf, sums } = this;
    for (let i = 0; i < entities.length; i++) {
      const entity = entities[i];
      let dx = playerX - x[entity];
      let dy = playerY - y[entity];
      const distance = Math.sqrt(dx * dx + dy * dy) + 1e-12;
      const travel = Math.min(stride[entity], distance);
      const sum = 4 * entryOf[i];
      if (sums[sum + 3] === 0) {
        dx *= travel / distance;
        dy *= travel / distance;
      } else {
        const size = radius[entity];
        const pushX = within(sums[sum] * STIFFNESS, size);
        const pushY = within(sums[sum + 1] * STIFFNESS, size);
        const ahead = sums[sum + 2];
        const keptX = within(lastX[entity], ahead > 0 ? size * PRESSING_MOMENTUM : size);
        const keptY = within(lastY[entity], ahead > 0 ? size * PRESSING_MOMENTUM : size);
        const allowed = size * PRESSING_STRIDE + (ahead > 0 ? 0 : 2 * (Math.abs(keptX) + Math.abs(keptY)));
        const walk = (Math.min(travel, allowed) * Math.max(0, 1 - (BRAKING * ahead) / size)) / distance;
        const side = ahead > 0 && sums[sum + 3] === 1 ? SIDESTEP : 0;
        dx = (dx * walk + pushX - side * pushY + keptX) / 2;
        dy = (dy * walk + pushY + side * pushX + keptY) / 2;
      }
      lastX[entity] = dx;
      lastY[entity] = dy;
      x[entity] += dx;
      y[entity] += dy;
    }
  }
}

/** @param {Crowd} crowd */
export const start = (crowd) => new HashGridCrowd(crowd);
