import { once } from 'node:events';
import { get } from 'node:http';
import { expect, onTestFinished, test } from 'vitest';
import { drops, joinAs, metrics, serve, until } from '../server/harness.js';
import { bareJoin, bareSocket } from './bare-socket.js';

const connections = async (server) => (await metrics(server)).mobwright_connections;

test.each([
  ['positions', (socket) => socket.send('42["player:position",{"x":1,"y":1}]')],
  ['unknown events', (socket) => socket.send('42["dance"]')],
  ['WebSocket pings', (socket) => socket.ping()],
])('a flood of %s cuts its sender off, and is logged once', async (_, send) => {
  const server = await serve({ limits: { messagesPerSecond: 20 } });
  const other = await joinAs(server, 1);
  const flooder = await bareJoin(server.url, 2);
  for (let i = 0; i < 3000; i++) send(flooder);
  expect((await other.next('player:left')).characterId).toBe(2);
  expect(await drops(server, 'message_rate')).toBe(1);
  expect(server.logs.filter(({ reason }) => reason)).toMatchObject([{ reason: 'message_rate', characterId: 2 }]);
  await other.attack().next('loot:drop');
});

test('over long polling, a few long messages count as a flood', async () => {
  const server = await serve({ limits: { messagesPerSecond: 20 } });
  const client = await joinAs(server, 1, { transports: ['polling'] });
  client.emit('dance', 'x'.repeat(50_000));
  await until(() => expect(server.world.players()).toEqual([]));
  expect(await drops(server, 'message_rate')).toBe(1);
});

test("ten seconds of an honest client's positions may arrive at once, and too many requests are only ignored", async () => {
  const server = await serve({ limits: { requestsPerSecond: 1 } });
  const client = await joinAs(server, 1);
  for (let x = 1; x <= 300; x++) client.emit('player:position', { x, y: 0 });
  for (let i = 0; i < 200; i++) client.attack(5);
  await client.settle();
  expect(server.world.player(1).x).toBe(300);
  expect(client.all('combat:error').length).toBeLessThan(100);
  expect(client.all('combat:error').length + (await drops(server, 'request_rate'))).toBe(200);
});

test('joins are rationed by connection, and by character over many connections', async () => {
  const server = await serve({ limits: { joinsPerSecond: 0.001 } });
  const client = await joinAs(server, 1);
  expect((await client.emit('player:join', { characterId: 2 }).next('player:join_error')).error).toMatch(
    /^Too many joins/,
  );
  expect((await joinAs(server, 1)).all('player:join_error')).toHaveLength(1);
  expect((await joinAs(server, 3)).all('player:joined')).toHaveLength(1);
  await client.attack().next('loot:drop');
});

test('a client that never reads is cut off, and one that reads gets the same messages whole', async () => {
  const server = await serve({ limits: { backlogBytes: 1_000_000 } });
  const reader = await joinAs(server, 1);
  (await bareJoin(server.url, 2)).pause();
  // Far more than the operating system will buffer, at the reader's own pace.
  const megabyte = 'x'.repeat(1_000_000);
  for (let i = 0; i < 20; i++) {
    server.zone.emitNear(server.world.ids()[0], 'banner', megabyte);
    expect((await reader.next('banner')).length).toBe(megabyte.length);
  }
  expect((await reader.next('player:left', undefined, 60_000)).characterId).toBe(2);
  expect(await drops(server, 'slow_reader')).toBe(1);
  expect(await connections(server)).toBe(1);
});

test('a client that keeps polling, and reads no answer, is cut off with all that waits for it', async () => {
  const server = await serve({ limits: { backlogBytes: 1_000_000 } });
  const handshake = `${server.url}/socket.io/?EIO=4&transport=polling`;
  const session = `${handshake}&sid=${JSON.parse((await (await fetch(handshake)).text()).slice(1)).sid}`;
  await fetch(session, { method: 'POST', body: '40' });
  await (await fetch(session)).text();
  await fetch(session, { method: 'POST', body: '42["player:join",{"characterId":1}]' });
  await until(() => expect(server.world.players()).toEqual([1]));

  // Far more than the operating system will buffer.
  server.zone.emitTo(1, 'banner', 'x'.repeat(30_000_000));
  const [answer] = await once(get(session, { agent: false }), 'response');
  onTestFinished(() => void answer.destroy());
  await until(async () => expect(await drops(server, 'slow_reader')).toBe(1), 20_000);
  await expect(answer.toArray()).rejects.toThrow('aborted');
});

test('1,000 sockets that never join are held to their number and their time, and lock nobody out', async () => {
  const server = await serve({ limits: { waitingSockets: 200, joinSeconds: 2 } });
  const player = await joinAs(server, 1);
  for (let batch = 0; batch < 20; batch++) {
    const sockets = await Promise.all(Array.from({ length: 50 }, () => bareSocket(server.url)));
    // Half go as far as Socket.IO's own handshake.
    if (batch % 2) for (const socket of sockets) socket.send('40');
    expect(await connections(server)).toBeLessThanOrEqual(201);
  }
  expect((await joinAs(server, 2)).all('player:joined')).toHaveLength(1);
  await until(async () => expect(await connections(server)).toBe(2), 60_000);
  expect((await drops(server, 'too_many_waiting')) + (await drops(server, 'never_joined'))).toBe(1000);
  expect(await drops(server, 'never_joined')).toBeGreaterThan(0);
  await player.attack().next('loot:drop');
});

test('packets that are not Socket.IO cost only their sender', async () => {
  const server = await serve();
  const player = await joinAs(server, 1);
  const packets = [
    '',
    '9',
    '4',
    '42',
    '42{',
    '42[]',
    '42[{}]',
    '42["disconnect"]',
    '42["error"]',
    '43',
    '431[]',
    '44',
    '40',
    '41',
    '42/x,["a"]',
    '451-["a",{"_placeholder":true,"num":"length"}]',
    '4599999-["a"]',
    Buffer.from([1, 2]),
  ];
  for (const [index, packet] of packets.entries()) {
    const socket = await bareJoin(server.url, 2 + index);
    for (const sent of [packet, Buffer.from([0]), '40', '40']) socket.send(sent);
    socket.close();
    await once(socket, 'close');
  }
  await until(() => expect(server.world.players()).toEqual([1]));
  expect(server.errors).toEqual([]);
  await player.attack().next('loot:drop');
});
