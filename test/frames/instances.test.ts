import { ArgumentError, createWorld } from 'mobwright';
import { describe, expect, it } from 'vitest';
import { bestiary } from '../scenes/bestiary.js';
import { scatter } from '../scenes/index.js';
import { diceFrom } from '../scenes/random-calls.js';
import { run, spawnOne, worldOf } from '../support/world.js';

/** A fight of every type, with gaps where some have died, a quarter of the way into a step. */
function fight() {
  const world = createWorld(bestiary, { seed: 3 });
  world.addPlayer({ id: 1, invulnerable: true });
  const types = bestiary.types.map(({ id }) => id);
  scatter(world, diceFrom(1), 40, 90, types);
  while (world.shots.count < 3) world.step();
  world.advance(1.25 / bestiary.tickRate);
  for (const id of world.ids()) world.damage(id, id % 5 === 0 ? 1e9 : 1);
  return world;
}

/** What `writeInstances` writes, as an array for each instance. */
function written(world, layout) {
  const out = new Float32Array(20_000).fill(-7);
  const { count, stride } = world.writeInstances(out, layout);
  expect(out.subarray(count * stride).every((value) => value === -7)).toBe(true);
  return Array.from({ length: count }, (_, at) => Array.from(out.subarray(at * stride, (at + 1) * stride)));
}

/** The same, worked out from a sheet of columns. */
function expected(sheet, fields, alpha) {
  const between = (from, to) => from + (to - from) * alpha;
  const field = (name, at) =>
    name === 'x' || name === 'y' ? between(sheet[`prev${name.toUpperCase()}`][at], sheet[name][at]) : sheet[name][at];
  return Array.from({ length: sheet.count }, (_, at) => fields.map((name) => Math.fround(field(name, at))));
}

const byFirst = (rows) => rows.toSorted(([a], [b]) => a - b);

describe('fields', () => {
  it.each([
    ['enemies', 'columns'],
    ['shots', 'shots'],
  ])('of %s are the columns side by side, with places interpolated', (of, sheet) => {
    const world = fight();
    const hash = world.hash();
    // Without a mesh, the column `z` is 0, and the field is the height that is carried along.
    const fields = Object.keys(world[sheet]).filter((name) => name !== 'count' && name !== 'z');
    expect([world.alpha, world[sheet].count > 2]).toEqual([expect.closeTo(0.25), true]);
    for (const alpha of [undefined, 0, 1]) {
      const rows = written(world, { of, fields, alpha });
      expect(byFirst(rows)).toEqual(byFirst(expected(world[sheet], fields, alpha ?? world.alpha)));
    }
    expect(world.hash()).toBe(hash);
  });

  it('come in the order asked for, may repeat, and include the height', () => {
    const world = worldOf({ rat: { hp: 5, radius: 2 } });
    spawnOne(world, 'rat', 10, 20, { z: 30 });
    expect(written(world, { fields: ['z', 'y', 'radius', 'x', 'y'] })).toEqual([[30, 20, 2, 10, 20]]);
  });

  it('leave columns that are held as they were', () => {
    const world = worldOf({ rat: { hp: 5 } });
    const id = spawnOne(world, 'rat', 10);
    const { columns } = world;
    world.damage(id, 1);
    expect([written(world, { fields: ['hp'] }), columns.hp[0]]).toEqual([[[4]], 5]);
  });
});

describe('a rectangle', () => {
  it('keeps those whose bodies reach into it where they are drawn', () => {
    const world = fight();
    const within = { minX: -30, minY: -10, maxX: 45, maxY: 60 };
    const fields = ['id', 'x', 'y', 'radius'];
    const inside = written(world, { fields }).filter(
      ([, x, y, radius]) => x + radius >= -30 && x - radius <= 45 && y + radius >= -10 && y - radius <= 60,
    );
    expect([inside.length > 2, inside.length < world.count]).toEqual([true, true]);
    expect(written(world, { fields, within })).toEqual(inside);
  });

  it('needs room only for those inside', () => {
    const world = worldOf({ rat: { hp: 5 } });
    for (const x of [11, 11.5, 500]) spawnOne(world, 'rat', x, x > 11 ? 5 : 0);
    const within = { minX: 0, minY: 0, maxX: 10, maxY: 10 };
    expect(world.writeInstances(new Float32Array(1), { fields: ['x'], within }).count).toBe(1);
  });
});

describe('grouping by type', () => {
  it.each(['enemies', 'shots'])('puts the %s of each type between two of the starts', (of) => {
    const world = fight();
    for (const within of [undefined, { minX: 0, minY: -999, maxX: 999, maxY: 999 }]) {
      const layout = { of, fields: ['id', 'type'], within };
      const { starts, count } = world.writeInstances(new Float32Array(999), { ...layout, groupByType: true });
      const bounds = Array.from(starts);
      const rows = written(world, { ...layout, groupByType: true });
      expect([bounds[0], bounds[bestiary.types.length]]).toEqual([0, count]);
      for (const [at, [, type]] of rows.entries()) expect(at >= bounds[type] && at < bounds[type + 1]).toBe(true);
      expect(byFirst(rows)).toEqual(byFirst(written(world, layout)));
    }
  });
});

describe('matrices', () => {
  /** Where a matrix in Three.js's column-major order takes a point of the model. */
  const apply = (m, [x, y, z]) => [0, 1, 2].map((row) => m[row] * x + m[4 + row] * y + m[8 + row] * z + m[12 + row]);
  const near = (values) => values.map((value) => expect.closeTo(value, 4));
  const axesOf = (matrix) =>
    [
      [0, 0, 0],
      [1, 0, 0],
      [0, 1, 0],
      [0, 0, 1],
    ].map((point) => apply(matrix, point));

  /** One ox of radius 5 at (30, 40) and a height of 7. It faces the player, along (-0.6, -0.8). */
  function ox() {
    const world = worldOf({ ox: { hp: 5, radius: 5 } });
    spawnOne(world, 'ox', 30, 40, { z: 7 });
    world.step();
    return world;
  }

  // The model's origin, and the ends of its three axes. Each set is right-handed, so no face is turned inside out.
  it.each([
    [true, [30, 7, 40], [26, 7, 43], [30, 12, 40], [27, 7, 36]],
    [{ turn: false }, [30, 7, 40], [35, 7, 40], [30, 12, 40], [30, 7, 45]],
    [{ scale: 2, lift: 1 }, [30, 12, 40], [22, 12, 46], [30, 22, 40], [24, 12, 32]],
    [{ plane: 'xy' }, [30, 40, 7], [27, 36, 7], [34, 37, 7], [30, 40, 12]],
    [{ plane: 'xy', turn: false, lift: 1 }, [30, 40, 12], [35, 40, 12], [30, 45, 12], [30, 40, 17]],
  ])('place, turn and size a model, with %j', (matrix, ...points) => {
    const [numbers] = written(ox(), { matrix });
    expect(axesOf(numbers)).toEqual(points.map(near));
    expect([3, 7, 11, 15].map((at) => numbers[at])).toEqual([0, 0, 0, 1]);
  });

  it('come before the fields, and agree with them for every enemy', () => {
    const rows = written(fight(), { matrix: true, fields: ['x', 'y', 'z', 'faceX', 'faceY', 'radius'] });
    expect(rows.length).toBeGreaterThan(20);
    for (const row of rows) {
      const [x, y, z, faceX, faceY, radius] = row.slice(16);
      expect(apply(row, [0, 0, 1])).toEqual(near([x + faceX * radius, z, y + faceY * radius]));
    }
  });

  it('point a shot the way that it flies', () => {
    const world = worldOf({ gun: { hp: 5, shot: { every: 1, speed: 10, damage: 1, radius: 2 } } });
    spawnOne(world, 'gun', 30, 40);
    run(world, 1.5, 0.5);
    const [matrix] = written(world, { of: 'shots', matrix: true, alpha: 1 });
    expect(apply(matrix, [0, 0, 1])).toEqual(near([world.shots.x[0] - 1.2, 0, world.shots.y[0] - 1.6]));
  });
});

it.each([
  [new Float64Array(999), { fields: ['x'] }, /out.*Float32Array/],
  [new Float32Array(3), { fields: ['x', 'y'] }, /holds 3 numbers, but 2 instances of 2 need 4/],
  [undefined, { fields: ['raduis'] }, /radius/],
  [undefined, { of: 'shots', fields: ['hp'] }, /fields/],
  [undefined, { feilds: ['x'] }, /fields/],
  [undefined, {}, /fields/],
  [undefined, { fields: ['x'], alpha: 2 }, /alpha/],
  [undefined, { fields: ['x'], within: { minX: 0 } }, /within\.minY/],
  [undefined, { matrix: { plane: 'yz' } }, /plane/],
  [undefined, { matrix: { scale: Number.NaN } }, /scale/],
])('a bad call names its mistake, and writes nothing (%#)', (out = new Float32Array(99), layout, message) => {
  const world = worldOf({ rat: { hp: 5 } });
  for (const x of [10, 20]) spawnOne(world, 'rat', x);
  expect(() => world.writeInstances(out, layout)).toThrow(ArgumentError);
  expect(() => world.writeInstances(out, layout)).toThrow(message);
  expect(out.every((value) => value === 0)).toBe(true);
});
