import { definePack } from 'mobwright';
import { arena } from 'mobwright/packs';
import { describe, expect, it } from 'vitest';
import { drones, ORIGIN, STEP, storeOf, tickFor } from './store-of.js';

describe('teleport events', () => {
  it('report both ends of a leash jump, once', () => {
    const { get } = storeOf();
    get().spawnEnemy('FODDER_BASIC', 0, 1000);
    const [enemy] = get().enemies;
    get().tick(1, ORIGIN);
    expect(get().consumeTeleportEvents()).toStrictEqual([{ oldX: 0, oldZ: 983, newX: enemy.x, newZ: enemy.z }]);
    expect(Math.hypot(enemy.x, enemy.z)).toBeLessThanOrEqual(120);
    expect(get().consumeTeleportEvents()).toEqual([]);
  });

  it('report blinks', () => {
    const { get } = storeOf();
    get().spawnEnemy('TELEPORTER', 300, 0);
    tickFor(get, 5.5);
    expect(get().consumeTeleportEvents()).toHaveLength(1);
  });

  it('do not come while a tick says that the leash is off', () => {
    const { get } = storeOf();
    get().spawnEnemy('FODDER_BASIC', 1000, 0);
    get().tick(STEP, ORIGIN, { leashEnabled: false });
    expect(get().consumeTeleportEvents()).toEqual([]);
    get().tick(STEP, ORIGIN, {});
    expect(get().consumeTeleportEvents()).toHaveLength(1);
  });

  it("are drained apart from the world's events", () => {
    const { get } = storeOf();
    const kinds = () =>
      get()
        .consumeEvents()
        .map((event) => event.kind);
    get().spawnEnemy('FODDER_BASIC', 1000, 0);
    get().tick(STEP, ORIGIN);
    expect(kinds()).toEqual(['spawned', 'teleported']);
    expect(get().consumeTeleportEvents()).toHaveLength(1);
    get().tick(STEP, [1500, 0, 0]);
    expect(get().consumeTeleportEvents()).toHaveLength(1);
    expect(kinds()).toEqual(['teleported']);
    expect(kinds()).toEqual([]);
  });
});

describe('events that nobody consumes', () => {
  it('are forgotten, oldest first, in a game that only ticks', () => {
    const { get } = storeOf();
    get().spawnEnemies(drones(100));
    for (let tick = 0; tick < 400; tick++) get().tick(STEP, [tick % 2 ? 1000 : -1000, 0, 0]);
    expect(get().world.drainEvents()).toEqual([]);
    const events = get().consumeEvents();
    expect(events.at(-1).tick).toBe(400);
    for (const { length } of [events, get().consumeTeleportEvents()]) {
      expect(length).toBeGreaterThanOrEqual(4096);
      expect(length).toBeLessThan(9000);
    }
  });

  it('are forgotten in a game that never ticks', () => {
    const { get } = storeOf();
    get().spawnEnemy('BOSS_SENTINEL', 0, 0);
    for (let hit = 0; hit < 20_000; hit++) get().damageEnemy('enemy_0', 0.01);
    expect(get().consumeEvents().length).toBeLessThan(9000);
  });

  it('all last through a frame in which a large crowd comes and dies', () => {
    const { get } = storeOf({ pack: definePack({ ...arena.source, pool: { capacity: 10_000 } }) });
    get().spawnEnemies(drones(10_000));
    for (const { id } of get().enemies) get().damageEnemy(id, 1);
    get().damageEnemiesBatch(get().enemies.map(({ id }) => ({ enemyId: id, damage: 99 })));
    get().tick(STEP, ORIGIN);
    expect(get().consumeEvents()).toHaveLength(40_000);
  });
});

describe.each([
  { list: 'enemyProjectiles', columns: 'shots', typeId: 'SNIPER_FIXED', after: 5.1, damage: 20, color: '#06d6a0' },
  { list: 'shockwaves', columns: 'shockwaves', typeId: 'SHOCKWAVE_BLOB', after: 3.6, damage: 8, color: '#9b5de5' },
])('$list', ({ list, columns, typeId, after, damage, color }) => {
  function withTwo() {
    const made = storeOf();
    made.get().spawnEnemies([200, -200].map((x) => ({ typeId, x, z: 30 })));
    tickFor(made.get, after);
    made.heard.length = 0;
    return made;
  }

  it('are updated in place by tick, and leave when they end', () => {
    const { get, heard } = withTwo();
    const [first] = get()[list];
    const before = { ...first };
    get().tick(STEP, ORIGIN);
    const { id, x, y, radius } = get().world[columns];
    expect(first).toStrictEqual({
      id: id[0],
      x: x[0],
      z: y[0],
      prevX: before.x,
      prevZ: before.z,
      radius: radius[0],
      damage,
      color,
      active: true,
    });
    expect(first).not.toEqual(before);
    expect(heard).toEqual([]);
    tickFor(get, 2);
    expect(get()[list]).toEqual([]);
    expect(first.active).toBe(false);
  });

  it('lose one whose `active` is set to false', () => {
    const { get } = withTwo();
    const [first, second] = Object.freeze(get()[list]);
    first.active = false;
    get().tick(STEP, ORIGIN);
    expect(get()[list]).toHaveLength(1);
    expect(get()[list][0]).toBe(second);
    expect(get().world[columns].count).toBe(1);
  });

  it('lose those that setState leaves out', () => {
    const { store, get } = withTwo();
    store.setState({ [list]: get()[list].slice(1) });
    get().tick(STEP, ORIGIN);
    expect([get()[list].length, get().world[columns].count]).toEqual([1, 1]);
  });

  it('are not moved a second time by the calls of an older game loop', () => {
    const { get, heard } = withTwo();
    const before = [get().world.hash(), structuredClone(get()[list])];
    get().tickShockwaves(0.1);
    get().tickEnemyProjectiles(0.1);
    expect([get().world.hash(), get()[list]]).toEqual(before);
    expect(heard).toEqual([]);
    get()[list][0].active = false;
    get().tickEnemyProjectiles(0.1);
    expect(get()[list]).toHaveLength(1);
  });
});
