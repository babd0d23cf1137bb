import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { definePack } from 'mobwright';
import { startServer } from 'mobwright/server';
import { io } from 'socket.io-client';
import { onTestFinished, vi } from 'vitest';

export const FIRST = 2_000_001;

/** A pack in which everything happens in a moment. By default it holds one slime, in reach, that never fights back. */
export function field(overrides = {}) {
  return definePack({
    format: 1,
    name: 'field',
    tickRate: 50,
    bounds: { minX: -5000, minY: -5000, maxX: 5000, maxY: 5000 },
    player: { hp: 30, damage: 10, attackRange: 150, attackInterval: 0.04, start: { x: 0, y: 0, z: 300 } },
    wander: { speed: 100, pause: 0.1, offset: 2000, arrive: 5 },
    items: {
      2001: { name: 'Gel', type: 'etc', icon: 'gel' },
      "o'pal": { name: 'Opal"; --', type: 'gem', icon: 'opal' },
    },
    enemyDefaults: { behavior: 'melee', aggro: 'never', hp: 30, xp: 7, respawn: '1h' },
    enemies: {
      slime: {
        name: 'Slime',
        level: 2,
        drops: [
          { item: 2001, chance: 1, quantity: 2 },
          { item: "o'pal", chance: 1 },
        ],
      },
      walker: { name: 'Walker', speed: 100, hp: 1e6 },
      wolf: { name: 'Wolf', aggro: 'passive', hp: 1e6, speed: 100, damage: 10, attackRange: 150, attackInterval: 0.06 },
    },
    spawns: [{ enemy: 'slime', x: 100, y: 0, z: 300 }],
    ...overrides,
  });
}

export function tempFolder() {
  const folder = mkdtempSync(join(tmpdir(), 'mobwright-'));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

export const tempDatabase = () => join(tempFolder(), 'ledger.db');

export const until = (check, timeout = 10_000) => vi.waitFor(check, { timeout, interval: 5 });

/** Starts a server on a free loopback port, and stops it with the test. `world` is the first zone's. */
export async function serve(options = {}) {
  const errors = [];
  const logs = [];
  const log = (fields, message) => logs.push({ ...fields, message });
  const logger = { info: log, warn: log, error: (...line) => errors.push(logs[log(...line) - 1]) };
  const db = options.db ?? ':memory:';
  const server = await startServer({ packs: [field()], port: 0, seed: 1, logger, ...options, db });
  onTestFinished(() => server.close().catch(() => {}));
  const [zone] = server.zones.values();
  const { world } = zone;
  /** Lets game time pass, to show that something does not happen. */
  async function pass(seconds) {
    const end = world.time + seconds;
    await vi.waitUntil(() => world.time >= end, { timeout: 10_000, interval: 5 });
  }
  return { ...server, zone, world, errors, logs, db, pass };
}

/** A stock Socket.IO client that keeps all that it hears. */
export class Client {
  log = [];
  #taken = new Set();

  constructor(url, options = {}) {
    this.socket = io(url, { transports: ['websocket'], reconnection: false, forceNew: true, ...options });
    this.socket.onAny((event, payload) => this.log.push({ event, payload }));
    onTestFinished(() => void this.socket.disconnect());
  }

  /** Resolves to `'connected'`, or to the reason why not. */
  connection() {
    return new Promise((resolve) => {
      this.socket.on('connect', () => resolve('connected')).on('connect_error', (error) => resolve(error.message));
    });
  }

  /** Resolves to the reason for the next disconnection. */
  departure() {
    return new Promise((resolve) => this.socket.once('disconnect', resolve));
  }

  emit(event, ...payload) {
    this.socket.emit(event, ...payload);
    return this;
  }

  all(name) {
    return this.log.filter(({ event }) => event === name).map(({ payload }) => payload);
  }

  events() {
    return this.log.map(({ event }) => event);
  }

  clear() {
    this.log = [];
  }

  /** The earliest such payload that no call has returned yet. */
  next(name, matches = (_payload) => true, timeout = 10_000) {
    return until(() => {
      const entry = this.log.find((heard) => heard.event === name && !this.#taken.has(heard) && matches(heard.payload));
      if (!entry) throw new Error(`No ${name} came. The last events were: ${this.events().slice(-8).join(', ')}`);
      this.#taken.add(entry);
      return entry.payload;
    }, timeout);
  }

  /** Waits until the server has handled all that was sent, and its answers have arrived. Leaves no trace in the log. */
  async settle() {
    this.emit('player:join', { characterId: 1, characterName: {} });
    const answer = await this.next('player:join_error', ({ error }) => error.includes('characterName'));
    this.log = this.log.filter(({ payload }) => payload !== answer);
    return this;
  }

  /** Resolves to the reply to one of the game's own requests. */
  ask(event, payload = undefined) {
    return this.socket.timeout(20_000).emitWithAck(event, payload);
  }

  attack(targetEnemyId = FIRST) {
    return this.emit('combat:attack', { targetEnemyId });
  }

  inventory() {
    this.log = this.log.filter(({ event }) => event !== 'inventory:data');
    return this.emit('inventory:load').next('inventory:data');
  }
}

export function joinAs(server, characterId, options = {}) {
  return new Client(server.url, options)
    .emit('player:join', { characterId, characterName: `Hero ${characterId}` })
    .settle();
}

export const health = async ({ url }) => (await fetch(`${url}/healthz`)).json();

/** Each sample of `/metrics`, by its name and labels. */
export async function metrics({ url }) {
  const lines = (await (await fetch(`${url}/metrics`)).text()).split('\n').filter((line) => /^\w/.test(line));
  return Object.fromEntries(
    lines.map((line) => /^(.*) (\S+)$/.exec(line)).map(([, name, value]) => [name, Number(value)]),
  );
}

export const drops = async (server, reason) => (await metrics(server))[`mobwright_drops_total{reason="${reason}"}`];
