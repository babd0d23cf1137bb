import { describe, expect, test } from 'vitest';
import { distance, ofKind, run, worldOf } from '../support/world.js';
import { at, boundsOf, CELL, cellOf, dice, randomRows, reachableCells, rowsOf, walledWorld } from './maps.js';

const RAT = { rat: { hp: 1, speed: 0, weight: 1, radius: 0.1 } };
/** A shut room, from cell 7 to cell 13 each way, in a field. */
const VAULT = rowsOf(21, 21, (column, row) => Math.max(Math.abs(column - 10), Math.abs(row - 10)) === 3);
const inVault = ({ x, y }) => Math.max(Math.abs(x - 105), Math.abs(y - 105)) < 30;
const everyone = (world) => world.ids().map((id) => world.enemy(id));

test('on random maps, every place that the engine picks has a route to the player', () => {
  const roll = dice(11);
  const causes = new Set();
  for (let map = 0; map < 30; map++) {
    const rows = randomRows(roll, 31, 31, 0.36).with(15, `${'#'.repeat(15)}${'.'.repeat(16)}`);
    const cell = roll.pick([0.01, 1, 32, 5000]);
    const start = { x: 15.5 * cell, y: 15.5 * cell };
    const ring = [8 * cell, 12 * cell];
    const body = { hp: 1, speed: 0, radius: 0.4 * cell };
    const summon = { enemy: 'rat', count: 3 };
    const enemies = {
      rat: { ...body, weight: 1 },
      pack: { ...body, weight: 1, group: { size: 5 } },
      imp: {
        ...body,
        blink: { every: 0.2, distance: 4 * cell },
        summon: { ...summon, every: 0.5 },
        onDeath: { summon },
      },
    };
    const scheduled = ['line', 'ring', 'cluster'].map((formation) => ({ at: 0, enemy: 'imp', count: 6, formation }));
    const world = walledWorld(rows, enemies, undefined, {
      grid: { cell, rows },
      bounds: { minX: 0, minY: 0, maxX: 31 * cell, maxY: 31 * cell },
      player: { start },
      spawns: [{ enemy: 'rat', x: 12 * cell, y: 12 * cell, area: [9 * cell, 9 * cell], count: 20, respawn: 0.1 }],
      leash: { distance: 13 * cell, ring },
      waves: { ring, phases: [{ every: 0.1, count: 2 }], scheduled },
    });
    world.addPlayer({ id: 1, hp: Infinity });
    const events = run(world, 1, 0.05);
    for (const id of world.ids()) world.damage(id, 1);
    world.spawn(Array(5).fill({ type: 'rat', x: 30.5 * cell, y: 15.5 * cell }));
    events.push(...run(world, 0.5, 0.05));
    const reachable = reachableCells(rows, [15, 15]);
    const picked = [...ofKind(events, 'spawned'), ...ofKind(events, 'teleported')];
    expect(picked.filter((place) => !reachable.has(`${cellOf(world, place)}`))).toEqual([]);
    for (const { cause, type } of picked) causes.add(cause ?? type);
  }
  expect([...causes].sort()).toEqual(['blink', 'imp', 'leash', 'pack', 'rat']);
});

describe('a spawn', () => {
  const area = { enemy: 'rat', ...at(10, 10), area: [90, 90], count: 60 };
  const vault = (spawns, start = at(0, 0)) => walledWorld(VAULT, RAT, undefined, { spawns, player: { start } });

  test("fills the part of its area that the player's start leads to, even if its middle is sealed", () => {
    expect(everyone(vault([area])).filter(inVault)).toEqual([]);
    expect(everyone(vault([area], at(9, 9))).every(inVault)).toBe(true);
  });

  test('that is added later goes by the players who are there, and by the doors as they stand', () => {
    const world = vault([]);
    world.addPlayer({ id: 1, ...at(9, 9) });
    const added = () => world.addSpawn(area).map((id) => world.enemy(id));
    expect(added().every(inVault)).toBe(true);
    world.setBlocked(7, 10, false);
    expect(added().filter(inVault).length).toBeLessThan(20);
  });

  test('keeps its point, and an area that lies wholly behind a shut door', () => {
    const [named, ...rest] = everyone(
      vault([
        { enemy: 'rat', ...at(10, 10) },
        { ...area, area: [30, 30] },
      ]),
    );
    expect(named).toMatchObject(at(10, 10));
    expect(rest.filter(inVault)).toHaveLength(60);
    expect(new Set(rest.map(({ x }) => x)).size).toBe(60);
  });

  test("in a wall, or shut into a door, comes out on the players' side", () => {
    const world = vault([{ enemy: 'rat', x: 79, y: 105, respawn: 0.1 }]);
    expect(world.enemy(0)).toMatchObject(at(6, 10));
    world.setBlocked(7, 10, false);
    world.teleport(0, 79, 105);
    world.setBlocked(7, 10, true);
    expect(world.enemy(0)).toMatchObject(at(6, 10));
  });
});

describe('waves find a sliver of the ring', () => {
  const waves = (ring) => ({ ring, phases: [{ every: 1, count: 20 }] });

  function expectArrivals(world, ring, fits) {
    const arrivals = ofKind(run(world, 1), 'spawned');
    expect(arrivals).toHaveLength(20);
    for (const arrival of arrivals) {
      expect(fits(arrival)).toBe(true);
      expect(distance(arrival, world.player(1))).toBeGreaterThan(ring[0] - 1e-6);
      expect(distance(arrival, world.player(1))).toBeLessThan(ring[1] + 1e-6);
    }
  }

  test('in a dead end that barely enters it', () => {
    const ring = [100 * CELL, 190 * CELL];
    const rows = rowsOf(
      401,
      401,
      (x, y) => Math.abs(y - 200) <= 1 && x >= 199 && x <= 301 && (y !== 200 || x === 199 || x === 301),
    );
    const world = walledWorld(rows, RAT, at(200, 200), { bounds: boundsOf(rows), waves: waves(ring) });
    expectArrivals(world, ring, (arrival) => cellOf(world, arrival)[1] === 200 && arrival.x > 2000 && arrival.x < 3010);
  });

  test.each([
    ['a lane', { minY: -0.01, maxY: 0.01 }],
    ['the corners of a room', { minX: -71, minY: -71, maxX: 71, maxY: 71 }],
  ])('in %s that the bounds leave', (_, bounds) => {
    const world = worldOf(RAT, { bounds, waves: waves([100, 120]) });
    expectArrivals(world, [100, 120], ({ y }) => Math.abs(y) <= bounds.maxY);
  });
});
