import { createWorld, defineBehavior, restoreWorld } from 'mobwright';
import { describe, expect, it } from 'vitest';
import { distance, emptyWorld, ofKind, packOf, run, spawnOne, worldOf } from '../support/world.js';

const patch = (world, enemies, rest = {}, options = {}) =>
  world.restore(world.snapshot(), { pack: packOf(enemies, rest, options) });
const keysOf = (world) => Object.fromEntries(world.ids().map((id) => [world.enemy(id).key, id]));
const shot = { every: 2, speed: 1, damage: 1 };

describe('under a patch, living enemies', () => {
  it('take the new stats, with their scaling and with wounds in proportion', () => {
    const world = worldOf({ bat: { hp: 1 }, rat: { hp: 40, speed: 10, damage: 3 } });
    const [plain, scaled] = [spawnOne(world, 'rat', 50), spawnOne(world, 'rat', 90, 0, { difficulty: 2 })];
    world.damage(plain, 10);
    const pack = packOf({ rat: { hp: 100, speed: 4, damage: 5, radius: 6 }, bat: { hp: 1 } });
    const patched = restoreWorld(pack, world.snapshot(), { allowPackChange: true });
    expect(patched.drainEvents()).toEqual([]);
    expect(patched.enemy(plain)).toMatchObject({ type: 'rat', hp: 75, maxHp: 100, speed: 4, damage: 5, radius: 6 });
    expect(patched.enemy(scaled)).toMatchObject({ hp: 200, maxHp: 200, speed: 8, damage: 10 });
    expect(patched.inCircle(45, 0, 0)).toEqual([plain]);
    run(patched, 1);
    expect(patched.enemy(plain).x).toBeCloseTo(46);
  });

  it('keep what the game gave them', () => {
    const world = worldOf({ rat: { hp: 40, speed: 10, damage: 3 } });
    const id = spawnOne(world, 'rat', 50, 0, { maxHp: 500, protected: true });
    world.updateEnemy(id, { speed: 1, immune: true });
    patch(world, { rat: { hp: 9, speed: 9, damage: 9, behavior: 'melee' } });
    expect(world.enemy(id)).toMatchObject({ maxHp: 500, speed: 1, damage: 9 });
    expect([world.pool.protected, world.damage(id, 1)]).toEqual([1, 'immune']);
  });

  it('go with their type, and so do their shots and the attacks on them', () => {
    const world = worldOf({ archer: { hp: 999, shot }, rat: { hp: 5 } });
    const [archer, rat] = [spawnOne(world, 'archer', 50), spawnOne(world, 'rat', 90)];
    world.startAttack(1, archer);
    run(world, 2.5);
    expect(world.shots.count).toBe(1);
    expect(patch(world, { rat: { hp: 5 } })).toEqual({ added: [], removed: [archer] });
    expect([world.ids(), world.shots.count, world.pool.used]).toEqual([[rat], 0, 1]);
    expect(run(world, 2)).toEqual([]);
  });

  it('take up a new behaviour where they stand, and remember the fight', () => {
    const world = worldOf({ wolf: { hp: 100, behavior: 'melee', speed: 10, aggroRange: 99 } });
    world.addPlayer({ id: 2, x: 45, y: 0 });
    const id = spawnOne(world, 'wolf', 50);
    world.damage(id, 60, { by: 1 });
    world.startAttack(2, id);
    const wolf = { hp: 100, behavior: 'sniper_fixed', aggro: 'passive', shot };
    expect(patch(world, { wolf }, { combat: { lootOwner: 'most-damage' } })).toEqual({ added: [], removed: [] });
    expect(world.enemy(id)).toMatchObject({ x: 50, hp: 40, target: 1, engagedBy: [2] });
    expect(ofKind(run(world, 2.1), 'fired')).toHaveLength(1);
    world.damage(id, 99, { by: 2 });
    expect(ofKind(world.drainEvents(), 'died')[0].lootFor).toBe(1);
  });

  it('follow the new leash and protection', () => {
    const world = worldOf({ rat: { hp: 5, tier: 'ELITE' } });
    const id = spawnOne(world, 'rat', 500);
    patch(world, { rat: { hp: 5 } }, { leash: { distance: 100, ring: [20, 20] } });
    world.step();
    expect(world.pool.protected).toBe(0);
    expect(distance(world.enemy(id), { x: 0, y: 0 })).toBeCloseTo(20);
  });

  it('wait one cooldown for a new ability, no longer than a shortened one, and drop the wind-up of a lost one', () => {
    const charge = { every: 1, telegraph: 50, speed: 9, distance: 9 };
    const world = worldOf({ a: { hp: 1 }, b: { hp: 1, shot: { ...shot, every: 99 } }, c: { hp: 1, speed: 5, charge } });
    const ids = ['a', 'b', 'c'].map((type, index) => spawnOne(world, type, 100 * (index + 1)));
    run(world, 1.5);
    const braced = world.enemy(ids[2]).x;
    patch(world, { a: { hp: 1, shot }, b: { hp: 1, shot }, c: { hp: 1, speed: 5 } });
    expect(run(world, 1.9)).toEqual([]);
    expect(ofKind(run(world, 0.2), 'fired').map(({ id }) => id)).toEqual(ids.slice(0, 2));
    expect(world.enemy(ids[2]).x).toBeCloseTo(braced - 10.5);
  });

  it('are in the phase that their wounds now call for', () => {
    const boss = (...belows) => ({
      boss: { hp: 100, speed: 1, phases: belows.map((below) => ({ below, speed: below })) },
    });
    const world = worldOf(boss(0.8, 0.6));
    const id = spawnOne(world, 'boss', 50);
    world.damage(id, 50);
    patch(world, boss(0.7, 0.2));
    expect(world.enemy(id)).toMatchObject({ phase: 1, speed: 0.7 });
    patch(world, boss());
    expect(world.enemy(id)).toMatchObject({ phase: 0, speed: 1 });
  });

  it("keep a behaviour's memory, unless its version has changed", () => {
    let seen = {};
    const options = (version, memory) => {
      const steer = (self) => {
        self.memory.steps++;
        seen = { ...self.memory };
      };
      return { behaviors: [defineBehavior({ name: 'count', version, memory, steer })] };
    };
    const imp = (hp) => ({ imp: { hp, behavior: 'count' } });
    const world = createWorld(packOf(imp(1), {}, options(1, { steps: 0 })));
    spawnOne(world, 'imp');
    run(world, 1);
    patch(world, imp(2), {}, options(1, { steps: 0, mood: 4 }));
    world.step();
    expect(seen).toEqual({ steps: 61, mood: 4 });
    patch(world, imp(2), {}, options(2, { steps: 0 }));
    world.step();
    expect(seen).toEqual({ steps: 1 });
  });

  it('are brought inside smaller bounds, and evicted from a smaller pool', () => {
    const world = worldOf({ rat: { hp: 5 } });
    const ids = [0, 10, 900].map((x) => spawnOne(world, 'rat', x));
    const rest = { pool: { capacity: 2 }, bounds: { maxX: 100 } };
    expect(patch(world, { rat: { hp: 5 } }, rest).removed).toEqual([ids[0]]);
    expect(world.enemy(ids[2])).toMatchObject({ x: 100, home: { x: 100 } });
  });

  it('step out of new walls, and doors stay as the game left them', () => {
    const grid = (row, x = 0) => ({ grid: { cell: 10, x, rows: [row] } });
    const world = worldOf({ rat: { hp: 5 } }, grid('#....'));
    const id = spawnOne(world, 'rat', 24, 5);
    world.setBlocked(0, 0, false);
    patch(world, { rat: { hp: 5 } }, grid('#.#..'));
    const { x, y } = world.enemy(id);
    expect(x >= 20 && x < 30 && y >= 0 && y < 10).toBe(false);
    expect([world.canSee(-5, 5, 15, 5), world.canSee(15, 5, 35, 5)]).toEqual([true, false]);
    // Once the grid has moved, a door's column and row mean another place.
    patch(world, { rat: { hp: 5 } }, grid('#.#..', 100));
    expect(world.canSee(95, 5, 115, 5)).toBe(false);
  });
});

describe('under a patch, residents', () => {
  const types = { wolf: { hp: 10, behavior: 'melee', respawn: 100 }, bear: { hp: 50, behavior: 'melee' } };
  const den = { enemy: 'wolf', x: 0, y: 0, count: 2 };
  const cave = { enemy: 'bear', x: 300, y: 0, key: 'cave' };

  it('keep their ids and timers by key, and newcomers get fresh ids', () => {
    const world = emptyWorld(types, { spawns: [den, cave] });
    world.damage(1, 10);
    run(world, 30, 1);
    const spawns = [
      { enemy: 'bear', x: 9, y: 9 },
      { ...den, count: 3 },
    ];
    expect(patch(world, types, { spawns })).toEqual({ added: [3, 4], removed: [2] });
    expect(keysOf(world)).toEqual({ 'wolf@0,0#0': 0, 'bear@9,9#0': 3, 'wolf@0,0#2': 4 });
    expect(run(world, 69, 1)).toEqual([]);
    expect(run(world, 1, 1)).toMatchObject([{ kind: 'spawned', id: 1 }]);
    expect(patch(world, types, { spawns: [cave] })).toEqual({ added: [5], removed: [0, 1, 3, 4] });
  });

  it('follow a keyed spawn that moves, or brings another type', () => {
    const world = emptyWorld(types, { spawns: [cave] });
    patch(world, types, { spawns: [{ ...cave, x: -40, z: 7 }] });
    expect(world.enemy(0)).toMatchObject({ x: -40, z: 7, home: { x: -40 } });
    const spawns = [{ ...cave, enemy: 'wolf' }];
    expect(patch(world, { wolf: types.wolf }, { spawns })).toEqual({ added: [0], removed: [0] });
    expect(world.enemy(0)).toMatchObject({ type: 'wolf', hp: 10, key: 'cave', x: 300 });
  });

  it('wait no longer than a shortened respawn', () => {
    const world = emptyWorld(types, { spawns: [den] });
    world.damage(0, 10);
    patch(world, types, { spawns: [{ ...den, respawn: 5 }] });
    expect([run(world, 4, 1).length, run(world, 1, 1).length]).toEqual([0, 1]);
  });

  it('that the game added stay while their type does, and those it removed stay away', () => {
    const world = emptyWorld(types, { spawns: [den] });
    world.removeSpawn(0);
    world.addSpawn(cave);
    const [stray] = world.addSpawn({ enemy: 'wolf', x: 5, y: 5, rare: { enemy: 'bear', chance: 0 } });
    patch(world, { wolf: types.wolf }, { spawns: [{ ...den, x: 70, count: 1 }, den] });
    expect(keysOf(world)).toEqual({ 'wolf@0,0#1': 1, 'wolf@5,5#0': stray, 'wolf@70,0#0': 4 });
  });
});

describe('under a patch', () => {
  const rat = { rat: { hp: 1 } };

  it("settings and players' stats follow the new pack, unless the game set them", () => {
    const world = emptyWorld(rat, { leash: { distance: 500 }, player: { hp: 100, damage: 1 } });
    world.leashRing = [1, 2];
    world.addPlayer({ id: 1 });
    world.addPlayer({ id: 2, hp: 70, damage: 8 });
    world.damagePlayer(1, 50);
    const leash = { distance: 300, ring: [30, 40] };
    patch(world, rat, { leash, pool: { overflow: 'refuse' }, player: { hp: 300, damage: 2 } });
    expect(world).toMatchObject({ leashDistance: 300, leashRing: [1, 2], overflow: 'refuse' });
    expect([world.player(1), world.player(2)]).toMatchObject([
      { hp: 150, maxHp: 300, damage: 2 },
      { hp: 70, damage: 8 },
    ]);
  });

  it('a scheduled enemy whose time has moved comes exactly once, and a new one in the past is skipped', () => {
    const types = { early: { hp: 1 }, late: { hp: 1 }, added: { hp: 1 }, steady: { hp: 1 } };
    const waves = (times) => ({
      waves: {
        scheduled: [...Object.entries(times).map(([enemy, at]) => ({ enemy, at })), { enemy: 'steady', every: 12 }],
      },
    });
    const world = worldOf(types, waves({ early: 5, late: 50 }));
    run(world, 10, 1);
    patch(world, types, waves({ added: 1, late: 8, early: 15 }));
    expect(run(world, 10, 1).map(({ type, tick }) => [type, tick])).toEqual([
      ['late', 11],
      ['steady', 12],
    ]);
  });

  it('ids never go back, whatever the new firstId', () => {
    const world = worldOf(rat, { firstId: 50 });
    world.despawn(spawnOne(world, 'rat'));
    patch(world, rat, { firstId: 0 });
    expect(spawnOne(world, 'rat')).toBe(51);
    patch(world, rat, { firstId: 900 });
    expect(spawnOne(world, 'rat')).toBe(900);
    expect(world.ids().map((id) => world.explain(id).type)).toEqual(['rat', 'rat']);
  });
});
