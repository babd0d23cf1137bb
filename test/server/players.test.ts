import { expect, test } from 'vitest';
import { Client, FIRST, field, joinAs, serve, until } from './harness.js';

const timestamp = expect.closeTo(Date.now(), -6);
const START = { x: 0, y: 0, z: 300 };
const FULL = { health: 30, maxHealth: 30 };

test('a newcomer hears of itself, then the other players, then the living enemies', async () => {
  const server = await serve();
  const first = await joinAs(server, 1);
  first.clear();
  const second = await joinAs(server, 2);

  expect(second.log.map(({ event, payload }) => [event, payload])).toEqual([
    ['player:joined', { success: true, characterId: 2, ...START }],
    ['player:moved', { characterId: 1, characterName: 'Hero 1', ...START, ...FULL, timestamp }],
    ['combat:health_update', { characterId: 1, ...FULL }],
    ['combat:health_update', { characterId: 2, ...FULL }],
    ['enemy:spawn', { enemyId: FIRST, templateId: 'slime', name: 'Slime', level: 2, ...FULL, x: 100, y: 0, z: 300 }],
  ]);
  await first.settle();
  expect(first.log.map(({ event, payload }) => [event, payload])).toEqual([
    ['player:moved', { characterId: 2, characterName: 'Hero 2', ...START, ...FULL, timestamp }],
    ['combat:health_update', { characterId: 2, ...FULL }],
  ]);

  second.socket.disconnect();
  expect(await first.next('player:left')).toEqual({ characterId: 2, characterName: 'Hero 2' });
  expect(server.world.players()).toEqual([1]);
});

test('numbers as text, payloads as JSON text and unknown fields all work, over long polling too', async () => {
  const server = await serve();
  const client = new Client(server.url, { transports: ['polling'] });
  client.emit('player:join', '{"characterId":"7","token":"Bearer abc","level":3}');
  expect((await client.next('player:joined')).characterId).toBe(7);
  client.emit('player:position', { x: '12.500000', y: '-4e1', z: ' 300 ', characterId: 8 });
  client.emit('combat:attack', JSON.stringify({ targetEnemyId: String(FIRST) }));
  expect(await client.next('combat:damage')).toMatchObject({
    attackerName: 'Player 7',
    attackerX: 12.5,
    attackerY: -40,
  });
});

test.each([0, -1, 1.5, FIRST, '', '0x10', 'abc', null, true, [1]])('characterId %j is refused', async (characterId) => {
  const server = await serve();
  const client = new Client(server.url).emit('player:join', { characterId });
  expect((await client.next('player:join_error')).error).toMatch(/^characterId must be/);
  expect(server.world.players()).toEqual([]);
});

test("a pack's own firstId is kept, and bounds the characters' ids", async () => {
  const server = await serve({ packs: [field({ firstId: 500 })] });
  expect((await joinAs(server, 499)).all('enemy:spawn')[0].enemyId).toBe(500);
  expect((await joinAs(server, 500)).all('player:join_error')).toEqual([
    { error: 'characterId must be a whole number from 1 to 499' },
  ]);
});

test('a socket that has not joined hears nothing, and is not heard', async () => {
  const server = await serve();
  const stranger = new Client(server.url).attack().emit('inventory:load').emit('combat:respawn');
  await stranger.settle();
  expect(server.world.enemy(FIRST).engagedBy).toEqual([]);
  await (await joinAs(server, 1)).attack().next('inventory:data');
  expect((await stranger.settle()).log).toEqual([]);
});

test('the others hear of a move five times a second at most, and always of the last', async () => {
  const server = await serve();
  const [mover, watcher] = [await joinAs(server, 1), await joinAs(server, 2)];
  await mover.settle();
  mover.clear();
  watcher.clear();
  const began = server.world.time;
  for (let x = 1; x <= 30; x++) {
    mover.emit('player:position', { x, y: 5, z: 300, characterId: 2 });
    await server.pass(0.02);
  }
  await watcher.next('player:moved', ({ x }) => x === 30);

  const heard = watcher.all('player:moved');
  expect(heard.length).toBeGreaterThanOrEqual(3);
  expect(heard.length).toBeLessThanOrEqual(1 + 5 * (server.world.time - began));
  expect(server.world.player(2)).toMatchObject(START);
  expect(mover.log).toEqual([]);
});

test('regeneration is sent in whole points, once each', async () => {
  const server = await serve({ packs: [field({ player: { hp: 30, regen: 10 } })] });
  const client = await joinAs(server, 1);
  server.world.damagePlayer(1, 4);
  await client.next('combat:health_update', ({ health }) => health === 26);
  server.world.step(4.8);
  await until(() => expect(client.all('combat:health_update').at(-1).health).toBe(30));
  const healths = client.all('combat:health_update').map(({ health }) => health);
  expect(healths.every(Number.isInteger)).toBe(true);
  expect(healths.slice(1)).toEqual([...new Set(healths.slice(1))].sort());
});

test('a second join disconnects the first socket and keeps HP, place and cooldown', async () => {
  const server = await serve({ packs: [field({ player: { hp: 30, damage: 10, attackInterval: '1m' } })] });
  const old = await joinAs(server, 1);
  await old.emit('player:position', { x: 40, y: 20, z: 5 }).attack().next('combat:damage');
  server.world.damagePlayer(1, 12);

  const fresh = await joinAs(server, 1);
  await until(() => expect(old.socket.connected).toBe(false));
  expect(fresh.all('player:joined')).toEqual([{ success: true, characterId: 1, x: 40, y: 20, z: 5 }]);
  expect(fresh.all('combat:health_update')).toEqual([{ characterId: 1, health: 18, maxHealth: 30 }]);
  await fresh.attack().next('combat:auto_attack_started');
  await server.pass(0.1);
  expect(fresh.all('combat:damage')).toEqual([]);
  expect(server.world.player(1).cooldown).toBeGreaterThan(50);
});

test.each([55, 61])('one who left dead and is back after %i s lies where it fell', async (seconds) => {
  const server = await serve();
  const client = await joinAs(server, 1);
  await client.emit('player:position', { x: 40, y: 0, z: 300 }).settle();
  server.world.damagePlayer(1, 30);
  client.socket.disconnect();
  await until(() => expect(server.world.players()).toEqual([]));
  server.world.step(seconds);
  await joinAs(server, 1);
  expect(server.world.player(1)).toMatchObject({ x: 40, alive: false });
});

test("a restore that turns the world's time back adds nothing to the cooldown of one who has left", async () => {
  const server = await serve();
  const start = server.world.snapshot();
  server.world.step(30);
  (await joinAs(server, 1)).socket.disconnect();
  await until(() => expect(server.world.players()).toEqual([]));
  server.world.restore(start);
  await joinAs(server, 1);
  expect(server.world.player(1).cooldown).toBe(0);
});

test('the requests of a character whom the game has removed are ignored, and it can join again', async () => {
  const server = await serve();
  const client = await joinAs(server, 1);
  server.world.removePlayer(1);
  await client.attack().emit('combat:stop_attack').emit('combat:respawn').settle();
  expect(server.errors).toEqual([]);
  await client.emit('player:join', { characterId: 1 }).attack().next('loot:drop');
});

test('a socket that joins again as someone else leaves no ghost', async () => {
  const server = await serve();
  const client = await joinAs(server, 1);
  await client.emit('player:join', { characterId: 2 }).emit('player:join', { characterId: 2 }).settle();
  expect(server.world.players()).toEqual([2]);
  expect(client.all('enemy:spawn')).toHaveLength(3);
});

test('zones are picked by name and hear nothing of each other, but share characters and their loot', async () => {
  const cave = field({ name: 'the cave', items: undefined, enemies: { bat: { hp: 1 } }, spawns: [] });
  const server = await serve({ packs: [field(), cave] });
  const inCave = { query: { zone: 'the cave' } };
  const caver = await joinAs(server, 2, inCave);
  caver.clear();
  const farmer = await joinAs(server, 1);
  const earned = await farmer.attack().next('inventory:data');
  expect((await caver.settle()).log).toEqual([]);

  const traveller = await joinAs(server, 1, inCave);
  await until(() => expect(farmer.socket.connected).toBe(false));
  expect(server.world.players()).toEqual([]);
  expect(await traveller.inventory()).toEqual(earned);
  expect(await new Client(server.url, { query: { zone: 'constructor' } }).connection()).toBe(
    'Unknown zone. This server has: field, the cave',
  );
});
