import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { io } from 'socket.io-client';
import { onTestFinished } from 'vitest';
import { FIRST, field } from '../../server/harness.js';
import { withOgre } from '../../trials/duelist.js';

/** As `deploy/haproxy.cfg` names them. */
export const ZONES = ['meadow', 'crypt'];
export const CHARACTERS = 7;
export const XP = 7;
/** Seconds, by resident. Some outlast one takeover or many, and the rest keep the bots busy. */
export const RESPAWNS = [3600, 20, 5, 0.5, 0.5].flatMap((seconds) => Array(CHARACTERS).fill(seconds));

/** Each resident is a type of its own, with an item of the same name, so that every grant can be traced to its kill. */
export function packFiles(folder) {
  return ZONES.map((name) => {
    const each = (entry) => Object.fromEntries(RESPAWNS.map((respawn, i) => [`${name}${i}`, entry(respawn, i)]));
    const { source } = field({
      name,
      tickRate: 20,
      items: each(() => ({ name: 'Trophy' })),
      enemies: each((respawn, i) => ({ hp: 10, xp: XP, respawn, drops: [{ item: `${name}${i}`, chance: 1 }] })),
      spawns: RESPAWNS.map((_, i) => ({ enemy: `${name}${i}`, x: 10, y: i })),
    });
    const file = join(folder, `${name}.json`);
    writeFileSync(file, JSON.stringify(withOgre(source)));
    return file;
  });
}

/** A stock client, with its default transports and reconnection, that kills its own residents and keeps all it is told. */
export class Bot {
  /** `{ zone, pid, at }`: the process that told of a death in a zone, and when by its own clock. */
  deaths = [];
  /** `{ resident, at }`, for each enemy seen alive. */
  sightings = [];
  /** `{ xp, items, at, loot?, asked? }`: each inventory, with the item that came just before, or if it followed a join. */
  inventories = [];
  /** `{ reason, at }`. */
  disconnections = [];
  /** `{ item, at }`, for every drop. */
  drops = [];

  constructor(url, characterId, zone, options = {}) {
    Object.assign(this, { url, characterId, options });
    this.enter(zone);
    onTestFinished(() => this.stop());
  }

  stop() {
    this.socket.off().disconnect();
  }

  /** When it first got loot for a kill that a process made after `since`. */
  paidAfter(since, pid = undefined) {
    const death = this.deaths.find((one) => one.at > since && (pid === undefined || one.pid === pid));
    return death && this.inventories.find(({ loot, at }) => loot && at >= death.at)?.at;
  }

  enter(zone) {
    const { characterId } = this;
    if (this.socket) this.stop();
    this.zone = zone;
    const socket = io(this.url, { query: { zone }, forceNew: true, ...this.options });
    this.socket = socket;
    const alive = new Set();
    /** Enemies that it has seen die since it joined, and whose loot is to come. */
    const slain = new Set();
    let target: number | undefined;
    let loot: string | undefined;
    let asked = false;
    const attack = () => {
      if (alive.has(target) || alive.size === 0) return;
      target = Math.min(...alive);
      socket.emit('combat:attack', { targetEnemyId: target });
    };
    socket
      .on('connect', () => socket.emit('player:join', { characterId }))
      .on('disconnect', (reason) => this.disconnections.push({ reason, at: Date.now() }))
      .on('player:joined', () => {
        alive.clear();
        slain.clear();
        [target, loot, asked] = [undefined, undefined, true];
        socket.emit('inventory:load');
      })
      .on('enemy:spawn', ({ enemyId, templateId }) => {
        if ((enemyId - FIRST) % CHARACTERS !== characterId - 1 || templateId === 'ogre') return;
        this.sightings.push({ resident: templateId, at: Date.now() });
        alive.add(enemyId);
        attack();
      })
      .on('enemy:death', ({ enemyId, killerName, timestamp }) => {
        if (!alive.delete(enemyId)) return;
        slain.add(enemyId);
        this.deaths.push({ zone, pid: Number(killerName), at: timestamp });
        target = undefined;
        attack();
      })
      .on('loot:drop', ({ enemyId, items: [{ itemId }] }) => {
        this.drops.push({ item: itemId, at: Date.now() });
        // A drop that has followed it from elsewhere may come before an inventory of another moment.
        if (itemId.startsWith(zone) && slain.delete(enemyId)) loot = itemId;
      })
      .on('inventory:data', ({ exp, items }) => {
        const held = Object.fromEntries(items.map((item) => [item.item_id, item.quantity]));
        this.inventories.push({ xp: exp, items: held, at: Date.now(), loot, asked: asked && !loot });
        asked &&= loot !== undefined;
        loot = undefined;
      });
  }
}
