import fc from 'fast-check';
import { expect, test } from 'vitest';
import { imported, workshop } from './support.js';
import { ENCODINGS, writeLdtk, writeTiled } from './writers.js';

const quarters = (min, max) => fc.integer({ min: min * 4, max: max * 4 }).map((count) => count / 4);
const pairOf = (part) => fc.tuple(part, part);
const maybe = (value) => fc.option(value, { nil: undefined, freq: 2 });
const OPTIONS = { countProperty: 'count', walls: { layer: 'Walls' } };

const levels = pairOf(fc.constantFrom(4, 8, 12)).chain(([width, height]) =>
  fc.record({
    cell: fc.constantFrom(1, 16, 25),
    rows: fc.array(fc.string({ unit: fc.constantFrom('#', '.'), minLength: width, maxLength: width }), {
      minLength: height,
      maxLength: height,
    }),
    spawns: fc.array(
      fc.record({
        enemy: fc.constantFrom('rat', '0', '007', 'Évêque 🐀', '<b> & "c"', '__proto__'),
        x: quarters(-50, 400),
        y: quarters(-50, 400),
        count: fc.nat(40),
        area: maybe(pairOf(quarters(1, 60))),
        turned: fc.boolean(),
        stops: maybe(fc.array(pairOf(fc.nat(12)), { minLength: 1, maxLength: 4 })),
      }),
      { maxLength: 6 },
    ),
  }),
);

const boundsOf = ({ cell, rows }) => ({ minX: 0, minY: 0, maxX: rows[0].length * cell, maxY: rows.length * cell });

test.each(['xml', 'json'].flatMap((syntax) => ENCODINGS.map((encoding) => [syntax, encoding])))(
  'a random level comes back from Tiled %s with %s cells',
  async (syntax, encoding) => {
    const file = workshop();
    const origins = maybe(pairOf(fc.integer({ min: -40, max: 40 })));
    const roundTrip = fc.asyncProperty(levels, origins, pairOf(quarters(-20, 20)), async (level, origin, offset) => {
      const drawn = level.spawns.map((spawn) => ({
        ...spawn,
        route: spawn.stops && [[spawn.x, spawn.y], ...spawn.stops],
      }));
      const text = writeTiled({ ...level, spawns: drawn }, { syntax, encoding, origin, offset });
      const { spawns, grid, bounds } = await imported(file('map', text), OPTIONS);

      const thereAndBack = (route) => [...route, ...route.toReversed().slice(1, -1)];
      expect(spawns).toEqual(
        drawn.map(({ enemy, x, y, count, area, route }) =>
          route ? { enemy, x, y, count, patrol: thereAndBack(route) } : { enemy, x, y, count, area },
        ),
      );
      const [x, y] = (origin ?? [0, 0]).map((cells) => cells * level.cell);
      expect(grid).toEqual({ cell: level.cell, x, y, rows: level.rows });
      if (!origin) return void expect(bounds).toEqual(boundsOf(level));
      const outside = (at) => at.x < bounds.minX || at.x > bounds.maxX || at.y < bounds.minY || at.y > bounds.maxY;
      expect([grid, ...spawns].filter(outside)).toEqual([]);
    });
    await fc.assert(roundTrip, { seed: 8, numRuns: 25 });
  },
);

test('a random level comes back from LDtk, whatever its pivots and however it is stored', async () => {
  const file = workshop();
  const styles = fc.record({ pivot: pairOf(quarters(0, 1)), separate: fc.boolean(), inWorld: fc.boolean() });
  const roundTrip = fc.asyncProperty(levels, styles, async (level, style) => {
    const texts = writeLdtk(level, style);
    file('level.ldtkl', texts.level);
    const { spawns, grid, bounds } = await imported(file('game', texts.project), { ...OPTIONS, typeProperty: 'kind' });
    const centre = (stop) => stop.map((cells) => cells * level.cell + level.cell / 2);
    expect(spawns).toEqual(
      level.spawns.map(({ turned, stops, ...spawn }) => ({
        ...spawn,
        patrol: stops && [[spawn.x, spawn.y], ...stops.map(centre)],
      })),
    );
    expect(grid).toEqual({ cell: level.cell, x: 0, y: 0, rows: level.rows });
    expect(bounds).toEqual(boundsOf(level));
  });
  await fc.assert(roundTrip, { seed: 8, numRuns: 100 });
});
