import { describe, expect, test } from 'vitest';
import { measureOverlap } from '../../bench/overlap.js';
import { addTarget, distance, KERNELS, run, scatter, worldOf } from './scene.js';

const TYPES = {
  drone: { speed: 17, radius: 1.5 },
  giant: { speed: 17, radius: 40 },
  bruiser: { speed: 17, radius: 4.5 },
  turret: { behavior: 'sniper_fixed', radius: 1.5 },
  sweeper: { behavior: 'sweep', speed: 30, radius: 1 },
};
const at = (type, x, y = 0) => ({ type, x, y });
const ORIGIN = { x: 0, y: 0 };

describe.each(KERNELS)('with the %s kernel', (kernel) => {
  const create = (pack = {}) => worldOf(TYPES, { kernel, ...pack });

  test('a lone chaser moves exactly speed × dt, and stops on its target in a long step', () => {
    const world = create();
    addTarget(world, 100.1, 0);
    const [id] = world.spawn([at('drone', 0)]).ids;
    world.step(0.25);
    expect(world.enemy(id)).toMatchObject({ x: 4.25, y: 0 });
    world.step(1 / 60);
    expect(world.enemy(id)).toMatchObject({ x: 4.25 + 17 * (1 / 60), y: 0 });
    world.step(1000);
    expect(world.enemy(id)).toMatchObject({ x: 100.1, y: 0 });
  });

  test('bodies that only touch are left alone', () => {
    const world = create();
    const { ids } = world.spawn([at('drone', 0.3), at('drone', 3.3), at('bruiser', 9.3)]);
    run(world, 5);
    expect(ids.map((id) => world.enemy(id).x)).toEqual([0.3, 3.3, 9.3]);
  });

  test('a step of no time moves nothing, however deep the overlap', () => {
    const world = create();
    addTarget(world);
    const ids = scatter(world, ['drone'], 30, 4);
    run(world, 2);
    const before = ids.map((id) => world.enemy(id));
    world.step(0);
    expect(ids.map((id) => world.enemy(id))).toEqual(before);
  });

  test('a push follows the length of a short step, and a long step pushes no more than a tick', () => {
    const pushedIn = (dt) => {
      const world = create();
      const [, id] = world.spawn([at('drone', -2), at('drone', 0)]).ids;
      world.step(dt);
      return world.enemy(id).x;
    };
    expect(pushedIn(1 / 60)).toBeGreaterThan(0.1);
    expect(pushedIn(1 / 240)).toBeCloseTo(pushedIn(1 / 60) / 4, 6);
    expect(pushedIn(10)).toBe(pushedIn(1 / 60));
  });

  test('the larger of two bodies yields less, by the ratio of their radii', () => {
    const world = create();
    const [small, large] = world.spawn([at('drone', 5), at('bruiser', 0)]).ids;
    run(world, 60);
    expect(distance(world.enemy(small), world.enemy(large))).toBeGreaterThan(5.95);
    expect((world.enemy(small).x - 5) / -world.enemy(large).x).toBeCloseTo(3, 1);
  });

  test('a giant among thousands of small bodies clears its own ground', () => {
    const world = create();
    const [giant] = world.spawn([at('giant', 0)]).ids;
    const ids = scatter(world, ['drone'], 2000, 150);
    run(world, 200);
    const nearest = Math.min(...ids.map((id) => distance(world.enemy(id), world.enemy(giant))));
    expect(nearest).toBeGreaterThan(41);
  });

  test('a crowd that presses on a turret does not move it', () => {
    const world = create();
    addTarget(world);
    const [turret] = world.spawn([at('turret', 2, 1)]).ids;
    scatter(world, ['drone', 'drone', 'bruiser'], 60, 40);
    run(world, 200);
    expect(world.enemy(turret)).toMatchObject({ x: 2, y: 1 });
  });

  test.each(['drone', 'bruiser'])('a %s gets round a turret dead ahead', (type) => {
    const world = create();
    addTarget(world, 30, 0);
    const [walker] = world.spawn([at(type, -10), at('turret', 0)]).ids;
    run(world, 6 * 60);
    expect(world.enemy(walker)).toMatchObject({ x: 30, y: 0 });
  });

  test('a chaser gets past a rooted body dead ahead, and does not carry it along', () => {
    const world = create();
    addTarget(world, 30, 0);
    const [walker, rooted] = world.spawn([at('drone', -10), at('drone', 0)]).ids;
    world.applyStatus(rooted, { kind: 'slow', factor: 0, seconds: 60 });
    run(world, 6 * 60);
    expect(world.enemy(walker)).toMatchObject({ x: 30, y: 0 });
    expect(distance(world.enemy(rooted), ORIGIN)).toBeLessThan(6);
  });

  test('a sweeper passes through a body, and neither feels it', () => {
    const world = create();
    const [sweeper, drone] = world.spawn([{ ...at('sweeper', -10), heading: 0 }, at('drone', 0, 0.5)]).ids;
    run(world, 60);
    expect(world.enemy(sweeper)).toMatchObject({ x: 20, y: 0 });
    expect(world.enemy(drone)).toMatchObject({ x: 0, y: 0.5 });
  });

  test.each([2, 3, 10, 100])('%i that stand on one point part', (count) => {
    const world = create();
    world.spawn(Array(count).fill(at('drone', 7, 7)));
    run(world, 180);
    expect(measureOverlap(world.columns).overlap).toBeLessThan(0.1);
  });

  test('a body on the very spot of a turret leaves it', () => {
    const world = create();
    const [drone] = world.spawn([at('drone', 0), at('turret', 0)]).ids;
    run(world, 60);
    expect(distance(world.enemy(drone), ORIGIN)).toBeGreaterThan(2.95);
  });

  test('a stack in a corner spreads out inside the bounds', () => {
    const world = create({ bounds: { minX: 0, minY: 0, maxX: 100, maxY: 100 } });
    world.spawn(Array(30).fill(at('drone', 0, 0)));
    run(world, 900);
    const { count, x, y } = world.columns;
    expect(Math.min(...x.subarray(0, count), ...y.subarray(0, count))).toBe(0);
    expect(measureOverlap(world.columns).overlap).toBeLessThan(0.1);
  });

  test('the dead push nobody', () => {
    const world = create();
    const [living, dead] = world.spawn([at('drone', 0), at('drone', 1)]).ids;
    world.damage(dead, Infinity);
    run(world, 3);
    expect(world.enemy(living)).toMatchObject(ORIGIN);
  });
});

test('20,000 on one point all part, and none is flung away', () => {
  const world = worldOf(TYPES);
  world.spawn(Array(20_000).fill(at('drone', 0)));
  run(world, 60);
  const { count, x, y } = world.columns;
  const places = Array.from({ length: count }, (_, i) => ({ x: x[i], y: y[i] }));
  expect(new Set(places.map((place) => `${place.x} ${place.y}`)).size).toBe(20_000);
  const distances = places.map((place) => distance(place, ORIGIN)).sort((a, b) => a - b);
  expect(distances[10_000]).toBeGreaterThan(10);
  expect(distances[19_999]).toBeLessThan(212);
});
