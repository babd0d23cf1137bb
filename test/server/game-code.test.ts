import fc from 'fast-check';
import { splitAmongParty } from 'mobwright/server';
import { expect, test } from 'vitest';
import * as z from 'zod';
import { Client, drops, FIRST, field, joinAs, serve, tempDatabase, until } from './harness.js';

test('a potion is drunk once for each key, through a checked request', async () => {
  const server = await serve({
    requests: {
      'item:use': {
        schema: z.object({ key: z.string() }),
        async handle({ characterId, zone, payload, reply }) {
          const key = `use:${characterId}:${payload.key}`;
          const result = await server.ledger.transact({ key, changes: [{ characterId, take: { potion: 1 } }] });
          if (result.ok && !result.repeated) zone.world.healPlayer(characterId, 5);
          reply(result);
        },
      },
    },
  });
  await server.ledger.transact({ key: 'gift', changes: [{ characterId: 1, give: { potion: 2 } }] });
  const client = await joinAs(server, 1);
  server.world.updatePlayer(1, { hp: 1, regen: 0 });
  const answers = await Promise.all(
    [{ key: 'a' }, '{"key":"a"}', { key: 'b' }, { key: 'c' }, { key: 5 }].map((sent) => client.ask('item:use', sent)),
  );
  expect(answers).toEqual([
    { ok: true },
    { ok: true, repeated: true },
    { ok: true },
    { ok: false, reason: 'insufficient' },
    { error: expect.stringMatching(/^key: .*string/) },
  ]);
  expect(server.world.player(1).hp).toBe(11);
  expect(await client.emit('item:use').next('request:error')).toMatchObject({ event: 'item:use' });
});

test('a request needs a join, waits behind one, and shares the limit on requests', async () => {
  const heard = [];
  const requests = { note: { handle: ({ characterId, payload }) => heard.push([characterId, payload]) } };
  const authenticate = async ({ characterId }) => characterId === 7;
  const server = await serve({ requests, authenticate, limits: { requestsPerSecond: 0.5 } });
  const client = new Client(server.url)
    .emit('note', 'stranger')
    .emit('player:join', { characterId: 6 })
    .emit('note', 'refused');
  client.emit('player:join', { characterId: 7 });
  for (const text of ['1', '2', '3']) client.emit('note', text);
  await client.settle();
  expect(heard).toEqual([
    [7, '1'],
    [7, '2'],
  ]);
  expect(await drops(server, 'request_rate')).toBe(1);
});

test('a handler that throws, rejects or hangs harms only its own request', async () => {
  const server = await serve({
    requests: {
      throws: { handle: () => JSON.parse('secret') },
      rejects: { schema: z.any().refine(async () => true), handle: async () => JSON.parse('secret') },
      hangs: { handle: () => new Promise(() => {}) },
      echo: { handle: ({ payload, reply }) => reply(payload) },
    },
  });
  const client = (await joinAs(server, 1)).emit('hangs');
  for (const event of ['throws', 'throws', 'rejects'])
    expect(await client.ask(event)).toEqual({ error: 'The request failed' });
  expect(await client.ask('echo', [1])).toEqual([1]);
  await client.attack().next('loot:drop');
  expect(server.errors.map((line) => line.in)).toEqual(expect.arrayContaining(['throws', 'rejects']));
});

test.each([
  [{ 'combat:attack': { handle() {} } }, /server uses itself/],
  [{ buy: { handel() {} } }, /did you mean "handle"/],
  [{ buy: { schema: {}, handle() {} } }, /Standard Schema/],
])('a bad request is refused at the start: %j', async (requests, message) => {
  await expect(serve({ requests })).rejects.toThrow(message);
});

test('joins and leaves come in pairs, while the character is in the world, whatever the hooks throw', async () => {
  const story = [];
  const note =
    (what) =>
    ({ characterId, zone, transfer }) => {
      story.push(`${what} ${zone.name}${transfer ? ' by transfer' : ''} with ${zone.world.player(characterId).hp}`);
      throw new Error('a bug');
    };
  const server = await serve({
    packs: [field(), field({ name: 'cave' })],
    onJoin: note('joins'),
    onLeave: note('leaves'),
  });
  const client = await joinAs(server, 1);
  await server.transfer(1, 'cave');
  client.socket.disconnect();
  await until(() => expect(story).toHaveLength(4));
  expect(story).toEqual([
    'joins field with 30',
    'leaves field by transfer with 30',
    'joins cave by transfer with 30',
    'leaves cave with 30',
  ]);
});

test('the damage formula and decorate reach every zone, and statsOf follows the ledger', async () => {
  const seen = [];
  const server = await serve({
    damageFormula: ({ attacker }) => ({ amount: 15 * attacker.level }),
    decorate: (event) => event === 'enemy:spawn' && { tint: 'red' },
    statsOf: ({ xp }) => ({ level: 1 + Math.floor(xp / 7), maxHp: 100 }),
    onInventory: ({ xp, items, zone }) => seen.push([zone.name, xp, items]),
  });
  const client = await joinAs(server, 1);
  expect(server.world.player(1)).toMatchObject({ level: 1, hp: 100 });
  await client.attack().next('inventory:data');
  expect(seen).toEqual([['field', 7, { 2001: 2, "o'pal": 1 }]]);
  await server.addZone(field(), { name: 'copy' });
  await server.transfer(1, 'copy');
  await client.attack().next('inventory:data');
  expect(client.all('combat:damage').map(({ damage }) => damage)).toEqual([15, 15, 30]);
  expect(client.all('enemy:spawn').map(({ tint }) => tint)).toEqual(['red', 'red']);
});

const double = (reward) => ({
  ...reward,
  shares: reward.shares.map((share) => ({ ...share, xp: 2 * share.xp, items: { pelt: 1 } })),
});

test.each([
  ['returns a new one', double, 14, { pelt: 1 }],
  ['is async', async (reward) => double(reward), 14, { pelt: 1 }],
  // biome-ignore lint/suspicious/noThenProperty: it stands for the promise of a database client.
  ["returns another library's promise", (reward) => ({ then: (resolve) => resolve(double(reward)) }), 14, { pelt: 1 }],
  [
    'changes it in place',
    ({ shares }) => void shares.push({ characterId: 1, xp: 1, items: { 2001: 1 } }),
    8,
    { 2001: 3, "o'pal": 1 },
  ],
  ['throws half way', ({ shares }) => shares.pop().missing.field, 7, { 2001: 2, "o'pal": 1 }],
  ['returns nonsense', (reward) => ({ ...reward, xp: 14 }), 7, { 2001: 2, "o'pal": 1 }],
  ['pays a negative', ({ shares }) => void Object.assign(shares[0].items, { 2001: -1 }), 7, { 2001: 2, "o'pal": 1 }],
])('a kill is stored, with its deadline, when onReward %s', async (_, onReward, xp, items) => {
  const db = tempDatabase();
  const server = await serve({ db, onReward });
  await (await joinAs(server, 1)).attack().next('loot:drop');
  expect(await server.ledger.inventory(1)).toMatchObject({ xp, items });
  expect(server.errors).toHaveLength(xp === 7 ? 1 : 0);
  await server.close();
  expect((await serve({ db })).world.count).toBe(0);
});

test('a kill that waits for a hung onReward is paid as the server stops', async () => {
  const db = tempDatabase();
  const server = await serve({ db, onReward: () => new Promise(() => {}) });
  await (await joinAs(server, 1)).attack().next('enemy:death');
  await server.close();
  expect((await (await serve({ db })).ledger.inventory(1)).xp).toBe(7);
});

test('a party shares a kill among those who are alive and near', async () => {
  const onReward = splitAmongParty({ partyOf: () => new Set([1, 2, 3, 4, 5]), range: 500, bonus: 0.15 });
  const server = await serve({ onReward });
  const [killer, friend] = [
    await joinAs(server, 1),
    await joinAs(server, 2),
    await joinAs(server, 3),
    await joinAs(server, 4),
  ];
  server.world.movePlayer(3, 2000, 0);
  server.world.updatePlayer(4, { hp: 0 });
  killer.attack(FIRST);
  expect(await friend.next('loot:drop')).toMatchObject({ enemyId: FIRST });
  const held = await Promise.all([1, 2, 3, 4, 5].map(server.ledger.inventory));
  expect(held.map(({ xp, items }) => [xp, items[2001]])).toEqual([[4, 1], [4, 1], ...Array(3).fill([0, undefined])]);
  expect(held.filter(({ items }) => items["o'pal"] === 1)).toHaveLength(1);
});

test("a party's split makes and loses nothing, and is even", async () => {
  const { zone } = await serve();
  for (const id of [1, 2, 3, 4, 5]) zone.world.addPlayer({ id });
  const party = fc.subarray([1, 2, 3, 4, 5]);
  const property = fc.property(party, fc.nat(4000), fc.nat(50), (members, quarters, gold) => {
    const reward = { zone, death: { x: 0, y: 0 }, shares: [{ characterId: 1, xp: quarters / 4, items: { gold } }] };
    const { shares } = splitAmongParty({ partyOf: () => members })(reward as never);
    for (const [parts, total] of [
      [shares.map(({ xp }) => xp), quarters / 4],
      [shares.map(({ items }) => items.gold ?? 0), gold],
    ] as [number[], number][]) {
      expect(parts.reduce((sum, part) => sum + part)).toBe(total);
      expect(Math.max(...parts) - Math.min(...parts)).toBeLessThanOrEqual(1);
    }
  });
  fc.assert(property, { seed: 2 });
});
