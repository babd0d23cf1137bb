import { expect, onTestFinished, test, vi } from 'vitest';
import { StoredResidents } from '../../dist/server/game/stored-residents.js';
import { FIRST, field, health, joinAs, metrics, serve, tempDatabase, until } from './harness.js';
import { describeOnEachDatabase, inspect } from './postgres.js';

const slime = (x, more = {}) => ({ enemy: 'slime', x, y: 0, ...more });
const lair = (spawns, more = {}) => field({ spawns, ...more });
const living = ({ world }) => world.ids().map((id) => world.enemy(id).key);
const secondsDead = ({ world }) => world.explain(world.residents()[0].id).timers.respawn;
const GOLEM = { enemies: { slime: { hp: 1000, heals: false } } };

/** Kills the residents with those ids, and gives the zone to a server with another pack, in one of three ways. */
const CHANGES = {
  async 'a restart'(server, pack) {
    await server.close();
    return serve({ db: server.db, packs: [pack] });
  },
  async 'a takeover'(server, pack) {
    const standby = await serve({ db: server.db, packs: [pack] });
    await server.close();
    await until(() => expect(standby.runs('field')).toBe(true));
    return standby;
  },
  async 'an edit'(server, pack) {
    server.zone.reload(pack);
    return server;
  },
};

async function afterKilling(pack, ...ids) {
  const server = await serve({ db: tempDatabase(), packs: [pack] });
  await server.pass(0.02);
  for (const id of ids) server.world.damage(id, 1e9);
  await server.pass(0.02);
  return server;
}

test.each(Object.keys(CHANGES))('over %s, the dead stay dead for as long as the pack now says', async (how) => {
  let server = await afterKilling(lair([slime(100, { respawn: '6h' })]), FIRST);
  for (const [respawn, seconds] of [
    ['10m', 600],
    ['6h', 21_600],
    ['9h', 32_400],
  ]) {
    server = await CHANGES[how](server, lair([slime(100, { respawn })]));
    expect(secondsDead(server)).toBeLessThanOrEqual(seconds);
    expect(secondsDead(server)).toBeGreaterThan(seconds - 60);
  }
  server = await CHANGES[how](server, lair([slime(100, { respawn: 0.01 })]));
  await until(() => expect(living(server)).toHaveLength(1));
});

test.each(Object.keys(CHANGES))('over %s, a dead spawn that moves, gains a key or loses it stays dead', async (how) => {
  let server = await afterKilling(lair([slime(100), slime(300, { count: 2 })]), FIRST, FIRST + 2);
  for (const [spawns, alive] of [
    [
      [slime(305, { count: 2 }), slime(105), slime(2000)],
      ['slime@305,0#0', 'slime@2000,0#0'],
    ],
    [[slime(110, { key: 'king' }), slime(305, { count: 2 })], ['slime@305,0#0']],
    [[slime(305, { count: 2 })], ['slime@305,0#0']],
    [[slime(305, { count: 2 }), slime(120)], ['slime@305,0#0']],
  ]) {
    server = await CHANGES[how](server, lair(spawns));
    expect(living(server)).toEqual(alive);
  }
});

test.each(Object.keys(CHANGES))('over %s, deleting a dead spawn kills no neighbour, moved or not', async (how) => {
  const server = await afterKilling(lair([slime(100), slime(110), slime(400)]), FIRST);
  expect(living(await CHANGES[how](server, lair([slime(110), slime(405)])))).toHaveLength(2);
});

test.each(Object.keys(CHANGES))('over %s, one that does not heal keeps its wounds, until it dies', async (how) => {
  let server = await afterKilling(lair([slime(100, { respawn: 0.02 })], GOLEM));
  const only = () => server.world.enemy(server.world.ids()[0]);
  server.world.damage(FIRST, 301, { quiet: true });
  for (const spawns of [[], [slime(105, { respawn: 0.02 })]]) server = await CHANGES[how](server, lair(spawns, GOLEM));
  expect(only().hp).toBe(699);

  server.world.damage(only().id, 1e9);
  await server.pass(0.2);
  server = await CHANGES[how](server, lair([slime(110)], GOLEM));
  expect(only().hp).toBe(1000);
});

test('no client sees a dead boss while its pack is saved in pieces', async () => {
  const whole = slime(100, { key: 'king', respawn: 3600 });
  const server = await afterKilling(lair([whole]), FIRST);
  const client = await joinAs(server, 1);
  for (const piece of [undefined, slime(10), slime(100), slime(100, { key: 'ki' }), { ...whole, respawn: 36 }, whole]) {
    server.zone.reload(lair(piece ? [piece] : []));
    await server.pass(0.05);
  }
  expect((await client.settle()).all('enemy:spawn')).toEqual([]);
  expect(secondsDead(server)).toBeGreaterThan(3500);
});

test('a spawn that the game adds at each start stays dead, unless the game itself brings it back', async () => {
  const start = (db) => serve({ db, packs: [lair([])], onZoneStart: ({ world }) => world.addSpawn(slime(100)) });
  const first = await start(tempDatabase());
  first.world.damage(FIRST, 1e9);
  await first.close();
  const second = await start(first.db);
  expect((await joinAs(second, 1)).all('enemy:spawn')).toEqual([]);
  second.world.setRespawn(FIRST, 0);
  await second.pass(0.1);
  await second.close();
  expect((await joinAs(await start(first.db), 1)).all('enemy:spawn')).toHaveLength(1);
});

test('a seed repeats the first run on a database, and no later one', async () => {
  const pack = lair([slime(100, { respawn: 0.01 })], {
    enemies: { slime: { drops: [{ item: 2001, chance: 1, quantity: [1, 1e9] }] } },
  });
  async function firstDrop(db) {
    const server = await serve({ db, packs: [pack], seed: 7 });
    const { items } = await (await joinAs(server, 1)).attack().next('loot:drop');
    await server.close();
    return items[0].quantity;
  }
  const db = tempDatabase();
  const drops = [await firstDrop(db), await firstDrop(db), await firstDrop(db)];
  expect(new Set(drops).size).toBe(3);
  expect(await firstDrop(tempDatabase())).toBe(drops[0]);
});

/** A rule of the game's own, in each kind of database, that character 1 may hold nothing. */
const BANS = {
  sqlite: [
    "create trigger ban before insert on mobwright_inventory when new.character_id = 1 begin select raise(abort, 'banned'); end",
    'drop trigger ban',
  ],
  postgres: [
    'alter table mobwright_inventory add constraint banned check (character_id <> 1)',
    'alter table mobwright_inventory drop constraint banned',
  ],
};

describeOnEachDatabase((newDatabase, kind) => {
  test('a kill that the database refuses holds up no other, and is paid once when it can be', async () => {
    const [ban, pardon] = BANS[kind];
    const server = await serve({
      db: await newDatabase(),
      packs: [lair([slime(100, { count: 9 })])],
      maxPendingKills: 3,
    });
    const [banned, other] = [await joinAs(server, 1), await joinAs(server, 2)];
    const query = await inspect(server.db);
    await query(ban);
    for (let i = 0; i < 8; i++) server.world.damage(FIRST + i, 99, { by: i % 3 === 0 ? 1 : 2 });
    await other.next('inventory:data', ({ exp }) => exp === 5 * 7);
    await other.attack(FIRST + 8).next('inventory:data', ({ exp }) => exp === 6 * 7);
    expect(await health(server)).toMatchObject({ database: 'ok', pendingKills: 0 });
    expect((await metrics(server)).mobwright_ledger_set_aside).toBe(3);
    const logged = { cause: expect.stringContaining('banned'), kill: { grants: [{ characterId: 1 }] } };
    expect(server.errors).toMatchObject([logged, logged, logged]);

    await query(pardon);
    await banned.next('inventory:data', ({ exp }) => exp === 3 * 7);
    expect(await query('select count(*) as kills from mobwright_kills')).toEqual([{ kills: 9 }]);
    await server.close();
  });

  test('a stack never passes the largest exact number, and close says that a kill was left unsaved', async () => {
    const drops = [{ item: 2001, chance: 1, quantity: Number.MAX_SAFE_INTEGER }];
    const packs = [lair([slime(100, { count: 3 })], { enemies: { slime: { drops } } })];
    const server = await serve({ db: await newDatabase(), packs });
    const [rich, other] = [await joinAs(server, 1), await joinAs(server, 2)];
    for (const [i, by] of [1, 1, 2].entries()) server.world.damage(FIRST + i, 99, { by });
    await other.next('loot:drop');
    expect(await rich.inventory()).toMatchObject({ exp: 7, items: [{ quantity: Number.MAX_SAFE_INTEGER }] });
    await expect(server.close()).rejects.toThrow(/1 kill unsaved: character 1 would hold more than/);
  });
});

test('a slow start brings nobody back before its stored deadline', async () => {
  const options = { db: tempDatabase(), packs: [field({ spawns: [{ enemy: 'slime', x: 0, y: 0, respawn: 2 }] })] };
  const first = await serve(options);
  const dueAt = Date.now() + 2000;
  first.world.damage(FIRST, 100);
  await first.close();

  // The process stalls once the zone's clock has started, as one on a busy machine may.
  const { applyTo } = StoredResidents.prototype;
  const stalling = vi.spyOn(StoredResidents.prototype, 'applyTo').mockImplementation(function (...values) {
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 200);
    applyTo.apply(this, values);
  });
  onTestFinished(() => stalling.mockRestore());
  const spawnedAt = [];
  await serve({ ...options, onZoneStart: (zone) => zone.on('spawned', () => spawnedAt.push(Date.now())) });
  expect(await until(() => spawnedAt[0] ?? expect.fail('It is still dead'))).toBeGreaterThanOrEqual(dueAt - 1);
});
