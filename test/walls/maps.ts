import { emptyWorld } from '../support/world.js';

export const CELL = 10;

/** The middle of a cell. */
export const at = (column, row) => ({ x: (column + 0.5) * CELL, y: (row + 0.5) * CELL });

export const gridOf = (rows) => ({ cell: CELL, x: 0, y: 0, rows });

/** Bounds that fit the grid exactly. */
export const boundsOf = (rows) => ({ minX: 0, minY: 0, maxX: rows[0].length * CELL, maxY: rows.length * CELL });

/** A world on these rows, with player 1, who cannot die, at `player`. */
export function walledWorld(rows, enemies, player, rest = {}, options = {}) {
  const world = emptyWorld(enemies, { grid: gridOf(rows), pool: { capacity: 5000 }, ...rest }, options);
  if (player) world.addPlayer({ id: 1, ...player, hp: Infinity });
  return world;
}

export function spawnAt(world, type, place, rest = {}) {
  return world.spawn([{ type, ...place, ...rest }]).ids[0];
}

export function cellOf(world, { x, y }) {
  const { grid } = world.pack;
  return [Math.floor((x - grid.x) / grid.cell), Math.floor((y - grid.y) / grid.cell)];
}

export const inWall = (world, point) => world.isBlocked(...cellOf(world, point));

/** True if free cells join two points through their sides without leaving the rectangle that the two span. */
export function joined(world, from, to) {
  const [toColumn, toRow] = cellOf(world, to);
  const failed = new Set();
  const leads = (column, row) => {
    if (world.isBlocked(column, row) || failed.has(`${column},${row}`)) return false;
    if (column === toColumn && row === toRow) return true;
    failed.add(`${column},${row}`);
    return (
      (column !== toColumn && leads(column + Math.sign(toColumn - column), row)) ||
      (row !== toRow && leads(column, row + Math.sign(toRow - row)))
    );
  };
  return leads(...cellOf(world, from));
}

/** Numbers from 0 to 1, and choices made from them. */
export function dice(seed) {
  let state = seed >>> 0;
  const next = () => {
    state = (state + 0x9e3779b9) >>> 0;
    const mixed = Math.imul(state ^ (state >>> 16), 0x21f0aaad);
    const twice = Math.imul(mixed ^ (mixed >>> 15), 0x735a2d97);
    return ((twice ^ (twice >>> 15)) >>> 0) / 2 ** 32;
  };
  return {
    chance: (share) => next() < share,
    between: (low, high) => low + next() * (high - low),
    below: (count) => Math.floor(next() * count),
    pick: (items) => items[Math.floor(next() * items.length)],
  };
}

export function randomRows(roll, columns, rows, density) {
  return Array.from({ length: rows }, () =>
    Array.from({ length: columns }, () => (roll.chance(density) ? '#' : '.')).join(''),
  );
}

export function rowsOf(columns, rows, isWall) {
  return Array.from({ length: rows }, (_, row) =>
    Array.from({ length: columns }, (_, column) => (isWall(column, row) ? '#' : '.')).join(''),
  );
}

/** The free cells that a cell leads to, as "column,row", nearest first, each with its number of steps from there. */
export function reachableCells(rows, [firstColumn, firstRow]) {
  const steps = new Map(rows[firstRow][firstColumn] === '.' ? [[`${firstColumn},${firstRow}`, 0]] : []);
  for (const [cell, count] of steps) {
    const [column, row] = cell.split(',').map(Number);
    for (const side of [1, -1]) {
      for (const next of [
        [column + side, row],
        [column, row + side],
      ]) {
        if (rows[next[1]]?.[next[0]] === '.' && !steps.has(`${next}`)) steps.set(`${next}`, count + 1);
      }
    }
  }
  return steps;
}
