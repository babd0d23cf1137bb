// A zone on Socket.IO servers that are set up in other ways than the default.
import { EventEmitter } from 'node:events';
import { deserialize, serialize } from 'node:v8';
import { createAdapter } from '@socket.io/redis-streams-adapter';
import { Redis } from 'ioredis';
import { connect } from 'mobwright/client';
import { expect, onTestFinished, test } from 'vitest';
import { WebSocket, WebSocketServer } from 'ws';
import { redisService } from '../../deploy/local/services.js';
import { FIRST, field, until } from '../server/harness.js';
import { describeWith } from '../server/postgres.js';
import { at, expectInSync, game, mirrorOf, record } from './game.js';

test('a socket hears its zone whichever rooms it is in, and nobody hears through its room', async () => {
  const server = await game();
  const clients = [await server.join(1), await server.join(2), await server.join(3)];
  const mirror = await mirrorOf(server, 4);
  server.zone.leave(3);
  for (const id of [1, 4]) for (const room of [...server.sockets.get(id).rooms]) server.sockets.get(id).leave(room);
  server.sockets.get(3).join(server.sockets.get(2).id);
  server.zone.emitNear(FIRST, 'roar');
  server.world.damage(FIRST, 99);
  await until(() => expect(mirror.enemies.size).toBe(0));
  await Promise.all(clients.map((client) => client.sync()));
  expect(clients.map((client) => [client.all('roar').length, client.all('enemy:death').length])).toEqual([
    [1, 1],
    [1, 1],
    [0, 0],
  ]);
});

/** Every packet is one binary message, as with MessagePack. */
const binaryParser = {
  Encoder: class {
    encode = (packet) => [serialize(packet)];
  },
  Decoder: class extends EventEmitter {
    add(message) {
      this.emit('decoded', deserialize(Buffer.from(message)));
    }
    destroy() {}
  },
};

test("a mirror plays through a game's own parser, and without it is told what is missing", async () => {
  const server = await game(field(), {}, { parser: binaryParser });
  const mirror = await mirrorOf(server, 1, { socket: { parser: binaryParser } });
  server.world.damage(FIRST, 4);
  await until(() => expect(mirror.enemies.get(FIRST).hp).toBe(26));
  await expect(connect(server.url, { characterId: 2 })).rejects.toThrow(/socket\.parser/);
});

test('a server that never accepts the socket is given up on in time', async () => {
  const server = await game();
  server.io.use(() => {});
  await expect(connect(server.url, { characterId: 1, timeout: 0.2 })).rejects.toMatchObject({ code: 'timeout' });
});

describeWith(
  ['redis-server'],
  'with state recovery and the Redis adapter, where every event goes round by Redis',
  () => {
    async function recoveringGame() {
      const redis = await redisService([]);
      const client = new Redis((await redis.start()).url, { protocol: 2 }).on('error', () => {});
      onTestFinished(async () => {
        client.disconnect();
        await redis.stop();
      });
      return game(field(), {}, { adapter: createAdapter(client), connectionStateRecovery: {} });
    }

    test("frames and events keep their order with the game's own", async () => {
      const server = await recoveringGame();
      const [mirror, client] = [await mirrorOf(server, 1), await server.join(2)];
      await server.join(3);
      const heard = record(mirror, 'plain', 'near');
      const expected = [];
      for (let turn = 0; turn < 5; turn++) {
        // Within a step that ends in a frame, so that the frame leaves while the events are still on their way.
        await new Promise((resolve) => {
          const stop = server.world.onCommand(({ call }) => {
            if (call !== 'step' || server.world.tick % 5 !== 0) return;
            for (const id of [1, 2]) server.sockets.get(id).emit('plain', turn);
            server.zone.emitNear(FIRST, 'near', turn);
            resolve(stop());
          });
        });
        expected.push(['plain', turn], ['near', turn]);
        await until(() => expect(heard).toHaveLength(expected.length));
      }
      expect(heard).toEqual(expected);
      await until(() => expect(client.log.slice(1).map(({ event, payload }) => [event, payload])).toEqual(expected));
    });
  },
);

test('a mirror whose session is recovered joins again, and is in sync', async () => {
  const server = await game(field(), {}, { connectionStateRecovery: {} });
  const mirror = await mirrorOf(server, 1, { socket: { reconnectionDelay: 20 } });
  const statuses = record(mirror, 'status');
  // Socket.IO recovers a session only from an event that the client has had.
  server.zone.emitTo(1, 'greeting');
  await new Promise((resolve) => mirror.on('greeting', resolve));
  mirror.socket.io.engine.close();
  server.world.damage(FIRST, 4);
  await until(() => expect(statuses.map(([, { status }]) => status)).toEqual(['reconnecting', 'joined']));
  expect(mirror.socket.recovered).toBe(true);
  await expectInSync(mirror, server.zone);
});

/** Reports every message as sent at once, however much waits, as Engine.IO's transport for uWebSockets.js does. */
class NeverFull extends WebSocketServer {
  constructor(options) {
    class Eager extends WebSocket {
      send(data, sent) {
        super.send(data);
        sent();
      }
    }
    super({ ...options, WebSocket: Eager });
  }
}

test('on a server that never reports a full buffer, a stalled mirror is still noticed, and catches up', async () => {
  const server = await game(field({ spawns: [at('slime', 100), at('slime', 200)] }), {}, { wsEngine: NeverFull });
  const [slow, quick] = [await mirrorOf(server, 1), await mirrorOf(server, 2)];
  const interruptions = record(quick, 'enemyRemoved');
  let lastFrameAt = 0;
  server.sockets.get(1).conn.on('packetCreate', ({ data }) => {
    if (Buffer.isBuffer(data)) lastFrameAt = server.world.time;
  });
  const webSocket = slow.socket.io.engine.transport.ws;
  webSocket.pause();
  server.zone.emitNear(FIRST, 'ballast', 'x'.repeat(200_000));
  await server.pass(0.2);
  await until(() => expect(server.world.time - lastFrameAt).toBeGreaterThan(0.6), 30_000);
  expect(interruptions).toEqual([]);

  server.world.damage(FIRST, 99);
  webSocket.resume();
  await until(() => expect([...slow.enemies.keys()]).toEqual([FIRST + 1]));
  expect(slow.status).toBe('joined');
});

test('leaving takes all of the listeners of a zone off the connection', async () => {
  const server = await game();
  await mirrorOf(server, 1);
  const { conn } = server.sockets.get(1);
  server.zone.leave(1);
  expect([conn.listenerCount('packetCreate'), conn.listenerCount('flush')]).toEqual([0, 0]);
});
