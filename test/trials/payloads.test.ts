import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Client, field, joinAs, serve, until } from '../server/harness.js';
import { LONG } from '../support/long.js';

test.each([
  ['guests', undefined],
  ['a check of identity', async ({ characterId, token }) => characterId !== 77 || token === 'the bystander'],
])('with %s, random payloads for every event raise no error and touch no other character', async (_, authenticate) => {
  // Without limits, every payload reaches its handler.
  const limits = {
    messagesPerSecond: Infinity,
    requestsPerSecond: Infinity,
    joinsPerSecond: Infinity,
    joinSeconds: 600,
  };
  const grid = { cell: 50, x: 50, y: -50, rows: ['#.', '.#'] };
  const packs = [field({ firstId: 100, grid, spawns: [{ enemy: 'walker', x: 0, y: 0 }] })];
  const server = await serve({ packs, limits, authenticate });
  const bystander = await new Client(server.url)
    .emit('player:join', { characterId: 77, token: 'the bystander' })
    .settle();
  const before = server.world.player(77);

  const number = fc.oneof(fc.double(), fc.integer({ min: -2, max: 5 }), fc.constantFrom(100, 1e308, 2 ** 53));
  const value = fc.oneof(number, number.map(String), fc.anything({ maxDepth: 1 }), fc.string({ unit: 'binary' }));
  const names = ['characterId', 'characterName', 'token', 'x', 'y', 'z', 'targetEnemyId'];
  const shaped = fc.record(Object.fromEntries(names.map((name) => [name, value])), { requiredKeys: [] });
  const payload = fc.oneof(
    shaped,
    shaped.map((fields) => JSON.stringify(fields)),
    value,
    fc.uint8Array(),
  );
  const events = [
    'player:join',
    'player:position',
    'combat:attack',
    'combat:stop_attack',
    'combat:respawn',
    'inventory:load',
  ];

  const client = await joinAs(server, 1);
  for (const [seed, event] of [...events, 'error', '__proto__', 'combat:target_lost'].entries()) {
    for (const [index, sent] of fc.sample(payload, { seed, numRuns: LONG ? 5000 : 400 }).entries()) {
      // A guest who names the bystander takes its place, by design.
      if (!authenticate && /"characterId\\?":\\?"?77\b/.test(JSON.stringify(sent) ?? '')) continue;
      client.emit(event, sent);
      if (index % 200 === 199) {
        client.emit('player:join', { characterId: 98 });
        await client.next('player:joined', ({ characterId }) => characterId === 98);
      }
    }
    client.emit(event).emit(event, () => {});
    client.emit('player:join', { characterId: 99 });
    await client.next('player:joined', ({ characterId }) => characterId === 99);
  }

  expect(server.errors).toEqual([]);
  expect(server.world.player(77)).toEqual(before);
  expect(server.world.players().sort()).toEqual([77, 99]);
  expect(client.all('player:corrected').length).toBeGreaterThan(0);
  for (const { x, y, z } of bystander.all('player:moved')) expect([x, y, z].every(Number.isFinite)).toBe(true);
  await until(() => expect(bystander.socket.connected).toBe(true));
  expect(await bystander.inventory()).toEqual({ exp: 0, items: [] });
});
