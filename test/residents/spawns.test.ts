import { createWorld, definePack } from 'mobwright';
import { meadow } from 'mobwright/packs';
import { describe, expect, test } from 'vitest';
import { ofKind, spawnOne } from '../support/world.js';
import { DT, field, join, MEADOW, meadowWorld, play, slay, until } from './field.js';

const keysOf = (world) => world.ids().map((id) => world.enemy(id).key);

describe('spawn points', () => {
  test('meadow starts with six types on twelve points, with ids from 2000001', () => {
    const world = createWorld(meadow);
    const spawned = ofKind(world.drainEvents(), 'spawned');
    expect(spawned.map(({ id, type, x, y }) => [id, type, x, y])).toEqual(
      meadow.spawns.map(({ enemy, x, y }, at) => [2000001 + at, enemy, x, y]),
    );
    expect(world.count).toBe(12);
    expect([...new Set(spawned.map(({ type }) => type))]).toEqual(Object.keys(MEADOW));
    expect(world.enemy(2000001)).toMatchObject({ hp: 50, z: 300, state: 'idle', home: { x: 500, y: 500 } });
    expect(spawnOne(world, 'blobby')).toBe(2000013);
  });

  test('each resident of an area has a home of its own, in bounds, for every life', () => {
    const bounds = { minX: -1000, minY: -1000, maxX: 1000, maxY: 1000 };
    const world = field({ wolf: {} }, [{ x: 900, count: 200, area: [400, 100] }], { bounds });
    const homes = world.ids().map((id) => world.enemy(id).home);
    expect(new Set(homes.map(({ x }) => x)).size).toBe(200);
    expect(homes.filter(({ x, y }) => x < 500 || x >= 1000 || Math.abs(y) > 100)).toEqual([]);
    expect(homes.filter(({ x }) => x < 750).length).toBeGreaterThan(75);
    expect(homes.filter(({ x }) => x < 750).length).toBeLessThan(125);
    slay(world, 7);
    until(world, () => world.enemy(7));
    expect(world.enemy(7)).toMatchObject({ ...homes[7], home: homes[7] });
  });

  test('residents neither fill the pool nor get evicted', () => {
    const world = field({ wolf: {} }, [{ count: 5 }], { pool: { capacity: 1 } });
    expect(world.spawn([{ type: 'wolf', x: 0, y: 0 }])).toEqual({ ids: [5], evicted: [], refused: 0 });
    expect(world.spawn([{ type: 'wolf', x: 9, y: 0 }]).evicted).toEqual([5]);
    expect(world.enemy(6)).toMatchObject({ home: { x: 9, y: 0 }, key: undefined });
  });
});

describe('respawning', () => {
  test.each([
    ['blobby', 10],
    ['hoplet', 15],
    ['crawlid', 12],
    ['shroomkin', 15],
    ['buzzer', 18],
    ['mosswort', 12],
  ])('a %s is back after %d s, at home, whole and idle, under its own id', (type, seconds) => {
    const world = meadowWorld();
    const id = MEADOW[type];
    const born = world.enemy(id);
    play(world, 12);
    expect(slay(world, id)).toMatchObject({ type, respawnIn: seconds, key: born.key });
    expect(world.ids()).not.toContain(id);
    expect(until(world, () => world.enemy(id))).toBeCloseTo(seconds);
    expect(world.enemy(id)).toEqual(born);
    expect(world.drainEvents()).toMatchObject([{ kind: 'spawned', id, type, x: born.x, y: born.y }]);
  });

  test("a spawn's own respawn wins, and its variance only ever adds", () => {
    const world = field({ wolf: { respawn: 60 } }, [{ count: 200, area: [999, 999], respawn: 2, respawnVariance: 3 }]);
    const waits = world.ids().map((id) => slay(world, id).respawnIn);
    expect(Math.min(...waits)).toBeGreaterThanOrEqual(2);
    expect(Math.min(...waits)).toBeLessThan(2.2);
    expect(Math.max(...waits)).toBeGreaterThan(4.8);
    expect(Math.max(...waits)).toBeLessThanOrEqual(5);
    const spawned = play(world, 5);
    expect(spawned).toHaveLength(200);
    for (const { id, tick } of spawned) expect(tick).toBe(Math.ceil(waits[id] / DT));
  });

  test('a new life has no trace of the last', () => {
    const wolf = {
      xp: 10,
      respawn: 1,
      windup: 0.5,
      phases: [{ below: 0.9, speed: 300 }],
      reactions: [{ when: { hpBelow: 0.9 }, do: { enrage: { speed: 2, damage: 2 } } }],
    };
    const world = field({ wolf }, [{}], { combat: { lootOwner: 'first-hit' } });
    const born = world.enemy(0);
    join(world, 1, 50);
    join(world, 2, 60);
    world.damage(0, 500, { by: 1, tag: 'blade', cooldown: 99 });
    world.taunt(0, 1, 99);
    world.startAttack(1, 0);
    play(world, 0.1);
    world.applyStatus(0, { kind: 'burn', perSecond: 5, seconds: 99, by: 1 });
    world.applyStatus(0, { kind: 'slow', factor: 0, seconds: 99 });
    world.updateEnemy(0, { maxHp: 5000, damage: 70 });
    slay(world, 0, 1);
    expect(play(world, 3).map(({ kind }) => kind)).toEqual(['spawned']);
    expect(world.enemy(0)).toEqual(born);
    expect(world.explain(0).threat).toEqual([]);
    expect(world.damage(0, 1, { by: 2, tag: 'blade' })).toBe('hit');
    expect(slay(world, 0, 2)).toMatchObject({ lootFor: 2, contributors: [{ player: 2, damage: 1000 }] });
  });

  test('a despawned resident pays nothing and comes back', () => {
    const world = field({ wolf: { xp: 5 } });
    expect(world.despawn(0)).toBe(true);
    expect(world.drainEvents()).toMatchObject([{ kind: 'despawned', reason: 'removed' }]);
    expect(until(world, () => world.enemy(0))).toBeCloseTo(10);
  });

  test('each life is rolled afresh for the rare type, under one id and key', () => {
    const world = field({ wolf: {}, alpha: { hp: 7 } }, [{ respawn: 0, rare: { enemy: 'alpha', chance: '20%' } }]);
    const lives = Array.from({ length: 2000 }, () => {
      const { type, hp, key } = world.enemy(0);
      slay(world, 0);
      world.step();
      return { type, hp, key };
    });
    const rare = lives.filter(({ type }) => type === 'alpha');
    expect(Math.abs(rare.length - 400)).toBeLessThan(70);
    expect(new Set(rare.map(({ hp }) => hp))).toEqual(new Set([7]));
    expect(new Set(lives.map(({ key }) => key)).size).toBe(1);
  });
});

describe('keys', () => {
  test('keys are distinct, even on one point, and outlive a change of seed and of pack', () => {
    expect(new Set(keysOf(field({ wolf: {} }, [{ count: 2 }, { count: 2 }]))).size).toBe(4);
    const spawns = [{ enemy: 'buzzer', x: 1, y: 2 }, ...meadow.source.spawns.toReversed()];
    const changed = createWorld(definePack({ ...meadow.source, spawns }), { seed: 9 });
    expect(keysOf(changed).slice(1)).toEqual(keysOf(meadowWorld()).toReversed());
  });

  test("a spawn's own key names its first resident, and numbers the others", () => {
    expect(keysOf(field({ wolf: {} }, [{ key: 'den', count: 3 }]))).toEqual(['den', 'den#1', 'den#2']);
  });

  test('`dead` carries a respawn timer over a restart, and ignores keys that name nobody', () => {
    const { key } = slay(meadowWorld(), MEADOW.buzzer);
    const world = createWorld(meadow, { dead: { [key]: 7, nobody: 3 } });
    expect(ofKind(world.drainEvents(), 'spawned')).toHaveLength(11);
    join(world, 1, -2400, -2400);
    expect(world.startAttack(1, MEADOW.buzzer)).toBe('enemy-dead');
    expect(until(world, () => world.enemy(MEADOW.buzzer))).toBeCloseTo(7);
    expect(world.ids()).toEqual(meadowWorld().ids());
  });
});

describe('addSpawn and removeSpawn', () => {
  test('an added spawn takes new ids, and its residents wander and respawn', () => {
    const world = meadowWorld();
    const ids = world.addSpawn({ enemy: 'hoplet', x: 2000, y: 2000, count: 2, wanderRadius: 200, respawn: '2s' });
    expect(ids).toEqual([2000013, 2000014]);
    expect(ofKind(world.drainEvents(), 'spawned')).toHaveLength(2);
    slay(world, ids[0]);
    expect(until(world, () => world.enemy(ids[0]))).toBeCloseTo(2);
    expect(until(world, () => world.enemy(ids[0]).state === 'wandering')).toBeLessThan(8.1);
  });

  test('a removed resident, dead or alive, never returns, and its attacker is released', () => {
    const world = field({ wolf: {} }, [{ count: 3 }]);
    join(world, 1, 500);
    world.startAttack(1, 0);
    slay(world, 1);
    expect([0, 1, 1, 99].map((id) => world.removeSpawn(id))).toEqual([true, true, false, false]);
    expect(play(world, 30)).toMatchObject([
      { kind: 'attackStopped', reason: 'despawned' },
      { kind: 'despawned', id: 0, reason: 'removed' },
    ]);
    expect(world.ids()).toEqual([2]);
    expect(world.removeSpawn(spawnOne(world, 'wolf'))).toBe(false);
  });

  test('a bad spawn or a key in use is refused, and changes nothing', () => {
    const world = field({ wolf: {} }, [{ key: 'den' }]);
    const hash = world.hash();
    expect(() => world.addSpawn({ enemy: 'wlof', x: 0, y: 0 })).toThrow(/wolf/);
    expect(() => world.addSpawn({ enemy: 'wolf', x: Number.NaN, y: 0 })).toThrow(/x/);
    expect(() => world.addSpawn({ enemy: 'wolf', x: 0, y: 0, key: 'den' })).toThrow(/den/);
    expect(world.hash()).toBe(hash);
  });

  test('a key is free again once its resident is removed, and the lowest free number is taken', () => {
    const world = field({ wolf: {} }, [{ key: 'den' }, { count: 3 }]);
    const keys = keysOf(world);
    world.addSpawn({ enemy: 'wolf', x: 0, y: 0 });
    world.removeSpawn(0);
    world.removeSpawn(2);
    expect(world.enemy(world.addSpawn({ enemy: 'wolf', x: 5, y: 5, key: 'den' })[0]).key).toBe('den');
    expect(world.enemy(world.addSpawn({ enemy: 'wolf', x: 0, y: 0 })[0]).key).toBe(keys[2]);
    expect(new Set(keysOf(world)).size).toBe(5);
  });

  test('spawns that stay keep their own rules while hundreds come and go', () => {
    const world = field({ wolf: {} });
    const kept = [];
    for (let round = 1; round <= 400; round++) {
      const [id] = world.addSpawn({ enemy: 'wolf', x: round * 9, y: 0, respawn: round, key: `camp${round}` });
      if (round % 50 === 0) kept.push([id, round]);
      else world.removeSpawn(id);
    }
    world.step();
    for (const [id, round] of kept) expect(slay(world, id)).toMatchObject({ key: `camp${round}`, respawnIn: round });
  });
});
