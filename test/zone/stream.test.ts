import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { FrameError } from '../../dist/wire/bytes.js';
import { FrameReader } from '../../dist/wire/frame-reader.js';
import { FIRST, field, until } from '../server/harness.js';
import { at, expectInSync, game, mirrorOf, record } from './game.js';

const fixtureOf = (version) => JSON.parse(readFileSync(`test/fixtures/stream-v${version}.json`, 'utf8'));
const messagesOf = (version) => fixtureOf(version).map(({ bytes }) => Buffer.from(bytes, 'hex'));

test.each([1, 2])('a recording of version %i still reads the same', (version) => {
  const reader = new FrameReader();
  const read = messagesOf(version).map((message) => {
    const frame = reader.read(message);
    const lists = reader.lists.map((bodies) => [...bodies.values()]);
    return JSON.parse(JSON.stringify(frame ? { ...frame, lists } : null));
  });
  expect(read).toEqual(fixtureOf(version).map(({ read }) => read));
});

test('a missing part is refused, and the parts of a frame that was cut short are forgotten', () => {
  const [first, second, third] = messagesOf(2);
  const reader = new FrameReader();
  reader.read(first);
  expect(() => reader.read(third)).toThrow(FrameError);
  const read = [first, second, first, second, third].map((part) => reader.read(part));
  expect(read.map((frame) => frame?.notices[0].kind)).toEqual([...Array(4), 'start']);
});

function readsOrRefuses(reader, bytes) {
  try {
    reader.read(bytes);
    return true;
  } catch (error) {
    if (!(error instanceof FrameError)) throw error;
    return false;
  }
}

test.each([1, 2])(
  'random and damaged frames of version %i are read or refused, and a start always works',
  (version) => {
    const frames = messagesOf(version);
    const [start] = messagesOf(1);
    const outcomes = new Set();
    const damage = fc.array(fc.tuple(fc.nat(2000), fc.nat(255)), { minLength: 1, maxLength: 4 });
    const property = fc.property(
      fc.nat(frames.length - 1),
      damage,
      fc.uint8Array({ maxLength: 60 }),
      (index, edits, noise) => {
        const damaged = Uint8Array.from(frames[index]);
        for (const [place, byte] of edits) damaged[place % damaged.length] = byte;
        for (const bytes of [damaged, noise, frames[index].subarray(0, edits[0][0] % damaged.length)]) {
          const reader = new FrameReader();
          for (const frame of frames.slice(0, index)) reader.read(frame);
          outcomes.add(readsOrRefuses(reader, bytes));
          for (const frame of frames.slice(index + 1)) readsOrRefuses(reader, frame);
          expect(readsOrRefuses(reader, start)).toBe(true);
        }
      },
    );
    fc.assert(property, { seed: 7, numRuns: 1500 });
    expect(outcomes).toEqual(new Set([true, false]));
  },
);

test('a stock client gets ten frames a second as events, and a steady walker costs about a byte in each', async () => {
  const spawns = Array.from({ length: 80 }, (_, i) => ({ enemy: 'walker', x: i * 30, y: i * 30, wanderRadius: 2400 }));
  const server = await game(field({ spawns }));
  await server.pass(0.3);
  const client = await server.join(1, { compact: '2' });
  await until(() => expect(client.log.length).toBeGreaterThan(12));
  expect(new Set(client.events())).toEqual(new Set(['zone:frame']));

  const sent = client.all('zone:frame');
  const reader = new FrameReader();
  const times = sent.map((frame) => reader.read(frame).time);
  expect(reader.lists[0].size).toBe(80);
  expect([...reader.lists[0].values()].filter(({ vx, vy }) => vx || vy).length).toBeGreaterThan(70);
  // A busy machine can only merge frames, which also spoils the prediction.
  expect((times.at(-1) - times[0]) / (times.length - 1)).toBeGreaterThanOrEqual(90);
  expect(times.slice(1).map((time, i) => time - times[i])).toContain(100);
  expect(Math.min(...sent.map(({ length }) => length))).toBeLessThan(80 * 1.3);
});

test('a client that stops reading has its frames dropped, keeps its own events, and then catches up', async () => {
  const server = await game(
    field({ spawns: [at('slime', 100), at('slime', 200), at('walker', 300, { wanderRadius: 0 })] }),
  );
  const { zone, world } = server;
  const [slow, quick] = [await mirrorOf(server, 1), await mirrorOf(server, 2)];
  const heard = record(slow, 'enemyAdded', 'enemyRemoved', 'letter', 'enemy:death');
  const { conn } = server.sockets.get(1);
  const webSocket = slow.socket.io.engine.transport.ws;
  webSocket.pause();
  // Fills the operating system's buffers, as minutes of frames would.
  for (let i = 0; i < 16; i++) server.sockets.get(1).emit('ballast', 'x'.repeat(1e6));
  await until(() => expect(conn.writeBuffer.length).toBe(20), 30_000);

  const backlog = conn.writeBuffer.length;
  world.damage(FIRST, 99);
  world.damage(FIRST + 1, 4);
  world.push(FIRST + 2, 33, 8);
  world.spawn([{ type: 'wolf', x: -700, y: 0 }]);
  world.damagePlayer(1, 5);
  await expectInSync(quick, zone);
  await server.pass(0.3);
  zone.emitTo(1, 'letter', 'kept');
  expect(conn.writeBuffer.length).toBe(backlog + 1);

  webSocket.resume();
  await expectInSync(slow, zone);
  world.push(FIRST + 2, -5, 1);
  await expectInSync(slow, zone);
  const count = (name) => heard.filter(([event]) => event === name).length;
  expect([count('enemyAdded') - count('enemyRemoved'), count('letter'), count('enemy:death')]).toEqual([3, 1, 0]);
  expect([slow.status, slow.self.hp, slow.players.size]).toEqual(['joined', 25, 1]);
});

test("a burst of the game's own messages is not taken for a slow reader", async () => {
  const server = await game();
  const mirror = await mirrorOf(server, 1);
  const heard = record(mirror, 'enemyRemoved');
  server.world.onCommand(() => {
    for (let i = 0; i < 30; i++) server.sockets.get(1).emit('chat', i);
  });
  await server.pass(0.5);
  expect(heard).toEqual([]);
});

test('places far from the origin, and ids and health beyond 32 bits, arrive exactly', async () => {
  const far = 1e12;
  const bounds = { minX: -far, minY: -far, maxX: far, maxY: far };
  const server = await game(
    field({ bounds, firstId: 2 ** 40, spawns: [at('slime', far - 10), at('slime', 10 - far)] }),
  );
  const mirror = await mirrorOf(server, 'Zoë 🐺');
  server.world.updateEnemy(2 ** 40, { maxHp: 1e18 });
  server.world.damage(2 ** 40 + 1, 0.1);
  server.world.teleport(2 ** 40, 5 - far, far - 5);
  await expectInSync(mirror, server.zone);
  expect([mirror.enemies.size, mirror.self.id]).toEqual([2, 'Zoë 🐺']);
});
