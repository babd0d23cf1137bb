import { readFileSync } from 'node:fs';
import { createWorld } from 'mobwright';
import { loadPack } from 'mobwright/node';
import { expect, test } from 'vitest';
import { mobwright, serveCommand } from '../cli/run.js';
import { workshop } from './support.js';

const MANUAL = readFileSync(new URL('../../docs/maps.md', import.meta.url), 'utf8');
const CAVE_PACK = /```yaml file=cave.yaml\n(.*?)```/s.exec(MANUAL)[1];

test("the manual's pack makes a world of its map, whose guard patrols", async () => {
  const pack = await loadPack(workshop()('cave.yaml', CAVE_PACK));
  expect(pack.source.grid.rows).toHaveLength(6);
  const world = createWorld(pack);
  expect(world.count).toBe(10);
  const guard = world.ids().find((id) => world.enemy(id).type === 'guard');
  let highest = Infinity;
  for (let step = 0; step < 1200; step++) {
    world.step();
    highest = Math.min(highest, world.enemy(guard).y);
  }
  expect(highest).toBeLessThan(55);
});

test('a type that a map names, and the pack lacks, is reported at its object', async () => {
  const file = workshop()('cave.yaml', CAVE_PACK.replace('slime:', 'slimes:'));
  const { problems } = await loadPack(file).catch((error) => error);
  expect(problems).toMatchObject([{ file: expect.stringMatching(/cave.tmx$/), line: 23, column: 4, part: 'object 3' }]);
});

test('a pack may include a database and its script, and change what they give', async () => {
  const include = '[mob_db.yml, { file: attic.txt, map: attic }]';
  const pack = await loadPack(workshop()('pack.yaml', `include: ${include}\nenemies: { COCOON: { hp: 7 } }`));
  expect(pack.source.enemies.COCOON).toMatchObject({ hp: 7, name: 'Cocoon' });
  expect(createWorld(pack).count).toBe(19);
});

test('an imported rAthena field is served as it stands', async () => {
  const folder = workshop()('.');
  const flags = ['--map', 'attic', '--size', '60x60', '-o', 'attic.yaml'];
  const { code, stderr } = await mobwright(['import', 'mob_db.yml', 'attic.txt', ...flags], folder);
  expect([code, stderr]).toEqual([0, expect.stringContaining('attic.txt: 4 spawns of 19 monsters on attic')]);
  const { url } = await serveCommand(['attic.yaml'], folder);
  expect(await (await fetch(`${url}/metrics`)).text()).toMatch(/enemies\{[^}]*attic[^}]*\} 19$/m);
});
