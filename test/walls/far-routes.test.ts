import { restoreWorld } from 'mobwright';
import { expect, test } from 'vitest';
import { distance, ofKind, run } from '../support/world.js';
import { at, boundsOf, CELL, dice, randomRows, reachableCells, rowsOf, spawnAt, walledWorld } from './maps.js';

const RUNNER = { rat: { hp: 9, speed: 2000, aggro: 'passive', leash: 'none' } };

/** Lanes that run the whole width, joined at alternate ends. */
const switchbacks = (columns, lanes) =>
  rowsOf(columns, 2 * lanes - 1, (column, row) => row % 2 === 1 && column !== (row % 4 === 1 ? columns - 1 : 0));

/** Steps until an enemy is at a place, and returns how many cells it walked. */
function cellsWalked(world, id, place, mostSteps) {
  let walked = 0;
  for (let left = mostSteps; distance(world.enemy(id), place) > CELL / 2; left--) {
    if (left === 0) return Infinity;
    const from = world.enemy(id);
    world.step();
    walked += distance(from, world.enemy(id)) / CELL;
  }
  return walked;
}

test('on large random maps a hunter arrives from anywhere that has a route, by a way not much too long', () => {
  const roll = dice(21);
  for (let map = 0; map < 12; map++) {
    const [columns, height] = roll.pick([
      [700, 40],
      [40, 700],
      [200, 200],
    ]);
    const rows = randomRows(roll, columns, height, roll.pick([0.05, 0.25, 0.33]));
    let goal: number[];
    let steps = new Map();
    while (steps.size < 5000) {
      goal = [roll.below(columns), roll.below(height)];
      steps = reachableCells(rows, goal);
    }
    const [farthest, shortest] = [...steps].at(-1);
    const world = walledWorld(rows, RUNNER, at(...goal), { bounds: boundsOf(rows) });
    const id = spawnAt(world, 'rat', at(...farthest.split(',').map(Number)));
    world.addThreat(id, 1, 1);
    expect(cellsWalked(world, id, world.player(1), 3000)).toBeLessThan(1.5 * shortest);
  }
});

test('a hunter one wall from its target takes a detour of thousands of cells, alike across a save', () => {
  const rows = switchbacks(1500, 2);
  const world = walledWorld(rows, RUNNER, at(0, 0), { bounds: boundsOf(rows) });
  const id = spawnAt(world, 'rat', at(0, 2));
  world.addThreat(id, 1, 1);
  run(world, 3);
  const copy = restoreWorld(world.pack, world.snapshot());
  for (const each of [world, copy]) expect(cellsWalked(each, id, at(0, 0), 2000)).toBeLessThan(3000);
  expect(copy.hash()).toBe(world.hash());
});

test('a far hunter turns back when a door shuts on its way', () => {
  const rows = rowsOf(600, 3, (column, row) => row === 1 && column > 0 && column < 599);
  const world = walledWorld(rows, RUNNER, at(400, 0), { bounds: boundsOf(rows) });
  const id = spawnAt(world, 'rat', at(400, 2));
  world.addThreat(id, 1, 1);
  run(world, 0.5);
  expect(world.enemy(id).x).toBeGreaterThan(4500);
  world.setBlocked(599, 1, true);
  expect(cellsWalked(world, id, at(400, 0), 1000)).toBeLessThan(1000);
});

test('a patroller walks a route of hundreds of turns to its end', () => {
  const rows = switchbacks(10, 150);
  const end = at(5, 298);
  const spawns = [
    {
      enemy: 'rat',
      ...at(0, 0),
      patrol: [
        [end.x, end.y],
        [5, 5],
      ],
    },
  ];
  const world = walledWorld(rows, RUNNER, undefined, {
    bounds: boundsOf(rows),
    spawns,
    wander: { speed: 2000, arrive: 1 },
  });
  expect(cellsWalked(world, 0, end, 2000)).toBeLessThan(1700);
});

test('one that gives up runs home through a maze of 150,000 open cells', () => {
  const rows = switchbacks(2000, 75);
  const guard = { hp: 9, speed: 1e6, behavior: 'melee', chaseRange: 1e6 };
  const spawns = [{ enemy: 'guard', ...at(0, 0) }];
  const world = walledWorld(rows, { guard }, at(0, 148), { bounds: boundsOf(rows), spawns, tickRate: 1000 });
  world.damage(0, 1, { by: 1 });
  world.teleport(0, 5, 1485);
  world.removePlayer(1);
  world.drainEvents();
  expect(ofKind(run(world, 9, 0.001), 'teleported')).toEqual([]);
  expect(distance(world.enemy(0), at(0, 0))).toBeLessThan(0.01);
});
