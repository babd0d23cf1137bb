import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Client, FIRST, field, joinAs, serve, until } from './harness.js';

test.each(['0.0.0.0', '::', '', '127.0.0.1.example'])('the host %j needs allowGuests', async (host) => {
  await expect(serve({ host })).rejects.toThrow(/not loopback.*--allow-guests/);
});

test('bad options are refused by name', async () => {
  await expect(serve({ packs: [] })).rejects.toThrow('at least one pack');
  await expect(serve({ packs: [field().source] })).rejects.toThrow('definePack');
  await expect(serve({ packs: [field(), field()] })).rejects.toThrow('Two packs are named "field"');
  await expect(serve({ packs: [field({ firstId: 1 })] })).rejects.toThrow('firstId');
  await expect(serve({ origins: ['localhost:5173'] })).rejects.toThrow('needs a scheme');
});

test.each(['websocket', 'polling'])(
  "over %s, only the server's own page and listed ones may connect",
  async (transport) => {
    const server = await serve({ origins: ['HTTP://localhost:5173/'] });
    const { port } = new URL(server.url);
    const admits = async (extraHeaders) =>
      (await new Client(server.url, { transports: [transport], extraHeaders }).connection()) === 'connected';

    expect(await admits({})).toBe(true);
    expect(await admits({ Origin: server.url })).toBe(true);
    expect(await admits({ Origin: 'http://localhost:5173' })).toBe(true);
    expect(await admits({ Origin: 'http://localhost:5174' })).toBe(false);
    expect(await admits({ Origin: 'null' })).toBe(false);
    expect(await admits({ Origin: `http://game.example:${port}`, Host: `game.example:${port}` })).toBe(false);
  },
);

test('a proxied handshake needs allowGuests', async () => {
  const proxied = { extraHeaders: { 'X-Forwarded-For': '127.0.0.1' } };
  expect(await new Client((await serve()).url, proxied).connection()).not.toBe('connected');
  expect(await new Client((await serve({ allowGuests: true })).url, proxied).connection()).toBe('connected');
});

test('HTTP serves health, the zones and their packs', async () => {
  const server = await serve({ packs: [field(), field({ name: 'côte/nord' })] });
  async function get(path, init) {
    const response = await fetch(server.url + path, init);
    return [response.status, await response.json()];
  }
  expect(await get('/healthz?probe=1')).toEqual([200, { status: 'ok', pendingKills: 0 }]);
  expect(await get('/zones')).toEqual([200, ['field', 'côte/nord']]);
  expect(await get(`/zones/${encodeURIComponent('côte/nord')}/pack`)).toEqual([
    200,
    { ...field({ name: 'côte/nord' }).source, firstId: FIRST },
  ]);
  for (const path of ['/zones/nope/pack', '/zones/%E0%A4/pack', '//']) expect((await get(path))[0]).toBe(404);
  expect((await get('/zones', { method: 'POST' }))[0]).toBe(405);
});

test('an oversized message costs its sender the connection, and nobody else anything', async () => {
  const server = await serve();
  const [sender, other] = [await joinAs(server, 1), await joinAs(server, 2)];
  sender.emit('player:position', 'x'.repeat(100_000));
  expect((await other.next('player:left')).characterId).toBe(1);
});

test('random payloads for every event raise no error and touch no other character', async () => {
  const server = await serve({ packs: [field({ firstId: 100, spawns: [{ enemy: 'walker', x: 0, y: 0 }] })] });
  const bystander = await joinAs(server, 77);
  const before = server.world.player(77);

  const number = fc.oneof(fc.double(), fc.integer({ min: -2, max: 5 }), fc.constantFrom(100, 1e308, 2 ** 53));
  const value = fc.oneof(number, number.map(String), fc.anything({ maxDepth: 1 }), fc.string({ unit: 'binary' }));
  const names = ['characterId', 'characterName', 'token', 'x', 'y', 'z', 'targetEnemyId'];
  const shaped = fc.record(Object.fromEntries(names.map((name) => [name, value])), { requiredKeys: [] });
  const payload = fc.oneof(
    shaped,
    shaped.map((fields) => JSON.stringify(fields)),
    value,
    fc.uint8Array(),
  );
  const events = [
    'player:join',
    'player:position',
    'combat:attack',
    'combat:stop_attack',
    'combat:respawn',
    'inventory:load',
  ];

  const client = await joinAs(server, 1);
  for (const [seed, event] of [...events, 'error', '__proto__', 'combat:target_lost'].entries()) {
    for (const sent of fc.sample(payload, { seed, numRuns: 400 })) client.emit(event, sent);
    client.emit(event).emit(event, () => {});
    client.emit('player:join', { characterId: 99 });
    await client.next('player:joined', ({ characterId }) => characterId === 99);
  }

  expect(server.errors).toEqual([]);
  expect(server.world.player(77)).toEqual(before);
  expect(server.world.players().sort()).toEqual([77, 99]);
  expect(client.all('player:corrected').length).toBeGreaterThan(0);
  for (const { x, y, z } of bystander.all('player:moved')) expect([x, y, z].every(Number.isFinite)).toBe(true);
  await until(() => expect(bystander.socket.connected).toBe(true));
  expect(await bystander.inventory()).toEqual({ exp: 0, items: [] });
});
