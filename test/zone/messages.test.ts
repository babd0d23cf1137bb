// What the server's messages cost, and the limit on their size.
import { expect, test } from 'vitest';
import { FrameReader } from '../../dist/wire/frame-reader.js';
import { Client, FIRST, field, joinAs, serve, until } from '../server/harness.js';
import { at, expectInSync, game, mirrorOf, record } from './game.js';

const LIMIT = 65_535;
const times = (count, make) => Array.from({ length: count }, (_, i) => make(i));

/** The bytes of each WebSocket message that a socket gets from now on. */
function meter(socket) {
  const sizes = [];
  socket.io.engine.transport.ws.on('message', (data) => sizes.push(data.byteLength));
  return sizes;
}

/** A stock client that joins with these fields, metered from before its join. */
async function metered(server, join, options = {}) {
  const client = new Client(server.url, options);
  await client.connection();
  return { sizes: meter(client.socket), client: client.emit('player:join', { characterId: 1, ...join }) };
}

/** The first frame that a stock client has been sent. */
function firstFrame(client) {
  return until(() => {
    const reader = new FrameReader();
    const frame = client
      .all('zone:frame')
      .map((message) => reader.read(message))
      .find(Boolean);
    expect(frame).toBeDefined();
    return frame;
  });
}

const crowded = () =>
  field({
    enemies: Object.fromEntries(times(1200, (i) => [`kind${i}`, { name: `Höhlentroll der ${i}. Tiefe` }])),
    spawns: times(6000, (i) => at(`kind${i % 1200}`, (i % 90) * 100 - 4500, { y: Math.floor(i / 90) * 100 - 4500 })),
  });

test.each([
  ['startServer', (pack) => serve({ packs: [pack] }), {}],
  ['attachZone, as Base64', game, { forceBase64: true }],
])('from %s, many types and many enemies come in parts that fit', async (_, start, options) => {
  const server = await start(crowded());
  const { client, sizes } = await metered(server, { compact: 2 }, options);
  const { notices } = await firstFrame(client);
  expect(notices[0].zone.types).toHaveLength(1200);
  expect(notices.filter(({ kind }) => kind === 'enemy')).toHaveLength(6000);
  expect(Math.max(...sizes)).toBeLessThanOrEqual(LIMIT);
  await expectInSync(await mirrorOf(server, 2), server.zone);
});

test('a client that names version 1 gets version 1, with every frame in one message', async () => {
  const { client } = await metered(await game(crowded()), { compact: 1 });
  const message = await client.next('zone:frame');
  expect(message.length).toBeGreaterThan(LIMIT);
  expect(new FrameReader().read(message).notices[0].zone.version).toBe(1);
});

/** A chest that drops 1,500 kinds of item, then three slimes. */
const treasury = () =>
  field({
    items: { ...field().source.items, ...Object.fromEntries(times(1500, (i) => [`relique-n°${i}`, {}])) },
    enemies: {
      chest: { drops: times(1500, (i) => ({ item: `relique-n°${i}`, chance: 1 })) },
      slime: { drops: [{ item: 2001, chance: 1, quantity: 2 }] },
    },
    spawns: [at('chest', -100), at('slime', 100, { count: 3 })],
  });

test('a large drop and a large inventory come in pages, and a kill then sends only what it changed', async () => {
  const server = await serve({ packs: [treasury()] });
  const { client, sizes } = await metered(server, { inventoryChanges: true });
  await client.attack(FIRST).next('inventory:changes', ({ more }) => !more);
  expect(client.all('loot:drop').flatMap(({ items }) => items)).toHaveLength(1500);
  const pages = client.all('inventory:changes');
  expect(pages.flatMap(({ items }) => items)).toHaveLength(1500);
  expect(pages.map(({ reset }) => reset)).toEqual([true, ...pages.slice(1).map(() => undefined)]);

  for (const kills of [1, 2]) {
    client.clear();
    expect(await client.attack(FIRST + kills).next('inventory:changes')).toEqual({
      exp: 7 + 7 * kills,
      items: [{ inventory_id: 1501, item_id: 2001, name: 'Gel', quantity: 2 * kills, item_type: 'etc', icon: 'gel' }],
    });
  }
  client.clear();
  await client.emit('inventory:load').next('inventory:changes', ({ more }) => !more);
  expect(client.all('inventory:changes').flatMap(({ items }) => items)).toHaveLength(1501);
  expect(client.all('inventory:changes')[0].reset).toBe(true);
  expect(client.events()).not.toContain('inventory:data');
  expect(Math.max(...sizes)).toBeLessThanOrEqual(LIMIT);
});

test.each([true, false])(
  'a mirror with compact: %s builds the inventory that a plain client is sent',
  async (compact) => {
    const server = await serve({ packs: [treasury()] });
    const mirror = await mirrorOf(server, 1, { compact });
    await until(() => expect(mirror.inventory).toEqual({ exp: 0, items: [] }));
    const heard = record(mirror, 'inventory:data');
    const sizes = meter(mirror.socket);
    mirror.attack(FIRST);
    await until(() => expect(mirror.inventory.exp).toBe(7));
    expect(Math.max(...sizes)).toBeLessThanOrEqual(LIMIT);
    sizes.length = 0;
    mirror.attack(FIRST + 1);
    await until(() => expect(mirror.inventory.exp).toBe(14));
    expect(Math.max(...sizes)).toBeLessThan(2000);
    expect(heard.map(([, { items }]) => items.length)).toEqual([1500, 1501]);

    const { inventory } = mirror;
    expect(await (await joinAs(server, 1)).inventory()).toEqual(inventory);
  },
);

test('names of any length leave every event within the limit', async () => {
  const long = `x${'🐺'.repeat(20_000)}`;
  const escaped = '\u0001'.repeat(20_000);
  const pack = field({
    items: { [escaped]: { name: escaped, type: escaped, icon: escaped } },
    enemies: { [long]: { name: long, drops: [{ item: escaped, chance: 1 }] } },
    spawns: [at(long, 100)],
  });
  const server = await serve({ packs: [pack], authenticate: () => ({ name: escaped }) });
  const { client, sizes } = await metered(server, {});
  await joinAs(server, 2);
  await client.attack().next('inventory:data');
  expect(client.events()).toEqual(
    expect.arrayContaining(['player:moved', 'combat:damage', 'enemy:death', 'loot:drop']),
  );
  expect(client.all('enemy:spawn')[0].name).toBe(long.slice(0, 1499));
  expect(Math.max(...sizes)).toBeLessThanOrEqual(LIMIT);
});

test('loot that follows a character to another zone names that zone, and no enemy', async () => {
  const authenticate = ({ zone }) => {
    if (zone === 'town') server.world.damage(FIRST, 99, { by: 1 });
    return true;
  };
  const packs = [field({ spawns: [at('slime', 100, { count: 2 })] }), field({ name: 'town' })];
  const server = await serve({ packs, authenticate });
  const town = new Client(server.url, { query: { zone: 'town' } });
  const [here] = await Promise.all([joinAs(server, 1), town.connection()]);
  const near = await here.attack(FIRST + 1).next('loot:drop');
  const late = await town.emit('player:join', { characterId: 1 }).next('loot:drop');
  expect(near).toEqual({ enemyId: FIRST + 1, enemyName: 'Slime', items: late.items });
  expect(late).toMatchObject({ enemyId: 0, enemyName: 'Slime', zone: 'field' });
});
