import { connect, EnemyFlag } from 'mobwright/client';
import { expect, test } from 'vitest';
import { FIRST, field, serve, until } from '../server/harness.js';
import { at, expectInSync, game, listen, mirrorOf, record } from '../zone/game.js';

const KINDS = [
  ['frames', {}],
  ['frames by long polling', { socket: { transports: ['polling'] } }],
  ['JSON events', { compact: false }],
];

test.each(KINDS)('a kill is played out in order, over %s', async (_, options) => {
  const server = await serve();
  const mirror = await mirrorOf(server, 1, { characterName: 'Scout', ...options });
  await until(() => expect([mirror.inventory, mirror.enemies.size]).toEqual([{ exp: 0, items: [] }, 1]));
  expect(mirror.self).toMatchObject({ id: 1, x: 0, y: 0, z: 300, hp: 30, maxHp: 30, alive: true, target: undefined });
  expect(mirror.enemies.get(FIRST)).toMatchObject({ type: 'slime', name: 'Slime', level: 2, x: 100, z: 300, hp: 30 });

  const [hit, kill] = [
    ['combat:damage', 'enemy:health_update'],
    ['enemyRemoved', 'enemy:death', 'loot:drop', 'inventory:data'],
  ];
  const heard = record(mirror, 'enemyAdded', ...hit, ...kill);
  const targets = [];
  mirror.on('combat:damage', () => targets.push(mirror.self.target));
  mirror.attack(FIRST);
  await until(() => expect(mirror.inventory.exp).toBe(7));
  expect(heard.map(([event]) => event)).toEqual(['enemyAdded', ...hit, ...hit, ...hit, ...kill]);
  expect(heard[1][1]).toEqual({
    ...{ attackerId: 1, attackerName: 'Scout', attackerX: 0, attackerY: 0, attackerZ: 300 },
    ...{ targetId: FIRST, targetName: 'Slime', targetX: 100, targetY: 0, targetZ: 300, isEnemy: true },
    ...{ damage: 10, isCritical: false, targetHealth: 20, targetMaxHealth: 30 },
    timestamp: expect.closeTo(Date.now(), -6),
  });
  expect([...targets, mirror.self.target]).toEqual([FIRST, FIRST, FIRST, undefined]);
});

test.each(KINDS)('a walk is drawn smoothly, and a jump never streaks, over %s', async (_, options) => {
  const server = await serve({ packs: [field({ spawns: [at('walker', 0, { wanderRadius: 2500 })] })] });
  // A long delay keeps the samples, so that the test can draw at times of its choosing.
  const mirror = await mirrorOf(server, 1, { delay: 100, ...options });
  const jumps = record(mirror, 'enemyJumped');
  const began = performance.now();
  await server.pass(1.2);
  server.world.teleport(FIRST, 4000, 4000);
  await until(() => expect(jumps).toHaveLength(1));

  const enemy = mirror.enemies.get(FIRST);
  const drawn = [];
  for (let time = began; time < performance.now() + 200; time += 5) {
    mirror.update(time + 100_000);
    drawn.push({ x: enemy.x, y: enemy.y, moving: enemy.moving });
  }
  const walk = drawn.filter(({ x }) => x < 1000);
  expect(drawn.slice(walk.length).every(({ x, y }) => x > 3000 && y > 3000)).toBe(true);
  expect(drawn.length).toBeGreaterThan(walk.length);
  expect(new Set(walk.map(({ x }) => x)).size).toBeGreaterThan(80);
  expect(walk.some(({ moving }) => moving)).toBe(true);
  expect(Math.hypot(enemy.faceX, enemy.faceY)).toBeCloseTo(1);
});

test('moves go out ten times a second, and the server can overrule them', async () => {
  const server = await serve({ packs: [field({ bounds: { minX: -4000, minY: -40, maxX: 4000, maxY: 40 } })] });
  const [mirror, other] = [await mirrorOf(server, 1), await mirrorOf(server, 2)];
  let reports = 0;
  mirror.socket.onAnyOutgoing(() => reports++);
  const began = performance.now();
  for (let x = 1; x <= 30; x++) {
    mirror.move(x, 0);
    await server.pass(0.02);
  }
  await until(() => expect(other.players.get(1)).toMatchObject({ name: 'Player 1', x: 30, z: 300, hp: 30 }));
  expect(reports).toBeLessThanOrEqual(1 + (performance.now() - began) / 99);

  mirror.move(30, 90);
  expect(mirror.self.y).toBe(90);
  await until(() => expect(mirror.self.y).toBe(40));
  server.world.movePlayer(1, 3000, 0);
  await until(() => expect(mirror.self.x).toBe(3000));
  expect(() => mirror.move(Number.NaN, 0)).toThrow('finite');

  server.world.damagePlayer(1, 99);
  await until(() => expect(mirror.self.alive).toBe(false));
  mirror.move(3001, 0);
  expect(mirror.self.x).toBe(3000);
  mirror.respawn();
  await until(() => expect(mirror.self).toMatchObject({ x: 0, hp: 30, alive: true }));
});

test('shots fly and shockwaves grow, and then they are gone', async () => {
  const enemies = {
    sniper: { behavior: 'sniper_fixed', aggro: 'always', shot: { range: 2000, speed: 500, every: 0.5, damage: 1 } },
    stomper: { behavior: 'shockwave', aggro: 'always', shockwave: { radius: 600, duration: 1, every: 1.5, damage: 1 } },
  };
  const server = await game(field({ enemies, spawns: [at('sniper', 800), at('stomper', -50)], player: { hp: 1e6 } }));
  const mirror = await mirrorOf(server, 1);
  await until(() => expect(mirror.shots.size).toBeGreaterThan(0));
  const shot = [...mirror.shots.values()].at(-1);
  const { x } = shot;
  await until(() => expect(mirror.shots.has(shot.id)).toBe(false));
  expect([shot.type, shot.x < x - 100, shot.y]).toEqual(['sniper', true, expect.closeTo(0, -0.5)]);

  await until(() => expect([...mirror.shockwaves.values()].some(({ radius }) => radius < 300)).toBe(true));
  const [wave] = mirror.shockwaves.values();
  await until(() => expect(mirror.shockwaves.has(wave.id)).toBe(false));
  expect([wave.type, wave.x, wave.radius > 300]).toEqual(['stomper', -50, true]);
  expect(mirror.enemies.get(FIRST).flags & EnemyFlag.resident).toBeTruthy();
});

test('it rejoins a restarted server with a fresh token, and forgets the old world', async () => {
  const first = await serve();
  let tokens = 0;
  const socket = { reconnectionDelay: 20, reconnectionDelayMax: 50 };
  const mirror = await mirrorOf(first, 1, { token: async () => `token ${++tokens}`, socket });
  const heard = record(mirror, 'status', 'enemyAdded', 'enemyRemoved');
  await first.close();
  await until(() => expect(mirror.status).toBe('reconnecting'));
  mirror.attack(FIRST);
  const second = await serve({ port: Number(new URL(first.url).port), packs: [field({ spawns: [at('wolf', 70)] })] });
  await until(() => expect(mirror.status).toBe('joined'));
  await expectInSync(mirror, second.zone);
  expect(heard.map(([event, { status, type }]) => status ?? `${event} ${type}`)).toEqual([
    'enemyAdded slime',
    'reconnecting',
    'enemyRemoved slime',
    'enemyAdded wolf',
    'joined',
  ]);
  expect([tokens, second.world.player(1).target]).toEqual([2, undefined]);
});

test('one whose character joins elsewhere closes, and says why', async () => {
  const server = await serve();
  const mirror = await mirrorOf(server, 1);
  const heard = record(mirror, 'status');
  await mirrorOf(server, 1);
  await until(() => expect(heard).toMatchObject([['status', { status: 'closed', error: { code: 'dismissed' } }]]));
  expect(mirror.enemies.size).toBe(0);
});

test('a failure to join names its cause', async () => {
  const server = await serve();
  const failure = (url, options) => connect(url, { characterId: 1, ...options }).catch((error) => error);
  const because = (code, words) => ({ code, message: expect.stringContaining(words) });
  expect(await failure(server.url, { characterId: -1 })).toMatchObject(because('refused', 'characterId must be'));
  expect(await failure(server.url, { zone: 'moon' })).toMatchObject(because('refused', 'Unknown zone'));
  const token = () => Promise.reject(new Error('logged out'));
  expect(await failure(server.url, { token })).toMatchObject(because('refused', 'logged out'));
  await expect(connect(server.url)).rejects.toThrow('characterId');

  const { io, url } = await listen();
  expect(await failure(url, { timeout: 0.1 })).toMatchObject(because('timeout', 'zone.join'));
  io.on('connection', (socket) => socket.on('player:join', () => socket.conn.write(Buffer.from([1, 200, 3]))));
  expect(await failure(url)).toMatchObject(because('protocol', 'bad frame'));
  await server.close();
  expect(await failure(server.url)).toMatchObject(because('unreachable', 'Is the server running'));
});

test("a game's own binary events pass between bare frames", async () => {
  const server = await game();
  const mirror = await mirrorOf(server, 1);
  const heard = record(mirror, 'voice');
  server.sockets.get(1).emit('voice', Buffer.from([1, 2]));
  server.world.teleport(FIRST, 5, 0);
  await expectInSync(mirror, server.zone);
  expect(heard.map(([, bytes]) => [...new Uint8Array(bytes)])).toEqual([[1, 2]]);
});

test.each(KINDS)('a short dash that the game makes moves the mirror too, over %s', async (_, options) => {
  const server = await serve();
  const mirror = await mirrorOf(server, 1, options);
  server.world.movePlayer(1, 0, 5);
  await until(() => expect(mirror.self).toMatchObject({ x: 0, y: 5 }));
});

test('a target is forgotten if the stream starts again without it', async () => {
  const spawns = [at('wolf', 4000, { key: 'far' }), at('walker', 100, { key: 'near', wanderRadius: 0 })];
  const server = await serve({ packs: [field({ spawns })] });
  const mirror = await mirrorOf(server, 1);
  const earlier = server.world.snapshot();
  mirror.attack(FIRST + 1);
  await until(() => expect(mirror.self.target).toBe(FIRST + 1));
  const heard = record(mirror, 'enemyAdded');
  server.zone.reload(field({ spawns }));
  await until(() => expect(heard).toHaveLength(4));
  expect(mirror.self.target).toBe(FIRST + 1);

  server.world.restore(earlier, { pack: field({ firstId: FIRST, spawns: spawns.slice(0, 1) }) });
  await until(() => expect(mirror.enemies.size).toBe(1));
  expect(mirror.self.target).toBeUndefined();
});

test("a game's own events that borrow the protocol's names, without its fields, leave the mirror whole", async () => {
  const server = await game();
  const mirror = await mirrorOf(server, 1);
  await mirrorOf(server, 2);
  await until(() => expect(mirror.players.size).toBe(1));
  const snapshot = () => {
    const { faceX, faceY, latest, hp, maxHp } = mirror.players.get(2);
    return { faceX, faceY, latest: { ...latest }, hp, maxHp, self: { ...mirror.self }, count: mirror.players.size };
  };
  const before = snapshot();
  const seen = [];
  mirror.on('combat:respawn', () => seen.push(snapshot()));
  server.zone.emitTo(1, 'combat:damage', { attackerId: 2, damage: 1 });
  for (const event of ['player:moved', 'combat:health_update', 'combat:respawn']) {
    for (const characterId of [1, 2, 3]) server.zone.emitTo(1, event, { characterId });
  }
  await until(() => expect(seen).toHaveLength(3));
  expect(seen).toEqual([before, before, before]);
});
