import { existsSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { replay, study } from 'mobwright/lab';
import { expect, test } from 'vitest';
import { mobwright } from '../cli/run.js';
import { tempFolder } from '../server/harness.js';
import { horde, hordeSource } from './packs.js';

const FILES = {
  'horde.json': JSON.stringify(hordeSource),
  'drift.mjs': `
    import { defineBehavior, definePack } from '${new URL('../../dist/index.js', import.meta.url)}';
    const drift = defineBehavior({ name: 'drift', steer: (self, { move, random }) => move(self.speed * random(), 0) });
    const source = ${JSON.stringify(hordeSource)};
    source.enemies.bat.behavior = 'drift';
    export default definePack(source, { behaviors: [drift] });`,
  'my aura.mjs': `export default (world, player) => (dt) => {
    for (const id of world.inCircle(0, 0, 90)) world.damage(id, 9 * dt, { by: player, quiet: true });
  };`,
  'broken.mjs': `export default (world, player, seed) => () => {
    if (seed > 0 && world.tick === 30) world.damage(0, -1);
  };`,
  'chatty.mjs': `console.log('loaded');
    export default (world, player, seed) => { console.log('x'.repeat(100_000)); console.log('seed', seed); return () => {}; };`,
  'game/pack.yaml': 'include: [../horde.json]',
  'empty.mjs': 'export const bot = 1;',
};

async function simulate(line, ...more) {
  const folder = tempFolder();
  mkdirSync(join(folder, 'game'));
  symlinkSync('horde.json', join(folder, 'link'));
  for (const [name, text] of Object.entries(FILES)) writeFileSync(join(folder, name), text);
  const result = await mobwright(['simulate', ...line.split(' '), '--duration', '20s', ...more], folder);
  return { ...result, folder, read: (name) => readFileSync(join(folder, name)) };
}

test('a module pack, a module bot and a sweep give the same output and report on one worker and on three', async () => {
  const line = 'drift.mjs --against horde.json --set leash.ring=[80,100],[20,30] --runs 3 --json --report r.html';
  const [one, three] = await Promise.all(
    ['1', '3'].map((workers) => simulate(line, '--bot', 'my aura.mjs', '--workers', workers)),
  );
  expect(three).toMatchObject({ code: 0, stdout: one.stdout, stderr: '' });
  expect(three.read('r.html').equals(one.read('r.html'))).toBe(true);
  const { bot, runs, comparison } = JSON.parse(one.stdout);
  expect(bot).toBe('my aura.mjs');
  expect(comparison.variants.map(({ label }) => label)).toEqual([
    'horde (baseline)',
    'leash.ring=[80,100]',
    'leash.ring=[20,30]',
  ]);
  expect(runs).toEqual(comparison.variants[1].runs);
  expect(runs[0].killed).toBeGreaterThan(0);
});

test('--record keeps the first run, which replays to its hash; a failed gate exits 1 and loses no output', async () => {
  const gates = ['--expect', 'killed.min > 0', '--expect', 'survival.median >= 8m'];
  const { code, stdout, stderr, read } = await simulate(
    'horde.json --seed 4 --runs 2 --workers 2 --record run.rec --json',
    ...gates,
  );
  const result = JSON.parse(stdout);
  expect([code, result.passed, ...result.gates.map(({ outcome }) => outcome)]).toEqual([
    1,
    false,
    'passed',
    'undecided',
  ]);
  expect(stderr).toMatch(/first run, with seed 4.*\nundecided: survival\.median >= 8m: it is over 0:20/);
  const { difference, world } = replay(read('run.rec'));
  expect([difference, world.hash()]).toEqual([undefined, result.runs[0].hash]);
});

test('a comparison prints each difference with its interval, and exits 0 when its gates pass', async () => {
  const { code, stdout } = await simulate(
    'horde.json --bot idle --set pool.capacity=5,10 --workers 1 --expect killed.max==0',
  );
  expect(code).toBe(0);
  expect(stdout).toMatch(/^Evictions +15 → 10 +−5 +−5 to −5 +clear$/m);
  expect(stdout).toContain('passed: killed.max==0 for pool.capacity=10');
});

test.each([
  ['--expect survivl.median>8m', 2, /did you mean "survival"/],
  ['--set leash.distance', 2, /--set.*FIELD=VALUE/],
  ['--set leash.ring=[1,2', 2, /--set.*cannot be read/],
  ['--bot missing.js', 2, /no file missing\.js/],
  ['--report out --record ./out', 2, /--record.*which is the report/],
  ['--record horde.json/run', 1, /a file stands where its folder should be/],
  ['--report game', 1, /it is a folder/],
  ['--report nowhere/r.html', 1, /folder does not exist/],
  ['--bot empty.mjs', 1, /default export must be a bot/],
  ['--bot broken.mjs --runs 4 --workers 2', 1, /seed 1 stopped at 0:03: .*amount.*\(broken\.mjs:2:\d+\)/],
])('`simulate horde.json %s` exits %i with the cause and no stack trace', async (flags, code, cause) => {
  const result = await simulate(`horde.json ${flags}`);
  expect(result).toMatchObject({ code, stdout: '', stderr: expect.stringMatching(cause) });
  expect(result.stderr).not.toMatch(/^\s+at /m);
});

test.each([
  ['game --report game/pack.yaml', 'game/pack.yaml'],
  ['arena --against game --record horde.json', 'horde.json'],
  ['horde.json --report link', 'horde.json'],
  ['horde.json --bot chatty.mjs --record chatty.mjs', 'chatty.mjs'],
])('`simulate %s` leaves %s as it was', async (line, input) => {
  const { code, stderr, read } = await simulate(line);
  expect([code, `${read(input)}`]).toEqual([2, FILES[input]]);
  expect(stderr).toContain('that would write over');
});

test('an output may share the name of a built-in pack or bot, and a failed run leaves no file', async () => {
  const { code, folder } = await simulate('arena --bot broken.mjs --seed 1 --report arena');
  expect([code, existsSync(join(folder, 'arena'))]).toEqual([1, false]);
});

test("with --json, what the game's code prints goes to standard error", async () => {
  const { stdout, stderr, folder } = await simulate(
    'horde.json --bot chatty.mjs --runs 2 --workers 2 --json --record r',
  );
  expect(stderr).toContain('loaded');
  const replayed = await mobwright(['replay', 'r', '--pack', 'chatty.mjs', '--json'], folder);
  expect(replayed.stderr).toBe('loaded\n');
  expect(JSON.parse(replayed.stdout).hash).toBe(JSON.parse(stdout).runs[0].hash);
  const missing = await mobwright(['replay', 'r', '--pack', 'gone.js'], folder);
  expect(missing).toMatchObject({ code: 1, stderr: 'gone.js: no such file\n' });
});

test('in code, progress counts the runs, and what a thread cannot be sent is refused with the cure', async () => {
  const heard = [];
  await study(horde(), { duration: 1, runs: 2, onProgress: (...progress) => heard.push(progress.join('/')) });
  expect(heard).toEqual(['0/2', '1/2', '2/2']);
  await expect(study(horde(), { bot: () => () => {}, runs: 2, workers: 2 })).rejects.toThrow(
    'give the URL of a module',
  );
});

test('in code, a module whose export only resembles a pack is refused by name', async () => {
  const file = join(tempFolder(), 'types.mjs');
  writeFileSync(file, 'export default { types: [] };');
  await expect(study(pathToFileURL(file))).rejects.toThrow('types.mjs: its default export must be a pack');
});
