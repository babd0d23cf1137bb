import { once } from 'node:events';
import { createServer } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import { Decoder, Encoder, StateView, schema, t } from '@colyseus/schema';
import { connect } from 'mobwright/client';
import { attachZone } from 'mobwright/server';
import { Server } from 'socket.io';
import { answer } from './processes.js';
import { choosePrey, homes, scenePack, stride, TICK_RATE, VIEW } from './scene.js';

/** @import { AddressInfo } from 'node:net' */
/** @import { World } from 'mobwright' */
/** @import { Zone } from 'mobwright/server' */

const STEPS_PER_UPDATE = TICK_RATE / 10;
const WATCHERS = 6;

const Enemy = schema({ type: t.uint8(), x: t.float32(), y: t.float32(), hp: t.float32(), maxHp: t.float32() }, 'Enemy');
const State = schema({ enemies: t.map(Enemy).view() }, 'State');

/** The enemies that some players see, kept in @colyseus/schema with a `StateView` each, as a Colyseus room does it. */
class ColyseusRoom {
  bytes = 0;
  /** The sum, over updates and watchers, of the enemies seen that have moved. */
  moves = 0;
  #state = new State();
  #encoder;
  #watchers;

  /**
   * @param {Zone} zone
   * @param {number[]} ids
   */
  constructor(zone, ids) {
    Encoder.BUFFER_SIZE = 2 ** 20;
    this.zone = zone;
    this.#encoder = new Encoder(this.#state);
    this.#watchers = ids.map((id) => ({
      id,
      view: new StateView(),
      seen: /** @type {Set<InstanceType<typeof Enemy>>} */ (new Set()),
      decoder: new Decoder(new State()),
    }));
  }

  update() {
    const { world } = this.zone;
    const { enemies } = this.#state;
    const { count, id, type, x, y, hp, maxHp } = world.columns;
    /** @type {Set<string>} */
    const living = new Set();
    for (let i = 0; i < count; i++) {
      const key = `${id[i]}`;
      const viewers = this.#watchers.filter((watcher) => this.zone.sees(watcher.id, id[i]));
      if (viewers.length === 0 && !enemies.has(key)) continue;
      living.add(key);
      const enemy = enemies.get(key) ?? new Enemy();
      if (!enemies.has(key)) enemies.set(key, enemy);
      if (enemy.x !== undefined && (enemy.x !== x[i] || enemy.y !== y[i])) this.moves += viewers.length;
      Object.assign(enemy, { type: type[i], x: x[i], y: y[i], hp: hp[i], maxHp: maxHp[i] });
      for (const watcher of this.#watchers) {
        if (viewers.includes(watcher) === watcher.seen.has(enemy)) continue;
        if (watcher.seen.delete(enemy)) watcher.view.remove(enemy);
        else {
          watcher.seen.add(enemy);
          watcher.view.add(enemy);
        }
      }
    }
    for (const [key, enemy] of [...enemies]) {
      if (living.has(key)) continue;
      enemies.delete(key);
      for (const { seen } of this.#watchers) seen.delete(enemy);
    }
    this.#send();
  }

  /** Decodes each patch too, so that bytes which carry the wrong state are never counted. */
  #send() {
    const cursor = { offset: 0 };
    this.#encoder.encode(cursor);
    const shared = cursor.offset;
    for (const { view, decoder, seen } of this.#watchers) {
      const patch = this.#encoder.encodeView(view, shared, cursor);
      this.bytes += patch.length;
      decoder.decode(patch);
      if ((decoder.state.enemies?.size ?? 0) !== seen.size)
        throw new Error('Colyseus holds other enemies than the server sent');
    }
    this.#encoder.discardChanges();
  }
}

/**
 * Plays the scene's players on the server's side, as the bots of `bot.js` do from theirs.
 * @param {World} world
 * @param {number[]} ids
 * @param {ReturnType<typeof homes>} homeOf
 */
function playTurn(world, ids, homeOf) {
  for (const id of ids) {
    const [self, home] = [world.player(id), homeOf(id)];
    if (!self) continue;
    let prey = self.target === undefined ? undefined : world.enemy(self.target);
    if (!prey) {
      const near = world.inCircle(self.x, self.y, VIEW / 2).flatMap((enemy) => world.enemy(enemy) ?? []);
      prey = choosePrey(self, home, near);
      if (prey) world.startAttack(id, prey.id);
    }
    const { x, y } = stride(self, prey ?? home, STEPS_PER_UPDATE / TICK_RATE);
    world.movePlayer(id, x, y);
  }
}

/**
 * Bytes for each moving enemy in each tenth of a second. A few players, too far apart to see each other, have sockets,
 * so all that they receive is counted: moves, arrivals, departures, health, attacks, deaths and the frames' own bytes.
 * Colyseus is sent no attacks or deaths. Neither side's count has the WebSocket's headers.
 * @param {number} players
 * @param {number} seconds
 */
async function compareBytes(players, seconds) {
  // The zone reads this clock, so it steps one tick at a time and the counts are the same on a machine of any speed.
  let ticks = 0;
  performance.now = () => (ticks * 1000) / TICK_RATE;
  /** @param {number} duration */
  const pass = async (duration) => {
    for (const end = ticks + duration * TICK_RATE; ticks < end; ) {
      const { tick } = world;
      ticks++;
      while (world.tick === tick) await sleep(5);
      // Its frames arrive before the world moves on.
      await sleep(1);
    }
  };
  const homeOf = homes(players);
  const http = createServer();
  const io = new Server(http);
  await once(http.listen(0, '127.0.0.1'), 'listening');
  const zone = attachZone(io, scenePack(), { seed: 1 });
  const { world } = zone;
  const ids = Array.from({ length: players }, (_, index) => index + 1);
  /** @type {(a: number, b: number) => boolean} */
  const apart = (a, b) => Math.hypot(homeOf(a).x - homeOf(b).x, homeOf(a).y - homeOf(b).y) > 2.4 * VIEW;
  /** @type {number[]} */
  const watchers = [];
  for (const id of ids)
    if (watchers.length < WATCHERS && watchers.every((other) => apart(id, other))) watchers.push(id);

  io.on('connection', (socket) =>
    socket.on('player:join', (/** @type {{ characterId: number } & Parameters<typeof zone.join>[2]} */ join) =>
      zone.join(socket, { id: join.characterId, ...homeOf(join.characterId) }, join),
    ),
  );
  for (const id of ids) if (!watchers.includes(id)) world.addPlayer({ id, ...homeOf(id) });
  const url = `http://127.0.0.1:${/** @type {AddressInfo} */ (http.address()).port}`;
  const joining = Promise.all(watchers.map((characterId) => connect(url, { characterId, timeout: 60 })));
  while (world.players().length < players) await sleep(5);
  await pass(0.2);
  const mirrors = await joining;

  world.onCommand(({ call }) => call === 'step' && world.tick % STEPS_PER_UPDATE === 0 && playTurn(world, ids, homeOf));
  for (let step = 0; step < 15 * TICK_RATE; step++) world.step();
  const room = new ColyseusRoom(zone, watchers);
  let compact = 0;
  for (const [index, { socket }] of mirrors.entries()) {
    socket.io.engine.on('data', (/** @type {string | ArrayBuffer} */ data) => {
      compact += typeof data === 'string' ? data.length : data.byteLength;
      // One Colyseus patch for each frame, taken from the same world.
      if (index === 0 && typeof data !== 'string') room.update();
    });
  }
  await pass(1);
  compact = room.bytes = room.moves = 0;
  await pass(seconds);
  return { compact: compact / room.moves, colyseus: room.bytes / room.moves };
}

export const calls = { compareBytes };

answer(calls);
