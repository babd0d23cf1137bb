import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { distance, ofKind, packOf, run, spawnOne, worldOf } from '../support/world.js';

const play = (world, seconds) => run(world, seconds, 1 / world.pack.tickRate);

function encircle(world, type, count, radius) {
  const angles = Array.from({ length: count }, (_, index) => (2 * Math.PI * index) / count);
  return world.spawn(angles.map((angle) => ({ type, x: radius * Math.cos(angle), y: radius * Math.sin(angle) }))).ids;
}

describe('the front of a crowd', () => {
  test('reaches a player who stands still, at any scale, pace and tick rate, and no wind-up misses', () => {
    const crowd = fc.record({
      radius: fc.constantFrom(0.02, 1, 30, 900),
      count: fc.integer({ min: 2, max: 24 }),
      reach: fc.constantFrom(undefined, 0.5, 1.2, 1.5, 2, 3),
      windup: fc.constantFrom(0, 0.4),
      pace: fc.constantFrom(2, 6),
      tickRate: fc.constantFrom(10, 20, 60, 120),
    });
    const check = ({ radius, count, reach, windup, pace, tickRate }) => {
      const swing = reach && { behavior: 'melee', attackRange: reach * radius, windup };
      const brute = { hp: 9, aggro: 'always', damage: 1, radius, speed: pace * radius, ...swing };
      const world = worldOf({ brute }, { tickRate, player: { radius: radius / 20, immunity: 1 } });
      encircle(world, 'brute', count, 9 * radius);
      play(world, 15);
      const events = play(world, 8);
      expect(ofKind(events, 'playerHit').length).toBeGreaterThanOrEqual(6);
      expect(ofKind(events, 'playerMissed')).toEqual([]);
    };
    fc.assert(fc.property(crowd, check), { seed: 15, numRuns: 60 });
  });

  test.each([
    [1, 3],
    [2, 3],
    [3, 2],
  ])("of bodies %d times the player's size touches with %d or more", (radius, least) => {
    const world = worldOf({ slime: { hp: 1, damage: 1, radius, speed: 10 * radius } });
    spawnOne(world, 'slime', 3 * radius);
    encircle(world, 'slime', 30, 12 * radius);
    play(world, 10);
    expect(ofKind(play(world, 1), 'playerHit')[0].amount).toBeGreaterThanOrEqual(least);
  });

  test('fills again when it is killed', () => {
    const world = worldOf({ slime: { hp: 1, damage: 1, radius: 12, speed: 50 } });
    encircle(world, 'slime', 30, 150);
    for (let round = 0; round < 8; round++) {
      expect(ofKind(play(world, 6), 'playerHit')).not.toEqual([]);
      world.damage(world.nearest(0, 0), 1);
    }
  });
});

describe('mass', () => {
  test('follows from size and rank, unless the pack gives it', () => {
    const sized = (fields) => ({ hp: 1, radius: 2, ...fields });
    const enemies = { a: sized(), b: sized({ tier: 'ELITE' }), c: sized({ behavior: 'boss' }), d: sized({ mass: 5 }) };
    expect(packOf(enemies).types.map(({ mass }) => mass)).toEqual([2, 16, 64, 5]);
  });

  test('decides which of two gives way', () => {
    const world = worldOf({
      light: { hp: 1, speed: 1, aggro: 'never' },
      heavy: { hp: 1, speed: 1, aggro: 'never', mass: 4 },
    });
    const [light, heavy] = [spawnOne(world, 'light', 1), spawnOne(world, 'heavy', 0)];
    play(world, 1);
    expect((world.enemy(light).x - 1) / -world.enemy(heavy).x).toBeCloseTo(4, 1);
  });

  test.each([
    ['a boss', { behavior: 'boss', radius: 2 }, true],
    ['an elite', { tier: 'ELITE', radius: 1.5 }, true],
    ['a small but heavy type', { mass: 100 }, true],
    ['one as light as the rest', {}, false],
  ])('%s shoulders through its fodder: %j', (_, fields, arrives) => {
    for (const tickRate of [20, 60]) {
      const enemies = { fodder: { hp: 1, speed: 8 }, late: { hp: 9, speed: 80, damage: 1, ...fields } };
      const world = worldOf(enemies, { tickRate, pool: { capacity: 200 } });
      for (const radius of [8, 11, 14, 17, 20]) encircle(world, 'fodder', 2 * radius, radius);
      play(world, 8);
      spawnOne(world, 'late', 50);
      expect(ofKind(play(world, 15), 'playerHit').length > 0).toBe(arrives);
    }
  });
});

describe.each([
  ['a turret', { behavior: 'sniper_fixed' }],
  ['a boss with no speed', { behavior: 'boss' }],
  ['a rooted giant', { speed: 9, mass: 1e6 }, { kind: 'slow', factor: 0, seconds: 99 }],
  ['a stunned giant', { speed: 9, mass: 1e6 }, { kind: 'stun', seconds: 99 }],
])('%s', (_, fields, status) => {
  const post = (world, x, y) => {
    const [id] = world.addSpawn({ enemy: 'guard', x, y });
    if (status) world.applyStatus(id, status);
  };

  test.each([
    [20, 40],
    [120, 6],
  ])('plugs no doorway, at %d Hz and a speed of %d', (tickRate, speed) => {
    const grid = { cell: 8, x: -60, y: -20, rows: ['...#...', '...#...', '.......', '...#...', '...#...'] };
    const enemies = { guard: { hp: 9, radius: 5, ...fields }, rat: { hp: 1, radius: 3, speed } };
    const world = worldOf(enemies, { tickRate, grid, bounds: { minX: -60, maxX: 30, minY: -20, maxY: 20 } });
    post(world, -32, 0);
    const rats = [-14, -4, 6, 16].map((y) => spawnOne(world, 'rat', -55, y));
    play(world, 30);
    expect(rats.filter((id) => world.enemy(id).x < -28)).toEqual([]);
  });

  test('is no wall in the open, even shoulder to shoulder', () => {
    const world = worldOf({ guard: { hp: 9, radius: 5, ...fields }, rat: { hp: 1, radius: 3, speed: 10 } });
    for (let y = -60; y <= 60; y += 10) post(world, 30, y);
    const rat = spawnOne(world, 'rat', 50, 3);
    play(world, 20);
    expect(distance(world.enemy(rat), { x: 0, y: 0 })).toBeLessThan(1);
  });
});
