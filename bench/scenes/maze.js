// Chasers all over a maze, after a player who walks through it.
import { createWorld, definePack } from 'mobwright';
import { SPEED, TICK_RATE } from './crowds.js';
import { generator } from './random.js';

/** @import { Runner } from '../types.js' */

const CELL = 4;
/**
 * 10,000 chasers get a maze of 256² cells, and other crowds as much room each.
 * @param {number} count
 */
const sideFor = (count) => Math.max(8, 4 * Math.round(0.64 * Math.sqrt(count)));

/**
 * A maze with corridors and walls one cell wide, and one way between any two places. Also returns a walk through it.
 * @param {number} side
 */
function dig(side) {
  const random = generator();
  const cells = Array.from({ length: side }, () => [...'#'.repeat(side)]);
  const middle = side / 2 + 1;
  const stack = [[middle, middle]];
  const walk = [];
  cells[middle][middle] = '.';
  while (stack.length > 0) {
    const [column, row] = stack[stack.length - 1];
    if (walk.length < 10_000) walk.push([column, row]);
    const ways = [
      [column + 2, row],
      [column - 2, row],
      [column, row + 2],
      [column, row - 2],
    ].filter(([x, y]) => x > 0 && y > 0 && x < side - 1 && y < side - 1 && cells[y][x] === '#');
    if (ways.length === 0) {
      stack.pop();
      continue;
    }
    const [x, y] = ways[Math.floor(random() * ways.length)];
    cells[y][x] = cells[(y + row) / 2][(x + column) / 2] = '.';
    stack.push([x, y]);
  }
  return { rows: cells.map((row) => row.join('')), walk };
}

/**
 * Where a player is who follows the walk at the chasers' speed.
 * @param {number[][]} walk
 * @param {number} step
 * @returns {[x: number, y: number]}
 */
function walkerAt(walk, step) {
  const progress = ((step * SPEED) / TICK_RATE / (2 * CELL)) % (walk.length - 1);
  const [from, to] = walk.slice(Math.floor(progress), Math.floor(progress) + 2);
  const [x, y] = [0, 1].map((axis) => (from[axis] + (to[axis] - from[axis]) * (progress % 1) + 0.5) * CELL);
  return [x, y];
}

/**
 * Without `walls`, the same crowd is on open ground. A player who is `outside` walks along the unbroken outer wall.
 * @param {number} count
 * @returns {Runner}
 */
export function maze(count, { walls = true, outside = false } = {}) {
  const side = sideFor(count);
  const { rows, walk } = dig(side);
  /** @type {(step: number) => [x: number, y: number]} */
  const playerAt = (step) => (outside ? [-CELL, walkerAt(walk, step)[1]] : walkerAt(walk, step));
  const pack = definePack({
    format: 1,
    name: 'maze',
    tickRate: TICK_RATE,
    pool: { capacity: count },
    enemies: { chaser: { hp: 1, speed: SPEED, damage: 1 } },
    grid: walls ? { cell: CELL, rows } : undefined,
  });
  const world = createWorld(pack, { kernel: 'wasm' });
  world.addPlayer({ id: 1, hp: Infinity });
  world.movePlayer(1, ...playerAt(0));

  const random = generator();
  const chasers = [];
  while (chasers.length < count) {
    const [column, row] = [random() * side, random() * side];
    if (rows[Math.floor(row)][Math.floor(column)] === '.')
      chasers.push({ type: /** @type {const} */ ('chaser'), x: column * CELL, y: row * CELL });
  }
  world.spawn(chasers);

  return {
    step() {
      world.movePlayer(1, ...playerAt(world.tick));
      world.step();
      world.drainEvents();
    },
    places: () => world.columns,
  };
}
