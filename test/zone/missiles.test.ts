import { expect, test } from 'vitest';
import { FrameReader } from '../../dist/wire/frame-reader.js';
import { field, until } from '../server/harness.js';
import { at, game, listen, mirrorOf } from './game.js';

const enemies = {
  sniper: { behavior: 'sniper_fixed', aggro: 'always', shot: { range: 2000, speed: 900, every: 0.3, damage: 1 } },
  stomper: { behavior: 'shockwave', aggro: 'always', shockwave: { radius: 600, duration: 0.5, every: 0.7, damage: 1 } },
};
const range = () => field({ enemies, spawns: [at('sniper', 800), at('stomper', -50)], player: { hp: 1e6 } });

/** Decodes a client's frames: each frame's missiles by its time, and the kinds of the missiles that have left. */
function decode(client) {
  const reader = new FrameReader();
  const [kinds, frames, left] = [new Map(), new Map(), new Set()];
  for (const message of client.all('zone:frame')) {
    const { time, notices } = reader.read(message);
    for (const { kind, body, id } of notices) {
      if (kind === 'shot' || kind === 'shockwave') kinds.set(body.id, kind);
      if (kind === 'leave') left.add(kinds.get(id));
    }
    const lists = reader.lists.slice(2).map((list) => [...list.values()]);
    frames.set(
      time,
      lists.map((list) => list.map((body) => ({ ...body, kind: kinds.get(body.id) }))),
    );
  }
  return { frames, left };
}

test('version 2 sends missiles in one list, and version 1 the same ones in a list for each kind', async () => {
  const server = await game(range());
  const clients = [await server.join(1, { compact: 1 }), await server.join(2, { compact: 2 })];
  await until(() => expect(decode(clients[1]).left).toEqual(new Set(['shot', 'shockwave'])));
  server.zone.close();
  await Promise.all(clients.map((client) => client.sync()));

  const [old, current] = clients.map(decode);
  for (const [time, [missiles, ...others]] of current.frames) {
    const byKind = ['shot', 'shockwave'].map((wanted) => missiles.filter(({ kind }) => kind === wanted));
    expect(old.frames.get(time).map((list) => new Set(list))).toEqual(byKind.map((list) => new Set(list)));
    expect(others).toEqual([]);
  }
});

test('a mirror shows both kinds from a server that sends version 1', async () => {
  const { io, url, zone } = await game(range());
  io.removeAllListeners('connection').on('connection', (socket) => {
    socket.once('player:join', (join) => zone.join(socket, { id: 1 }, { ...join, compact: 1 }));
  });
  const mirror = await mirrorOf({ url }, 1);
  expect(mirror.zone.version).toBe(1);
  await until(() => expect([...mirror.shots.values()][0]).toMatchObject({ type: 'sniper', y: 0 }));
  await until(() => expect([...mirror.shockwaves.values()][0]).toMatchObject({ type: 'stomper', x: -50 }));
});

test('a mirror skips a missile of a kind that it does not know, and keeps the others in step', async () => {
  const zone = '{"version":2,"unit":1,"firstId":9,"types":[{"id":"a"}],"self":{}}';
  const start = [1, ...[3 + 2 * zone.length].flatMap((head) => [128 + (head % 128), head >> 7]), ...Buffer.from(zone)];
  const player = [9, 2, 0, 0, 0, 0, 0, 0, 3, 2, 2];
  const missile = (id, kind) => [10, 2 * id, 0, 0, 0, 0, 2, 0, 0, kind];
  const { io, url } = await listen();
  io.on('connection', (socket) => {
    socket.once('player:join', () => {
      // The second missile, a shot, jumps to (20, 30).
      socket.emit(
        'zone:frame',
        Buffer.from([0, ...start, ...player, ...missile(5, 99), ...missile(6, 0), 0, 0, 2, 2, 40, 60]),
      );
      socket.emit('zone:frame', Buffer.from([100, 14, 2 * 5, 0, 0, 0]));
    });
  });
  const mirror = await mirrorOf({ url }, 1);
  await until(() => expect([...mirror.shots.values()]).toMatchObject([{ id: 6, x: 20, y: 30 }]));
  expect([mirror.shockwaves.size, mirror.status]).toEqual([0, 'joined']);
});
