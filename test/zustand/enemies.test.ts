import { definePack } from 'mobwright';
import { arena, meadow } from 'mobwright/packs';
import { describe, expect, it } from 'vitest';
import { ofKind, packOf } from '../support/world.js';
import { drones, idsOf, ORIGIN, STEP, storeOf, tickFor } from './store-of.js';

describe('a new store', () => {
  it('is an empty arena with one unkillable player and no waves', () => {
    const { get } = storeOf();
    tickFor(get, 5);
    expect(get()).toMatchObject({ enemies: [], shockwaves: [], enemyProjectiles: [], nextId: 0 });
    expect(get().world.pack).toBe(arena);
    expect(get().world.players()).toEqual([1]);
    get().spawnEnemy('ELITE_BRUISER', 1, 0);
    tickFor(get, 5);
    expect(ofKind(get().consumeEvents(), 'playerHit').length).toBeGreaterThan(5);
    expect(get().world.player(1)).toMatchObject({ alive: true, hp: Infinity });
  });

  it('passes its options to the world, and runs waves when asked', () => {
    const run = (seed) => {
      const { get } = storeOf({ waves: true, seed, kernel: 'js' });
      tickFor(get, 5);
      expect(get().world.kernel).toBe('js');
      return get().enemies;
    };
    expect(run(1).length).toBeGreaterThan(3);
    expect(run(1)).toEqual(run(1));
    expect(run(1)).not.toEqual(run(2));
  });

  it('lists the residents of its pack, which return under their ids and in their places', () => {
    const { get } = storeOf({ pack: meadow });
    const all = idsOf(get);
    expect(get().enemies.map((enemy) => enemy.numericId)).toEqual(get().world.ids());
    expect(get().damageEnemy(all[0], Infinity).killed).toBe(true);
    expect(idsOf(get)).toEqual(all.slice(1));
    for (let second = 0; second < 60; second++) get().tick(1, [1e5, 0, 1e5]);
    expect(idsOf(get)).toEqual(all);
    expect(get().enemies[0].hp).toBe(get().enemies[0].maxHp);
  });
});

describe('an enemy', () => {
  it('has exactly the fields that games read', () => {
    const { get } = storeOf();
    get().spawnEnemy('FODDER_BASIC', 10, 20);
    expect(get().enemies).toStrictEqual([
      {
        id: 'enemy_0',
        prevX: 10,
        prevZ: 20,
        numericId: 0,
        typeId: 'FODDER_BASIC',
        x: 10,
        z: 20,
        hp: 20,
        maxHp: 20,
        speed: 17,
        damage: 5,
        radius: 1.5,
        behavior: 'chase',
        color: '#f2545b',
        meshScale: [3, 3, 3],
        xpReward: 12,
        faction: 'enemies',
        friendly: false,
        lastHitTime: -Infinity,
        hitFlashTimer: 0,
        attackState: 'idle',
        telegraphTimer: 0,
      },
    ]);
    expect(get().nextId).toBe(1);
  });

  it('is white and as wide as its body unless its type says otherwise', () => {
    const { get } = storeOf({ pack: packOf({ plain: { hp: 1, radius: 2 }, big: { hp: 1, data: { meshScale: 9 } } }) });
    get().spawnEnemy('plain', 0, 0);
    get().spawnEnemy('big', 0, 0);
    expect(get().enemies).toMatchObject([{ color: '#ffffff', meshScale: [4, 4, 4] }, { meshScale: [9, 9, 9] }]);
  });

  it('keeps its object, which a tick updates in place and in silence', () => {
    const { get, heard } = storeOf();
    get().spawnEnemy('FODDER_BASIC', 0, 100);
    const state = get();
    const [enemy] = state.enemies;
    get().tick(1, [0, 55, 0]);
    expect(get()).toBe(state);
    expect(enemy).toMatchObject({ x: 0, z: 83 });
    expect(get().world.player(1)).toMatchObject({ x: 0, y: 0, z: 55 });
    expect(heard).toHaveLength(1);
    get().spawnEnemies(drones(1));
    expect(get().enemies[0]).toBe(enemy);
  });

  it('moves when its x or z is written, whatever other action comes before the tick', () => {
    const { get } = storeOf();
    get().spawnEnemies(drones(3));
    const [first, second, third] = get().enemies;
    first.x = -100;
    Object.assign(second, { x: 0, z: 50 });
    get().damageEnemy(third.id, 1);
    get().damageEnemy(third.id, 100);
    get().tick(1, ORIGIN);
    expect([first, second]).toMatchObject([
      { x: -83, z: 0 },
      { x: 0, z: 33 },
    ]);
    expect(get().consumeTeleportEvents()).toEqual([]);
  });

  it('takes the HP, speed and damage that are written to it', () => {
    const { get } = storeOf();
    get().spawnEnemies(drones(3));
    const [weak, strong, dead] = get().enemies;
    Object.assign(weak, { hp: 3, speed: 0, damage: 1 });
    strong.hp = 500;
    dead.hp = -5;
    get().tick(1, ORIGIN);
    expect(get().world.enemy(0)).toMatchObject({ x: 200, hp: 3, maxHp: 20, speed: 0, damage: 1 });
    expect(strong).toMatchObject({ hp: 500, maxHp: 500 });
    expect(idsOf(get)).toEqual(['enemy_0', 'enemy_1']);
  });

  it('shows the speed and damage that phases and enrage give it', () => {
    const reactions = [{ when: { hpBelow: 0.2 }, do: { enrage: { speed: 2, damage: 3 } } }];
    const ogre = { hp: 100, speed: 10, damage: 4, phases: [{ below: 0.5, speed: 15 }], reactions };
    const { get } = storeOf({ pack: packOf({ ogre }) });
    get().spawnEnemy('ogre', 500, 0);
    get().world.damage(0, 60);
    get().tick(STEP, ORIGIN);
    expect(get().enemies[0]).toMatchObject({ speed: 15, damage: 4 });
    get().damageEnemy('enemy_0', 30);
    tickFor(get, 1);
    expect(get().enemies[0]).toMatchObject({ speed: 30, damage: 12 });
  });

  it('counts its telegraph down from the step in which it starts', () => {
    const { get } = storeOf();
    get().spawnEnemy('SNIPER_FIXED', 200, 0);
    const [turret] = get().enemies;
    get().tick(3.75, ORIGIN);
    expect(turret).toMatchObject({ attackState: 'idle', telegraphTimer: 0 });
    get().tick(0.25, ORIGIN);
    expect(turret).toMatchObject({ attackState: 'telegraph', telegraphTimer: 1 });
    get().tick(0.25, ORIGIN);
    expect(turret).toMatchObject({ attackState: 'telegraph', telegraphTimer: 0.75 });
    get().tick(0.75, ORIGIN);
    expect(turret).toMatchObject({ attackState: 'idle', telegraphTimer: 0 });
    expect(get().enemyProjectiles).toHaveLength(1);
  });
});

describe('the list of enemies', () => {
  it('is replaced, never spliced, however its members change', () => {
    const { get, heard } = storeOf();
    const changes = [
      () => get().spawnEnemies(drones(99)),
      () => get().spawnEnemy('FODDER_SWARM', 0, 50),
      () => get().spawnEnemies(drones(2)),
      () => get().damageEnemy('enemy_5', 99),
      () => get().damageEnemiesBatch([6, 7].map((id) => ({ enemyId: `enemy_${id}`, damage: 99 }))),
      () => get().killEnemy('enemy_8'),
      () => get().tick(16, ORIGIN),
      () => get().reset(),
    ];
    changes.forEach((change, at) => {
      const before = Object.freeze(get().enemies);
      change();
      expect(get().enemies).not.toBe(before);
      expect(heard).toHaveLength(at + 1);
    });
  });

  it('tells subscribers nothing of hits, jumps, misses and drained events', () => {
    const { get, heard } = storeOf();
    get().spawnEnemies(drones(2, { z: 1500 }));
    get().tick(STEP, ORIGIN);
    get().damageEnemy('enemy_0', 1);
    get().damageEnemiesBatch([{ enemyId: 'enemy_1', damage: 1 }]);
    get().killEnemy('nobody');
    get().spawnEnemies([]);
    get().setPlayer({ radius: 3 });
    expect(get().consumeTeleportEvents()).toHaveLength(2);
    get().consumeEvents();
    expect(heard).toHaveLength(1);
  });

  it('may be changed by a subscriber while it hears of a change', () => {
    const { store, get } = storeOf();
    store.subscribe(({ enemies }) => enemies.length > 1 && get().killEnemy(enemies[0].id));
    get().spawnEnemies(drones(4));
    expect(idsOf(get)).toEqual(['enemy_3']);
    expect(get().world.ids()).toEqual([3]);
  });
});

describe('spawning', () => {
  it('evicts the oldest and spawns in one store update', () => {
    const { get, heard } = storeOf();
    get().spawnEnemy('ELITE_BRUISER', 50, 50);
    get().spawnEnemies(drones(97));
    heard.length = 0;
    get().spawnEnemies(drones(3));
    expect(heard.map(({ enemies, nextId }) => [enemies.length, nextId])).toEqual([[100, 101]]);
    expect(idsOf(get).slice(0, 2)).toEqual(['enemy_0', 'enemy_2']);
    expect(idsOf(get).at(-1)).toBe('enemy_100');
    expect(get().consumeTeleportEvents()).toEqual([]);
  });

  it('skips unknown types, which evict nobody', () => {
    const { get } = storeOf();
    get().spawnEnemy('NOBODY', 0, 0);
    get().spawnEnemies(drones(100));
    get().spawnEnemies([{ typeId: 'NOBODY' }, ...drones(1), { typeId: 'constructor', x: 0, z: 0 }]);
    expect(idsOf(get)).toEqual(drones(100).map((_, at) => `enemy_${at + 1}`));
  });

  it('never evicts for a single spawnEnemy', () => {
    const { get, heard } = storeOf();
    get().spawnEnemies(drones(100));
    get().spawnEnemy('BOSS_SENTINEL', 0, 0);
    expect(heard).toHaveLength(1);
    expect(get().nextId).toBe(100);
  });

  it('scales by `scaling`, then `difficultyMult`', () => {
    const { get } = storeOf();
    get().spawnEnemies([
      ...drones(1, { scaling: { hp: 1.5, xpReward: 2 }, difficultyMult: 3 }),
      ...drones(1, { scaling: { xp: 0.5, damage: 2, speed: 2 } }),
    ]);
    expect(get().enemies).toMatchObject([
      { hp: 30, maxHp: 30, xpReward: 24, damage: 15, speed: 51 },
      { hp: 20, xpReward: 6, damage: 10, speed: 34 },
    ]);
  });

  it('sends a sweeper along its sweepDirection', () => {
    const { get } = storeOf();
    get().spawnEnemies([{ typeId: 'FODDER_SWARM', x: 100, z: 0, sweepDirection: { x: 0, z: -2 } }]);
    get().tick(1, ORIGIN);
    expect(get().enemies[0]).toMatchObject({ x: 100, z: -35 });
  });

  it('takes the capacity of its pack', () => {
    const { get } = storeOf({ pack: definePack({ ...arena.source, pool: { capacity: 300 } }) });
    get().spawnEnemies(drones(400));
    expect(get().enemies).toHaveLength(300);
  });
});
