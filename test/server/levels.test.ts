import { connect } from 'mobwright/client';
import { expect, onTestFinished, test } from 'vitest';
import { packOn, yard } from '../levels/support.js';
import { record } from '../zone/game.js';
import { field, joinAs, serve, tempDatabase, until } from './harness.js';

const level = (start, rest = {}) => packOn(yard, {}, { player: { radius: 0.5, speed: 1000, hp: 1e6, start }, ...rest });

/** Sends each position, and returns where the character then is. */
async function walk({ world }, client, ...places) {
  for (const [x, y, z] of places) client.emit('player:position', { x, y, z });
  await client.settle();
  return world.player(1);
}

test('on a mesh a character may climb a ramp, jump and fall, but not pass a floor or a wall, or fly', async () => {
  const server = await serve({ packs: [level({ x: -14, y: 0, z: 0 })] });
  const client = await joinAs(server, 1);
  await walk(
    server,
    client,
    [-12, 0, 0],
    [-6, 0, 2],
    [0, 0, 4],
    [4, 0, 4],
    [5, 0, 5.2],
    [6, 0, 4],
    [15, 0, 4],
    [17, 0, 3.5],
    [18, 0, 0],
    [8, 0, 0],
  );
  expect(client.all('player:corrected')).toEqual([]);
  expect((await walk(server, client, [8, 0, 4])).z).toBeLessThan(3.6);
  expect((await walk(server, client, [8, 0, 0], [8, 14, 0], [-11, 14, 0], [-11, 7, 0])).y).toBeGreaterThan(11);
  expect((await walk(server, client, [-11, 15, 0], [-11, 15, 50])).z).toBeLessThan(10);
  expect(client.all('player:corrected')).toHaveLength(3);
  expect(server.errors).toEqual([]);
});

test('a client that sends no height follows the surface, and comes back on its own storey', async () => {
  const options = { db: tempDatabase(), packs: [level({ x: -14, y: 0, z: 0 })] };
  const server = await serve(options);
  const ramp = Array.from({ length: 19 }, (_, step) => [step - 13, 0]);
  const onDeck = { x: expect.closeTo(5), z: expect.closeTo(4, 0) };
  expect(await walk(server, await joinAs(server, 1), ...ramp)).toMatchObject(onDeck);
  await server.close();
  expect(await (await joinAs(await serve(options), 1)).next('player:joined')).toMatchObject(onDeck);
});

test.each([true, false])('a mirror sees a chaser climb a ramp, and another a ladder (compact: %s)', async (compact) => {
  const links = [{ kind: 'ladder', from: [18, 0, 0], to: [14, 0, 4] }];
  const server = await serve({ packs: [level({ x: 3, y: 0, z: 4 }, { links })] });
  const mirror = await connect(server.url, { characterId: 1, compact });
  onTestFinished(() => mirror.close());
  const heard = record(mirror, 'enemy:traverse');
  const [walker, climber] = server.world.spawn([-14, 19].map((x) => ({ type: 'chaser', x, y: 0, z: 0 }))).ids;
  const heightOf = (id) => mirror.enemies.get(id).latest.z;
  await until(() => expect(heightOf(walker)).toBeCloseTo(2, -0.4));
  await until(() =>
    expect([heightOf(walker), heightOf(climber)]).toEqual([expect.closeTo(4, 0), expect.closeTo(4, 0)]),
  );
  expect(heard).toMatchObject([['enemy:traverse', { enemyId: climber, link: 'ladder' }]]);
});

test('a gap stops a character, and one who is put in it may walk out', async () => {
  const grid = { cell: 100, x: 100, y: -50, rows: ['~'] };
  const server = await serve({ packs: [field({ grid, spawns: [] })] });
  const client = await joinAs(server, 1);
  expect((await walk(server, client, [250, 0])).x).toBeCloseTo(99, -1);
  server.world.movePlayer(1, 190, 0);
  expect((await walk(server, client, [250, 0])).x).toBe(250);
});
