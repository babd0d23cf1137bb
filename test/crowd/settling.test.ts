import { describe, expect, test } from 'vitest';
import { measureOverlap } from '../../bench/overlap.js';
import { LONG } from '../support/long.js';
import { addTarget, cover, reversals, run, scatter, worldOf } from './scene.js';

/** Lets chasers close in on a still target from a disc that they cover `spread` of, then checks how they rest. */
function expectToSettle({ count, radii, speed, tickRate = 60, spread = 0.15, rest = 200, centre = { x: 0, y: 0 } }) {
  const types = radii.map((_, index) => `size${index}`);
  const enemies = Object.fromEntries(radii.map((radius, index) => [types[index], { radius, speed, damage: 1 }]));
  const world = worldOf(enemies, { tickRate, bounds: { minX: -1e10, minY: -1e10, maxX: 1e10, maxY: 1e10 } });
  addTarget(world, centre.x, centre.y);
  const reach = Math.sqrt((count * radii.reduce((sum, radius) => sum + radius ** 2, 0)) / radii.length / spread);
  scatter(world, types, count, reach, centre);
  run(world, Math.ceil((reach * (1 - Math.sqrt(spread)) * tickRate) / speed) + rest);
  world.drainEvents();

  expect(reversals(world, 31)).toBeLessThan(0.05);
  const { overlap, contacts } = measureOverlap(world.columns);
  expect(overlap).toBeLessThan(0.25);
  expect(contacts).toBeLessThanOrEqual(6.5);
  expect(cover(world, centre)).toBeGreaterThan(0.7);
  expect(world.drainEvents().map((event) => event.kind)).toContain('playerHit');
}

const MIXED = [1.5, 1.5, 2, 0.75, 2.5, 1.25, 1.5, 1.5, 2, 5];

describe.each([
  ['slow chasers', { radii: [1], speed: 3 }],
  ["arena's drones", { radii: [1.5], speed: 17 }],
  ["meadow's monsters at 20 Hz", { radii: [25], speed: 100, tickRate: 20 }],
  ['chasers that cover a radius a step', { radii: [1], speed: 60 }],
  ['chasers that cover more than their width a step', { radii: [1], speed: 150 }],
  ['tiny chasers far from the origin', { radii: [0.1], speed: 2, centre: { x: 3e9, y: -1e6 } }],
  ['chasers of mixed sizes', { radii: MIXED, speed: 17 }],
  ['fast chasers of mixed sizes', { radii: MIXED, speed: 60 }],
])('%s', (_name, crowd) => {
  test.each([10, 100, 1000])('pack round a still target, touch it and settle, in a crowd of %i', (count) => {
    expectToSettle({ ...crowd, count });
  });
});

test.each([
  [[1.5], 17],
  [[1], 60],
  [MIXED, 60],
])('a crowd of 10,000 settles with radii %j and speed %i', (radii, speed) => {
  expectToSettle({ count: 10_000, radii, speed, spread: 0.3 });
});

test('small chasers that arrive first still pack, while as many large ones are on their way', () => {
  const world = worldOf({ rat: { radius: 1, speed: 30 }, ogre: { radius: 5, speed: 1 } });
  addTarget(world);
  scatter(world, ['ogre'], 1000, 400, { x: 2000, y: 0 });
  scatter(world, ['rat'], 1000, 70);
  run(world, 400);
  const { overlap, contacts } = measureOverlap(world.columns);
  expect(overlap).toBeLessThan(0.15);
  expect(contacts).toBeLessThan(3.5);
});

test.runIf(LONG)('a crowd of 100,000 settles', () => {
  expectToSettle({ count: 100_000, radii: [1], speed: 60, spread: 0.4, rest: 60 });
});
