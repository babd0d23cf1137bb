import { copyFileSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { FIRST, field, joinAs, serve } from './harness.js';
import { ledgerAt } from './open-ledger.js';
import { describeOnEachDatabase, inspect } from './postgres.js';

const RELEASED = { sqlite: [1], postgres: [1, 2] };
const TABLES = ['zones', 'kills', 'respawns', 'characters', 'inventory'];

describeOnEachDatabase((newDatabase, kind) => {
  async function fixture(version) {
    const db = await newDatabase();
    const file = new URL(
      `../fixtures/ledger-v${version}.${kind === 'sqlite' ? 'db' : 'postgres.sql'}`,
      import.meta.url,
    );
    if (kind === 'sqlite') copyFileSync(file, db);
    else await (await inspect(db))(readFileSync(file, 'utf8'));
    return db;
  }

  test.each(RELEASED[kind])('migrating version %i keeps every value of every row', async (version) => {
    const db = await fixture(version);
    const query = await inspect(db);
    const dump = async () => {
      const rows = [];
      for (const table of TABLES) rows.push(await query(`select * from mobwright_${table} order by 1`));
      return rows;
    };
    const before = await dump();
    expect(before.filter((rows) => rows.length === 0)).toEqual([]);
    await ledgerAt(db);
    expect(await dump()).toMatchObject(before);
    expect(await query('select max(version) as version from mobwright_schema')).toEqual([{ version: 3 }]);
  });

  test('a deadline of version 1 follows a moved spawn, and is cut to what the pack allows only once', async () => {
    const db = await fixture(1);
    const query = await inspect(db);
    await query("update mobwright_respawns set resident = 'slime@95,0#0'");
    const spawns = [
      { enemy: 'slime', x: 500, y: 0 },
      { enemy: 'slime', x: 100, y: 0 },
    ];
    const waits = [];
    for (const _ of [1, 2]) {
      const server = await serve({ db, packs: [field({ spawns })] });
      expect(server.world.ids()).toEqual([FIRST]);
      waits.push(server.world.explain(FIRST + 1).timers.respawn);
      await server.close();
      await query('update mobwright_respawns set died_at = died_at - 600000');
    }
    expect(waits).toEqual([expect.closeTo(3600, -2), expect.closeTo(3000, -2)]);
  });

  test('a database of version 3 opens, with its loot, deaths, wounds, characters and keys', async () => {
    const spawns = [
      { enemy: 'slime', x: 105, y: 0, respawn: 1e11 },
      { enemy: 'golem', x: 0, y: 100 },
    ];
    const enemies = { slime: {}, golem: { hp: 1000, heals: false } };
    const server = await serve({ db: await fixture(3), packs: [field({ spawns, enemies })] });
    const client = await joinAs(server, 1);
    expect(client.all('enemy:spawn')).toMatchObject([{ templateId: 'golem', health: 700 }]);
    expect(server.world.player(1)).toMatchObject({ x: 40, y: 20, z: 5, hp: 18 });
    expect(await client.inventory()).toMatchObject({ exp: 7, items: [{ name: 'Gel', quantity: 2 }] });
    expect(await server.ledger.inventory(2)).toMatchObject({ items: { potion: 3 }, state: { quest: 1 } });
    expect(await server.ledger.transact({ key: 'gift', changes: [] })).toEqual({ ok: true, repeated: true });
  });
});
