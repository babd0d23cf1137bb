import { describe, expect, it } from 'vitest';
import { ofKind } from '../support/world.js';
import { drones, idsOf, ORIGIN, STEP, storeOf } from './store-of.js';

function handMade(count, rest = {}) {
  return drones(count).map((drone, at) => ({ id: `enemy_${at}`, hp: 20, ...drone, ...rest }));
}

describe('a list given to setState', () => {
  it('stays as it is until the next action, which despawns the missing', () => {
    const { store, get } = storeOf();
    get().spawnEnemies(drones(3));
    const enemies = get().enemies.slice(1);
    store.setState({ enemies });
    expect(get().enemies).toBe(enemies);
    expect(get().world.count).toBe(3);
    expect(get().consumeEvents().at(-1)).toMatchObject({ kind: 'despawned', id: 0, reason: 'removed' });
    expect(get().world.ids()).toEqual([1, 2]);
  });

  it('spawns a new entry, youngest, with its own id, object, place, HP, speed and damage', () => {
    const { store, get } = storeOf();
    get().spawnEnemies(drones(2));
    const made = { id: 'mine', typeId: 'FODDER_TANK', x: 0, z: 90, hp: 7, speed: 40, damage: 33, note: 'kept' };
    store.setState({ enemies: [made, ...get().enemies] });
    get().tick(1, ORIGIN);
    expect(idsOf(get)).toEqual(['enemy_0', 'enemy_1', 'mine']);
    expect(get().enemies[2]).toBe(made);
    expect(made).toMatchObject({ numericId: 2, z: 50, maxHp: 40, radius: 2, xpReward: 15, note: 'kept' });
    expect(get().world.enemy(2)).toMatchObject({ type: 'FODDER_TANK', y: 50, hp: 7, speed: 40, damage: 33 });
    expect(get().damageEnemy('mine', 7)).toEqual({ killed: true, enemy: made });
  });

  it('is taken over by any action, in one update', () => {
    const actions = [
      (state) => state.spawnEnemies(drones(1)),
      (state) => state.spawnEnemy('FODDER_BASIC', 0, 0),
      (state) => state.tick(0, ORIGIN),
      (state) => state.tickShockwaves(0),
      (state) => state.damageEnemy('enemy_1', 99),
      (state) => state.damageEnemiesBatch([{ enemyId: 'enemy_1', damage: 99 }]),
      (state) => state.killEnemy('enemy_1'),
      (state) => state.setPlayer({}),
      (state) => state.consumeTeleportEvents(),
    ];
    for (const action of actions) {
      const { store, get, heard } = storeOf();
      store.setState({ enemies: handMade(2) });
      action(get());
      expect(get().world.enemy(0)).toMatchObject({ x: 200 });
      expect(get().enemies.map((enemy) => enemy.numericId)).toEqual(get().world.ids());
      expect(heard).toHaveLength(2);
    }
  });

  it('protects an entry whose behavior is boss, whatever its type', () => {
    const { store, get } = storeOf();
    const boss = { id: 'boss_1', typeId: 'FODDER_BASIC', behavior: 'boss', x: 1000, z: 0, hp: 5000 };
    store.setState({ enemies: [boss, ...handMade(99)], nextId: 100 });
    get().spawnEnemies(drones(2));
    get().tick(STEP, ORIGIN);
    expect(idsOf(get).slice(0, 2)).toEqual(['boss_1', 'enemy_2']);
    expect(idsOf(get).slice(-2)).toEqual(['enemy_100', 'enemy_101']);
    expect(boss).toMatchObject({ hp: 5000, maxHp: 5000, behavior: 'boss' });
    expect(boss.x).toBeGreaterThan(990);
  });

  it('lets a type with the same behaviour stand in for an unknown one', () => {
    const { store, get } = storeOf();
    const enemies = [{ id: 'boss_1', typeId: 'DRAGON', behavior: 'boss' }, { id: 'odd', typeId: 'ODD' }, {}];
    store.setState({ enemies });
    get().tick(0, ORIGIN);
    store.setState({ enemies: [...get().enemies] });
    get().tick(0, ORIGIN);
    expect(get().enemies).toMatchObject([
      { id: 'boss_1', typeId: 'DRAGON' },
      { id: 'odd', typeId: 'ODD' },
      { id: 'enemy_2', typeId: 'FODDER_BASIC' },
    ]);
    expect([0, 1].map((id) => get().world.enemy(id).type)).toEqual(['BOSS_SENTINEL', 'FODDER_BASIC']);
  });

  it('clamps a place beyond the bounds, from where the leash still acts', () => {
    const { store, get } = storeOf();
    store.setState({ enemies: handMade(1, { x: 9999, speed: 0 }) });
    get().tick(STEP, ORIGIN);
    expect(get().consumeTeleportEvents()).toMatchObject([{ oldX: 2000, oldZ: 0 }]);
  });

  it('loses its oldest, never a boss, when it is longer than the pool', () => {
    const { store, get } = storeOf();
    const [first, last] = ['boss_1', 'boss_2'].map((id) => ({ id, typeId: 'BOSS_SENTINEL', behavior: 'boss' }));
    store.setState({ enemies: [first, ...handMade(105), last], nextId: 200 });
    get().spawnEnemies(drones(1));
    expect(get().enemies).toHaveLength(100);
    expect(idsOf(get).slice(0, 2)).toEqual(['boss_1', 'enemy_8']);
    expect(idsOf(get).slice(-2)).toEqual(['boss_2', 'enemy_200']);
  });

  it('drops what a pool of the protected refuses', () => {
    const { store, get } = storeOf();
    store.setState({ enemies: handMade(103, { behavior: 'boss' }) });
    get().spawnEnemies(drones(5));
    expect(idsOf(get)).toEqual(handMade(100).map((enemy) => enemy.id));
  });

  it('treats an edited copy as the same enemy, with a new object', () => {
    const { store, get } = storeOf();
    get().spawnEnemies(drones(2));
    get().consumeEvents();
    const copies = get().enemies.map((enemy) => ({ ...enemy, z: 30, hp: 4 }));
    store.setState({ enemies: copies });
    get().tick(0, ORIGIN);
    expect(get().enemies[1]).toBe(copies[1]);
    expect(get().world.enemy(1)).toMatchObject({ y: 30, hp: 4 });
    expect(ofKind(get().consumeEvents(), 'spawned')).toEqual([]);
  });

  it('spawns anew an entry that has changed its type, or become a boss', () => {
    const { store, get } = storeOf();
    get().spawnEnemies(drones(3));
    const [first, second, third] = get().enemies;
    Object.assign(first, { behavior: 'boss', x: 5 });
    store.setState({ enemies: [first, { ...second, typeId: 'FODDER_TANK' }, third] });
    get().tick(0, ORIGIN);
    expect(idsOf(get)).toEqual(['enemy_2', 'enemy_0', 'enemy_1']);
    expect(get().world.explain(first.numericId).protected).toBe(true);
    expect(first).toMatchObject({ x: 5, hp: 20 });
    expect(get().world.enemy(4).type).toBe('FODDER_TANK');
  });

  it('drops the dead, and later entries with an id already seen', () => {
    const { store, get } = storeOf();
    const [first, second] = handMade(2);
    store.setState({ enemies: [first, { ...first, x: 1 }, { ...second, hp: 0 }, first] });
    get().tick(0, ORIGIN);
    expect(get().enemies).toMatchObject([{ id: 'enemy_0', x: 200 }]);
  });

  it('is no news to subscribers if its members are the same', () => {
    const { store, get, heard } = storeOf();
    get().spawnEnemies(drones(2));
    store.setState({ enemies: [...get().enemies] });
    get().tick(STEP, ORIGIN);
    expect(heard).toHaveLength(2);
  });

  it("may be the store's own array, pushed to or assigned into", () => {
    const { get } = storeOf();
    get().spawnEnemies(drones(2));
    get().enemies.push({ id: 'pushed', typeId: 'FODDER_BASIC' });
    expect(get().damageEnemy('pushed', 1).enemy.hp).toBe(19);
    get().enemies[0] = { id: 'assigned', typeId: 'FODDER_BASIC' };
    get().tick(0, ORIGIN);
    expect(idsOf(get)).toEqual(['enemy_1', 'pushed', 'assigned']);
  });
});

describe('setState', () => {
  it('takes frozen entries, as Immer makes them, by copying them', () => {
    const { store, get } = storeOf();
    get().spawnEnemies(drones(2));
    const freeze = (list) => Object.freeze(list.map((entry) => Object.freeze(entry)));
    store.setState({ enemies: freeze([...get().enemies]) });
    get().tick(0, ORIGIN);
    const [first, second] = get().enemies;
    store.setState({ enemies: freeze([first, { ...second, x: 300 }, { ...second, id: 'new', x: 400 }]) });
    get().tick(1, ORIGIN);
    expect(idsOf(get)).toEqual(['enemy_0', 'enemy_1', 'new']);
    expect(get().enemies.map(({ x }) => Math.round(x))).toEqual([183, 283, 383]);
  });

  it.each(['enemyProjectiles', 'shockwaves'])('names %s if it is no list, once', (name) => {
    const { store, get } = storeOf();
    store.setState({ [name]: undefined });
    expect(() => get().tick(STEP, ORIGIN)).toThrow(`setState: ${name} must be an array, not undefined`);
    get().tick(STEP, ORIGIN);
    expect(get()[name]).toEqual([]);
  });
});

describe('nextId', () => {
  it('can only rise', () => {
    const { store, get } = storeOf();
    store.setState({ nextId: 50 });
    get().spawnEnemies(drones(1));
    store.setState({ nextId: 3 });
    get().tick(0, ORIGIN);
    expect(get().nextId).toBe(51);
    get().spawnEnemies(drones(1));
    expect(idsOf(get)).toEqual(['enemy_50', 'enemy_51']);
    expect(() => {
      get().world.nextId = 3;
    }).toThrow('nextId: the value must be a whole number from 52 to 1e15, not 3');
  });

  it('rises past the numbers in hand-made ids, which become their numeric ids', () => {
    const { store, get } = storeOf();
    store.setState({ enemies: ['enemy_4', 'enemy_9'].map((id) => ({ id, typeId: 'FODDER_BASIC' })) });
    get().spawnEnemies(drones(1));
    expect(get().enemies.map(({ id, numericId }) => [id, numericId])).toEqual([
      ['enemy_4', 4],
      ['enemy_9', 9],
      ['enemy_10', 10],
    ]);
  });
});
