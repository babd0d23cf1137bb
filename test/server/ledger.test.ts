import { copyFileSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import Database from 'libsql';
import { expect, onTestFinished, test } from 'vitest';
import { openSqliteLedger } from '../../dist/server/ledger/sqlite.js';
import { FIRST, field, joinAs, serve, tempDatabase, tempFolder, until } from './harness.js';

const slimes = (count) => Array.from({ length: count }, (_, i) => ({ enemy: 'slime', x: 100, y: 10 * i }));
const holdings = ({ exp, items }) => [exp, ...items.map(({ quantity }) => quantity)];
/** What `kills` slimes pay: XP, gel and opals. */
const payFor = (kills) => [7 * kills, 2 * kills, kills];

/** Another program's connection to the file. */
function open(path) {
  const db = new Database(path);
  onTestFinished(() => void db.close());
  return db;
}

test('loot is in the file by the time that its owner hears of it', async () => {
  const server = await serve();
  const db = open(server.db);
  const client = await joinAs(server, 1);
  const stored = new Promise((resolve) => {
    client.socket.on('loot:drop', () => resolve(db.prepare('select quantity from mobwright_inventory').pluck().all()));
  });
  client.attack();
  expect(await stored).toEqual([2, 1]);
});

test('loot adds up over restarts, although enemy ids and ticks repeat', async () => {
  const db = tempDatabase();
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
  const spawn = { enemy: 'slime', x: 100, y: 0, respawn: 2 };
  const first = await serve({ packs: [field({ spawns: [spawn] })] });
  const death = await (await joinAs(first, 1)).attack().next('enemy:death');
  await first.close();

  const second = await serve({ db: first.db, packs: [field({ spawns: [{ enemy: 'wolf', x: 900, y: 0 }, spawn] })] });
  const respawned = await (await joinAs(second, 1)).next('enemy:spawn', ({ templateId }) => templateId === 'slime');
  expect(respawned.enemyId).toBe(FIRST + 1);
  expect(Date.now() - death.timestamp).toBeGreaterThanOrEqual(1999);
  await second.close();

  expect((await serve({ db: first.db, packs: [field({ spawns: [spawn] })] })).world.count).toBe(1);
});

test('while the database is locked the world runs on, a full queue refuses attacks, and nothing is lost', async () => {
  const server = await serve({ packs: [field({ spawns: slimes(3) })], maxPendingKills: 2 });
  const client = await joinAs(server, 1);
  const db = open(server.db);
  db.exec('begin immediate');

  await client.attack(FIRST).next('enemy:death');
  await client.attack(FIRST + 1).next('enemy:death');
  expect((await client.attack(FIRST + 2).next('combat:error')).message).toMatch(/paused/);
  expect(client.events()).not.toContain('loot:drop');
  expect(client.events()).not.toContain('inventory:data');
  expect(await client.inventory()).toEqual({ exp: 0, items: [] });
  expect(await (await fetch(`${server.url}/healthz`)).json()).toMatchObject({ pendingKills: 2 });

  db.exec('rollback');
  for (const kills of [1, 2]) expect(holdings(await client.next('inventory:data'))).toEqual(payFor(kills));
  expect(holdings(await client.attack(FIRST + 2).next('inventory:data'))).toEqual(payFor(3));
  expect(client.all('loot:drop').map(({ enemyId }) => enemyId)).toEqual([FIRST, FIRST + 1, FIRST + 2]);
  expect(server.errors).toMatchObject([{ cause: 'database is locked' }]);
});

test('a kill whose last write fails leaves nothing behind, and is paid once when the fault clears', async () => {
  const server = await serve();
  const db = open(server.db);
  db.exec("create trigger fault before insert on mobwright_respawns begin select raise(abort, 'disk trouble'); end");
  const client = (await joinAs(server, 1)).attack();
  await until(() => expect(server.errors).toMatchObject([{ cause: 'disk trouble' }]));
  expect(await client.inventory()).toEqual({ exp: 0, items: [] });
  db.exec('drop trigger fault');
  expect(holdings(await client.next('inventory:data'))).toEqual(payFor(1));
});

test('a kill that is recorded again, as after a commit whose answer was lost, grants nothing more', async () => {
  const ledger = await openSqliteLedger(tempDatabase());
  const grants = [{ characterId: 1, xp: 5, loot: [{ item: field().items[2001], quantity: 3 }] }];
  const kill = { zone: 'field', epoch: 1, sequence: 1, enemyType: 'slime', at: 0, grants };
  await ledger.record([kill]);
  await ledger.record([kill, { ...kill, sequence: 2 }]);
  expect(await ledger.inventory(1)).toMatchObject({ xp: 10, stacks: [{ quantity: 6 }] });
  await ledger.close();
});

test('close saves a backlog, tells its owner, and leaves everything in the one file', async () => {
  const server = await serve({ packs: [field({ spawns: slimes(200) })] });
  const client = await joinAs(server, 1);
  const reason = new Promise((resolve) => client.socket.on('disconnect', resolve));
  for (const id of server.world.ids()) server.world.damage(id, 99, { by: 1 });
  await server.close();
  // The reason for which a stock client reconnects by itself.
  expect(await reason).toBe('transport close');
  expect(client.all('loot:drop')).toHaveLength(200);

  const copy = tempDatabase();
  copyFileSync(server.db, copy);
  expect(holdings(await (await joinAs(await serve({ db: copy }), 1)).inventory())).toEqual(payFor(200));
});

test('close gives up on a database that stays away, says what was lost, and frees the port', async () => {
  const server = await serve();
  open(server.db).exec('begin immediate');
  await (await joinAs(server, 1)).attack().next('enemy:death');
  await expect(server.close()).rejects.toThrow('Stopped with 1 kill unsaved: database is locked.');
  expect((await serve({ port: Number(new URL(server.url).port) })).url).toBe(server.url);
});

test('a database of version 1 opens, with its inventories and respawn deadlines', async () => {
  const db = tempDatabase();
  copyFileSync(new URL('../fixtures/ledger-v1.db', import.meta.url), db);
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
  const db = tempDatabase();
  open(db).exec(
    'create table mobwright_schema (version integer primary key); insert into mobwright_schema values (99)',
  );
  const before = readFileSync(db);
  await expect(serve({ db })).rejects.toThrow(/a newer Mobwright wrote it.*version 99/);
  expect(readFileSync(db)).toEqual(before);
});

test('what is no database is refused with the cause, and not overwritten', async () => {
  const folder = tempFolder();
  const notes = join(folder, 'notes.txt');
  writeFileSync(notes, 'Not a database, and worth keeping.');
  await expect(serve({ db: notes })).rejects.toThrow('file is not a database');
  expect(readFileSync(notes, 'utf8')).toBe('Not a database, and worth keeping.');
  await expect(serve({ db: folder })).rejects.toThrow('it is a folder');
  await expect(serve({ db: join(folder, 'missing', 'game.db') })).rejects.toThrow('there is no folder');
  await expect(serve({ db: 'postgres://me:secret@/game' })).rejects.toThrow(/^[^@]*not a postgres:\/\/ address\.$/);
});
