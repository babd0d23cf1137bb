import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { expect, onTestFailed, onTestFinished, vi } from 'vitest';
import { proxyService, redisService, serverService, startPostgres } from '../../../deploy/local/services.js';
import { tempFolder } from '../../server/harness.js';
import { describeWith, inspect } from '../../server/postgres.js';
import { LONG } from '../../support/long.js';
import { Duelist } from '../../trials/duelist.js';
import { MARKET_GAME, Market } from '../../trials/market.js';
import { cuttableLink } from '../link.js';
import { Bot, packFiles, ZONES } from './bots.js';
import { check, WITNESS } from './checker.js';

const beside = (name) => fileURLToPath(new URL(name, import.meta.url));

/** For what must happen in the end. Where time matters, a trial says so itself. */
export const eventually = (condition) => vi.waitUntil(condition, { timeout: LONG ? 600_000 : 90_000, interval: 50 });

export const describeCluster = (name, tests) => describeWith(['postgres', 'redis-server', 'haproxy'], name, tests);

export async function runs(server, zone) {
  const answer = await fetch(`${server.url}/zones/${zone}/ready`, { signal: AbortSignal.timeout(2000) }).catch(
    () => {},
  );
  return answer?.status === 200;
}

/**
 * Two servers, started at once on an empty database, behind HAProxy. Three bots farm through the proxy: one by long
 * polling, and one that keeps changing zones. Four more go straight to each zone of each server, where no proxy hides
 * what a process that has lost its zone may say. A duelist keeps reconnecting in the middle of a fight, and
 * three traders buy, sell and trade.
 */
export async function startRig({ lease, sabotage = [] }) {
  const postgres = await startPostgres();
  onTestFinished(postgres.remove);
  const packs = packFiles(tempFolder());
  const redis = await redisService(['--requirepass', 'hush']);
  const servers = [];
  for (const _ of 'ab') {
    const link = await cuttableLink(postgres.url.replace('@', ':hush@'));
    const args = [...packs, '--db', link.url, '--redis', redis.url.replace('//', '//:hush@'), '--lease', `${lease}s`];
    const preloads = sabotage.flatMap((file) => ['--import', beside(file)]);
    servers.push(
      Object.assign(
        await serverService([...args, '--game', MARKET_GAME, '--auth', beside('name-by-process.js')], preloads),
        { link },
      ),
    );
  }
  const proxy = await proxyService(servers);
  const services = [redis, proxy, ...servers];
  onTestFinished(async () => void (await Promise.all(services.map((service) => service.stop()))));
  await Promise.all([redis, ...servers].map((service) => service.start()));
  await proxy.start();

  let connection = await inspect(postgres.url);
  /** Connects again if the database has restarted. */
  const query = (sql) =>
    connection(sql).catch(async () => {
      connection = await inspect(postgres.url);
      return connection(sql);
    });
  const atStart = await query('select * from mobwright_zones order by zone');
  await query(WITNESS);

  const players = [new Bot(proxy.url, 1, ZONES[0]), new Bot(proxy.url, 2, ZONES[1], { transports: ['polling'] })];
  const traveller = new Bot(proxy.url, 3, ZONES[0]);
  const travel = setInterval(() => traveller.enter(ZONES.find((zone) => zone !== traveller.zone)), 1700);
  onTestFinished(() => clearInterval(travel));
  for (const [index, server] of servers.entries()) {
    const eager = { transports: ['websocket'], reconnectionDelay: 200, reconnectionDelayMax: 200, timeout: 2000 };
    server.bots = ZONES.map((zone, offset) => new Bot(server.url, 4 + 2 * index + offset, zone, eager));
  }
  const bots = [...players, traveller, ...servers.flatMap((server) => server.bots)];
  const duelist = new Duelist();
  duelist.fight(proxy.url, { zone: ZONES[0] });
  const market = new Market();
  market.open(proxy.url, ZONES);

  onTestFailed(() => {
    const logs = [proxy, ...servers].map(({ output }) =>
      output.replace(/^.*"msg":"(joined|left)".*\n/gm, '').slice(-4000),
    );
    console.error(logs.join('\n'), ...players.map(({ disconnections }) => disconnections.slice(-5)));
  });

  const rig = {
    ...{ postgres, redis, proxy, servers, players, traveller, query, atStart },
    leaseMs: 1000 * lease,

    /** The process that runs a zone, and the other one. */
    roles: (zone = ZONES[0]) =>
      eventually(async () => {
        const running = await Promise.all(servers.map((server) => runs(server, zone)));
        return running.includes(true) && (running[0] ? servers : servers.toReversed());
      }),

    /** Waits until the players of both zones are paid for a kill from after `since`. Resolves to the wait's length. */
    async playResumes(since = Date.now()) {
      await eventually(() => players.every((bot) => bot.paidAfter(since)));
      return Math.max(...players.map((bot) => bot.paidAfter(since))) - since;
    },

    /** A stock client that loses its server in the middle of upgrading to a WebSocket may notice only at its ping timeout. */
    upgraded: () =>
      eventually(() => players[0].socket.connected && players[0].socket.io.engine.transport.name === 'websocket'),

    async holderOf(zone) {
      const [{ lease_holder }] = await query(`select lease_holder from mobwright_zones where zone = '${zone}'`);
      return Number(lease_holder?.split(' ').at(-2));
    },

    /** Stops everything that plays, and checks all that has happened. */
    async verdict() {
      clearInterval(travel);
      duelist.stop();
      const codes = await Promise.all(servers.filter(({ alive }) => alive).map((server) => server.stop('SIGTERM')));
      await sleep(200);
      for (const bot of [...bots, market]) bot.stop();
      expect(codes.filter((code) => code !== 0)).toEqual([]);
      for (const { output } of servers) expect(output).not.toMatch(/hush|a request failed|a step or a listener failed/);
      return check(query, bots, duelist, market);
    },
  };
  await rig.playResumes();
  await eventually(() => market.succeeded > 5);
  return rig;
}
