import { on } from 'node:events';
import { expect, test } from 'vitest';
import { FrameReader } from '../../dist/wire/frame-reader.js';
import { Client, FIRST, field, joinAs, serve, until } from '../server/harness.js';
import { bareJoin } from '../trials/bare-socket.js';
import { at, game, mirrorOf, record } from './game.js';

const position = (payload) => `42["player:position",${payload}]`;

/** Sends messages in one TCP segment, so that the server reads them all before it handles any. */
function together(socket, ...messages) {
  socket._socket.cork();
  for (const message of messages) socket.send(message);
  socket._socket.uncork();
}

test('a position never overtakes the request before it', async () => {
  const server = await serve();
  const socket = await bareJoin(server.url, 1);
  server.world.damagePlayer(1, 99);
  await server.pass(0.1);
  together(socket, '42["combat:respawn"]', position('{"x":7,"y":8}'));
  await until(() => expect(server.world.player(1)).toMatchObject({ alive: true, x: 7, y: 8, z: 300 }));
});

test.each([
  ['{"x":3,"y":4,"z":5}', [3, 4, 5]],
  ['{"y":4,"x":3e0,"characterId":2,"name":"Zoë"}', [3, 4, 300]],
  ['{"x":3,"y":4,"z":null}', [3, 4, 300]],
  ['{"x":"3","y":4,"z":"5"}', [3, 4, 5]],
  ['{"x":3,"y":4},{"x":9,"y":9}', [3, 4, 300]],
  ['{"x":1e999,"y":4}', [0, 0, 300]],
  ['{"x":3,"y":4,"z":true}', [0, 0, 300]],
  ['{"x":3}', [0, 0, 300]],
  ['null', [0, 0, 300]],
])('the position %s means the same alone as behind another message', async (payload, place) => {
  const server = await serve();
  const sockets = await Promise.all([1, 2].map((id) => bareJoin(server.url, id)));
  await server.pass(0.05);
  together(sockets[0], position(payload), '42["combat:respawn"]');
  together(sockets[1], '42["dance"]', position(payload), '42["combat:respawn"]');
  await Promise.all(
    sockets.map(async (socket) => {
      for await (const [packet] of on(socket, 'message')) if (`${packet}`.includes('You are not dead')) break;
    }),
  );
  expect([1, 2].map((id) => server.world.player(id)).map(({ x, y, z }) => [x, y, z])).toEqual([place, place]);
});

test('a connection that leaves and joins as another moves only the new character', async () => {
  const server = await serve();
  const socket = await bareJoin(server.url, 1);
  socket.send('41');
  await until(() => expect(server.world.players()).toEqual([]));
  await joinAs(server, 1);
  socket.send(position('{"x":1,"y":1}'));
  await until(() => expect(socket.readyState).toBe(socket.CLOSED));

  const again = await bareJoin(server.url, 2);
  again.send('41');
  await until(() => expect(server.world.players()).toEqual([1]));
  again.on('message', (packet) => `${packet}`.startsWith('40') && again.send('42["player:join",{"characterId":3}]'));
  again.send('40');
  await until(() => expect(server.world.players()).toEqual([1, 3]));
  again.send(position('{"x":2,"y":2}'));
  await until(() => expect([1, 3].map((id) => server.world.player(id).x)).toEqual([0, 2]));
  expect(server.errors).toEqual([]);
});

test('positions and frames go on across an upgrade from long polling', async () => {
  const server = await serve();
  const mirror = await mirrorOf(server, 1, { socket: { transports: ['polling', 'websocket'] } });
  await until(() => expect(mirror.socket.io.engine.transport.name).toBe('websocket'));
  mirror.move(5, 6);
  server.world.damage(FIRST, 1);
  await until(() => expect([server.world.player(1).x, mirror.enemies.get(FIRST).hp]).toEqual([5, 29]));
});

test('bare frames of every length arrive whole, and in order with events', async () => {
  const server = await serve();
  const mirror = await mirrorOf(server, 1);
  const heard = record(mirror, 'framed', 'plain');
  // Round each length at which a WebSocket's header grows, or a frame takes one more part.
  const sizes = [100, 115, 130, 47_970, 47_990, 48_010, 65_536, 96_010];
  for (const [index, size] of sizes.entries()) {
    server.broadcast('plain', size);
    server.zone.emitNear(FIRST, 'framed', 'x'.repeat(size));
    await until(() => expect(heard).toHaveLength(2 * index + 2));
  }
  expect(heard.map(([, payload]) => payload.length ?? payload)).toEqual(sizes.flatMap((size) => [size, size]));
});

test.each([
  ['startServer', serve],
  ['attachZone', game],
])('a client that asks %s for Base64 gets its bare frames so', async (_, start) => {
  const server = await start();
  const { socket } = new Client(server.url, { forceBase64: true });
  const frames = [];
  socket.on('connect', () => {
    socket.io.engine.transport.ws.onmessage = ({ data }) => /^42\[/.test(data) || frames.push(data);
    socket.emit('player:join', { characterId: 1, compact: 1, bareFrames: true });
  });
  await until(() => expect(frames[0]).toMatch(/^b/));
  expect(new FrameReader().read(Buffer.from(frames[0].slice(1), 'base64')).notices[0].kind).toBe('start');
});

test('the world steps between the joins of a burst, and what was sent behind them keeps its order', async () => {
  const spawns = Array.from({ length: 4000 }, (_, i) =>
    at('slime', 1000 + (i % 60) * 50, { y: Math.floor(i / 60) * 50 }),
  );
  const server = await serve({ packs: [field({ spawns })] });
  const socket = await bareJoin(server.url, 1);
  const joins = [];
  server.world.onCommand(({ call, args }) => call === 'addPlayer' && joins.push([args[0].id, server.world.tick]));
  const ids = [2, 3, 4, 5, 6, 7];
  together(socket, ...ids.map((id) => `42["player:join",{"characterId":${id}}]`), position('{"x":7,"y":8}'));
  await until(() => expect(server.world.player(7)).toMatchObject({ x: 7, y: 8 }), 60_000);
  expect(joins.map(([id]) => id)).toEqual(ids);
  expect(joins.at(-1)[1]).toBeGreaterThan(joins[0][1]);
});
