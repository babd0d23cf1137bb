// The baseline: what a careful programmer writes in plain JavaScript. Typed arrays, a counting sort into a wrapped grid
// of cells one diameter wide, places copied into cell order so that neighbours are contiguous, each pair met once, and
// no garbage. It separates and brakes by Mobwright's rule, but has no other: no leash, contact, bounds or events.

const STIFFNESS = 0.5;
const BRAKING = 6;
const PRESSING_STRIDE = 0.125;
const PRESSING_MOMENTUM = 0.25;
const SIDESTEP = 0.25;

const within = (value, limit) => Math.max(-limit, Math.min(limit, value));

class HashGridCrowd {
  constructor({ x, y, radius, speed, tickRate }) {
    const count = x.length;
    this.count = count;
    this.x = x.slice();
    this.y = y.slice();
    this.radius = Float32Array.from(radius);
    this.stride = new Float32Array(count).fill(speed / tickRate);
    this.lastX = new Float32Array(count);
    this.lastY = new Float32Array(count);

    this.perCell = 1 / (2 * radius.reduce((a, b) => Math.max(a, b)));
    this.cells = 2 ** Math.ceil(Math.log2(Math.max(64, 2 * count)));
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

  step(playerX, playerY) {
    this.fillGrid(playerX, playerY);
    this.separate();
    this.move(playerX, playerY);
  }

  places() {
    return this;
  }

  fillGrid(playerX, playerY) {
    const { count, x, y, radius, perCell, cells, rowLength, cellStart, cellOf, entryOf, entryCell, bodies } = this;
    cellStart.fill(0);
    for (let i = 0; i < count; i++) {
      const cell = (Math.floor(x[i] * perCell) + Math.imul(Math.floor(y[i] * perCell), rowLength)) & (cells - 1);
      cellOf[i] = cell;
      cellStart[cell]++;
    }
    for (let cell = 0, total = 0; cell <= cells; cell++) {
      total += cellStart[cell];
      cellStart[cell] = total;
    }
    for (let i = 0; i < count; i++) {
      const entry = --cellStart[cellOf[i]];
      const dx = playerX - x[i];
      const dy = playerY - y[i];
      const inverse = 1 / (Math.sqrt(dx * dx + dy * dy) + 1e-12);
      entryOf[i] = entry;
      entryCell[entry] = cellOf[i];
      bodies[5 * entry] = x[i];
      bodies[5 * entry + 1] = y[i];
      bodies[5 * entry + 2] = radius[i];
      bodies[5 * entry + 3] = dx * inverse;
      bodies[5 * entry + 4] = dy * inverse;
    }
  }

  separate() {
    const { count, cells, rowLength, cellStart, entryCell } = this;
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

  move(playerX, playerY) {
    const { count, x, y, radius, stride, lastX, lastY, entryOf, sums } = this;
    for (let i = 0; i < count; i++) {
      let dx = playerX - x[i];
      let dy = playerY - y[i];
      const distance = Math.sqrt(dx * dx + dy * dy) + 1e-12;
      const travel = Math.min(stride[i], distance);
      const sum = 4 * entryOf[i];
      if (sums[sum + 3] === 0) {
        dx *= travel / distance;
        dy *= travel / distance;
      } else {
        const size = radius[i];
        const pushX = within(sums[sum] * STIFFNESS, size);
        const pushY = within(sums[sum + 1] * STIFFNESS, size);
        const ahead = sums[sum + 2];
        const keptX = within(lastX[i], ahead > 0 ? size * PRESSING_MOMENTUM : size);
        const keptY = within(lastY[i], ahead > 0 ? size * PRESSING_MOMENTUM : size);
        const allowed = size * PRESSING_STRIDE + (ahead > 0 ? 0 : 2 * (Math.abs(keptX) + Math.abs(keptY)));
        const walk = (Math.min(travel, allowed) * Math.max(0, 1 - (BRAKING * ahead) / size)) / distance;
        const side = ahead > 0 && sums[sum + 3] === 1 ? SIDESTEP : 0;
        dx = (dx * walk + pushX - side * pushY + keptX) / 2;
        dy = (dy * walk + pushY + side * pushX + keptY) / 2;
      }
      lastX[i] = dx;
      lastY[i] = dy;
      x[i] += dx;
      y[i] += dy;
    }
  }
}

export const start = (crowd) => new HashGridCrowd(crowd);
