import { execFileSync } from 'node:child_process';
import { defineBehavior, definePack } from 'mobwright';
import { connect } from 'mobwright/client';
import { attachZone } from 'mobwright/server';
import { expect, onTestFinished, test } from 'vitest';
import { FrameReader } from '../../dist/wire/frame-reader.js';
import { Client, FIRST, field, until } from '../server/harness.js';
import { at, expectInSync, game, listen, mirrorOf, record } from './game.js';

test('importing it loads no database, logger or server library', () => {
  const script = `
    import { createRequire, register } from 'node:module';
    register('data:text/javascript,' + encodeURIComponent(\`export function resolve(name, context, next) {
      if (/^(kysely|libsql|pg|pino|jose|prom-client|socket.io|ws)/.test(name)) throw new Error('loaded ' + name);
      return next(name, context);
    }\`));
    const { attachZone, startServer } = await import('mobwright/server');
    console.log(typeof attachZone, await startServer({ packs: [] }).catch((error) => error.message));`;
  const output = execFileSync(process.execPath, ['--input-type=module', '-e', script], { encoding: 'utf8' });
  expect(output).toMatch(/^function loaded /);
});

test('it registers nothing, and sends a JSON client the enemy events alone', async () => {
  const server = await game();
  expect(server.io.of('/').listeners('connection')).toHaveLength(1);
  const [first, second] = [await server.join(1), await server.join('ann')];
  expect(server.sockets.get(1).eventNames().sort()).toEqual(
    ['disconnect', 'error', 'player:join', 'player:position', 'sync'].sort(),
  );
  server.world.movePlayer('ann', 50, 0);
  server.world.damagePlayer('ann', 5);
  await server.pass(0.4);
  server.zone.leave('ann');
  server.zone.leave('ann');
  server.world.damage(FIRST, 1);
  await first.next('enemy:health_update');
  expect(first.events()).toEqual(['enemy:spawn', 'enemy:health_update']);
  expect((await second.sync()).events()).toEqual(['enemy:spawn']);
  expect(server.world.players()).toEqual([1]);
});

test("a game's own events come before the hit's and the death's, for both kinds of client", async () => {
  const server = await game();
  const { zone, world } = server;
  const [client, mirror] = [await server.join(1), await mirrorOf(server, 2)];
  const order = ['skill', 'combat:damage', 'enemy:health_update', 'corpse', 'enemy:death', 'loot'];
  const heard = record(mirror, ...order);
  zone.on('damaged', ({ id, amount }) => zone.emitNear(id, 'combat:damage', { amount }));
  zone.on('died', ({ id, drops }) => {
    zone.emitNear(id, 'corpse');
    setImmediate(() => [1, 2].map((player) => zone.emitTo(player, 'loot', drops[0])));
  });
  client.clear();
  world.damage(FIRST, 30, { by: 1 });
  zone.emitNear(FIRST, 'skill', ['bash', 3]);

  expect(await client.next('loot')).toEqual({ item: '2001', quantity: 2 });
  expect(client.events()).toEqual(order);
  expect(client.all('enemy:death')[0]).toMatchObject({ killerId: 1, killerName: 'Hero 1', exp: 7 });
  await until(() => expect(heard.map(([event]) => event)).toEqual(order));
  expect(heard.map(([, payload]) => payload ?? null)).toEqual(client.log.map(({ payload }) => payload ?? null));
});

test('an event sent near a new enemy follows its spawn', async () => {
  const server = await game(field({ spawns: [] }));
  const client = await server.join(1);
  server.zone.on('spawned', ({ id }) => server.zone.emitNear(id, 'roar'));
  const [id] = server.world.spawn([{ type: 'slime', x: 9, y: 0 }]).ids;
  server.zone.emitNear(id, 'smoke');
  server.zone.emitNear(id + 1, 'nothing');
  await client.next('roar');
  expect(client.events()).toEqual(['enemy:spawn', 'smoke', 'roar']);
});

test('quiet hits, burns, pushes and changed stats are all broadcast', async () => {
  const server = await game(
    field({ enemies: { slime: { speed: 1 } }, spawns: [at('slime', 100, { wanderRadius: 0 })] }),
  );
  const [client, mirror] = [await server.join(1), await mirrorOf(server, 2)];
  for (const health of [29.5, 29]) {
    server.world.damage(FIRST, 0.5, { quiet: true });
    expect(await client.next('enemy:health_update')).toMatchObject({ health, inCombat: true });
  }
  server.world.updateEnemy(FIRST, { maxHp: 90 });
  await client.next('enemy:health_update', ({ maxHealth }) => maxHealth === 90);
  server.world.push(FIRST, 7, 0);
  await client.next('enemy:move', ({ x }) => x > 106);
  const { hp } = server.world.enemy(FIRST);
  server.world.applyStatus(FIRST, { kind: 'burn', perSecond: 10, seconds: 0.5 });
  await client.next('enemy:health_update', ({ health }) => health < hp - 4.9);
  await expectInSync(mirror, server.zone);
});

test('decorate adds fields for both kinds of client, and one that throws costs only its fields', async () => {
  const decorate = (event, payload) => {
    if (event === 'enemy:spawn') return { element: 'water', name: `Wet ${payload.name}` };
    if (event === 'enemy:health_update') payload.shield = 3;
    if (event === 'enemy:death') throw new Error('a bug in the game');
  };
  const server = await game(field({ spawns: [] }), { decorate });
  const [client, mirror] = [await server.join(1), await mirrorOf(server, 2)];
  const heard = record(mirror, 'enemy:spawn', 'enemy:health_update', 'enemy:death');
  const [id] = server.world.spawn([{ type: 'slime', x: 9, y: 0 }]).ids;
  await client.next('enemy:spawn');
  server.world.damage(id, 30);
  await client.next('enemy:death');
  expect(client.log.map(({ payload }) => payload)).toMatchObject([
    { element: 'water', name: 'Wet Slime', health: 30 },
    { shield: 3, health: 0 },
    { enemyId: id },
  ]);
  await until(() => expect(heard).toEqual(client.log.map(({ event, payload }) => [event, payload])));
  expect(server.errors.map(({ message }) => message)).toEqual(['a bug in the game']);
});

test('a warp is leave, then join, and a mirror follows it', async () => {
  const server = await game();
  const cave = attachZone(server.io, field({ name: 'cave', spawns: [at('wolf', 900), at('wolf', 950)] }));
  onTestFinished(() => cave.close());
  const mirror = await mirrorOf(server, 1);
  server.zone.leave(1);
  cave.join(server.sockets.get(1), { id: 1, x: 800, y: 5 }, { compact: 1, bareFrames: true });
  await until(() => expect(mirror.zone?.name).toBe('cave'));
  await expectInSync(mirror, cave);
  expect([mirror.enemies.size, mirror.self.x, mirror.self.y]).toEqual([2, 800, 5]);
});

test('it runs on a namespace, and a closed zone stands still', async () => {
  const { io, url } = await listen();
  const { world, join, close } = attachZone(io.of('/fields'), field());
  io.of('/fields').on('connection', (socket) =>
    socket.on('player:join', (sent) => join(socket, { id: socket.id }, sent)),
  );
  const clients = [1, 2].map(() => new Client(`${url}/fields`).emit('player:join', {}));
  const mirror = await mirrorOf({ url: `${url}/fields` }, 3);
  await Promise.all(clients.map((client) => client.next('enemy:spawn')));
  world.damage(FIRST, 99);
  close();
  await Promise.all(clients.map((client) => client.next('enemy:death')));
  await until(() => expect(mirror.enemies.size).toBe(0));
  const { tick } = world;
  await new Promise((resolve) => setTimeout(resolve, 100));
  expect(world.tick).toBe(tick);
  expect(() => join(null, { id: 9 })).toThrow('the zone is closed');
});

test('mistakes in its arguments are named', async () => {
  const { io } = await listen();
  expect(() => attachZone(field(), io)).toThrow('io must be a Socket.IO server');
  expect(() => attachZone(io, field().source)).toThrow('definePack or loadPack');
});

test('an edited pack and a rollback both leave clients in sync', async () => {
  const spawns = [at('slime', 100, { key: 'a' }), at('slime', 200, { key: 'b' }), at('wolf', 3000, { key: 'c' })];
  const server = await game(field({ spawns, viewDistance: 1000 }));
  const { zone, world } = server;
  server.io.on('connection', (socket) => socket.on('player:join', () => socket.emit('player:joined', {})));
  const mirrors = [await mirrorOf(server, 1), await mirrorOf(server, 2, { compact: false })];
  const check = async (names) => {
    for (const mirror of mirrors) {
      await until(() => expect([...mirror.enemies.values()].map(({ name }) => name).sort()).toEqual(names));
      await expectInSync(mirror, zone);
    }
  };
  world.damage(FIRST, 15);
  const enemies = { bat: { name: 'Bat', radius: 0.25 }, ...field().source.enemies, slime: { name: 'Ooze', hp: 60 } };
  zone.reload(field({ enemies, spawns: [spawns[0], spawns[2], at('bat', 50.3)], tickRate: 20, firstId: FIRST + 2 }));
  await check(['Bat', 'Ooze', 'Wolf']);
  expect([zone.pack.firstId, world.enemy(FIRST).maxHp]).toEqual([FIRST + 2, 60]);

  const saved = world.snapshot();
  world.damage(FIRST, 99);
  world.teleport(FIRST + 2, 0, 700);
  world.spawn([{ type: 'walker', x: -400, y: 0 }]);
  await check(['Bat', 'Walker', 'Wolf']);
  world.restore(saved);
  await check(['Bat', 'Ooze', 'Wolf']);
  expect(() => zone.reload({})).toThrow('definePack');
  expect(server.errors).toEqual([]);
});

test('with no seed, each start rolls other loot; with one, the same', async () => {
  const pack = field({
    enemies: { purse: { drops: [{ item: 2001, chance: 1, quantity: [1, 1e9] }] } },
    spawns: [at('purse', 100)],
  });
  const rolls = [];
  for (const options of [{}, { seed: undefined }, { seed: 0 }, { seed: 0 }]) {
    const { zone, world } = await game(pack, options);
    const died = new Promise((resolve) => zone.on('died', resolve));
    world.addPlayer({ id: 1 });
    world.damage(FIRST, 99, { by: 1 });
    rolls.push((await died).drops[0].quantity);
  }
  expect([new Set(rolls).size, rolls[2]]).toEqual([3, rolls[3]]);
});

test('attachZone and connect name an option that they do not know', async () => {
  const { io, url } = await listen();
  expect(() => attachZone(io, field(), { onErorr() {} })).toThrow(/attachZone.*"onErorr".*"onError"/);
  await expect(connect(url, { characterId: 1, tokn: 'a' })).rejects.toThrow(/connect.*"tokn".*"token"/);
  expect(io.engine.clientsCount).toBe(0);
});

test('a behaviour that throws in every step costs no step, report or frame, even while catching up', async () => {
  const steer = () => {
    throw new Error('a slip');
  };
  const source = field().source;
  const enemies = { ...source.enemies, imp: { hp: 1, behavior: 'broken' } };
  const spawns = [
    at('walker', 0, {
      patrol: [
        [0, 4000],
        [0, -4000],
      ],
    }),
    at('imp', 500),
  ];
  const behaviors = [defineBehavior({ name: 'broken', version: 1, steer })];
  const server = await game(definePack({ ...source, tickRate: 1000, enemies, spawns }, { behaviors }));
  const [client, mirror] = [await server.join(1), await mirrorOf(server, 2)];
  const { y } = mirror.enemies.get(FIRST).latest;
  await until(() => expect(client.all('enemy:move').length).toBeGreaterThan(2));
  await until(() => expect(mirror.enemies.get(FIRST).latest.y).toBeGreaterThan(y));

  const { tick } = server.world;
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 100);
  await new Promise((resolve) => setTimeout(resolve, 2));
  expect(server.world.tick - tick).toBeGreaterThanOrEqual(99);
  expect(server.errors).toHaveLength(server.world.tick);
});

test("an enemy's miss reaches each kind of client, with the game's own fields", async () => {
  const server = await game(field({ spawns: [at('wolf', 100)] }), {
    damageFormula: () => ({ amount: 0 }),
    decorate: (event) => event === 'enemy:miss' && { sound: 'whiff' },
  });
  const [plain, old] = [await server.join(1), await server.join(2, { compact: 1 })];
  const heard = record(await mirrorOf(server, 3), 'enemy:miss');
  server.world.damage(FIRST, 1, { by: 1 });
  const miss = { enemyId: FIRST, targetId: 1, reason: 'miss', sound: 'whiff' };
  expect(await plain.next('enemy:miss')).toEqual(miss);
  await until(() => expect(heard[0]).toEqual(['enemy:miss', miss]));
  await until(() => {
    const reader = new FrameReader();
    const notices = old.all('zone:frame').flatMap((frame) => reader.read(frame).notices);
    expect(notices).toContainEqual({ kind: 'event', event: 'enemy:miss', payload: miss });
  });
  expect(plain.events()).not.toContain('enemy:attack');
});
