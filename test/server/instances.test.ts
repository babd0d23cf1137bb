import { setTimeout as sleep } from 'node:timers/promises';
import { connect } from 'mobwright/client';
import { expect, onTestFinished, test } from 'vitest';
import { Client, FIRST, field, joinAs, metrics, serve, tempDatabase, until } from './harness.js';
import { describeOnEachDatabase, inspect } from './postgres.js';

const cave = (overrides = {}) =>
  field({
    name: 'cave',
    player: { speed: 77, start: { x: 50, y: 0 } },
    spawns: [{ enemy: 'wolf', x: 900, y: 0 }],
    ...overrides,
  });

async function mirrorOf(server, options = {}) {
  const mirror = await connect(server.url, { characterId: 1, socket: { reconnectionDelay: 20 }, ...options });
  onTestFinished(() => mirror.close());
  return mirror;
}
const typesIn = (mirror) => [...mirror.enemies.values()].map(({ type }) => type);

describeOnEachDatabase((newDatabase) => {
  test('instances of one name each pay their kills, and store no deadline', async () => {
    const server = await serve({ db: await newDatabase() });
    const client = await joinAs(server, 1);
    for (const run of [1, 2]) {
      await server.addZone(field(), { name: 'run' });
      expect(await server.transfer(1, 'run')).toBe('ok');
      expect((await client.attack().next('inventory:data')).exp).toBe(7 * run);
      expect(await server.removeZone('run')).toBe(true);
      expect(server.zoneOf(1)).toBe(server.zone);
    }
    await server.close();
    const query = await inspect(server.db);
    for (const table of ['respawns', 'zones', 'visits'])
      expect(await query(`select * from mobwright_${table} where zone = 'run'`)).toEqual([]);
  });

  test("a transfer to another process's zone sends the client there, with its place and HP, each time", async () => {
    const db = await newDatabase();
    const [here, there] = [await serve({ db }), await serve({ db, packs: [cave(), field()] })];
    const mirror = await mirrorOf(here);
    for (const [hp, x] of [
      [12, 300],
      [5, -300],
    ]) {
      here.world.updatePlayer(1, { hp });
      expect(await here.transfer(1, 'cave', { x, y: 40 })).toBe('redirected');
      await until(() =>
        expect([mirror.status, mirror.zone?.name, typesIn(mirror)]).toEqual(['joined', 'cave', ['wolf']]),
      );
      expect(there.world.player(1)).toMatchObject({ x, y: 40, hp });
      expect(here.world.player(1)).toBeUndefined();
      expect(await there.transfer(1, 'field')).toBe('redirected');
      await until(() => expect([mirror.status, mirror.zone?.name]).toEqual(['joined', 'field']));
      expect(here.world.player(1)).toMatchObject({ x: 0, y: 0, hp });
    }
    await expect(here.transfer(1, 'cvae')).rejects.toThrow(/no process runs a zone named "cvae"/);
  });
});

test('a transfer keeps the socket, the HP and the stats that the game set, and ignores late positions', async () => {
  const server = await serve({ packs: [field(), cave()], authenticate: () => ({ name: 'Ann', damage: 10, hp: 40 }) });
  const [client, watcher] = [await joinAs(server, 1), await joinAs(server, 2)];
  const { id } = client.socket;
  server.world.updatePlayer(1, { hp: 9, level: 4, data: { guild: 'owls' } });
  client.clear();
  await server.transfer(1, 'cave', { x: 400, y: 0 });
  await client.emit('player:position', { x: 1, y: 0 }).settle();

  expect(client.all('player:joined')).toEqual([
    { success: true, characterId: 1, x: 400, y: 0, z: 0, zone: 'cave', instance: false },
  ]);
  expect(client.all('enemy:spawn')).toMatchObject([{ templateId: 'wolf' }]);
  const stats = { x: 400, hp: 9, maxHp: 40, level: 4, damage: 10, speed: 77, data: { guild: 'owls' } };
  expect(server.zones.get('cave').world.player(1)).toMatchObject(stats);
  expect(await watcher.next('player:left')).toEqual({ characterId: 1, characterName: 'Ann' });
  server.broadcast('news', 'field', { zone: 'field' });
  server.broadcast('news', 'cave', { zone: 'cave' });
  expect(await client.next('news')).toBe('cave');
  expect(client.socket.id).toBe(id);
  expect(await server.transfer(3, 'cave')).toBe('offline');
  await expect(server.transfer(1, 'field', { x: Number.NaN, y: 0 })).rejects.toThrow(/place.x/);
});

test.each([true, false])(
  'a mirror follows a transfer, and an outage leads back to the instance (compact: %s)',
  async (compact) => {
    const server = await serve();
    const mirror = await mirrorOf(server, { compact });
    server.world.movePlayer(1, -200, 0);
    const { name } = await server.addZone(cave());
    await server.transfer(1, name);
    await until(() => expect([typesIn(mirror), mirror.self.x]).toEqual([['wolf'], 50]));

    mirror.socket.io.engine.close();
    await until(() => expect(server.logs.filter(({ message }) => message === 'joined')).toHaveLength(2));
    expect(server.zoneOf(1).name).toBe(name);
    await server.removeZone(name);
    await until(() => expect([typesIn(mirror), mirror.self.x, mirror.status]).toEqual([['slime'], -200, 'joined']));
    expect(server.errors).toEqual([]);
  },
);

test('neither logging out of an instance nor a restart heals a character, which comes back where it went in', async () => {
  const db = tempDatabase();
  let server = await serve({ db });
  let client = await joinAs(server, 1);
  server.world.movePlayer(1, -200, 0);
  for (const hp of [9, 4]) {
    const dungeon = await server.addZone(cave());
    await server.transfer(1, dungeon.name);
    dungeon.world.updatePlayer(1, { hp });
    if (hp === 9) {
      client.socket.disconnect();
      await until(() => expect(server.zoneOf(1)).toBeUndefined());
    } else {
      await server.close();
      server = await serve({ db });
    }
    client = await joinAs(server, 1);
    expect(server.world.player(1)).toMatchObject({ x: -200, hp, maxHp: 30 });
  }
});

test('an instance admits only its party, and closes once it has been empty for its time', async () => {
  const server = await serve();
  const zone = await server.addZone(cave(), { name: 'ours', party: [1], closeAfter: 1 });
  const member = await joinAs(server, 1, { query: { zone: 'ours' } });
  await expect(server.addZone(cave(), { name: 'ours' })).rejects.toThrow(/already a zone named "ours"/);
  await expect(server.addZone(cave(), { patry: [] } as never)).rejects.toThrow(/did you mean "party"/);
  await joinAs(server, 2);
  expect(await server.transfer(2, 'ours')).toBe('refused');
  const stranger = new Client(server.url, { query: { zone: 'ours' } }).emit('player:join', { characterId: 3 });
  expect(await stranger.next('player:join_error')).toEqual({ error: 'The zone is for another party' });

  await sleep(1200);
  expect(server.zones.get('ours')).toBe(zone);
  expect((await metrics(server))['mobwright_players{zone="instance:cave"}']).toBe(1);
  const leftAt = performance.now();
  member.socket.disconnect();
  await until(() => expect([...server.zones.keys()]).toEqual(['field']));
  expect(performance.now() - leftAt).toBeGreaterThan(950);
  expect(await server.removeZone('ours')).toBe(false);
  expect(server.errors).toEqual([]);
});

test("removing one of the server's packs stores its dead, and moves its players to the default zone", async () => {
  const db = tempDatabase();
  const server = await serve({ db, packs: [field(), cave()] });
  await (await joinAs(server, 1)).attack().next('enemy:death');
  await server.removeZone('field');
  expect(server.zoneOf(1).name).toBe('cave');
  expect((await (await joinAs(server, 2)).next('enemy:spawn')).templateId).toBe('wolf');
  await until(async () => expect((await server.ledger.inventory(1)).xp).toBe(7));
  expect(server.errors).toEqual([]);
  expect(await (await inspect(db))('select zone from mobwright_respawns')).toEqual([{ zone: 'field' }]);
});

const asleep = (server, zone = 'field') =>
  until(async () => expect((await metrics(server))[`mobwright_zone_asleep{zone="${zone}"}`]).toBe(1));

test('an empty zone stops stepping, unless told not to, and still respawns on time', async () => {
  const server = await serve({ packs: [field({ spawns: [{ enemy: 'slime', x: 0, y: 0, respawn: 2.5 }] })] });
  const restless = await server.addZone(cave(), { sleep: false });
  const respawned = new Promise<number>((resolve) =>
    server.zone.on('spawned', () => server.world.time > 1 && resolve(performance.now())),
  );
  const killedAt = performance.now();
  server.world.damage(FIRST, 100);
  await asleep(server);
  const ticks = [server.world.tick, restless.world.tick];
  expect((await respawned) - killedAt).toBeGreaterThan(2400);
  expect(server.world.tick - ticks[0]).toBeLessThan(5);
  expect(restless.world.tick - ticks[1]).toBeGreaterThan(10);
  expect(await (await joinAs(server, 1)).attack().next('enemy:death')).toMatchObject({ enemyId: FIRST });
});

test('a command or an edit acts on a sleeping zone at the present time', async () => {
  const pack = field({ spawns: [{ enemy: 'slime', x: 0, y: 0, respawn: 100 }] });
  const server = await serve({ packs: [pack] });
  const { world } = server;
  const began = performance.now() - 1000 * world.time;
  const lag = () => (performance.now() - began) / 1000 - world.time;
  for (const act of [() => server.zone.reload(pack), () => world.damage(FIRST, 100)]) {
    await asleep(server);
    await sleep(600);
    const before = lag();
    act();
    expect(before - lag()).toBeGreaterThan(0.4);
  }
  expect(world.explain(FIRST).timers.respawn).toBeCloseTo(100);
});
