import { copyFileSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { drops, FIRST, field, health, joinAs, serve, tempDatabase, tempFolder, until } from './harness.js';
import { ledgerAt } from './open-ledger.js';
import { describeOnEachDatabase, freePort, inspect, unreliableLink } from './postgres.js';

const slimes = (count) => Array.from({ length: count }, (_, i) => ({ enemy: 'slime', x: 100, y: 10 * i }));
const holdings = ({ exp, items }) => [exp, ...items.map(({ quantity }) => quantity)];
/** What `kills` slimes pay: XP, gel and opals. */
const payFor = (kills) => [7 * kills, 2 * kills, kills];
const fixture = (name) => new URL(`../fixtures/${name}`, import.meta.url);

/** What another program does to each kind of database. */
const MEDDLING = {
  sqlite: {
    lock: 'begin immediate',
    fault: "create trigger fault before insert on mobwright_respawns begin select raise(abort, 'disk trouble'); end",
    cure: 'drop trigger fault',
    restore: async (db) => copyFileSync(fixture('ledger-v1.db'), db),
  },
  postgres: {
    lock: 'begin; lock table mobwright_kills',
    fault: `create function fault() returns trigger language plpgsql as $$ begin raise 'disk trouble'; end $$;
      create trigger fault before insert on mobwright_respawns execute function fault()`,
    cure: 'drop trigger fault on mobwright_respawns',
    restore: async (db) => (await inspect(db))(readFileSync(fixture('ledger-v1.postgres.sql'), 'utf8')),
  },
};

describeOnEachDatabase((newDatabase, kind) => {
  const { lock, fault, cure, restore } = MEDDLING[kind];

  test('loot adds up over restarts, although enemy ids and ticks repeat', async () => {
    const db = await newDatabase();
    for (const run of [1, 2, 3]) {
      const server = await serve({
        db,
        packs: [field({ spawns: [{ enemy: 'slime', x: 100, y: 0, key: `run ${run}` }] })],
      });
      const inventory = await (await joinAs(server, 1)).attack().next('inventory:data');
      expect(holdings(inventory)).toEqual(payFor(run));
      expect(inventory.items.map((item) => item.inventory_id)).toEqual([1, 2]);
      await server.close();
    }
  });

  test('a restart never hastens a respawn, even when the pack has gained a spawn', async () => {
    const spawn = { enemy: 'slime', x: 100, y: 0, respawn: 1 };
    const db = await newDatabase();
    const first = await serve({ db, packs: [field({ spawns: [spawn] })] });
    const death = await (await joinAs(first, 1)).attack().next('enemy:death');
    await first.close();

    const second = await serve({ db, packs: [field({ spawns: [{ enemy: 'wolf', x: 900, y: 0 }, spawn] })] });
    const respawned = await (await joinAs(second, 1)).next('enemy:spawn', ({ templateId }) => templateId === 'slime');
    expect(respawned.enemyId).toBe(FIRST + 1);
    expect(Date.now() - death.timestamp).toBeGreaterThanOrEqual(990);
  });

  test('while the database is locked the world runs on, no loot is told, and a full queue refuses attacks', async () => {
    const server = await serve({ db: await newDatabase(), packs: [field({ spawns: slimes(3) })], maxPendingKills: 2 });
    const client = await joinAs(server, 1);
    const query = await inspect(server.db);
    await query(lock);

    await client.attack(FIRST).next('enemy:death');
    await client.attack(FIRST + 1).next('enemy:death');
    expect((await client.attack(FIRST + 2).next('combat:error')).message).toMatch(/paused/);
    expect(client.events()).not.toContain('loot:drop');
    expect(client.events()).not.toContain('inventory:data');
    expect(await health(server)).toMatchObject({ pendingKills: 2 });
    expect(await drops(server, 'ledger_full')).toBe(1);

    await query('rollback');
    for (const kills of [1, 2]) expect(holdings(await client.next('inventory:data'))).toEqual(payFor(kills));
    expect(holdings(await client.attack(FIRST + 2).next('inventory:data'))).toEqual(payFor(3));
    expect(client.all('loot:drop').map(({ enemyId }) => enemyId)).toEqual([FIRST, FIRST + 1, FIRST + 2]);
  });

  test('a character who changes zones before the commit is told of its loot where it is', async () => {
    const server = await serve({ db: await newDatabase(), packs: [field(), field({ name: 'cave' })] });
    const before = await joinAs(server, 1);
    const query = await inspect(server.db);
    await query(lock);
    await before.attack().next('enemy:death');
    const after = await joinAs(server, 1, { query: { zone: 'cave' } });
    await query('rollback');
    expect(holdings(await after.next('inventory:data'))).toEqual(payFor(1));
    expect(after.events().slice(-2)).toEqual(['loot:drop', 'inventory:data']);
  });

  test('a kill whose last write fails leaves nothing behind, and is paid once when the fault clears', async () => {
    const server = await serve({ db: await newDatabase() });
    const query = await inspect(server.db);
    await query(fault);
    const client = (await joinAs(server, 1)).attack();
    await until(() => expect(server.errors).toMatchObject([{ cause: 'disk trouble' }]));
    expect(await client.inventory()).toEqual({ exp: 0, items: [] });
    await query(cure);
    expect(holdings(await client.next('inventory:data'))).toEqual(payFor(1));
  });

  test('random batches that repeat earlier kills pay each once, and show each inventory as that kill left it', async () => {
    const ledger = await ledgerAt(await newDatabase());
    await ledger.openZone('field');
    const item = fc
      .constantFrom('1', "o'pal", '剣', '__proto__')
      .map((id) => ({ id, name: id, type: 'etc', icon: '' }));
    const loot = fc.array(fc.record({ item, quantity: fc.constantFrom(1, 3, 2 ** 33) }), { maxLength: 3 });
    const grant = fc.record({ characterId: fc.constantFrom(1, 2, 2 ** 40), xp: fc.constantFrom(0, 0.5, 7), loot });
    const shares = fc.uniqueArray(grant, { selector: ({ characterId }) => characterId });
    const totals = new Map();
    const summary = ({ xp, stacks }) =>
      new Map([['xp', xp], ...stacks.map(({ item, quantity }) => [item.id, quantity])]);
    const expected = [];
    const kills = fc.sample(shares, { seed: 4, numRuns: 80 }).map((grants, sequence) => {
      expected[sequence] = grants.map(({ characterId, xp, loot }) => {
        const total = new Map(totals.get(characterId));
        for (const [name, gain] of [['xp', xp], ...loot.map((drop) => [drop.item.id, drop.quantity])]) {
          total.set(name, (total.get(name) ?? 0) + gain);
        }
        totals.set(characterId, total);
        return total;
      });
      return { zone: 'field', epoch: 1, sequence, enemyType: 'slime', at: 0, grants };
    });
    for (let end = 4; end <= kills.length; end += 4) {
      const start = Math.max(0, end - 4 - (end % 3) * 2);
      const told = await ledger.record(kills.slice(start, end));
      expect(told.map((inventories) => inventories.map(summary))).toEqual(expected.slice(start, end));
    }
    const ids = [];
    for (const id of totals.keys()) ids.push(...(await ledger.inventory(id)).stacks.map((stack) => stack.id));
    expect(Math.max(...ids)).toBe(ids.length);
  });

  test('no kill is too odd to store: a NUL in a name, a deadline past all time, 2,500 sharers', async () => {
    const ledger = await ledgerAt(await newDatabase());
    await ledger.openZone('z');
    const loot = [{ item: { id: 'a\0', name: '\0', type: '\0', icon: '\0' }, quantity: 1 }];
    const grants = Array.from({ length: 2500 }, (_, i) => ({ characterId: i + 1, xp: 1, loot }));
    await ledger.record([
      { zone: 'z', epoch: 1, sequence: 1, enemyType: '\0', at: 0, grants, respawn: { key: 'k', at: 1e30 } },
    ]);
    expect(await ledger.inventory(2500)).toMatchObject({ xp: 1, stacks: [{ quantity: 1 }] });
    expect((await ledger.openZone('z')).residents.get('k').respawnAt).toBe(Number.MAX_SAFE_INTEGER);
  });

  test('close saves a backlog and tells its owner', async () => {
    const server = await serve({ db: await newDatabase(), packs: [field({ spawns: slimes(200) })] });
    const client = await joinAs(server, 1);
    const reason = new Promise((resolve) => client.socket.on('disconnect', resolve));
    for (const id of server.world.ids()) server.world.damage(id, 99, { by: 1 });
    await server.close();
    // The reason for which a stock client reconnects by itself.
    expect(await reason).toBe('transport close');
    expect(client.all('loot:drop')).toHaveLength(200);

    // After a clean stop, SQLite's one file holds everything.
    const db = kind === 'sqlite' ? tempDatabase() : server.db;
    if (db !== server.db) copyFileSync(server.db, db);
    expect(await (await inspect(db))('select xp from mobwright_characters')).toEqual([{ xp: 7 * 200 }]);
  });

  test('a database of version 1 opens, with its inventories and respawn deadlines', async () => {
    const db = await newDatabase();
    await restore(db);
    const spawns = [
      { enemy: 'slime', x: 100, y: 0, key: 'dead for centuries' },
      { enemy: 'slime', x: 0, y: 100 },
    ];
    const server = await serve({ db, packs: [field({ spawns })] });
    expect(server.world.ids()).toEqual([FIRST + 1]);
    const client = await joinAs(server, 1);
    expect(holdings(await client.inventory())).toEqual(payFor(1));
    expect(holdings(await client.attack(FIRST + 1).next('inventory:data'))).toEqual(payFor(2));
  });

  test('a database from a newer release is refused and left as it was', async () => {
    const db = await newDatabase();
    const query = await inspect(db);
    await query(
      'create table mobwright_schema (version integer primary key); insert into mobwright_schema values (99)',
    );
    await expect(serve({ db })).rejects.toThrow(/a newer Mobwright wrote it.*version 99/);
    expect(await query('select * from mobwright_schema')).toEqual([{ version: 99 }]);
    await expect(query('select * from mobwright_zones')).rejects.toThrow('mobwright_zones');
  });

  if (kind !== 'postgres') return;

  test('servers that start together on an empty database migrate it once, and one gets the zone', async () => {
    const db = await newDatabase();
    const records = await Promise.all([1, 2, 3].map(async () => (await ledgerAt(db)).openZone('field')));
    expect(records.map((record) => record?.epoch).sort()).toEqual([1, undefined, undefined]);
  });

  test.each(['lose the answer', 'hang'])('a commit that the network makes %s is paid once', async (atCommit) => {
    const link = await unreliableLink(await newDatabase());
    const server = await serve({ db: link.url });
    const client = await joinAs(server, 1);
    link.atCommit = atCommit;
    await client.attack().next('enemy:death');
    await server.pass(0.2);
    expect(holdings(await client.next('inventory:data', undefined, 60_000))).toEqual(payFor(1));
    expect(server.errors[0].message).toMatch(/the database is failing/);
    expect(holdings(await client.inventory())).toEqual(payFor(1));
    expect(client.all('loot:drop')).toHaveLength(1);
  });

  test('close gives up on a database that hangs, is not ready meanwhile, says what was lost, and frees the port', async () => {
    const link = await unreliableLink(await newDatabase());
    const server = await serve({ db: link.url });
    link.atCommit = 'hang';
    await (await joinAs(server, 1)).attack().next('enemy:death');
    const closed = expect(server.close()).rejects.toThrow('Stopped with 1 kill unsaved');
    expect((await fetch(`${server.url}/zones/field/ready`)).status).toBe(503);
    await closed;
    expect((await serve({ port: Number(new URL(server.url).port) })).url).toBe(server.url);
  });

  test('a refused login names the cause, and neither the user nor the password', async () => {
    const db = Object.assign(new URL(await newDatabase()), { username: 'hushuser', password: 'hushword' }).href;
    const error = await serve({ db }).catch((thrown) => thrown);
    expect(error.message).toMatch(/^Cannot use the database postgres:\/\/.*(role|user)/);
    expect(error.stack + JSON.stringify(error.cause)).not.toContain('hush');
  });
});

test('what is no database is refused with the cause, and not overwritten', async () => {
  const folder = tempFolder();
  const notes = join(folder, 'notes.txt');
  writeFileSync(notes, 'Not a database, and worth keeping.');
  await expect(serve({ db: notes })).rejects.toThrow('file is not a database');
  expect(readFileSync(notes, 'utf8')).toBe('Not a database, and worth keeping.');
  await expect(serve({ db: folder })).rejects.toThrow('it is a folder');
  await expect(serve({ db: join(folder, 'missing', 'game.db') })).rejects.toThrow('there is no folder');
});

test.each([
  ['postgres://me:hush@127.0.0.1:PORT/game', /postgres:\/\/127\.0\.0\.1:\d+\/game: connect ECONNREFUSED/],
  [' postgresql://127.0.0.1:PORT/game?password=hush\n', /ECONNREFUSED/],
  ['postgres://me:12/hush@127.0.0.1:PORT/game', /percent-encoded/],
  ['postgres://me:hush#1@127.0.0.1:PORT/game', /percent-encoded/],
  ['postgres://me:hush@127.0.0.1:port/game', /must read postgres:/],
  ['postgres:/me:hush@127.0.0.1:PORT/game', /begins postgres:/],
  ['mysql://me:hush@127.0.0.1:PORT/game', /begins postgres:/],
  ['me:hush@127.0.0.1:PORT/game', /begins postgres:/],
  ['host=127.0.0.1 password=hush', /begins postgres:/],
])('the database %j fails without showing its password', async (address, message) => {
  const error = await serve({ db: address.replace('PORT', `${await freePort()}`) }).catch((thrown) => thrown);
  expect(error.message).toMatch(message);
  expect(error.stack + JSON.stringify(error.cause)).not.toContain('hush');
});
