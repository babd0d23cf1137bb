import { once } from 'node:events';
import { createServer } from 'node:http';
import { connect } from 'mobwright/client';
import { attachZone } from 'mobwright/server';
import { Server } from 'socket.io';
import { expect, onTestFinished, vi } from 'vitest';
import { Client, field, until } from '../server/harness.js';

export const at = (enemy, x, more = {}) => ({ enemy, x, y: 0, ...more });

/** A bare Socket.IO server on a free loopback port, closed with the test. */
export async function listen(options = {}) {
  const http = createServer();
  const io = new Server(http, options);
  await once(http.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => {
    io.close();
    http.closeAllConnections();
  });
  return { io, url: `http://127.0.0.1:${http.address().port}` };
}

/** The least that a game does round `attachZone`. */
export async function game(pack = field(), options = {}, serverOptions = {}) {
  const { io, url } = await listen(serverOptions);
  const errors = [];
  const zone = attachZone(io, pack, { onError: (error) => errors.push(error), ...options });
  onTestFinished(() => zone.close());
  const sockets = new Map();
  io.on('connection', (socket) => {
    socket.on('sync', (done) => done());
    socket.on('player:join', (join) => {
      const id = join.characterId;
      sockets.set(id, socket);
      zone.leave(id);
      zone.join(socket, { id, name: `Hero ${id}`, x: join.x ?? 0, y: 0 }, join);
      socket.on('player:position', ({ x, y }) => zone.world.movePlayer(id, x, y));
      socket.on('disconnect', () => sockets.get(id) === socket && zone.leave(id));
    });
  });

  /** A stock client, whose `sync` waits until all that was sent to it has arrived. */
  async function join(characterId, more = {}) {
    const client = new Client(url).emit('player:join', { characterId, ...more });
    const sync = async () => {
      await client.socket.emitWithAck('sync');
      return client;
    };
    await sync();
    return Object.assign(client, { sync });
  }
  /** Lets game time pass. */
  async function pass(seconds) {
    const end = zone.world.time + seconds;
    await vi.waitUntil(() => zone.world.time >= end, { timeout: 10_000, interval: 5 });
  }
  return { io, url, zone, world: zone.world, errors, sockets, join, pass };
}

export async function mirrorOf({ url }, characterId, options = {}) {
  const mirror = await connect(url, { characterId, ...options });
  onTestFinished(() => mirror.close());
  return mirror;
}

/** Collects `[event, payload]` for some of a mirror's events. */
export function record(mirror, ...events) {
  const log = [];
  for (const event of events) mirror.on(event, (payload) => log.push([event, payload]));
  return log;
}

/** Waits until a mirror holds just the enemies that its player sees, as the world has them. They must hold still. */
export function expectInSync(mirror, zone) {
  const { id: player } = mirror.self;
  const unit = mirror.zone?.unit;
  const round = (value) => (unit ? Math.round(value / unit) * unit + 0 : value);
  return until(() => {
    const seen = zone.world.ids().filter((id) => zone.sees(player, id));
    const expected = seen.map((enemyId) => {
      const { id, type, x, y, z, hp, maxHp } = zone.world.enemy(enemyId);
      const { name, level } = zone.pack.types.find((entry) => entry.id === type);
      return { id, type, name, level, hp, maxHp, x: round(x), y: round(y), z: round(z) };
    });
    const held = [...mirror.enemies.values()]
      .map(({ id, type, name, level, hp, maxHp, latest }) => ({ id, type, name, level, hp, maxHp, ...latest }))
      .sort((a, b) => a.id - b.id);
    expect(held).toEqual(expected);
  });
}
