import { expect, test, vi } from 'vitest';
import { Client, FIRST, field, joinAs, metrics, serve, until } from './harness.js';
import { describeOnEachDatabase, inspect } from './postgres.js';

const wolf = { enemy: 'wolf', x: 100, y: 0 };
const tough = (more = {}) => [field({ player: { hp: 1e6, damage: 10 }, spawns: [wolf], ...more })];
const joined = (server, count) =>
  until(async () => expect((await metrics(server))['mobwright_players{zone="field"}']).toBe(count));
const threatOn = ({ world }) => world.explain(FIRST).threat.map(({ player, threat }) => [player, threat]);

async function hangUp(server, client, others = 0) {
  client.socket.io.engine.close();
  await joined(server, others);
}

/** Character 1 walks to (40, 20), is hurt down to 18 of 30 HP, and leaves for good. */
async function leaveHurt(server) {
  const client = await joinAs(server, 1);
  await client.emit('player:position', { x: 40, y: 20, z: 5 }).settle();
  server.world.damagePlayer(1, 12);
  await hangUp(server, client);
}

test.each([
  ['joins again on its socket', (_server, client) => client.emit('player:join', { characterId: 1 }).settle()],
  ['joins on a second socket', (server) => joinAs(server, 1)],
  ['drops and comes back', (server, client) => hangUp(server, client, 1).then(() => joinAs(server, 1))],
  ['visits another zone', (server) => joinAs(server, 1, { query: { zone: 'cave' } }).then(() => joinAs(server, 1))],
  [
    'plays someone else for a moment',
    (_server, client) =>
      client.emit('player:join', { characterId: 3 }).emit('player:join', { characterId: 1 }).settle(),
  ],
])('a character that %s keeps its threat, its claim and its timers', async (_what, reconnect) => {
  const packs = [...tough({ combat: { lootOwner: 'most-damage' } }), field({ name: 'cave' })];
  const server = await serve({ packs });
  const { world } = server;
  const client = await joinAs(server, 1);
  await joinAs(server, 2);
  world.damage(FIRST, 900_000, { by: 1 });
  world.damage(FIRST, 10, { by: 2 });
  world.updatePlayer(1, { cooldown: 600 });
  const threat = threatOn(server);

  const back = await reconnect(server, client);
  expect(threatOn(server)).toEqual(threat);
  expect(world.enemy(FIRST).target).toBe(1);
  expect(world.player(1).cooldown).toBeGreaterThan(500);
  world.step(9);
  await server.pass(0.1);
  world.damage(FIRST, 1e6, { by: 2 });
  expect((await back.next('inventory:data')).exp).toBe(7);
});

test('one who logs out in a fight is still seen and hit, swings no more, and leaves after eight seconds', async () => {
  const server = await serve({ packs: tough() });
  const [client, witness] = [await joinAs(server, 1), await joinAs(server, 2)];
  await client.attack().next('enemy:attack');
  await hangUp(server, client, 1);
  const { hp } = server.world.player(1);
  witness.clear();
  await witness.next('combat:health_update', ({ characterId, health }) => characterId === 1 && health < hp);
  expect(server.world.player(1).target).toBeUndefined();
  expect(witness.events()).not.toContain('player:left');

  server.world.step(8);
  expect(await witness.next('player:left')).toMatchObject({ characterId: 1 });
  expect(server.world.players()).toEqual([2]);
  await joinAs(server, 1);
  expect(server.world.player(1).hp).toBeLessThan(hp);
});

test.each(['logs out', 'changes zones'])('one who %s to dodge a death is dead when it comes back', async (how) => {
  const server = await serve({ packs: [field({ spawns: [wolf] }), field({ name: 'cave' })] });
  const client = await joinAs(server, 1);
  server.world.updatePlayer(1, { invulnerable: true });
  await client.attack().next('combat:damage');
  if (how === 'logs out') await hangUp(server, client);
  else await joinAs(server, 1, { query: { zone: 'cave' } });
  server.world.updatePlayer(1, { invulnerable: false });
  await until(() => expect(server.world.player(1).alive).toBe(false));
  for (const seconds of [8, 3600]) {
    server.world.step(seconds);
    await until(() => expect(server.world.players()).toEqual([]));
  }

  const back = await joinAs(server, 1);
  expect(back.all('combat:health_update')).toEqual([{ characterId: 1, health: 0, maxHealth: 30 }]);
  expect(await back.emit('combat:respawn').next('combat:respawn')).toMatchObject({ health: 30 });
});

test('loot that falls to a character without a socket is in its inventory when it comes back', async () => {
  const server = await serve({ packs: [field({ combat: { lootOwner: 'first-hit' } })] });
  const client = await joinAs(server, 1);
  server.world.damage(FIRST, 20, { by: 1 });
  await hangUp(server, client);
  await (await joinAs(server, 2)).attack().next('enemy:death');
  const back = await joinAs(server, 1);
  await until(async () => expect((await back.inventory()).exp).toBe(7));
});

test('coming back does not cut short the wait before regeneration', async () => {
  const server = await serve({ packs: [field({ player: { hp: 30, regen: 100 } })] });
  await leaveHurt(server);
  await joinAs(server, 1);
  await server.pass(0.2);
  expect(server.world.player(1).hp).toBe(18);
  server.world.step(6);
  expect(server.world.player(1).hp).toBe(30);
});

test.each([
  [30, { x: 900, y: 1, hp: 25, maxHp: 40 }, { x: 40, y: 20, z: 5, hp: 18, maxHp: 40 }],
  [61, { x: 900, y: 1, hp: 25, maxHp: 40 }, { x: 900, y: 1, z: 300, hp: 25, maxHp: 40 }],
  [61, { x: 900, y: 1 }, { x: 900, y: 1, hp: 18, maxHp: 30 }],
  [61, { hp: 50 }, { x: 40, y: 20, hp: 50, maxHp: 50 }],
  [61, { maxHp: 10 }, { x: 40, y: 20, hp: 10, maxHp: 10 }],
  [61, true, { x: 40, y: 20, z: 5, hp: 18, maxHp: 30 }],
])('after %i s, with %j from authenticate, a character is %j', async (seconds, decision, expected) => {
  const authenticate = vi.fn().mockReturnValueOnce(true).mockReturnValue(decision);
  const server = await serve({ authenticate });
  await leaveHurt(server);
  server.world.step(seconds);
  await joinAs(server, 1);
  expect(server.world.player(1)).toMatchObject(expected);
});

test('the first minute is counted from the loss of the socket, not from the end of the fight', async () => {
  const server = await serve({ authenticate: () => ({ hp: 30 }) });
  const client = await joinAs(server, 1);
  server.world.damage(FIRST, 1, { by: 1 });
  server.world.damagePlayer(1, 12);
  await hangUp(server, client);
  server.world.step(61);
  await joinAs(server, 1);
  expect(server.world.player(1).hp).toBe(30);
});

test('a character that resumes a fight takes new stats from authenticate, but no place or HP', async () => {
  const authenticate = vi.fn().mockReturnValueOnce(true).mockReturnValue({ x: 900, hp: 30, damage: 77, guild: 'Owls' });
  const server = await serve({ authenticate });
  await joinAs(server, 1);
  server.world.damage(FIRST, 1, { by: 1 });
  server.world.damagePlayer(1, 12);
  await joinAs(server, 1);
  expect(server.world.player(1)).toMatchObject({ x: 0, hp: 18, damage: 77 });
  expect(server.logs.filter(({ fields }) => fields)).toMatchObject([{ fields: ['guild'] }]);
});

describeOnEachDatabase((newDatabase) => {
  const hurt = { x: 40, y: 20, z: 5, hp: 18, maxHp: 30 };

  test('place and HP outlast a restart and a takeover, and authenticate wins only after a minute', async () => {
    const db = await newDatabase();
    const first = await serve({ db });
    await leaveHurt(first);
    await joinAs(first, 2);
    first.world.damagePlayer(2, 5);
    await first.close();

    const authenticate = () => ({ x: 900, y: 0, hp: 30 });
    const second = await serve({ db, authenticate });
    const standby = await serve({ db, authenticate });
    await joinAs(second, 1);
    expect(second.world.player(1)).toMatchObject(hurt);
    second.world.damagePlayer(1, 1);
    await second.close();
    await until(() => expect(standby.runs('field')).toBe(true));
    await joinAs(standby, 1);
    expect(standby.world.player(1)).toMatchObject({ ...hurt, hp: 17 });

    const query = await inspect(db);
    expect(await query('select hp from mobwright_visits where character_id = 2')).toEqual([{ hp: 25 }]);
    await query('update mobwright_visits set seen_at = seen_at - 61000 where character_id = 2');
    await joinAs(standby, 2);
    expect(standby.world.player(2)).toMatchObject({ x: 900, hp: 30 });
  });

  test('a stored place that is now inside a wall is forgotten, and the wounds are not', async () => {
    const db = await newDatabase();
    const first = await serve({ db });
    await leaveHurt(first);
    await first.close();
    const second = await serve({ db, packs: [field({ grid: { cell: 20, x: 30, y: 10, rows: ['#'] } })] });
    await joinAs(second, 1);
    expect(second.world.player(1)).toMatchObject({ x: 0, y: 0, hp: 18 });
  });

  test('a join waits for a database that cannot be read, rather than heal the character', async () => {
    const db = await newDatabase();
    const first = await serve({ db });
    await leaveHurt(first);
    await first.close();
    const second = await serve({ db });
    const query = await inspect(db);
    await query('alter table mobwright_visits rename to hidden');
    const client = new Client(second.url).emit('player:join', { characterId: 1 });
    await until(() => expect(second.logs.at(-1).message).toBe('a join waits for the database'));
    expect(client.log).toEqual([]);
    await query('alter table hidden rename to mobwright_visits');
    await client.next('player:joined');
    expect(second.world.player(1)).toMatchObject(hurt);
  });
});
