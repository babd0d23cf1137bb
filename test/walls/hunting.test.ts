import { restoreWorld } from 'mobwright';
import { describe, expect, test } from 'vitest';
import { distance, ofKind, run } from '../support/world.js';
import { at, boundsOf, CELL, dice, inWall, joined, randomRows, spawnAt, walledWorld } from './maps.js';

const RAT = { rat: { hp: 1, speed: 40 } };
const U = ['..........', '..######..', '.......#..', '.......#..', '..######..', '..........'];
const SCREEN = ['.......', '...#...', '...#...', '...#...', '.......'];

/** Seconds until an enemy is within a unit of player 1, or infinity after `limit`. */
function timeToArrive(world, id, limit, dt = 1 / 60) {
  const start = world.time;
  while (distance(world.enemy(id), world.player(1)) > 1) {
    if (world.time - start > limit) return Infinity;
    world.step(dt);
  }
  return world.time - start;
}

describe('a hunter', () => {
  test('goes straight at a target that it can see', () => {
    const world = walledWorld(U, RAT, { x: 60, y: 37 });
    const id = spawnAt(world, 'rat', { x: 0, y: 22 });
    run(world, 1);
    expect(distance(world.enemy(id), { x: 0, y: 22 })).toBeCloseTo(40);
    expect((world.enemy(id).y - 22) / world.enemy(id).x).toBeCloseTo(0.25);
  });

  test('leaves a U by a way little longer than the shortest, and explains that way', () => {
    const world = walledWorld(U, RAT, at(9, 3));
    const id = spawnAt(world, 'rat', at(6, 3));
    run(world, 0.1);
    const way = [world.enemy(id), ...world.explain(id).route, world.player(1)];
    expect(way.length).toBeGreaterThan(3);
    way.slice(1).forEach((to, leg) => {
      expect(world.canSee(way[leg].x, way[leg].y, to.x, to.y)).toBe(true);
    });
    const shortest = Math.hypot(45, 5) + 10 + 60 + Math.hypot(15, 15);
    expect(40 * (0.1 + timeToArrive(world, id, 9))).toBeLessThan(1.15 * shortest);
  });

  test('goes round the outside of the grid, unless the bounds forbid it', () => {
    const rows = ['.#.', '.#.', '.#.'];
    const open = walledWorld(rows, RAT, { x: 300, y: 15 });
    expect(timeToArrive(open, spawnAt(open, 'rat', { x: -300, y: 15 }), 16)).toBeLessThan(16);
    const fenced = walledWorld(rows, RAT, at(2, 1), { bounds: boundsOf(rows) });
    expect(timeToArrive(fenced, spawnAt(fenced, 'rat', at(0, 1)), 16)).toBe(Infinity);
  });

  test.each([1 / 60, 0.25, 3])('arrives on random maps exactly when it says it can, in steps of %f s', (dt) => {
    const roll = dice(2);
    const outcomes = new Set();
    for (let map = 0; map < 25; map++) {
      const rows = randomRows(roll, 70, 12, 0.3);
      const world = walledWorld(rows, { rat: { hp: 1, speed: 200, aggro: 'passive', leash: 'none' } }, undefined, {
        bounds: boundsOf(rows),
      });
      const [goal, id] = [68, 1].map((column) => spawnAt(world, 'rat', at(column, roll.below(12))));
      world.addPlayer({ id: 1, x: world.enemy(goal).x, y: world.enemy(goal).y });
      world.despawn(goal);
      world.addThreat(id, 1, 1);
      const [{ reachable }] = world.explain(id).threat;
      expect(timeToArrive(world, id, 10 + 100 * dt, dt) < Infinity).toBe(reachable);
      outcomes.add(reachable);
    }
    expect(outcomes.size).toBe(2);
  });

  test('finds a detour of hundreds of cells on the largest grid', () => {
    const open = '.'.repeat(4096);
    const barred = `${open.slice(0, 2000)}#${open.slice(2001)}`;
    const rows = Array.from({ length: 4096 }, (_, row) => (Math.abs(row - 2000) < 300 ? barred : open));
    const world = walledWorld(rows, { rat: { hp: 1, speed: 600 } }, at(2010, 2000));
    const [near, far] = [1990, 1000].map((column) => spawnAt(world, 'rat', at(column, 2000)));
    expect(timeToArrive(world, near, 13)).toBeLessThan(13);
    world.despawn(near);
    expect(timeToArrive(world, far, 15)).toBeLessThan(15);
  });

  test.each([
    ['melee', { behavior: 'melee', aggro: 'always', damage: 1, attackRange: 80 }],
    ['shot', { behavior: 'sniper_mobile', keepDistance: [20, 80], shot: { every: 0.5, speed: 200, damage: 1 } }],
    ['shot', { behavior: 'boss', keepDistance: [0, 80], shot: { every: 0.5, speed: 200, damage: 1 } }],
  ])('in range but out of sight keeps going until it can land a %s, and then stays in sight', (cause, type) => {
    const world = walledWorld(SCREEN, { foe: { hp: 1, speed: 30, ...type } }, at(5, 2));
    const id = spawnAt(world, 'foe', at(1, 2));
    run(world, 4);
    expect(ofKind(run(world, 5), 'playerHit').filter((hit) => hit.cause === cause).length).toBeGreaterThanOrEqual(5);
    expect(distance(world.enemy(id), world.player(1))).toBeGreaterThan(15);
  });

  test('comes to the foot of the wall that its target stands in', () => {
    const world = walledWorld(U, RAT, { x: 79, y: 25 });
    const id = spawnAt(world, 'rat', at(0, 2));
    run(world, 8);
    expect(distance(world.enemy(id), world.player(1))).toBeLessThan(2);
  });

  test('that flees runs along a wall at full speed, and stands once cornered', () => {
    const rows = ['#########', '#.......#', '#.......#', '#.......#', '#########'];
    const coward = { hp: 9, speed: 20, aggro: 'passive', leash: 'none', reactions: [{ when: {}, do: { flee: 30 } }] };
    const world = walledWorld(rows, { coward }, { x: 19, y: 25 });
    const id = spawnAt(world, 'coward', { x: 20, y: 38 });
    world.damage(id, 1, { by: 1 });
    run(world, 2);
    expect(world.enemy(id).x).toBeGreaterThan(55);
    run(world, 4);
    const cornered = world.enemy(id);
    run(world, 1);
    expect(cornered.x).toBeGreaterThan(75);
    expect(distance(cornered, world.enemy(id))).toBeLessThan(0.01);
  });
});

describe('a crowd', () => {
  const DOORWAY = Array.from({ length: 12 }, (_, row) => `......${row === 6 ? '...' : '###'}..........`);

  test.each([
    ['round a U', U, 1, 300, { x: 300, y: 30 }],
    ['through a corridor', DOORWAY, 1, 500, at(18, 0)],
    ['through a corridor as wide as one body', DOORWAY, 5, 40, at(18, 0)],
    ['through a corridor narrower than a body', DOORWAY, 9, 12, at(18, 0)],
  ])('flows %s to the last one, and never into a wall', (_, rows, radius, count, player) => {
    const roll = dice(3);
    const fence = rows === U ? {} : { bounds: boundsOf(rows) };
    const world = walledWorld(rows, { rat: { hp: 1, speed: 40, radius } }, player, fence);
    world.spawn(
      Array.from({ length: count }, () => ({ type: 'rat', x: roll.between(0, 60), y: roll.between(20, 40) })),
    );
    while (world.count > 0 && world.time < 40) {
      world.step();
      const { count: living, id, x, y, prevX, prevY } = world.columns;
      for (let index = 0; index < living; index++) {
        const place = { x: x[index], y: y[index] };
        if (!joined(world, { x: prevX[index], y: prevY[index] }, place)) expect.fail(`${id[index]} passed a wall`);
        if (place.x > 11 * CELL) world.despawn(id[index]);
      }
    }
    expect(world.count).toBe(0);
  });

  test('of thousands, which takes turns to look, gets out of a U too, alike on both kernels and across a save', () => {
    const roll = dice(4);
    const rats = Array.from({ length: 4500 }, () => ({ type: 'rat', x: roll.between(0, 70), y: roll.between(20, 40) }));
    const start = (kernel) => {
      const world = walledWorld(U, { rat: { hp: 1, speed: 40, radius: 0.1 } }, { x: 600, y: 30 }, {}, { kernel });
      world.spawn(rats);
      run(world, 0.5);
      world.setBlocked(4, 0, true);
      run(world, 0.5);
      return world;
    };
    const world = start('wasm');
    const twin = restoreWorld(world.pack, start('js').snapshot());
    for (const each of [world, twin]) run(each, 1);
    expect(twin.hash()).toBe(world.hash());
    run(world, 28);
    expect(world.ids().filter((id) => world.enemy(id).x < 80).length).toBe(0);
  });

  test('of thousands waits at a shut door, and comes on when it opens', () => {
    const roll = dice(5);
    const rows = Array(20).fill('..........#..........');
    const world = walledWorld(rows, { rat: { hp: 1, speed: 40, radius: 0.2 } }, at(20, 10), { bounds: boundsOf(rows) });
    world.spawn(Array.from({ length: 4500 }, () => ({ type: 'rat', x: roll.between(0, 99), y: roll.between(0, 199) })));
    const beyond = (line) => world.ids().filter((id) => world.enemy(id).x > line).length;
    run(world, 4);
    expect([beyond(80), beyond(100)]).toEqual([4500, 0]);
    for (let row = 0; row < 20; row++) world.setBlocked(10, row, false);
    run(world, 3);
    expect(beyond(100)).toBe(4500);
  });

  test('of one hunter for each of three hundred hidden players all get their way', () => {
    const rows = Array.from({ length: 15 * 9 }, (_, row) => (SCREEN[row % 9] ?? '.......').repeat(20));
    const world = walledWorld(rows, { rat: { hp: 1, speed: 40, aggro: 'passive', leash: 'none' } });
    for (let id = 0; id < 300; id++) {
      const [column, row] = [(id % 20) * 7, Math.floor(id / 20) * 9];
      world.addPlayer({ id, ...at(column + 4, row + 2) });
      world.addThreat(spawnAt(world, 'rat', at(column + 2, row + 2)), id, 1);
    }
    run(world, 2);
    expect(world.ids().filter((id) => distance(world.enemy(id), world.player(id)) > 1)).toEqual([]);
  });
});

test('waves and the leash bring enemies onto free ground with a route, and settle for any if there is none', () => {
  const rows = Array(21).fill('###########.#........');
  const rest = { bounds: boundsOf(rows), leash: { distance: 70, ring: [30, 50] } };
  const waves = { ring: [30, 50], phases: [{ at: 0, every: 0.1, count: 2 }] };
  const world = walledWorld(rows, { rat: { hp: 1, weight: 1 } }, at(11, 10), { ...rest, waves });
  world.spawn(Array(20).fill({ type: 'rat', ...at(20, 0) }));
  world.drainEvents();
  const events = run(world, 2);
  const arrivals = [...ofKind(events, 'spawned'), ...ofKind(events, 'teleported')];
  expect(arrivals.length).toBeGreaterThanOrEqual(55);
  expect(arrivals.filter((place) => inWall(world, place))).toEqual([]);
  expect(arrivals.filter(({ x }) => x > 120).length).toBeLessThan(arrivals.length / 10);

  for (let row = 0; row < 21; row++) world.setBlocked(11, row, row !== 10);
  expect(ofKind(run(world, 1), 'spawned').length).toBeGreaterThan(15);
});
