// What a zone, a player and a kill cost each part of a cluster, and from that, an estimate for 100,000 players. Linux.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import pg from 'pg';
import { freePort, proxyService, redisService, startPostgres } from '../../deploy/local/services.js';
import { launch } from '../server/processes.js';
import { RESIDENTS } from '../server/scene.js';

/** @import { Child } from '../server/processes.js' */

const TARGET = 100_000;
/** A second, for which the far half of the zone has enough residents. */
const MORE_KILLS = 200;
/** In `/proc`, whatever the kernel's own rate. */
const TICKS_A_SECOND = 100;

const { values } = parseArgs({
  options: { seconds: { type: 'string', default: '20' }, clients: { type: 'string', default: '500' } },
});
const [seconds, clients] = [Number(values.seconds), Number(values.clients)];

/**
 * CPU seconds of a process and its children, living and dead.
 * @param {number | string | undefined} pid
 * @returns {number}
 */
function cpuOf(pid) {
  /** @param {string} name */
  const read = (name) => readFileSync(`/proc/${pid}/${name}`, 'utf8');
  const ticks = read('stat').split(') ')[1].split(' ').slice(11, 15);
  const children = read(`task/${pid}/children`).split(' ').filter(Boolean);
  return [...ticks.map((count) => Number(count) / TICKS_A_SECOND), ...children.map(cpuOf)].reduce(
    (sum, part) => sum + part,
  );
}

process.execArgv.push('--expose-gc');
const postgres = await startPostgres();
const postmaster = readFileSync(join(postgres.folder, 'postmaster.pid'), 'utf8').split('\n')[0];
const database = new pg.Client(postgres.url);
const redis = await redisService();
const ports = [{ port: await freePort() }, { port: await freePort() }];
const proxy = await proxyService(ports);
/** @type {Child<typeof import('./host.js').calls>[]} */
const [owner, standby] = ports.map(() => launch('../cluster/host.js', 'server'));
/** @type {Child<typeof import('../server/players.js').calls>} */
const players = launch('players.js', 'clients');

/** @returns {Promise<Record<string, number>>} */
async function counters() {
  /** @type {{ rows: { wal: string, table: string }[] }} */
  const { rows } = await database.query(`select pg_current_wal_lsn() - '0/0' as wal,
    pg_total_relation_size('mobwright_kills') as table`);
  const { cpu, kills } = await owner.ask('read');
  return {
    ...{ kills, server: cpu, standby: (await standby.ask('read')).cpu },
    ...{ postgres: cpuOf(postmaster), proxy: cpuOf(proxy.pid), redis: cpuOf(redis.pid) },
    ...{ wal: Number(rows[0].wal), table: Number(rows[0].table) },
  };
}

/** By how much each counter grows in a second. */
async function rates() {
  await sleep(2000);
  const [before, began] = [await counters(), performance.now()];
  await sleep(1000 * seconds);
  const [after, elapsed] = [await counters(), (performance.now() - began) / 1000];
  return Object.fromEntries(Object.keys(after).map((name) => [name, (after[name] - before[name]) / elapsed]));
}

/** @param {number} value */
const round = (value) => Number(value.toPrecision(2)).toLocaleString('en');
/** @param {number} cpu */
const ms = (cpu) => `${round(1000 * cpu)} ms`;

try {
  await Promise.all([database.connect(), redis.start()]);
  for (const [index, host] of [owner, standby].entries()) {
    await host.ask('start', { ...ports[index], db: postgres.url, redis: redis.url }, clients);
  }
  await proxy.start();

  const idle = await rates();
  const memory = await owner.ask('memory');
  console.log(`A zone of ${RESIDENTS} residents with no player, in a process of its own; CPU for each second:
  server ${ms(idle.server)} and ${round(memory / 1e6)} MB; standby ${ms(idle.standby)} and ${round((await standby.ask('memory')) / 1e6)} MB
  PostgreSQL ${ms(idle.postgres)}, HAProxy ${ms(idle.proxy)}, Redis ${ms(idle.redis)}`);

  await players.ask('resize', proxy.url, clients, clients, true);
  const [busy, { bytes, joined }] = await Promise.all([rates(), players.ask('measure', seconds + 2)]);
  if (joined < 1) throw new Error('Some clients lost their connection: the machine is too busy to measure.');
  /** @param {string} name */
  const each = (name) => (busy[name] - idle[name]) / clients;
  const { length: connections } = (
    await database.query("select from pg_stat_activity where application_name = 'mobwright'")
  ).rows;
  console.log(`A player, of ${clients}, with ${round(each('kills'))} kills; for each second:
  server ${ms(each('server'))} and ${round(((await owner.ask('memory')) - memory) / clients / 1000)} kB of memory
  PostgreSQL ${ms(each('postgres'))}, HAProxy ${ms(each('proxy'))}; ${round(bytes / 1000)} kB sent
  With all of them, Redis takes ${ms(busy.redis)}, and the two processes hold ${connections} connections to PostgreSQL.`);

  await owner.ask('slaughter', MORE_KILLS, clients);
  const bloody = await rates();
  const table = bloody.table / bloody.kills;
  console.log(`A kill, at ${round(busy.kills)} a second: PostgreSQL ${ms(each('postgres') / each('kills'))}, ${round(each('wal') / each('kills'))} bytes of log, ${round(table)} of table
A kill, at ${round(bloody.kills)} a second: PostgreSQL ${ms((bloody.postgres - idle.postgres) / bloody.kills)}`);

  const zones = TARGET / clients;
  /** @param {string} name */
  const cores = (name) => round(zones * busy[name]);
  console.log(`ESTIMATE for ${round(TARGET)} such players, in ${zones} such zones, each with a standby. Busy cores:
  servers ${cores('server')}, standbys ${cores('standby')}, HAProxy ${cores('proxy')}, PostgreSQL ${cores('postgres')}
  ${round(zones * busy.kills)} kills a second, ${zones * connections} connections, ${round((zones * busy.wal) / 1e6)} MB of log a second,
  ${round((zones * busy.kills * table * 86_400) / 1e9)} GB of kills a day, ${round((8 * TARGET * bytes) / 1e9)} Gbit/s sent before packet headers`);
} finally {
  await Promise.all([players.end(), standby.end()]);
  await owner.end();
  await Promise.all([proxy.stop(), redis.stop(), database.end()]);
  await postgres.remove();
}
