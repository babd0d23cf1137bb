import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { pathToFileURL } from 'node:url';
import fc from 'fast-check';
import { expect, onTestFinished, test, vi } from 'vitest';
import { serveCommand } from '../cli/run.js';
import { tempDatabase, until } from '../server/harness.js';
import { describeOnEachDatabase, inspect } from '../server/postgres.js';
import { LONG } from '../support/long.js';
import { Duelist } from './duelist.js';
import { Farm, farmFile, report } from './farm.js';
import { IGNORING_KEYS, MARKET_GAME, Market } from './market.js';

const CRASHES = Number(process.env.CRASHES ?? (LONG ? 100 : 3));

describeOnEachDatabase((newDatabase, kind) => {
  test(`${CRASHES} kill -9s lose no grant that was told, double none, make or lose no item, hasten no respawn and heal nobody`, {
    timeout: CRASHES * 100_000,
  }, async () => {
    const db = await newDatabase();
    const pack = farmFile();
    const farm = new Farm();
    const duelist = new Duelist();
    const market = new Market();
    const starts = [];
    const query = await inspect(db);
    const moments = fc.sample(fc.noBias(fc.integer({ min: 0, max: 400 })), { seed: 9, numRuns: CRASHES });
    for (const [index, ms] of moments.entries()) {
      const server = await serveCommand([pack, '--db', db, '--game', MARKET_GAME]);
      starts.push(Date.now());
      const visits = duelist.visits.length;
      duelist.fight(server.url);
      const { succeeded } = market;
      market.open(server.url);
      const told = farm.loot.length;
      const bots = farm.join(server.url, index + 1);
      await until(() => expect(farm.loot.length).toBeGreaterThan(told), 100_000);
      await until(() => expect(duelist.visits.length).toBeGreaterThan(visits + 2), 100_000);
      await until(async () => expect(await query('select * from mobwright_visits where hp > 0')).toHaveLength(1));
      await until(() => expect(market.succeeded).toBeGreaterThan(succeeded + 3), 100_000);
      await sleep(ms);
      const gone = bots.filter(({ socket }) => socket.connected).map(({ socket }) => once(socket, 'disconnect'));
      await Promise.all([server.stop('SIGKILL'), ...gone]);
      duelist.stop();
      market.stop();
    }
    const figures = await farm.audit(db);
    expect(figures.deadAcrossRestart).toBeGreaterThan(0);
    const duel = duelist.judge(starts);
    expect(duel).toMatchObject({ problems: [], hurtAcrossRuns: true });
    expect(Math.min(duel.resumed, duel.hitWhileAway)).toBeGreaterThanOrEqual(CRASHES);
    const trade = await market.judge(query);
    expect(trade.problems).toEqual([]);
    report(`${CRASHES} crashes on ${kind}`, { ...figures, ...duel, ...trade.figures });
  });
});

test("the market's checker fails on a server that ignores keys", async () => {
  vi.stubEnv('NODE_OPTIONS', `--import ${pathToFileURL(IGNORING_KEYS)}`);
  onTestFinished(() => void vi.unstubAllEnvs());
  const db = tempDatabase();
  const server = await serveCommand([farmFile(), '--db', db, '--game', MARKET_GAME]);
  const market = new Market();
  market.open(server.url);
  await until(() => expect(market.succeeded).toBeGreaterThan(10), 100_000);
  await server.stop('SIGKILL');
  market.stop();
  const { problems } = await market.judge(await inspect(db));
  expect(problems.map(({ kind }) => kind)).toEqual(expect.arrayContaining(['succeeded twice', 'item made']));
});
