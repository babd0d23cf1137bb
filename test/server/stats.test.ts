import { expect, test } from 'vitest';
import { Client, field, joinAs, serve, tempDatabase, until } from './harness.js';

const SKILLS = { nova: { manual: true, every: '10m', target: 'self', do: [{ heal: 1 }] } };
const arena = (name) => field({ name, skills: SKILLS, factions: { rebels: { foes: ['enemies'] } } });
const town = () => field({ name: 'town', player: { damage: 25 }, spawns: [] });
const change = (server, key, what) => server.ledger.transact({ key, changes: [{ characterId: 1, ...what }] });

test('a stat that statsOf no longer gives goes back to that of authenticate, or of the pack', async () => {
  const server = await serve({
    packs: [field(), town()],
    authenticate: () => ({ defense: 2, aspd: 150 }),
    statsOf: ({ items }) =>
      items.sword ? { damage: 99, defense: 9, aspd: 190 } : items.rag ? { defense: undefined } : undefined,
  });
  await joinAs(server, 1);
  const stats = () => {
    const { damage, defense, attackInterval } = server.zoneOf(1).world.player(1);
    return { damage, defense, attackInterval };
  };
  const bare = stats();
  await change(server, 'find', { give: { sword: 1 } });
  expect(stats()).toMatchObject({ damage: 99, defense: 9 });
  await change(server, 'sell', { take: { sword: 1 }, give: { rag: 1 } });
  expect(stats()).toEqual(bare);

  await change(server, 'find again', { give: { sword: 1 } });
  await server.transfer(1, 'town');
  expect(stats()).toMatchObject({ damage: 99, defense: 9 });
  await change(server, 'sell in town', { take: { sword: 1, rag: 1 } });
  expect(stats()).toEqual({ ...bare, damage: 25 });
  expect(server.errors).toEqual([]);
});

test('statsOf is asked about the zone that a transfer leads to, before onJoin', async () => {
  const levels = [];
  const server = await serve({
    packs: [field(), town()],
    statsOf: ({ xp }, zone) => ({ level: zone.name === 'town' ? 1 : xp }),
    onJoin: ({ zone }) => levels.push(zone.world.player(1).level),
  });
  await change(server, 'a', { xp: 5 });
  await joinAs(server, 1);
  await change(server, 'b', { xp: 2 });
  for (const name of ['town', 'field']) await server.transfer(1, name);
  expect(levels).toEqual([5, 1, 7]);
});

test.each(['in a fight', 'at peace', 'in another zone'])(
  'what statsOf gave goes with its item, for one who is away %s',
  async (how) => {
    const server = await serve({
      packs: [field({ spawns: [{ enemy: 'walker', x: 100, y: 0 }] }), town()],
      statsOf: ({ items }) => (items.armor ? { maxHp: 500, defense: 9 } : {}),
    });
    await change(server, 'find', { give: { armor: 1 } });
    const client = await joinAs(server, 1);
    if (how === 'in a fight') await client.attack().next('combat:damage');
    if (how === 'in another zone') await server.transfer(1, 'town');
    else server.kick(1);
    await change(server, 'sell', { take: { armor: 1 } });
    await (how === 'in another zone' ? server.transfer(1, 'field') : joinAs(server, 1));
    expect(server.world.player(1)).toMatchObject({ hp: 30, maxHp: 30, defense: 0 });
  },
);

test("authenticate and statsOf may name another zone's skill or side, but not a misspelt one", async () => {
  const server = await serve({
    packs: [town(), arena('field')],
    authenticate: ({ characterId }) => ({ faction: characterId === 1 ? 'rebels' : 'rebles' }),
    statsOf: () => ({ skills: ['nova'] }),
  });
  await joinAs(server, 1);
  await server.transfer(1, 'field');
  expect(server.zoneOf(1).world.player(1)).toMatchObject({ skills: ['nova'], faction: 'rebels' });
  expect((await joinAs(server, 2)).events()).toEqual(['player:join_error']);
  expect(server.errors.map(({ err }) => err.message)).toEqual([expect.stringContaining('rebles')]);
});

test('an async statsOf is an error that says so', async () => {
  const server = await serve({ statsOf: async () => JSON.parse('{') });
  expect((await joinAs(server, 1)).events()).toEqual(['player:join_error']);
  expect(server.errors[0].err.message).toMatch(/statsOf .* cannot be async/);
});

test('a change that is stored while a join waits its turn still reaches the stats', async () => {
  const server = await serve({ statsOf: ({ items }) => ({ damage: items.sword ? 99 : 1 }) });
  await change(server, 'find', { give: { sword: 1 } });
  const { inventory } = server.ledger;
  server.ledger.inventory = async (characterId) => {
    const read = await inventory(characterId);
    await change(server, 'sell', { take: { sword: 1 } });
    return read;
  };
  await joinAs(server, 1);
  await until(() => expect(server.world.player(1).damage).toBe(1), 2000);
});

test('a zone whose pack lacks a skill or a side, or has the same stat, takes none of them away for good', async () => {
  const server = await serve({ packs: [arena('field'), town()] });
  await joinAs(server, 1);
  const own = { skills: ['nova'], faction: 'rebels', damage: 25 };
  server.world.updatePlayer(1, own);
  await server.transfer(1, 'town');
  expect(server.zoneOf(1).world.player(1)).toMatchObject({ skills: [], faction: 'players', damage: 25 });
  await server.transfer(1, 'field');
  expect(server.world.player(1)).toMatchObject(own);
});

test('a cooldown runs on through a zone that lacks the skill, and through a restart there', async () => {
  const options = {
    db: tempDatabase(),
    packs: [town(), field({ skills: SKILLS, player: { skills: ['nova'] } })],
  };
  let server = await serve(options);
  const castInNewInstance = async (client) => {
    await server.transfer(1, (await server.addZone(options.packs[1])).name);
    const { result } = await client.ask('combat:cast', { skill: 'nova' });
    await server.transfer(1, 'town');
    return result;
  };
  const client = await joinAs(server, 1);
  expect([await castInNewInstance(client), await castInNewInstance(client)]).toEqual(['ok', 'cooldown']);
  await server.close();
  server = await serve(options);
  expect(await castInNewInstance(await joinAs(server, 1))).toBe('cooldown');
});

test('joining again from a second socket does not stop the wounds of an instance from following', async () => {
  const server = await serve();
  await joinAs(server, 1);
  const dungeon = await server.addZone(town());
  await server.transfer(1, dungeon.name);
  const second = await joinAs(server, 1);
  dungeon.world.updatePlayer(1, { hp: 3, regen: 0 });
  second.socket.disconnect();
  await until(() => expect(server.zoneOf(1)).toBeUndefined());
  await joinAs(server, 1);
  expect(server.world.player(1).hp).toBe(3);
});

test.each(['logs out', 'joins another zone from a second socket', 'joins as another character'])(
  'one who has been transferred, and %s in a fight, is led back to the fight',
  async (how) => {
    const server = await serve({ packs: [field(), town()] });
    const client = await joinAs(server, 1);
    const dungeon = await server.addZone(field({ spawns: [{ enemy: 'walker', x: 100, y: 0 }] }));
    await server.transfer(1, dungeon.name);
    await client.attack().next('combat:damage');
    if (how === 'logs out') client.socket.disconnect();
    if (how === 'joins as another character') client.emit('player:join', { characterId: 2 });
    if (!how.includes('second')) await until(() => expect(server.zoneOf(1)).toBeUndefined());

    const back = new Client(server.url, { query: { zone: 'town' } }).emit('player:join', { characterId: 1 });
    expect(await back.next('player:joined')).toMatchObject({ zone: dungeon.name, instance: true });
    await server.removeZone(dungeon.name);
    expect(server.zoneOf(1).name).toBe('field');
  },
);
