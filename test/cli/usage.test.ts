import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { simulate } from 'mobwright/lab';
import { meadow } from 'mobwright/packs';
import { expect, test } from 'vitest';
import { tempFolder } from '../server/harness.js';
import { mobwright } from './run.js';

test("--version prints the package's", async () => {
  const { version } = JSON.parse(readFileSync(new URL('../../package.json', import.meta.url), 'utf8'));
  expect(await mobwright(['--version'])).toEqual({ code: 0, stdout: `${version}\n`, stderr: '' });
});

test.each([
  ['', 2, /Usage: mobwright/],
  ['simulat', 2, /Did you mean simulate/],
  ['simulate', 2, /missing required argument/],
  ['simulate arena --bot constructor', 2, /kite, flee, idle, farm/],
  ['simulate arena --duration soon', 2, /--duration.*soon/],
  ['simulate arena --duration 0', 2, /--duration/],
  ['simulate arena --runs 0', 2, /--runs.*whole number/],
  ['simulate arena --seed 1.5', 2, /--seed.*whole number/],
  ['simulate medow', 1, /medow.*arena, crypt, meadow/],
  ['simulate bad.yaml --json', 1, /bad\.yaml:4:\d+: /],
  ['serve --port 70000', 2, /--port.*0 to 65535/],
  ['serve --port 0 --host 0.0.0.0', 2, /--allow-guests/],
  ['serve --port 0 --db nowhere/game.db', 1, /there is no folder/],
  ['serve --port 0 bad.yaml', 1, /bad\.yaml:4:\d+: /],
])('`mobwright %s` exits %i with the cause and no stack trace', async (line, code, cause) => {
  const folder = tempFolder();
  writeFileSync(join(folder, 'bad.yaml'), 'format: 1\nname: bad\nenemies:\n  rat: { hp: lots }\n');
  const result = await mobwright(line.split(' ').filter(Boolean), folder);
  expect(result).toEqual({ code, stdout: '', stderr: expect.stringMatching(cause) });
  expect(result.stderr).not.toMatch(/^\s+at /m);
});

test('simulate --json prints one document, in which run i has seed + i', async () => {
  const { code, stdout } = await mobwright('simulate meadow --duration 1m --seed 5 --runs 2 --json'.split(' '));
  expect(code).toBe(0);
  expect(JSON.parse(stdout)).toMatchObject({
    ...{ pack: 'meadow', bot: 'farm', duration: 60 },
    runs: [5, 6].map((seed) => simulate(meadow, { duration: 60, seed })),
  });
});

test('a pack may be a folder, and the summary has a row for each run', async () => {
  const folder = tempFolder();
  mkdirSync(join(folder, 'my game'));
  const pack =
    'format: 1\nname: cellar\nenemies: { rat: { hp: 1, xp: 3, respawn: 1h } }\nspawns: [{ enemy: rat, x: 9, y: 0 }]\n';
  writeFileSync(join(folder, 'my game', 'pack.yaml'), pack);
  const { stdout } = await mobwright(['simulate', 'my game', '--duration', '90', '--runs', '2'], folder);
  expect(
    stdout
      .split('\n')
      .slice(0, 7)
      .map((line) => line.trim().split(/ {2,}/)),
  ).toEqual([
    ['cellar: 1:30 played by the farm bot'],
    [''],
    ['seed', 'spawned', 'killed', 'evicted', 'leashed', 'refused', 'peak', 'deaths', 'xp', 'first death', 'hash'],
    ['0', '1', '1', '0', '0', '0', '1', '0', '3', 'never', expect.any(String)],
    ['1', '1', '1', '0', '0', '0', '1', '0', '3', 'never', expect.any(String)],
    ['mean', '1.0', '1.0', '0.0', '0.0', '0.0', '1.0', '0.0', '3.0'],
    [''],
  ]);
});
