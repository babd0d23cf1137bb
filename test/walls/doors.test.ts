import { expect, test } from 'vitest';
import { distance, emptyWorld, ofKind, packOf, run } from '../support/world.js';
import { at, boundsOf, gridOf, spawnAt, walledWorld } from './maps.js';

/** Two rooms, with a doorway at each end of the wall between them. */
const ROOMS = ['.......', '...#...', '...#...', '...#...', '...#...', '.......'];
const GUARD = { guard: { hp: 100, speed: 30, behavior: 'melee', damage: 1, attackRange: 8, chaseRange: 500 } };
const WANDER = { speed: 30, pause: 0.2, offset: [5, 30], arrive: 1 };

function rooms(spawn, player) {
  const spawns = [{ enemy: 'guard', ...at(1, 1), ...spawn }];
  return walledWorld(ROOMS, GUARD, player, { bounds: boundsOf(ROOMS), wander: WANDER, spawns });
}

function shutBoth(world, blocked = true) {
  for (const row of [0, 5]) world.setBlocked(3, row, blocked);
}

test('a door that shuts turns a hunter toward the other one', () => {
  const world = rooms({}, at(5, 1));
  world.damage(0, 1, { by: 1 });
  run(world, 0.2);
  expect(world.explain(0).route[0].y).toBe(5);
  world.setBlocked(3, 0, true);
  run(world, 0.1);
  expect(world.explain(0).route.map(({ y }) => y)).toContain(55);
  expect(ofKind(run(world, 5), 'playerHit')).not.toEqual([]);
});

test('whoever a door shuts on is put in the nearest free cell, with an event', () => {
  const world = rooms({ x: 38, y: 5 });
  world.drainEvents();
  world.setBlocked(3, 0, true);
  expect(world.isBlocked(3, 0)).toBe(true);
  expect(world.drainEvents()).toMatchObject([{ kind: 'teleported', id: 0, fromX: 38, ...at(4, 0), cause: 'command' }]);
});

test('a resident whose home is walled up respawns beside it, and goes home once it is open', () => {
  const world = rooms({ x: 38, y: 5, respawn: 1 });
  world.setBlocked(3, 0, true);
  world.damage(0, Infinity);
  run(world, 3);
  expect(world.enemy(0)).toMatchObject(at(4, 0));
  world.setBlocked(3, 0, false);
  run(world, 2);
  expect(distance(world.enemy(0), { x: 38, y: 5 })).toBeLessThanOrEqual(1);
});

test.each([
  ['behind shut doors', at(5, 1), shutBoth],
  ['in a wall', at(3, 2), () => {}],
  ['beyond the bounds', { x: -9, y: 15 }, () => {}],
])('a player %s gets no free kill: the monster evades after 5 s', (_, place, prepare) => {
  const world = rooms({}, place);
  prepare(world);
  world.damage(0, 50, { by: 1 });
  expect(ofKind(run(world, 4.9), 'evaded')).toEqual([]);
  expect(ofKind(run(world, 0.2), 'evaded')).toMatchObject([{ id: 0, hp: 100 }]);
});

test('a player just beyond the bounds is within reach', () => {
  const world = rooms({}, { x: -5, y: 15 });
  world.damage(0, 50, { by: 1 });
  const events = run(world, 8);
  expect(ofKind(events, 'evaded')).toEqual([]);
  expect(ofKind(events, 'playerHit').length).toBeGreaterThan(5);
});

test('threat passes over a player who is shut out, until a door opens', () => {
  const world = rooms({}, at(5, 1));
  world.addPlayer({ id: 2, ...at(0, 4), hp: Infinity });
  shutBoth(world);
  world.damage(0, 50, { by: 1 });
  world.damage(0, 1, { by: 2 });
  run(world, 7);
  expect(world.enemy(0).target).toBe(2);
  shutBoth(world, false);
  world.step();
  expect(world.enemy(0).target).toBe(1);
});

test.each([
  ['runs home round the wall', [], 0],
  ['takes the other door when its own shuts', [0], 0],
  ['is put there when both are shut', [0, 5], 1],
])('one that gives up %s', (_, shut, jumps) => {
  const world = rooms({}, at(6, 1));
  world.damage(0, 1, { by: 1 });
  run(world, 4);
  world.removePlayer(1);
  run(world, 0.05);
  expect(world.enemy(0).state).toBe('returning');
  for (const row of shut) world.setBlocked(3, row, true);
  expect(ofKind(run(world, 10), 'teleported')).toHaveLength(jumps);
  expect(world.enemy(0).state).toBe('idle');
  expect(distance(world.enemy(0), at(1, 1))).toBeLessThan(0.01);
});

test('a patroller walks round walls to each point, even after it is thrown off its way', () => {
  const points = [at(5, 2), at(1, 2)];
  const world = rooms({ patrol: points.map(({ x, y }) => [x, y]) });
  run(world, 0.5);
  world.teleport(0, 25, 45);
  for (const point of [...points, ...points]) {
    const deadline = world.time + 4;
    while (distance(world.enemy(0), point) > 1 && world.time < deadline) world.step();
    expect(distance(world.enemy(0), point)).toBeLessThanOrEqual(1);
  }
});

test('a wanderer sets off only for places that it can get to', () => {
  const world = rooms({ wanderRadius: 60 });
  shutBoth(world);
  const goals = new Set();
  while (world.time < 60) {
    world.step(0.05);
    goals.add(world.enemy(0).goal?.x ?? 0);
  }
  expect(goals.size).toBeGreaterThan(20);
  expect(Math.max(...goals)).toBeLessThan(30);
});

test('a rollback undoes doors, and a door put back leaves no mark on the hash', () => {
  const world = rooms({});
  const [before, hash] = [world.snapshot(), world.hash()];
  world.setBlocked(3, 0, true);
  world.setBlocked(3, 1, false);
  const after = world.snapshot();
  expect(world.hash()).not.toBe(hash);
  world.restore(before);
  expect([world.isBlocked(3, 0), world.isBlocked(3, 1)]).toEqual([false, true]);
  world.restore(after);
  expect([world.isBlocked(3, 0), world.isBlocked(3, 1)]).toEqual([true, false]);
  world.setBlocked(3, 1, true);
  world.setBlocked(3, 0, false);
  expect(world.hash()).toBe(hash);
});

test('a hunt carries over to a pack with a smaller grid, and to one with none', () => {
  for (const rest of [{ grid: gridOf(['...#', '...#', '...#']) }, {}]) {
    const world = walledWorld(ROOMS, GUARD, at(5, 2));
    world.setBlocked(6, 5, true);
    world.damage(spawnAt(world, 'guard', at(1, 2)), 1, { by: 1 });
    run(world, 0.2);
    world.restore(world.snapshot(), { pack: packOf(GUARD, rest) });
    expect(world.isBlocked(6, 5)).toBe(false);
    expect(ofKind(run(world, 4), 'playerHit')).not.toEqual([]);
  }
});

test('setBlocked refuses what is not a cell, and changes nothing', () => {
  const world = rooms({});
  const hash = world.hash();
  expect(() => world.setBlocked(7, 0, true)).toThrow('setBlocked: column must be a whole number from 0 to 6, not 7');
  expect(() => world.setBlocked(0, 1.5, true)).toThrow('row must be a whole number from 0 to 5, not 1.5');
  expect(() => world.setBlocked(0, 0, 1)).toThrow('blocked must be');
  expect(() => world.isBlocked(Number.NaN, 0)).toThrow('isBlocked: column must be a whole number');
  expect(() => emptyWorld(GUARD).setBlocked(0, 0, true)).toThrow('has no grid');
  expect(world.hash()).toBe(hash);
  expect([world.isBlocked(-6, 2), world.isBlocked(12, 0), world.isBlocked(3, 99)]).toEqual([false, false, false]);
});
