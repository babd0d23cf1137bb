import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { openRecording, replay } from 'mobwright/recording';
import { expect, test } from 'vitest';
import { mobwright, serveCommand } from '../cli/run.js';
import game, { recordGame } from '../scenes/recorded-game.js';
import { joinAs, tempFolder, until } from '../server/harness.js';

const MODULE = new URL('../scenes/recorded-game.js', import.meta.url);
const CODE = ['--pack', fileURLToPath(MODULE)];
const bytes = recordGame();

function replayCommand(contents, ...flags) {
  const folder = tempFolder();
  writeFileSync(join(folder, 'game.mwrec'), contents);
  const edited = `export { default } from '${MODULE}'; export const damageFormula = () => ({ amount: 1 });`;
  writeFileSync(join(folder, 'edited.mjs'), edited);
  return mobwright(['replay', 'game.mwrec', ...flags], folder);
}

test('replay --json prints one document, and exits with 0 if every tick matches', async () => {
  const { code, stdout, stderr } = await replayCommand(bytes, '--json', ...CODE);
  expect([code, stderr]).toEqual([0, '']);
  expect(JSON.parse(stdout)).toMatchObject({ lastTick: 230, complete: true, matches: true, difference: null });
});

test('replay names the first tick that differs, and exits with 1', async () => {
  const { tick } = replay(bytes, { behaviors: game, damageFormula: () => ({ amount: 1 }) }).difference;
  const result = await replayCommand(bytes, '--pack', 'edited.mjs');
  expect(result).toEqual({ code: 1, stdout: expect.stringContaining(`first differs at tick ${tick}: `), stderr: '' });
});

test.each([
  ['without its code', bytes, [], 2, /"weave" and a damageFormula.*\n.*--pack MODULE/, /^$/],
  ['that is damaged', Buffer.from(bytes).fill(7, 900, 910), CODE, 1, /^game.mwrec: .* damaged: .* byte 12/, /^$/],
  ['that is cut short', bytes.subarray(0, -5), CODE, 1, /cut short after tick 230/, /every tick matches/],
])('replay of a recording %s says so, with no stack trace', async (_, contents, flags, code, cause, output) => {
  const result = await replayCommand(contents, ...flags);
  expect(result).toEqual({ code, stdout: expect.stringMatching(output), stderr: expect.stringMatching(cause) });
  expect(result.stderr).not.toMatch(/^\s+at /m);
});

test('what serve --record wrote before kill -9 plays, and outlives the restart, whose own recording ends whole', async () => {
  const folder = tempFolder();
  const read = (name) => readFileSync(join(folder, name));
  const start = () => serveCommand(['--record', 'play.mwrec', '--db', ':memory:'], folder);
  const crashing = await start();
  await joinAs(crashing, 1);
  await until(() => expect(replay(read('play.mwrec')).world.players()).toEqual([1]));
  await crashing.stop('SIGKILL');
  expect((await (await start()).stop('SIGTERM')).code).toBe(0);
  const { recording, difference, world } = replay(read('play.previous.mwrec'));
  expect([recording.complete, difference, world.players()]).toEqual([false, undefined, [1]]);
  expect(openRecording(read('play.mwrec')).complete).toBe(true);
});

test('serve --record leaves a file of another kind alone', async () => {
  const folder = tempFolder();
  writeFileSync(join(folder, 'pack.yaml'), 'format: 1');
  const { code, stderr } = await mobwright('serve --port 0 --db :memory: --record pack.yaml'.split(' '), folder);
  expect([code, stderr]).toEqual([2, expect.stringContaining('pack.yaml exists and is not a recording')]);
  expect(readFileSync(join(folder, 'pack.yaml'), 'utf8')).toBe('format: 1');
});

test("simulate and replay take a game's systems from a module, and know those of the built-in games", async () => {
  const folder = tempFolder();
  const rules = fileURLToPath(new URL('../fixtures/lab/ruled-game.js', import.meta.url));
  const [own, builtIn] = await Promise.all(
    [
      ['meadow', '--systems', rules, '--bot', 'idle'],
      ['survivors', '--runs', '1'],
    ].map((args) => mobwright(['simulate', ...args, '--duration', '5', '--json', '--record', args[0]], folder)),
  );
  for (const { stdout } of [own, builtIn]) expect(JSON.parse(stdout).runs[0].killed).toBeGreaterThan(5);
  const replays = await Promise.all(
    [['meadow'], ['meadow', '--systems', rules], ['survivors']].map((args) => mobwright(['replay', ...args], folder)),
  );
  expect(replays.map(({ code }) => code)).toEqual([2, 0, 0]);
  expect(replays[0].stderr).toContain('the system "lightning"');
});
