import { expect, test } from 'vitest';
import { FIRST, field, joinAs, serve } from './harness.js';

const timestamp = expect.closeTo(Date.now(), -6);
const at = (enemy, x, more = {}) => ({ enemy, x, y: 0, z: 300, ...more });
const serveSpawns = (...spawns) => serve({ packs: [field({ spawns })] });

test('a kill is told in order, its loot only to the owner, and the enemy respawns under its id', async () => {
  const server = await serveSpawns(at('slime', 100, { respawn: 0.5 }));
  const [killer, watcher] = [await joinAs(server, 1), await joinAs(server, 2)];
  await killer.settle();
  killer.clear();
  watcher.clear();
  expect(await killer.attack().next('enemy:spawn')).toMatchObject({ enemyId: FIRST, health: 30, x: 100 });
  await killer.next('inventory:data');
  await watcher.settle();

  const hit = ['combat:damage', 'enemy:health_update'];
  const fight = [...hit, ...hit, ...hit, 'enemy:death'];
  expect(watcher.events()).toEqual([...fight, 'enemy:spawn']);
  expect(killer.events().filter((event) => event !== 'enemy:spawn')).toEqual([
    'combat:auto_attack_started',
    ...fight,
    'loot:drop',
    'inventory:data',
  ]);

  const target = { targetId: FIRST, targetName: 'Slime', isEnemy: true };
  expect(killer.all('combat:auto_attack_started')).toEqual([
    { ...target, attackRange: 150, aspd: 199.2, attackIntervalMs: 40 },
  ]);
  expect(killer.all('combat:damage')[0]).toEqual({
    ...target,
    ...{ attackerId: 1, attackerName: 'Hero 1', attackerX: 0, attackerY: 0, attackerZ: 300 },
    ...{ damage: 10, isCritical: false, targetHealth: 20, targetMaxHealth: 30 },
    ...{ targetX: 100, targetY: 0, targetZ: 300, timestamp },
  });
  expect(killer.all('enemy:health_update')).toEqual(
    [20, 10, 0].map((health) => ({ enemyId: FIRST, health, maxHealth: 30, inCombat: health > 0 })),
  );
  const enemy = { enemyId: FIRST, enemyName: 'Slime' };
  expect(killer.all('enemy:death')).toEqual([
    { ...enemy, killerId: 1, killerName: 'Hero 1', isEnemy: true, isDead: true, exp: 7, timestamp },
  ]);
  expect(killer.all('loot:drop')[0]).toEqual({
    ...enemy,
    items: [
      { itemId: 2001, itemName: 'Gel', quantity: 2, icon: 'gel', itemType: 'etc' },
      { itemId: "o'pal", itemName: 'Opal"; --', quantity: 1, icon: 'opal', itemType: 'gem' },
    ],
  });
  expect(killer.all('inventory:data')[0]).toEqual({
    exp: 7,
    items: [
      { inventory_id: 1, item_id: 2001, name: 'Gel', quantity: 2, item_type: 'etc', icon: 'gel' },
      { inventory_id: 2, item_id: "o'pal", name: 'Opal"; --', quantity: 1, item_type: 'gem', icon: 'opal' },
    ],
  });
});

test('shared XP reaches every fighter, and a kill with no drop sends no loot', async () => {
  const server = await serve({ packs: [field({ combat: { xpShare: 'damage' }, spawns: [at('wolf', 4000)] })] });
  const clients = [await joinAs(server, 1), await joinAs(server, 2)];
  server.world.damage(FIRST, 3e5, { by: 1 });
  server.world.damage(FIRST, 7e5, { by: 2 });
  expect(await clients[0].next('inventory:data')).toEqual({ exp: 2, items: [] });
  expect(await clients[1].next('inventory:data')).toEqual({ exp: 5, items: [] });
  expect(clients.flatMap((client) => [...client.all('loot:drop'), ...client.all('combat:damage')])).toEqual([]);
});

test('each refusal names its cause', async () => {
  const server = await serveSpawns(at('slime', 100), at('slime', 120));
  const client = await joinAs(server, 1);
  server.world.damage(FIRST, 99);
  await client
    .attack(FIRST)
    .attack(5)
    .attack(FIRST + 0.5)
    .attack('soon')
    .emit('combat:respawn')
    .settle();
  server.world.damagePlayer(1, 99);
  await client.attack(FIRST + 1).settle();
  expect(client.all('combat:error').map(({ message }) => message)).toEqual([
    'Enemy is already dead',
    'Enemy not found',
    'Enemy not found',
    'targetEnemyId must be a number',
    'You are not dead',
    'You are dead',
  ]);
});

test('switching, stopping and losing a target each give their reason', async () => {
  const server = await serveSpawns(at('slime', 1000), at('slime', 2000));
  const client = await joinAs(server, 1);
  await client
    .attack(FIRST)
    .attack(FIRST + 1)
    .emit('combat:stop_attack')
    .attack(FIRST)
    .settle();
  server.world.despawn(FIRST);
  expect(await client.next('enemy:despawn')).toEqual({ enemyId: FIRST, reason: 'removed' });
  await client.settle();

  const told = client.log.filter(({ event }) => event.startsWith('combat:auto_attack'));
  expect(told.map(({ payload }) => payload.targetId ?? payload)).toEqual([
    FIRST,
    { reason: 'Switched target', oldTargetId: FIRST, oldIsEnemy: true },
    FIRST + 1,
    { reason: 'Player stopped' },
    FIRST,
    { reason: 'Target lost' },
  ]);
});

test.each([
  [150, 100],
  [90, 60],
  [400, 350],
])(
  'out of a range of %i, a client is told to stop at %i, and its attack stays on',
  async (attackRange, requiredRange) => {
    const server = await serve({
      packs: [field({ player: { attackRange, speed: 1000 }, spawns: [at('slime', 1000)] })],
    });
    const client = await joinAs(server, 1);
    const began = server.world.time;
    expect(await client.attack().next('combat:out_of_range')).toEqual({
      ...{ targetId: FIRST, isEnemy: true, targetX: 1000, targetY: 0, targetZ: 300 },
      ...{ distance: 1000, requiredRange },
    });
    // Asking again must not be a way round the rate.
    for (let i = 0; i < 15; i++) await Promise.all([client.attack(), server.pass(0.02)]);
    expect(client.all('combat:out_of_range').length).toBeLessThanOrEqual(1.001 + 5 * (server.world.time - began));
    await client.emit('player:position', { x: 1000 - requiredRange, y: 0, z: 300 }).next('combat:damage');
  },
);

test('an enemy fights back and kills; the dead stay put, and respawn whole at the start', async () => {
  const server = await serveSpawns(at('wolf', 100));
  const client = await joinAs(server, 1);
  client.clear();
  expect(await client.emit('player:position', { x: 20, y: 0, z: 1 }).attack().next('combat:death')).toEqual({
    ...{ killedId: 1, killedName: 'Hero 1', killerId: FIRST, killerName: 'Wolf' },
    ...{ isEnemy: false, targetHealth: 0, targetMaxHealth: 30, timestamp },
  });
  expect(await client.next('combat:auto_attack_stopped')).toEqual({ reason: 'You died' });
  const hurt = client.log.filter(({ event }) => event === 'enemy:attack' || event === 'combat:health_update');
  expect(hurt.map(({ payload }) => payload)).toEqual(
    [20, 10, 0].flatMap((health) => [
      { enemyId: FIRST, targetId: 1, damage: 10, isCritical: false },
      { characterId: 1, health, maxHealth: 30 },
    ]),
  );
  expect(new Set(client.all('combat:damage').map(({ attackerId }) => attackerId))).toEqual(new Set([1]));

  await client.emit('player:position', { x: 900, y: 0, z: 0 }).settle();
  expect(server.world.player(1).x).toBe(20);
  expect(await client.emit('combat:respawn').next('combat:respawn')).toEqual({
    ...{ characterId: 1, characterName: 'Hero 1', health: 30, maxHealth: 30 },
    ...{ x: 0, y: 0, z: 300, teleport: true, timestamp },
  });
  await client.next('combat:health_update', ({ health }) => health === 30);
  server.world.step(11);
  await client.next('enemy:health_update', ({ health, inCombat }) => health === 1e6 && !inCombat);
});

test('a walker is reported every 200 ms with its goal, and once when an attack stops it', async () => {
  const server = await serveSpawns(at('walker', 1000, { wanderRadius: 3000 }));
  const client = await joinAs(server, 1);
  for (let i = 0; i < 6; i++) await client.next('enemy:move');
  const moves = client.all('enemy:move');
  const { goal } = server.world.enemy(FIRST);
  const going = { enemyId: FIRST, z: 300, isMoving: true, targetX: goal.x, targetY: goal.y };
  for (const move of moves) expect(move).toEqual({ ...going, x: expect.any(Number), y: expect.any(Number) });
  // At 100 a second, 200 ms is 20 units. A busy machine can only stretch a gap.
  const gaps = moves.slice(1).map(({ x, y }, i) => Math.hypot(x - moves[i].x, y - moves[i].y));
  expect(Math.min(...gaps)).toBeCloseTo(20);

  server.world.updatePlayer(1, { attackRange: 10_000 });
  const stop = await client.attack().next('enemy:move', ({ isMoving }) => !isMoving);
  await server.pass(0.5);
  const { x, y } = server.world.enemy(FIRST);
  expect(stop).toEqual({ enemyId: FIRST, x, y, z: 300, isMoving: false });
  expect(client.all('enemy:move').at(-1)).toBe(stop);
});

test('an enemy killed on the move is stopped first, and never heard of after its death', async () => {
  const server = await serveSpawns(at('walker', 1000, { wanderRadius: 3000 }));
  const client = await joinAs(server, 1);
  await client.next('enemy:move');
  const { x, y } = server.world.enemy(FIRST);
  server.world.damage(FIRST, Number.POSITIVE_INFINITY, { quiet: true });
  expect(await client.next('enemy:death')).toMatchObject({ killerId: 0, killerName: '' });
  await server.pass(0.3);
  expect(client.events().slice(-3)).toEqual(['enemy:move', 'enemy:health_update', 'enemy:death']);
  expect(client.all('enemy:move').at(-1)).toEqual({ enemyId: FIRST, x, y, z: 300, isMoving: false });
  expect((await joinAs(server, 2)).all('enemy:spawn')).toEqual([]);
});

test("the game's own commands reach clients: quiet hits, spawns and evictions", async () => {
  const server = await serve({ packs: [field({ pool: { capacity: 1 } })] });
  const client = await joinAs(server, 1);
  server.world.damage(FIRST, 2.5, { quiet: true });
  expect(await client.next('enemy:health_update')).toMatchObject({ enemyId: FIRST, health: 27.5 });

  client.clear();
  server.world.spawn([{ type: 'slime', x: 900, y: 0 }]);
  server.world.spawn([{ type: 'slime', x: 800, y: 0, z: 4, hp: 5 }]);
  await client.next('enemy:spawn', ({ enemyId }) => enemyId === FIRST + 2);
  expect(client.log.map(({ payload }) => payload)).toMatchObject([
    { enemyId: FIRST + 1, x: 900 },
    { enemyId: FIRST + 1, reason: 'evicted' },
    { enemyId: FIRST + 2, x: 800, z: 4, health: 5 },
  ]);
});

test('a leash jump is marked as a teleport', async () => {
  const enemies = { bat: { behavior: 'chase', aggro: 'always', hp: 1, speed: 1 } };
  const server = await serve({ packs: [field({ leash: { distance: 750, ring: [80, 120] }, enemies, spawns: [] })] });
  const client = await joinAs(server, 1);
  server.world.spawn([{ type: 'bat', x: 3000, y: 0 }]);
  const jump = await client.next('enemy:move');
  expect(jump.teleport).toBe(true);
  expect(Math.hypot(jump.x, jump.y)).toBeLessThanOrEqual(120);
});

test('a listener that throws is logged, and costs clients nothing', async () => {
  const server = await serve();
  const heard = [];
  const stopListening = server.zone.on('damaged', ({ hp }) => {
    heard.push(hp);
    if (hp === 10) stopListening();
    throw new Error('a bug in the game');
  });
  await (await joinAs(server, 1)).attack().next('loot:drop');
  expect(heard).toEqual([20, 10]);
  expect(server.errors.map(({ err }) => err.message)).toEqual(['a bug in the game']);
});
