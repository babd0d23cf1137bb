import { rmSync } from 'node:fs';
import { expect, test } from 'vitest';
import { fixture, fixtureText, imported, refusal, workshop } from './support.js';

const KEEP = fixture('keep.ldtk');

test("the first level's entities stand at their centres, in the level's own coordinates", async () => {
  const { bounds, spawns, notes } = await imported(KEEP, { typeProperty: 'kind', countProperty: 'count' });
  expect(bounds).toEqual({ minX: 0, minY: 0, maxX: 80, maxY: 48 });
  const patrol = '26,22 58,24 58,40'.split(' ').map((point) => point.split(',').map(Number));
  expect(spawns).toEqual([
    { enemy: 'Squelette_rôdeur', x: 26, y: 22, count: 1, patrol },
    { enemy: 'MonsterNest', x: 50, y: 24, count: 5, area: [16, 8] },
  ]);
  expect(notes).toContain('used the level "Hall"; left out "Cellar"');
  expect(notes).toContain('left out 1 other object: "Door" (1)');
});

test.each([
  [{ layer: 'Ground' }, 0, ['#####', '#...#', '#...#']],
  [{ layer: 'Ground', values: [1, 3] }, 0, ['#####', '#....', '#...#']],
  [{ layer: 'Pillars' }, -4, ['.....', '..#..', '.....']],
])('walls come from %j', async (walls, y, rows) => {
  expect((await imported(KEEP, { walls })).grid).toEqual({ cell: 16, x: 0, y, rows });
});

test('a layer of tiles has no values to choose from', async () => {
  expect((await refusal(KEEP, { walls: { layer: 'Pillars', values: [1] } })).message).toContain('is not an IntGrid');
});

test('a level may have a file of its own, which errors then name', async () => {
  const file = workshop();
  const options = { level: 'Cellar', walls: { layer: 'Ground' } };
  const { spawns, grid } = await imported(file('keep.ldtk'), options);
  expect([spawns, grid.rows]).toEqual([[{ enemy: 'Mob', x: 24, y: 8 }], ['#.']]);
  file('keep/Cellar.ldtkl', fixtureText('keep/Cellar.ldtkl').replace('[32, 0]', '[32]'));
  expect((await refusal(file('keep.ldtk'), options)).message).toMatch(/Cellar.ldtkl:4:70: entity b1: px: expected two/);
  rmSync(file('keep/Cellar.ldtkl'));
  expect((await refusal(file('keep.ldtk'), options)).message).toMatch(/keep.ldtk:\d+:\d+: .*Cellar.ldtkl is missing/);
});

test("a level's file alone gets the name of its project", async () => {
  expect((await refusal(fixture('keep/Cellar.ldtkl'))).message).toContain(`instead: ${KEEP}`);
});

test('an unknown level is an error that lists the levels', async () => {
  expect((await refusal(KEEP, { level: 'Roof' })).message).toContain('level "Roof"; choose from "Hall", "Cellar"');
});

test('levels are found in any world, and those that share a name go by their world too', async () => {
  const { levels, ...project } = JSON.parse(fixtureText('keep.ldtk'));
  const worlds = [
    { identifier: 'Day', levels: [levels[0]] },
    { identifier: 'Night', levels: [{ ...levels[0], pxWid: 96 }, levels[1]] },
  ];
  const file = workshop()('keep.ldtk', JSON.stringify({ ...project, levels: [], worlds }));
  const widthOf = async (options) => (await imported(file, options)).bounds.maxX;
  expect(await Promise.all([{}, { level: 'Cellar' }, { level: 'Night/Hall' }].map(widthOf))).toEqual([80, 32, 96]);
  expect((await refusal(file, { level: 'Hall' })).message).toContain('choose from "Day/Hall", "Night/Hall"');
});
