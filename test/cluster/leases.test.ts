import { readFileSync } from 'node:fs';
import { setTimeout as sleep, setImmediate as turnOfLoop } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { mobwright } from '../cli/run.js';
import { Client, FIRST, field, health, joinAs, metrics, serve, until } from '../server/harness.js';
import { ledgerAt } from '../server/open-ledger.js';
import { describeWithPostgres, inspect, postgresDatabases } from '../server/postgres.js';
import { cuttableLink } from './link.js';

const slimes = [0, 1].map((y) => ({ enemy: 'slime', x: 100, y }));
const packs = [field({ spawns: slimes })];
const running = (server) => until(() => expect(server.runs('field')).toBe(true), 30_000);
const ready = async ({ url }, zone = 'field') => (await fetch(`${url}/zones/${zone}/ready`)).status;
const kill = (epoch, sequence) => {
  const grants = [{ characterId: 1, xp: 1, loot: [] }];
  return { zone: 'field', epoch, sequence, enemyType: 'slime', at: 0, grants };
};
const EXPIRE = "update mobwright_zones set lease_ends = clock_timestamp() - interval '1s'";

describeWithPostgres('processes that share a database', () => {
  const newDatabase = postgresDatabases();

  test('a standby takes no step, is not ready, and refuses so that stock clients try again', async () => {
    const db = await newDatabase();
    const owner = await serve({ db, packs });
    const standby = await serve({ db, packs: [...packs, field({ name: 'cave' })] });
    await owner.pass(0.2);
    expect(standby.world.tick).toBe(0);
    expect([await ready(owner), await ready(standby), await ready(standby, 'cave')]).toEqual([200, 503, 200]);
    expect(await metrics(standby)).toMatchObject({
      'mobwright_zone_running{zone="field"}': 0,
      'mobwright_enemies{zone="field"}': 0,
      'mobwright_zone_running{zone="cave"}': 1,
    });
    for (const transports of [['polling'], ['websocket']]) {
      const client = new Client(standby.url, { transports, reconnection: true });
      expect(await client.connection()).toMatch(/error/);
      expect(client.socket.active).toBe(true);
    }
    expect(await new Client(standby.url, { query: { zone: 'cave' } }).connection()).toBe('connected');
  });

  test('of processes that claim a new zone at the same instant, one gets it and none fails', async () => {
    const db = await newDatabase();
    const ledgers = await Promise.all([1, 2, 3].map(() => ledgerAt(db)));
    // Holds each insert until the clock's next hundredth of a second, so that they meet.
    await (await inspect(db))(`
      create function meet() returns trigger language plpgsql as $$ begin
        while clock_timestamp() < date_bin('10 ms', statement_timestamp(), 'epoch') + '10 ms' loop end loop;
        return new;
      end $$;
      create trigger meet before insert on mobwright_zones for each row execute function meet()`);
    for (let zone = 0; zone < 100; zone++) {
      const claims = await Promise.all(ledgers.map((ledger) => ledger.openZone(`zone ${zone}`)));
      expect(claims.flatMap((claim) => claim?.epoch ?? [])).toEqual([1]);
    }
  });

  test('close hands over at once, with inventories, respawn deadlines and the listeners of the game', async () => {
    const db = await newDatabase();
    const owner = await serve({ db, packs, lease: 3600 });
    const started = [];
    const standby = await serve({ db, packs, lease: 3600, onZoneStart: (zone) => started.push(zone.world.ids()) });
    const deaths = [];
    standby.zone.on('died', ({ id }) => deaths.push(id));
    await joinAs(owner, 1);
    owner.world.damage(FIRST, 99, { by: 1 });
    await owner.close();

    await running(standby);
    expect(started).toEqual([[FIRST + 1]]);
    const client = await joinAs(standby, 1);
    expect(client.all('enemy:spawn').map(({ enemyId }) => enemyId)).toEqual([FIRST + 1]);
    expect((await client.inventory()).exp).toBe(7);
    expect((await client.attack(FIRST + 1).next('inventory:data')).exp).toBe(14);
    expect(deaths).toEqual([FIRST + 1]);
    expect([...owner.errors, ...standby.errors]).toEqual([]);
  });

  test.each(['an event', 'a step'])('an owner that wakes past its lease to %s does nothing more', async (first) => {
    const server = await serve({ db: await newDatabase(), packs, lease: 2 });
    const clients = [await joinAs(server, 1), await joinAs(server, 2, { transports: ['polling'] })];
    const reasons = Promise.all(clients.map((client) => client.departure()));
    // So that a long poll is waiting for its answer.
    await server.pass(0.3);
    const { tick } = server.world;
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 2000);
    if (first === 'an event') server.zone.emitNear(FIRST, 'stale');
    // Time for every overdue timer, and too little for a renewal.
    for (const _ of [1, 2]) await turnOfLoop();
    server.zone.emitNear(FIRST, 'stale');
    expect(server.world.tick).toBe(tick);
    for (const reason of await reasons) expect(reason).toMatch(/^transport (close|error)$/);
    for (const client of clients) expect(client.events().filter((name) => /stale|left/.test(name))).toEqual([]);
  });

  test('if nobody takes over, the same world runs on after an outage, and the kills that waited are paid', async () => {
    const link = await cuttableLink(await newDatabase());
    const server = await serve({ db: link.url, packs, lease: 2 });
    const client = await joinAs(server, 1);
    const reason = client.departure();
    link.cut();
    server.world.damage(FIRST, 99, { by: 1 });
    server.world.damage(FIRST + 1, 5);
    expect(await reason).toBe('transport close');
    expect(await ready(server)).toBe(503);
    expect(await health(server)).toMatchObject({ status: 'ok', pendingKills: 1 });
    expect(client.events()).not.toContain('loot:drop');

    link.heal();
    await running(server);
    await until(async () => expect((await health(server)).pendingKills).toBe(0));
    expect(server.world.enemy(FIRST + 1).hp).toBe(25);
    expect((await (await joinAs(server, 1)).inventory()).exp).toBe(7);
  });

  test('a takeover waits for a write that is under way, and a renewal does not', async () => {
    const db = await newDatabase();
    const link = await cuttableLink(db);
    const [owner, standby, query] = [await ledgerAt(link.url), await ledgerAt(db), await inspect(db)];
    await owner.openZone('field');
    expect(await standby.openZone('field')).toBeUndefined();
    const blocker = await inspect(db);
    await blocker('begin; lock table mobwright_respawns, mobwright_kills');
    const waiting = async (count) =>
      until(async () => {
        const sql = "select from pg_stat_activity where datname = current_database() and wait_event_type = 'Lock'";
        expect(await query(sql)).toHaveLength(count);
      });
    const respawn = { key: 'boss', at: Date.now() + 1e6 };
    const written = owner.record([{ ...kill(1, 1), respawn }]);
    await waiting(1);
    expect(await owner.leases.renew([{ zone: 'field', epoch: 1 }])).toHaveLength(1);

    await query(EXPIRE);
    const taken = standby.openZone('field');
    await waiting(2);
    const onRow = "select from pg_stat_activity where datname = current_database() and wait_event = 'transactionid'";
    expect(await query(onRow)).toHaveLength(1);
    await blocker('rollback');
    expect(await written).toMatchObject([[{ xp: 1 }]]);
    expect(await taken).toEqual({ epoch: 2, residents: new Map([['boss', { diedAt: 0, respawnAt: respawn.at }]]) });
    expect(await owner.leases.renew([{ zone: 'field', epoch: 1 }])).toEqual([]);
  });

  test('a write that meets a takeover under way is refused, and other zones in its batch are not', async () => {
    const db = await newDatabase();
    const link = await cuttableLink(db);
    const [owner, standby, query] = [await ledgerAt(db), await ledgerAt(link.url), await inspect(db)];
    for (const zone of ['field', 'cave']) await owner.openZone(zone);
    await query(EXPIRE);
    link.cutAt('commit\0');
    const taken = standby.openZone('field');
    await until(() => expect(link.isCut).toBe(true));
    const written = owner.record([kill(1, 1), { ...kill(1, 1), zone: 'cave' }]);
    await sleep(100);
    link.heal();
    expect((await taken).epoch).toBe(2);
    expect(await written).toMatchObject([undefined, [{ xp: 1 }]]);
    expect(await query('select zone from mobwright_kills')).toEqual([{ zone: 'cave' }]);
  });

  test('an owner that falls silent in the middle of a write blocks no takeover, and its commit fails', async () => {
    const db = await newDatabase();
    const link = await cuttableLink(db);
    const [owner, standby] = [await ledgerAt(link.url, 2000), await ledgerAt(db)];
    await owner.openZone('field');
    link.cutAt('commit\0');
    const written = expect(owner.record([kill(1, 1)])).rejects.toThrow();
    await until(() => expect(link.isCut).toBe(true));
    await until(async () => expect(await standby.leases.vacant(['field'])).toEqual(['field']));
    expect((await standby.openZone('field')).epoch).toBe(2);
    link.heal();
    await written;
    expect((await standby.inventory(1)).xp).toBe(0);
  });

  test('a database of version 2 opens: a lease that lasts is honoured, and one that has ended is taken', async () => {
    const db = await newDatabase();
    await (await inspect(db))(readFileSync(new URL('../fixtures/ledger-v2.postgres.sql', import.meta.url), 'utf8'));
    const spawns = [{ ...slimes[0], key: 'dead for centuries' }, slimes[1]];
    const server = await serve({ db, packs: [field({ spawns }), field({ name: 'cave' })] });
    expect([server.runs('field'), server.runs('cave')]).toEqual([true, false]);
    expect(server.world.ids()).toEqual([FIRST + 1]);
    expect((await (await joinAs(server, 1)).inventory()).exp).toBe(7);
  });
});

test('a lease that is no time, or out of range, is refused', async () => {
  for (const lease of [0.5, 10_000, Number.NaN, '10'])
    await expect(serve({ lease })).rejects.toThrow('1 to 3600 seconds');
  expect(await mobwright(['serve', '--lease', 'soon'])).toMatchObject({
    code: 2,
    stderr: expect.stringMatching(/^error: --lease: /),
  });
});
