import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
// The kernel itself, since route finding would steer a world's enemies clear of the collisions tested here.
import { Crowd } from '../../dist/sim/space/crowd/crowd.js';
import { DRIFT, GHOST, LIVE } from '../../dist/sim/space/crowd/flags.js';
import { collideWithWalls } from '../../dist/sim/space/walls/collision.js';
import { KERNELS } from './scene.js';

const SIDE = 8;

/** Bodies `{ x, y, vx, vy, ghost }` that drift among walls. `move` returns their places. */
function drifters(kernel, { rows, ...grid }, radius, bodies) {
  const blocked = Uint8Array.from(rows.join(''), (mark) => (mark === '#' ? 1 : 0));
  const walls = { ...grid, columns: rows[0].length, rows: rows.length, blocked };
  const bounds = { minX: -1e6, minY: -1e6, maxX: 1e6, maxY: 1e6 };
  const crowd = new Crowd(kernel, { bounds, collide: (slots, count) => collideWithWalls(slots, count, walls) });
  const slotOfRow = Int32Array.from(bodies, ({ x, y, vx, vy, ghost }, row) => {
    const slot = crowd.add(row, x, y, radius, LIVE | (ghost ? DRIFT | GHOST : DRIFT));
    crowd.slots.aimX[slot] = vx;
    crowd.slots.aimY[slot] = vy;
    return slot;
  });
  const move = (dt) => {
    crowd.move({ dt, tickRate: 60, leashDistance: Infinity }, slotOfRow);
    return Array.from(slotOfRow, (slot) => ({ x: crowd.slots.x[slot], y: crowd.slots.y[slot] }));
  };
  return { walls, move };
}

/** The free cells that a body can reach from one, through their sides. */
function reachable(rows, column, row, found = new Set()) {
  if (rows[row][column] === '#' || found.has(`${column} ${row}`)) return found;
  found.add(`${column} ${row}`);
  for (const step of [-1, 1]) {
    reachable(rows, column + step, row, found);
    reachable(rows, column, row + step, found);
  }
  return found;
}

describe.each(KERNELS)('with the %s kernel', (kernel) => {
  const wall = { cell: 10, x: 0, y: -10, rows: ['#', '#'] };

  test('a body that meets a wall at a slant slides along it, and a ghost passes through', () => {
    const body = { x: -1, y: 0, vx: 500, vy: 4 };
    const [slider, ghost] = drifters(kernel, wall, 1, [body, { ...body, ghost: true }]).move(1);
    expect(slider.x).toBeLessThan(0);
    expect(slider.x).toBeGreaterThan(-0.02);
    expect(slider.y).toBe(4);
    expect(ghost).toEqual({ x: 499, y: 4 });
  });

  test('an opened door lets a body through', () => {
    const { walls, move } = drifters(kernel, wall, 1, [{ x: -1, y: 5, vx: 20, vy: 0 }]);
    expect(move(1)[0].x).toBeLessThan(0);
    walls.blocked[1] = 0;
    expect(move(1)[0].x).toBeGreaterThan(19);
  });

  test('a body aimed exactly at the corner between two diagonal walls stays on its side', () => {
    const diagonal = { cell: 1, x: 0, y: 0, rows: ['.#', '#.'] };
    const [{ x, y }] = drifters(kernel, diagonal, 0.1, [{ x: 0.5, y: 0.5, vx: 1, vy: 1 }]).move(1);
    expect(Math.max(x, y)).toBeLessThan(1);
  });

  test('neither crowd pressure nor a long step puts a centre in a wall, through one, or past a corner', () => {
    const maze = fc.record({
      blocked: fc.array(fc.boolean(), { minLength: SIDE * SIDE, maxLength: SIDE * SIDE }),
      cell: fc.constantFrom(0.1, 1, 7.3),
      corner: fc.constantFrom(0, -0.7, 123456.7),
      dt: fc.constantFrom(1 / 60, 1, 1000),
      headings: fc.array(fc.tuple(fc.integer({ min: -4, max: 4 }), fc.integer({ min: -4, max: 4 })), {
        minLength: 30,
        maxLength: 30,
      }),
    });
    const property = fc.property(maze, ({ blocked, cell, corner, dt, headings }) => {
      const mark = (column, row) => {
        if (column % (SIDE - 1) === 0 || row % (SIDE - 1) === 0) return '#';
        return blocked[row * SIDE + column] && !(column === 3 && row === 3) ? '#' : '.';
      };
      const lines = [...Array(SIDE).keys()];
      const rows = lines.map((row) => lines.map((column) => mark(column, row)).join(''));
      const middle = corner + 3.5 * cell;
      const bodies = headings.map(([vx, vy]) => ({ x: middle, y: middle, vx: 5 * vx * cell, vy: 5 * vy * cell }));
      const { move } = drifters(kernel, { cell, x: corner, y: corner, rows }, 0.4, bodies);
      const line = (coordinate) => Math.floor((coordinate - corner) / cell);
      const visited = new Set();
      for (let step = 0; step < 40; step++) {
        for (const { x, y } of move(dt)) visited.add(`${line(x)} ${line(y)}`);
      }
      expect([...reachable(rows, 3, 3)]).toEqual(expect.arrayContaining([...visited]));
    });
    fc.assert(property, { seed: 9, numRuns: 100 });
  });
});
