import { ArgumentError, createWorld, definePack } from 'mobwright';
import { arena } from 'mobwright/packs';
import { createEnemyStore } from 'mobwright/zustand';
import { describe, expect, it } from 'vitest';
import { packOf } from '../support/world.js';
import { drones, idsOf, ORIGIN, STEP, storeOf, tickFor } from './store-of.js';

describe("the store's world, used directly", () => {
  it('shows in the same objects after the next tick', () => {
    const { get } = storeOf();
    get().spawnEnemies(drones(3));
    const { world, enemies } = get();
    world.push(0, 0, 9);
    world.damage(0, 5);
    world.updateEnemy(0, { speed: 2, damage: 3 });
    world.damage(1, 99);
    world.spawn([{ type: 'FODDER_TANK', x: 5, y: 60 }]);
    get().tick(0, ORIGIN);
    expect(get().enemies[0]).toBe(enemies[0]);
    expect(enemies[0]).toMatchObject({ z: 9, hp: 15, speed: 2, damage: 3, hitFlashTimer: 0.12 });
    expect(enemies[1].hp).toBe(0);
    expect(idsOf(get)).toEqual(['enemy_0', 'enemy_2', 'enemy_3']);
    expect(get().nextId).toBe(4);
  });

  it('is what a hit sees, even before that tick', () => {
    const { get } = storeOf();
    get().spawnEnemies(drones(1));
    get().world.despawn(0);
    get().world.spawn([{ type: 'FODDER_TANK', x: 5, y: 60 }]);
    expect(get().damageEnemy('enemy_0', 1).enemy).toBeNull();
    get().world.teleport(1, 70, 80);
    expect(get().damageEnemy('enemy_1', 99).enemy).toMatchObject({ typeId: 'FODDER_TANK', x: 70, z: 80 });
  });

  it('gives ids that the actions take as they are', () => {
    const { get } = storeOf();
    get().spawnEnemies(drones(3));
    const id = get().world.nearest(0, 0);
    expect(get().damageEnemy(id, 1).enemy).toMatchObject({ id: 'enemy_0', hp: 19 });
    const hits = [id, 'enemy_0'].map((enemyId) => ({ enemyId, damage: 2 }));
    expect(get().damageEnemiesBatch(hits)).toMatchObject([{ enemy: { hp: 15 } }]);
    get().killEnemy(1);
    expect(idsOf(get)).toEqual(['enemy_0', 'enemy_2']);
  });

  it('may be rolled back with restore', () => {
    const { get } = storeOf();
    get().spawnEnemies(drones(1));
    const [survivor] = get().enemies;
    const before = { ...survivor };
    const save = get().world.snapshot();
    get().world.updateEnemy(0, { speed: 1 });
    get().spawnEnemies(drones(2));
    tickFor(get, 1);
    get().world.restore(save);
    get().world.spawn([{ type: 'TELEPORTER', x: 0, y: 300 }]);
    get().tick(0, ORIGIN);
    expect(get().enemies[0]).toBe(survivor);
    expect(get().enemies).toMatchObject([before, { id: 'enemy_1', typeId: 'TELEPORTER' }]);
    expect(get().nextId).toBe(2);
  });
});

describe('setPlayer', () => {
  it('sets the stats of the player, who stays unkillable', () => {
    const { get } = storeOf();
    get().setPlayer({ radius: 4, invulnerable: true, hp: 0, maxHp: 10 });
    expect(get().world.player(1)).toMatchObject({ radius: 4, invulnerable: true, hp: Infinity });
  });
});

describe('reset', () => {
  it('empties the lists and the events, and restarts ids at 0', () => {
    const { get } = storeOf();
    get().spawnEnemies(['SHOCKWAVE_BLOB', 'SNIPER_MOBILE'].map((typeId) => ({ typeId, x: 900, z: 0 })));
    tickFor(get, 3.6);
    expect(get().shockwaves).toHaveLength(1);
    get().reset();
    expect(get()).toMatchObject({ enemies: [], shockwaves: [], enemyProjectiles: [], nextId: 0 });
    expect([get().consumeEvents(), get().consumeTeleportEvents()]).toEqual([[], []]);
    expect(get().world.hash()).toBe(storeOf().get().world.hash());
    get().spawnEnemies(drones(1));
    expect(idsOf(get)).toEqual(['enemy_0']);
  });

  it('discards a list that was set but not yet taken over', () => {
    const { store, get } = storeOf();
    store.setState({ enemies: [{ id: 'mine' }], nextId: 9 });
    get().reset();
    get().tick(STEP, ORIGIN);
    expect(get()).toMatchObject({ enemies: [], nextId: 0 });
  });

  it('takes a seed and a pack, and keeps them and the other options', () => {
    const pack = packOf({ rat: { hp: 1 } });
    const { get } = storeOf({ seed: 1, waves: true });
    const expected = storeOf({ seed: 2, pack, waves: true }).get().world.hash();
    get().reset({ seed: 2, pack });
    expect(get().world.hash()).toBe(expected);
    get().reset();
    expect(get().world.hash()).toBe(expected);
  });

  it('goes on from a snapshot as its source does, in mid-telegraph too', () => {
    const source = storeOf({ waves: true, seed: 5 }).get;
    source().spawnEnemy('SNIPER_FIXED', 200, 0);
    tickFor(source, 4.5);
    const copy = storeOf().get;
    copy().reset({ snapshot: source().world.snapshot() });
    expect(copy().enemies[0]).toMatchObject({ attackState: 'telegraph', telegraphTimer: expect.closeTo(0.5) });
    for (const get of [source, copy]) tickFor(get, 1);
    expect(copy().world.hash()).toBe(source().world.hash());
    expect([copy().enemies, copy().enemyProjectiles]).toEqual([source().enemies, source().enemyProjectiles]);
  });

  it("gives a bare world's snapshot a player, and opens another pack's only when allowed", () => {
    const bare = createWorld(definePack({ ...arena.source, pool: { capacity: 7 } }));
    bare.spawn([{ type: 'FODDER_BASIC', x: 100, y: 0 }]);
    const { get } = storeOf();
    const state = get();
    expect(() => get().reset({ snapshot: bare.snapshot() })).toThrow(/allowPackChange/);
    expect(get()).toBe(state);
    get().reset({ snapshot: bare.snapshot(), allowPackChange: true });
    get().tick(1, ORIGIN);
    expect(get().enemies[0].x).toBe(83);
  });
});

describe('bad input', () => {
  it.each([
    ['tick: delta', (state) => state.tick(Number.NaN, [5, 0, 5])],
    ['tick: playerPosition must be [x, y, z], not an object', (state) => state.tick(STEP, { x: 0, y: 0, z: 0 })],
    ['tick: playerPosition[2]', (state) => state.tick(STEP, [5, 5])],
    ['tick: leashEnabled', (state) => state.tick(STEP, [5, 0, 5], { leashEnabled: 'no' })],
    ['spawnEnemy: z', (state) => state.spawnEnemy('FODDER_BASIC', 0)],
    ['spawnEnemies: instructions must be an array', (state) => state.spawnEnemies(drones(1)[0])],
    ['instructions[0]: the entry must be an object, not an array', (state) => state.spawnEnemies([drones(1)])],
    ['instructions[0]: scaling must be an object, not [2]', (state) => state.spawnEnemies(drones(1, { scaling: [2] }))],
    ['spawnEnemies: instructions[2]: z', (state) => state.spawnEnemies([{}, ...drones(1), ...drones(1, { z: '1' })])],
    ['instructions[0]: scaling.xpReward', (state) => state.spawnEnemies(drones(1, { scaling: { xpReward: -1 } }))],
    ['instructions[0]: sweepDirection.z', (state) => state.spawnEnemies(drones(1, { sweepDirection: { x: 1 } }))],
    ['damageEnemy: amount', (state) => state.damageEnemy('enemy_0', -1)],
    ['damageEnemy: clockMs', (state) => state.damageEnemy('enemy_0', 1, 'now')],
    [
      'damageEnemiesBatch: hits[1]: damage',
      (state) => state.damageEnemiesBatch([{ enemyId: 'enemy_0', damage: 1 }, { enemyId: 'enemy_0' }]),
    ],
    ['setPlayer: radius', (state) => state.setPlayer({ radius: -1 })],
    ['setPlayer: stats must be an object', (state) => state.setPlayer([])],
    ['reset: seed', (state) => state.reset({ seed: Number.NaN })],
    ['createEnemyStore: pack', () => createEnemyStore({ pack: arena.source })],
  ])('is refused with "%s", and changes nothing', (message, call) => {
    const { get, heard } = storeOf();
    get().spawnEnemies(drones(1));
    const hash = get().world.hash();
    expect(() => call(get())).toThrow(ArgumentError);
    expect(() => call(get())).toThrow(message);
    expect(() => call(get())).toThrow(expect.objectContaining({ stack: expect.stringContaining(message) }));
    expect([get().world.hash(), heard.length]).toEqual([hash, 1]);
  });

  it.each([
    ['setState: enemies[1]: x', { enemies: [{ id: 'good' }, { id: 'bad', x: Number.NaN }] }],
    ['setState: enemies[0]: the entry', { enemies: [null] }],
    ['setState: enemies must be an array', { enemies: undefined }],
    ['setState: nextId', { enemies: [], nextId: 'enemy_7' }],
  ])('in setState is refused once with "%s", and the old list comes back', (message, state) => {
    const { store, get } = storeOf();
    get().spawnEnemies(drones(1));
    const hash = get().world.hash();
    store.setState(state);
    expect(() => get().tick(STEP, ORIGIN)).toThrow(message);
    expect([get().world.hash(), idsOf(get), get().nextId]).toEqual([hash, ['enemy_0'], 1]);
    get().tick(1, ORIGIN);
    expect(get().enemies[0].x).toBe(183);
  });

  it('written to an enemy is refused once, and loses no write to another', () => {
    const { get } = storeOf();
    get().spawnEnemies(drones(2));
    const [bad, good] = get().enemies;
    bad.z = Number.NaN;
    good.z = 40;
    expect(() => get().tick(0, ORIGIN)).toThrow('the enemy "enemy_0": z must be a finite number');
    get().tick(0, ORIGIN);
    expect([bad.z, get().world.enemy(1).y]).toEqual([0, 40]);
  });
});
