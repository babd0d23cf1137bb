import { spawnSync } from 'node:child_process';
import { cpSync, mkdirSync, readdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { Redis } from 'ioredis';
import { expect, onTestFinished, test, vi } from 'vitest';
import { freePort, redisService } from '../../deploy/local/services.js';
import { Client, FIRST, field, health, joinAs, serve, tempFolder, until } from '../server/harness.js';
import { describeWith, inspect, postgresDatabases } from '../server/postgres.js';
import { cuttableLink } from './link.js';

const linked = (server, state = 'ok') => until(async () => expect((await health(server)).redis).toBe(state), 30_000);

async function startRedis(args = []) {
  const redis = await redisService(args);
  onTestFinished(async () => void (await redis.stop()));
  return redis.start();
}

function administer({ url }, options = {}) {
  const client = new Redis(url, options).on('error', () => {});
  onTestFinished(() => client.disconnect());
  return client;
}

/** One process with the zone `field`, and one with `cave`. */
async function pair(redis, options = {}) {
  const servers = [];
  for (const name of ['field', 'cave']) servers.push(await serve({ redis, packs: [field({ name })], ...options }));
  for (const server of servers) await linked(server);
  return servers;
}

describeWith(['redis-server', 'postgres'], 'processes that share a Redis', () => {
  const newDatabase = postgresDatabases();

  test('a character moves with its inventory, even a kill that is saved after it has left', async () => {
    const [here, there] = await pair((await startRedis()).url, { db: await newDatabase() });
    const first = await joinAs(here, 1);
    const query = await inspect(here.db);
    await query('begin; lock table mobwright_kills');
    await first.attack().next('enemy:death');
    const dismissed = first.departure();
    const second = await joinAs(there, 1);
    // The reason after which a stock client stays away.
    expect(await dismissed).toBe('io server disconnect');
    await query('rollback');
    expect((await second.next('inventory:data')).exp).toBe(7);
    expect(second.all('loot:drop')).toMatchObject([{ enemyName: 'Slime', items: [{ quantity: 2 }, { quantity: 1 }] }]);
    expect((await second.attack().next('inventory:data')).exp).toBe(14);
  });

  test('after a failover, health says that writes are refused, and the link finds the new primary', async () => {
    const [old, next] = [await startRedis(), await startRedis()];
    const link = await cuttableLink(old.url);
    const [here, there] = await pair(link.url);
    const client = await joinAs(there, 1);
    await administer(old).replicaof('127.0.0.1', next.port);
    for (const server of [here, there]) await linked(server, 'failing');
    await until(() => expect(here.errors.at(-1).cause).toMatch(/^READONLY/));
    await there.pass(1.5);
    expect(here.errors.filter(({ cause }) => cause.startsWith('READONLY'))).toHaveLength(1);
    expect(here.logs.map(({ message }) => message)).not.toContain('Redis is back');

    link.target = next.url;
    for (const server of [here, there]) await linked(server);
    here.broadcast('news', 'again');
    expect(await client.next('news')).toBe('again');
  });

  test('a kill that a stopping process saves is told where its character has gone, and the stop logs no error', async () => {
    const [here, there] = await pair((await startRedis()).url, { db: await newDatabase() });
    const first = await joinAs(here, 1);
    const query = await inspect(here.db);
    await query('begin; lock table mobwright_kills');
    await first.attack().next('enemy:death');
    const closed = here.close();
    const dismissed = first.departure();
    const second = await joinAs(there, 1);
    await dismissed;
    await query('rollback');
    await closed;
    expect((await second.next('inventory:data')).exp).toBe(7);
    expect(here.errors).toEqual([]);
  });

  test('a kill that is saved elsewhere while an older inventory is on its way is shown after it', async () => {
    const [{ url: redis }, db] = [await startRedis(), await newDatabase()];
    const link = await cuttableLink(db);
    const here = await serve({ redis, db });
    const there = await serve({ redis, db: link.url, packs: [field({ name: 'cave' })], lease: 60 });
    for (const server of [here, there]) await linked(server);
    const first = await joinAs(here, 1);
    const query = await inspect(db);
    await query('begin; lock table mobwright_kills');
    await first.attack().next('enemy:death');
    const dismissed = first.departure();
    const second = await joinAs(there, 1);
    await dismissed;

    link.cutAt('SELECT 0');
    second.emit('inventory:load');
    await until(() => expect(link.isCut).toBe(true));
    await query('rollback');
    await second.next('loot:drop');
    link.heal();
    await second.next('inventory:data', ({ exp }) => exp === 7);
    expect(second.all('inventory:data').map(({ exp }) => exp)).toEqual([0, 7]);
  });

  test('of joins on two processes at once exactly one stays, and a later join wins although the clock is set back', async () => {
    const servers = await pair((await startRedis()).url);
    const ids = [1, 2, 3, 4, 5, 6];
    const rivals = ids.map(() => servers.map(({ url }) => new Client(url)));
    await Promise.all(rivals.flat().map((client) => client.connection()));
    for (const id of ids) for (const client of rivals[id - 1]) client.emit('player:join', { characterId: id });
    const left = () => rivals.map((clients) => clients.filter(({ socket }) => socket.connected).length);
    await until(() => expect(left()).toEqual(ids.map(() => 1)));
    await servers[0].pass(0.2);
    expect(left()).toEqual(ids.map(() => 1));

    const stayed = rivals[0].findIndex(({ socket }) => socket.connected);
    const dismissed = rivals[0][stayed].departure();
    vi.setSystemTime(Date.now() - 60_000);
    onTestFinished(() => void vi.useRealTimers());
    const latest = await joinAs(servers[1 - stayed], 1);
    expect(await dismissed).toBe('io server disconnect');
    expect(latest.socket.connected).toBe(true);
  });

  test("a game's broadcasts cross processes to those who have joined, and a step's traffic stays local", async () => {
    const redis = await startRedis();
    const [here, there] = await pair(redis.url);
    const clients = [await joinAs(here, 1), await joinAs(there, 2), await joinAs(there, 3), new Client(there.url)];
    await clients[3].connection();
    const admin = administer(redis);
    await admin.config('RESETSTAT');
    await clients[1].attack().next('inventory:data');
    await clients[2].next('enemy:death');
    expect(await admin.info('commandstats')).not.toMatch(/xadd|publish/);

    here.broadcast('news', 'zone', { zone: 'cave' });
    here.broadcast('news', 'whisper', { characterId: 3 });
    here.broadcast('news', 'all');
    for (const client of clients.slice(0, 3)) await client.next('news', (text) => text === 'all');
    expect(clients.map((client) => client.all('news'))).toEqual([
      ['all'],
      ['zone', 'all'],
      ['zone', 'whisper', 'all'],
      [],
    ]);
    expect(() => here.broadcast('news', 'secret', { characterId: undefined })).toThrow(
      'either a zone or a characterId',
    );
  });

  test.each(['stopped', 'silent'])(
    'while Redis is %s zones play on and nothing queues; then double joins are settled',
    async (fault) => {
      const redis = await startRedis();
      const link = await cuttableLink(redis.url);
      const [here, there] = await pair(link.url);
      if (fault === 'stopped') await redis.stop();
      else link.cut();
      // Each process has three connections. What is sent before one is given up may yet arrive.
      await until(() => expect(link.hangUps).toBeGreaterThanOrEqual(6), 30_000);
      for (const server of [here, there]) await linked(server, 'failing');

      const older = await joinAs(here, 1);
      const newer = await joinAs(there, 1);
      await older.attack(FIRST).next('loot:drop');
      for (let count = 0; count < 1000; count++) here.broadcast('news', count);
      await older.next('news', (count) => count === 999);

      const dismissed = older.departure();
      if (fault === 'stopped') await redis.start();
      else link.heal();
      expect(await dismissed).toBe('io server disconnect');
      for (const server of [here, there]) await linked(server);
      expect(await administer(redis).xlen('socket.io')).toBe(0);
      await until(() => {
        here.broadcast('news', 'back');
        expect(newer.all('news')).toContain('back');
      });
    },
  );

  test('a refused password is logged without being shown, and the link works once Redis accepts it', async () => {
    const redis = await startRedis(['--requirepass', 'other']);
    const address = redis.url.replace('//', '//:hush%2F@');
    const servers = [await serve({ redis: address }), await serve({ redis: address })];
    await until(() =>
      expect(servers[0].errors).toMatchObject([{ redis: redis.url, cause: expect.stringMatching(/WRONGPASS/) }]),
    );
    const older = await joinAs(servers[0], 1);
    await joinAs(servers[1], 1);
    const dismissed = older.departure();
    await administer(redis, { password: 'other' }).config('SET', 'requirepass', 'hush/');
    expect(await dismissed).toBe('io server disconnect');
    expect(JSON.stringify(servers.map(({ logs }) => logs))).not.toContain('hush');
  });
});

test('a server starts and stops although Redis has never answered', async () => {
  const server = await serve({ redis: ` redis://127.0.0.1:${await freePort()}/2\n` });
  await (await joinAs(server, 1)).attack().next('loot:drop');
  expect(server.errors).toMatchObject([{ cause: expect.stringContaining('ECONNREFUSED') }]);
  await server.close();
});

test.each([
  '',
  ':hush@127.0.0.1:PORT',
  'redis://:1/hush@127.0.0.1:PORT',
  'redis://:hush#@127.0.0.1:PORT',
  'redis://:hush%@127.0.0.1:PORT',
  'http://:hush@127.0.0.1:PORT',
])('the Redis address %j is refused without showing its password', async (address) => {
  const error = await serve({ redis: address.replace('PORT', `${await freePort()}`) }).catch((thrown) => thrown);
  expect(error.message).toMatch(/^The Redis address must read/);
  expect(error.stack).not.toContain('hush');
});

test('without the Redis packages, its address in the environment asks for them in one line', async () => {
  const [root, folder] = [fileURLToPath(new URL('../..', import.meta.url)), tempFolder()];
  for (const name of ['dist', 'package.json']) cpSync(join(root, name), join(folder, name), { recursive: true });
  mkdirSync(join(folder, 'node_modules'));
  for (const name of readdirSync(join(root, 'node_modules')).filter((name) => name !== 'ioredis')) {
    symlinkSync(join(root, 'node_modules', name), join(folder, 'node_modules', name));
  }
  const env = { MOBWRIGHT_REDIS_URL: `redis://127.0.0.1:${await freePort()}` };
  expect(
    spawnSync(process.execPath, ['dist/cli/main.js', 'serve', '--port', '0'], { cwd: folder, encoding: 'utf8', env }),
  ).toMatchObject({
    status: 1,
    stderr:
      'error: Redis needs two packages. Install them with: npm install ioredis @socket.io/redis-streams-adapter\n',
  });
});
