import fc from 'fast-check';
import { expect, test } from 'vitest';
import { field, joinAs, metrics, serve, until } from './harness.js';

const serveWalker = (speed, more = {}) => serve({ packs: [field({ player: { speed }, spawns: [], ...more })] });
const move = (client, x, y) => client.emit('player:position', { x, y, z: 0 });

/** A wall from (100, -100) to (200, 100), alone on open ground. */
const grid = { cell: 100, x: 100, y: -100, rows: ['#', '#'] };

test("a second's running may arrive at once; more is shortened, and a client that ignores that still gets there", async () => {
  const server = await serveWalker(400);
  const client = await joinAs(server, 1);
  const began = performance.now();
  for (let x = 13; x <= 390; x += 13) move(client, x, 0);
  expect((await client.settle()).all('player:corrected')).toEqual([]);

  const corrected = await move(client, 4000, 0).next('player:corrected');
  expect(corrected).toEqual({ x: server.world.player(1).x, y: 0, z: 0 });
  expect(corrected.x).toBeGreaterThan(399.9);
  expect(corrected.x).toBeLessThanOrEqual(400 + 0.4 * (performance.now() - began));
  await until(async () => {
    await move(client, corrected.x + 100, 0).settle();
    expect(server.world.player(1).x).toBe(corrected.x + 100);
  });
  expect((await metrics(server))['mobwright_corrected_moves_total{zone="field"}']).toBeGreaterThan(0);
});

test('neither many small moves nor rejoining gains any ground', async () => {
  const server = await serveWalker(100);
  const began = performance.now();
  for (let round = 0; round < 6; round++) {
    const client = await joinAs(server, 1);
    for (let i = 0; i < 30; i++) move(client, 5000, 0);
    await client.settle();
  }
  expect(server.world.player(1).x).toBeGreaterThanOrEqual(100);
  expect(server.world.player(1).x).toBeLessThanOrEqual(100 + 0.1 * (performance.now() - began));
});

test('a move out of bounds is cut short and corrected', async () => {
  const server = await serveWalker(1e5);
  const client = await joinAs(server, 1);
  move(client, 5000, 1).emit('player:position', { x: 1e300, y: -6000, z: 7 });
  expect((await client.settle()).all('player:corrected')).toEqual([{ x: 5000, y: -5000, z: 7 }]);
  expect(server.world.player(1)).toMatchObject({ x: 5000, y: -5000, z: 7 });
});

test('a move through a wall ends at it; one that clips a corner passes; one put inside can walk out', async () => {
  const server = await serveWalker(1000, { grid });
  const client = await joinAs(server, 1);
  const { x } = await move(client, 300, 0).next('player:corrected');
  expect(x).toBeGreaterThan(97);
  expect(x).toBeLessThan(100);

  await move(move(client, 95, 80), 120, 105).settle();
  expect(server.world.player(1)).toMatchObject({ x: 120, y: 105 });
  server.world.movePlayer(1, 150, 0);
  await move(client, 250, 0).settle();
  expect(server.world.player(1).x).toBe(250);
  expect(client.all('player:corrected').slice(1)).toEqual([{ x: 150, y: 0, z: 0 }]);
});

test('no run of random moves leaves a closed room, or ends in a wall', async () => {
  const room = { cell: 100, x: -200, y: -100, rows: ['.###', '#..#', '#..#', '.##.'] };
  const server = await serveWalker(1e7, { grid: room, player: { speed: 1e7, start: { x: 0, y: 50 } } });
  const places = [];
  server.world.onCommand(({ call, args }) => call === 'movePlayer' && places.push(args));
  const client = await joinAs(server, 1);
  const coordinate = fc.oneof(fc.integer({ min: -400, max: 400 }), fc.constantFrom(-200, -100, 0, 100, 200, 300));
  for (const [x, y] of fc.sample(fc.tuple(coordinate, coordinate), { seed: 2, numRuns: 600 })) move(client, x, y);
  await client.settle();
  expect(places).toHaveLength(600);
  expect(places.filter(([, x, y]) => x < -100 || x > 100 || y < 0 || y > 200)).toEqual([]);
  expect(new Set(places.map(String)).size).toBeGreaterThan(100);
});

test.each([
  ['x', 'y', ['..#..', '..#..', '..#..'], { maxX: 500, maxY: 300 }],
  ['y', 'x', ['...', '...', '###', '...', '...'], { maxX: 300, maxY: 500 }],
])('no run of moves along %s passes a wall that reaches the edges of the map', async (along, across, rows, most) => {
  const player = { speed: 1e7, start: { x: 50, y: 50 } };
  const server = await serveWalker(1e7, { player, grid: { cell: 100, rows }, bounds: { minX: 0, minY: 0, ...most } });
  const reached = [];
  server.world.onCommand(({ call }) => call === 'movePlayer' && reached.push(server.world.player(1)));
  const client = await joinAs(server, 1);
  const edges = fc.constantFrom(-1, 0, 150, 299.99999999, 300, 301);
  for (const [a, b] of fc.sample(fc.tuple(fc.constantFrom(0, 150, 200, 350, 500), edges), { seed: 3, numRuns: 300 })) {
    client.emit('player:position', { [along]: a, [across]: b });
  }
  await client.settle();
  expect(reached).toHaveLength(300);
  expect(reached.filter((place) => place[along] >= 200)).toEqual([]);
  expect(reached.some((place) => place[across] === 300)).toBe(true);
});

test('one who is put inside a wall walks out of it, but not through the next', async () => {
  const server = await serveWalker(1000, { grid: { cell: 100, x: 100, y: -100, rows: ['#.#', '#.#'] } });
  const client = await joinAs(server, 1);
  server.world.movePlayer(1, 150, 0);
  await move(client, 450, 0).settle();
  expect(server.world.player(1).x).toBeCloseTo(298, -1);
});

test('a client is told when the game moves it, and a report that was on its way does not undo the move', async () => {
  const server = await serveWalker(100);
  const client = await joinAs(server, 1);
  await move(client, 1, 0).settle();
  expect(client.all('player:corrected')).toEqual([]);

  server.world.movePlayer(1, 3000, 0, 7);
  await move(client, 2, 0).settle();
  expect(client.all('player:corrected')).toEqual([{ x: 3000, y: 0, z: 7 }]);
  expect(server.world.player(1).x).toBe(3000);
  await move(client, 2990, 0).settle();
  expect(server.world.player(1).x).toBe(2990);

  client.clear();
  server.world.damagePlayer(1, 1e6);
  await client.emit('combat:respawn').next('combat:respawn');
  expect((await client.settle()).all('player:corrected')).toEqual([]);
});

test("a portal that the game springs on a client's own move is told too", async () => {
  const server = await serveWalker(100);
  const { world } = server;
  const client = await joinAs(server, 1);
  world.onCommand(({ call, args }) => call === 'movePlayer' && args[1] === 10 && world.movePlayer(1, -4000, 0));
  expect((await move(client, 10, 0).settle()).all('player:corrected')).toEqual([{ x: -4000, y: 0, z: 0 }]);
});
