import { once } from 'node:events';
import http from 'node:http';
import { expect, test } from 'vitest';
import { Client, drops, FIRST, field, joinAs, serve } from './harness.js';

test.each(['0.0.0.0', '::', '', '127.0.0.1.example'])('the host %j needs allowGuests', async (host) => {
  await expect(serve({ host })).rejects.toThrow(/not loopback.*--allow-guests/);
});

test('bad options are refused by name', async () => {
  await expect(serve({ packs: [] })).rejects.toThrow('at least one pack');
  await expect(serve({ packs: [field().source] })).rejects.toThrow('definePack');
  await expect(serve({ packs: [field(), field()] })).rejects.toThrow('Two packs are named "field"');
  await expect(serve({ packs: [field({ firstId: 1 })] })).rejects.toThrow('firstId');
  await expect(serve({ origins: ['localhost:5173'] })).rejects.toThrow('needs a scheme');
  await expect(serve({ limits: { joinSeconds: 0 } })).rejects.toThrow('limits.joinSeconds must be above 0');
  await expect(serve({ limits: { joinSecs: 1 } })).rejects.toThrow('limits has no "joinSecs"');
  await expect(serve({ jwtSecrett: 'hush' })).rejects.toMatchObject({
    code: 'options',
    message: expect.stringContaining('"jwtSecrett"; did you mean "jwtSecret"?'),
  });
  await expect(serve({ allowGuests: 'false' })).rejects.toThrow('allowGuests must be true or false');
  for (const option of [{ port: 'abc' }, { port: 1e5 }, { origins: 'http://a.test' }, { limits: 5 }, { logger: {} }]) {
    await expect(serve(option)).rejects.toThrow(`${Object.keys(option)[0]} must be`);
  }
  const server = await serve({ port: '0' });
  expect(() => server.broadcast('whisper', 'hush', { zone: 'field', characterID: 1 })).toThrow('"characterID"');
  await expect(serve({ jwtSecret: '' })).rejects.toThrow('is empty');
  await expect(serve({ authenticate: 'auth.js' })).rejects.toThrow('must be a function');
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

test("a guest's handshake under another host name is refused, although it has no origin", async () => {
  const { url } = await serve();
  async function statusFor(Host) {
    const [response] = await once(
      http.get(`${url}/socket.io/?EIO=4&transport=polling`, { headers: { Host } }),
      'response',
    );
    return response.resume().statusCode;
  }
  expect(await Promise.all(['localhost:1', '[::1]:1', 'game.example:1'].map(statusFor))).toEqual([200, 200, 403]);
});

test('a proxied handshake needs allowGuests, or a check of identity', async () => {
  const proxied = { extraHeaders: { 'X-Forwarded-For': '127.0.0.1' } };
  expect(await new Client((await serve()).url, proxied).connection()).not.toBe('connected');
  expect(await new Client((await serve({ allowGuests: true })).url, proxied).connection()).toBe('connected');
  const guarded = await serve({ authenticate: () => true });
  expect(await new Client(guarded.url, proxied).connection()).toBe('connected');
  const foreign = { extraHeaders: { Origin: 'http://localhost:5173' } };
  expect(await new Client(guarded.url, foreign).connection()).not.toBe('connected');
});

test('HTTP serves health, the zones and their packs', async () => {
  const server = await serve({ packs: [field(), field({ name: 'côte/nord' })] });
  async function get(path, init) {
    const response = await fetch(server.url + path, init);
    return [response.status, await response.json()];
  }
  expect(await get('/healthz?probe=1')).toEqual([200, { status: 'ok', database: 'ok', pendingKills: 0 }]);
  expect(await get('/zones')).toEqual([200, ['field', 'côte/nord']]);
  expect(await get(`/zones/${encodeURIComponent('côte/nord')}/pack`)).toEqual([
    200,
    { ...field({ name: 'côte/nord' }).source, firstId: FIRST },
  ]);
  expect(await get('/zones/field/ready')).toEqual([200, { ready: true }]);
  for (const path of ['/zones/nope/ready', '/zones/nope/pack', '/zones/%E0%A4/pack'])
    expect((await get(path))[0]).toBe(404);
  expect((await get('/zones', { method: 'POST' }))[0]).toBe(405);
});

test('an oversized message costs its sender the connection, and nobody else anything', async () => {
  const server = await serve();
  const [sender, other] = [await joinAs(server, 1), await joinAs(server, 2)];
  sender.emit('player:position', 'x'.repeat(100_000));
  expect((await other.next('player:left')).characterId).toBe(1);
  expect(await drops(server, 'message_size')).toBe(1);
});
