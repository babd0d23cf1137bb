import { spawnSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { pathToFileURL } from 'node:url';
import { bots, replay, simulate, study } from 'mobwright/lab';
import { arena } from 'mobwright/packs';
import { expect, test } from 'vitest';
import { tempFolder } from '../server/harness.js';

const OPTIONS = { duration: 15, seed: 3 };

/** Each plays as `kite` does, with promises in another place. */
const WAITING = {
  'an async turn': (...given) => {
    const turn = bots.kite(...given);
    return async (dt) => turn(await setImmediate(dt));
  },
  'an async start': async (...given) => bots.kite(...(await setImmediate(given))),
  'a turn that waits only now and then': (world, ...rest) => {
    const turn = bots.kite(world, ...rest);
    return (dt) => (world.tick % 50 === 49 ? setImmediate(dt).then(turn) : turn(dt));
  },
};

function botFile(turn) {
  const path = join(tempFolder(), 'bot.mjs');
  const strike = 'for (const id of world.inCircle(0, 0, 60)) world.damage(id, 1, { by: player })';
  writeFileSync(path, `export default (world, player) => ${turn.replace('STRIKE', strike)};`);
  return path;
}

test.each(Object.keys(WAITING))('a bot with %s gets the run of the same bot without', async (name) => {
  const plain = simulate(arena, { ...OPTIONS, bot: 'kite' });
  expect(plain.killed).toBeGreaterThan(0);
  // Two at once, whose steps interleave.
  const runs = await Promise.all([1, 2].map(() => simulate(arena, { ...OPTIONS, bot: WAITING[name] })));
  expect(runs).toEqual([plain, plain]);

  const { variants, recording } = await study(arena, { ...OPTIONS, bot: WAITING[name], record: true });
  expect(variants[0].runs[0]).toMatchObject(plain);
  expect(replay(recording).world.hash()).toBe(plain.hash);
});

test('the command line waits for an async bot, on one thread and on two', () => {
  const runsOf = (turn, workers) => {
    const flags = ['--bot', botFile(turn), '--duration', '15s', '--runs', '3', '--workers', workers, '--json'];
    const { stdout } = spawnSync(process.execPath, ['dist/cli/main.js', 'simulate', 'arena', ...flags]);
    return JSON.parse(stdout).runs;
  };
  const plain = runsOf('() => { STRIKE }', '1');
  expect(plain[0].killed).toBeGreaterThan(0);
  for (const workers of ['1', '2']) {
    expect(runsOf('async () => { await new Promise(setImmediate); STRIKE }', workers)).toEqual(plain);
  }
});

test.each([1, 2])("a bot's rejection stops a study on %i threads, with its seed, time and place", async (workers) => {
  const bot = pathToFileURL(botFile("async () => { await null; if (world.time > 2) throw new Error('no mana'); }"));
  await expect(study(arena, { ...OPTIONS, bot, runs: 2, workers })).rejects.toMatchObject({
    code: 'run',
    message: expect.stringMatching(/seed 3 stopped at 0:02: Error: no mana \(bot\.mjs:1:/),
  });
});
