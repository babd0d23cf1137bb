import { setTimeout as sleep } from 'node:timers/promises';
import { expect, onTestFinished, test } from 'vitest';
import { serveCommand } from '../cli/run.js';
import { health, metrics, until } from '../server/harness.js';
import { describeWithPostgres, startCluster } from '../server/postgres.js';
import { LONG } from '../support/long.js';
import { Farm, farmFile, report } from './farm.js';

const SECONDS = LONG ? 30 : 1;
const STEPS = 'mobwright_step_lateness_seconds_count{zone="field"}';

describeWithPostgres('an outage', () => {
  test(`PostgreSQL stops for ${SECONDS} s, within the lease: the world steps on, and every kill is paid once`, {
    timeout: 400_000,
  }, async () => {
    const cluster = await startCluster();
    onTestFinished(cluster.remove);
    const server = await serveCommand([farmFile(), '--db', cluster.url.replace('@', ':hush@'), '--lease', '1m']);
    const farm = new Farm();
    farm.join(server.url, 1);
    await until(() => expect(farm.loot.length).toBeGreaterThan(10), 100_000);

    await cluster.stop();
    await until(async () => expect((await health(server)).database).toBe('failing'), 100_000);
    const before = { ...(await metrics(server)), deaths: farm.deaths.length, at: performance.now() };
    await sleep(SECONDS * 1000);
    await until(() => expect(farm.deaths.length).toBeGreaterThan(before.deaths + 20), 100_000);
    const after = { ...(await metrics(server)), at: performance.now() };
    expect(after[STEPS]).toBeGreaterThan(before[STEPS]);
    expect(after.mobwright_ledger_queue).toBeGreaterThan(0);
    expect(farm.loot.length).toBe(before.mobwright_ledger_kills_total);

    await cluster.start();
    await until(async () => expect((await health(server)).database).toBe('ok'), 100_000);
    // The bots are still fighting: the drain must pay for their last kills too.
    const { code, stderr } = await server.stop('SIGTERM');
    expect(code).toBe(0);
    expect(stderr).toMatch(/the database is failing.*the database is back/s);
    expect(stderr).not.toContain('hush');
    const figures = await until(async () => {
      const found = await farm.audit(cluster.url);
      expect([found.told, found.deaths]).toEqual([found.committed, found.committed]);
      return found;
    }, 100_000);
    const stepsPerSecond = (1000 * (after[STEPS] - before[STEPS])) / (after.at - before.at);
    report(`a ${SECONDS} s outage`, { ...figures, queued: after.mobwright_ledger_queue, stepsPerSecond });
  });
});
