import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { Client, FIRST, field, tempFolder } from '../server/harness.js';
import { inspect } from '../server/postgres.js';
import { LONG } from '../support/long.js';
import { withOgre } from './duelist.js';

export function report(trial, figures) {
  if (LONG) process.stdout.write(`${trial}: ${JSON.stringify(figures)}\n`);
}

const BOTS = [1, 2, 3, 4];
const XP = 7;
/** Seconds, by resident. Some outlast one restart or many, and the rest keep the bots busy. */
const RESPAWNS = [3600, 20, 6, 2, 0.6, 0.6, 0.6, 0.6].flatMap((seconds) => BOTS.map(() => seconds));
/** A world that catches up after a stall runs this much ahead of the clock, within one run. */
const CATCH_UP_MS = 300;

/** Each resident is a type of its own with an item of its own, so that every grant can be traced to its kill. */
export function farmFile() {
  const each = (entry) => Object.fromEntries(RESPAWNS.map(entry));
  const { source } = field({
    items: each((_, i) => [`item${i}`, { name: `Item ${i}` }]),
    enemies: each((respawn, i) => [`type${i}`, { hp: 20, xp: XP, respawn, drops: [{ item: `item${i}`, chance: 1 }] }]),
    spawns: RESPAWNS.map((_, i) => ({ enemy: `type${i}`, x: 10, y: i })),
  });
  const file = join(tempFolder(), 'farm.json');
  writeFileSync(file, JSON.stringify(withOgre(source)));
  return file;
}

/** Bots that kill without pause, and keep all that they are told over every run of the server. */
export class Farm {
  deaths = [];
  loot = [];
  sightings = [];
  /** By character, the last that it was shown. */
  inventories = new Map();

  /** Joins the `epoch`th run of the server. Returns the clients. */
  join(url, epoch) {
    return BOTS.map((characterId) => {
      const client = new Client(url);
      const mine = (enemyId) => (enemyId - FIRST) % BOTS.length === characterId - 1;
      const alive = new Set();
      const unpaid = [];
      let target = 0;
      const attack = () => {
        if (alive.has(target) || alive.size === 0) return;
        target = Math.min(...alive);
        client.attack(target);
      };
      client.socket
        .on('enemy:spawn', ({ enemyId, templateId }) => {
          if (!mine(enemyId) || templateId === 'ogre') return;
          this.sightings.push({ resident: enemyId - FIRST, epoch, at: Date.now() });
          alive.add(enemyId);
          attack();
        })
        .on('enemy:death', ({ enemyId, timestamp }) => {
          if (!alive.delete(enemyId)) return;
          const death = { resident: enemyId - FIRST, epoch, characterId, at: timestamp };
          this.deaths.push(death);
          unpaid.push(death);
          target = 0;
          attack();
        })
        .on('loot:drop', ({ items }) => this.loot.push({ ...unpaid.shift(), items }))
        .on('inventory:data', (inventory) => this.inventories.set(characterId, inventory));
      return client.emit('player:join', { characterId });
    });
  }

  /** Compares what the bots were told with the database. */
  async audit(db) {
    const query = await inspect(db);
    const kills = (await query('select * from mobwright_kills order by epoch, sequence')).map((row) => {
      const resident = Number(row.enemy_type.slice('type'.length));
      const [{ characterId }] = JSON.parse(row.grants);
      return {
        resident,
        characterId,
        epoch: row.epoch,
        at: row.killed_at,
        until: row.killed_at + 1000 * RESPAWNS[resident],
      };
    });

    // Nothing lost: the nth loot that a bot heard of in a run is its nth stored kill of that run.
    const unmatched = [...kills];
    for (const { resident, epoch, characterId, at, items } of this.loot) {
      const index = unmatched.findIndex((kill) => kill.epoch === epoch && kill.characterId === characterId);
      expect(unmatched[index], `the kill of resident ${resident} in run ${epoch}`).toMatchObject({ resident });
      expect(unmatched.splice(index, 1)[0].at).toBeLessThanOrEqual(at);
      expect(items).toMatchObject([{ itemId: `item${resident}`, quantity: 1 }]);
    }

    // Nothing doubled: no life has two kills, and holdings are exactly what the kills paid.
    const previous = new Map();
    for (const kill of kills) {
      expect(kill.at + CATCH_UP_MS).toBeGreaterThanOrEqual(previous.get(kill.resident)?.until ?? 0);
      previous.set(kill.resident, kill);
    }
    const stacks = await query('select * from mobwright_inventory');
    const characters = await query('select * from mobwright_characters');
    for (const id of BOTS) {
      const own = kills.filter(({ characterId }) => characterId === id);
      const paid = {};
      for (const { resident } of own) paid[`item${resident}`] = (paid[`item${resident}`] ?? 0) + 1;
      const held = stacks.filter((stack) => stack.character_id === id).map((stack) => [stack.item_id, stack.quantity]);
      expect(Object.fromEntries(held)).toEqual(paid);
      expect(characters.find((row) => row.character_id === id)?.xp ?? 0).toBe(XP * own.length);
      expect(this.inventories.get(id)?.exp ?? 0).toBeLessThanOrEqual(XP * own.length);
    }

    const early = this.sightings.filter(({ resident, epoch, at }) =>
      kills.some((kill) => kill.resident === resident && kill.epoch < epoch && at < kill.until - 1),
    );
    expect(early).toEqual([]);
    const deadAcrossRestart = kills.filter((kill) =>
      this.sightings.some(({ epoch, at }) => epoch > kill.epoch && at < kill.until),
    ).length;
    return { deaths: this.deaths.length, committed: kills.length, told: this.loot.length, deadAcrossRestart };
  }
}
