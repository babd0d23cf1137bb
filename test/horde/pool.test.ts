import { describe, expect, it } from 'vitest';
import { ofKind, packOf, run, spawnOne, worldOf } from '../support/world.js';

const types = {
  rat: { hp: 10, xp: 5, drops: [{ item: 'tail', chance: 1 }], onDeath: { summon: { enemy: 'elite' } } },
  elite: { hp: 10, tier: 'ELITE' },
  boss: { hp: 10, behavior: 'boss' },
};
const batch = (type, count, rest = {}) => Array.from({ length: count }, (_, n) => ({ type, x: 50 + n, y: 0, ...rest }));
const range = (from, to) => Array.from({ length: to - from }, (_, n) => from + n);

describe('the pool', () => {
  it('evicts one, the oldest, for a batch of 3 at 98 of 100', () => {
    const world = worldOf(types);
    expect(world.spawn(batch('rat', 98)).evicted).toEqual([]);
    expect(world.spawn(batch('rat', 3))).toEqual({ ids: [98, 99, 100], evicted: [0], refused: 0 });
    expect(world.pool).toEqual({ capacity: 100, used: 100, protected: 0, evicted: 1, refused: 0 });
  });

  it('neither counts nor evicts residents, but counts bosses', () => {
    const world = worldOf(types, { pool: { capacity: 3 }, spawns: [{ enemy: 'rat', x: 0, y: 0, count: 5 }] });
    world.spawn([...batch('boss', 1), ...batch('rat', 2)]);
    expect(world.spawn(batch('rat', 2)).evicted).toEqual([6, 7]);
    expect(world.count).toBe(8);
  });

  it('spares elites, bosses and whoever was spawned protected', () => {
    const world = worldOf({ ...types, weak: { hp: 1, tier: 'ELITE', protected: false } }, { pool: { capacity: 6 } });
    world.spawn([...batch('elite', 1), ...batch('boss', 1), ...batch('rat', 1, { protected: true })]);
    world.spawn([...batch('elite', 1, { protected: false }), ...batch('weak', 1), ...batch('rat', 1)]);
    expect(world.spawn(batch('rat', 6))).toEqual({ ids: [6, 7, 8], evicted: [3, 4, 5], refused: 3 });
  });

  it('with 95 protected and 5 others, evicts 5 and spawns the front 5 of 10', () => {
    const world = worldOf(types);
    world.spawn([...batch('elite', 95), ...batch('rat', 5)]);
    const result = world.spawn(batch('rat', 10));
    expect(result).toEqual({ ids: range(100, 105), evicted: range(95, 100), refused: 5 });
    expect(result.ids.map((id) => world.enemy(id).x)).toEqual(range(50, 55));
  });

  it('never evicts a member of the batch itself', () => {
    const world = worldOf(types);
    world.spawn(batch('rat', 30));
    expect(world.spawn(batch('rat', 150))).toEqual({ ids: range(30, 130), evicted: range(0, 30), refused: 50 });
  });

  it('evicts nobody for a batch that is empty or fails', () => {
    const world = worldOf(types);
    world.spawn(batch('rat', 100));
    expect(world.spawn([])).toEqual({ ids: [], evicted: [], refused: 0 });
    expect(() => world.spawn([...batch('rat', 3), ...batch('rta', 1)])).toThrow(/requests\[3\].*"rta"/);
    expect(world.ids()).toEqual(range(0, 100));
  });

  it('evicts silently, but releases the attacker', () => {
    const world = worldOf(types, { pool: { capacity: 1 } });
    world.startAttack(1, spawnOne(world, 'rat'));
    world.drainEvents();
    spawnOne(world, 'rat', 7, 8);
    expect(world.drainEvents()).toEqual([
      { kind: 'attackStopped', tick: 0, player: 1, id: 0, reason: 'despawned' },
      { kind: 'despawned', tick: 0, id: 0, type: 'rat', reason: 'evicted' },
      { kind: 'spawned', tick: 0, id: 1, type: 'rat', x: 7, y: 8 },
    ]);
    expect(world.player(1).target).toBeUndefined();
  });

  it('with evict-farthest, takes those farthest from their nearest player, the oldest of equals', () => {
    const world = worldOf(types, { pool: { capacity: 6, overflow: 'evict-farthest' } });
    world.addPlayer({ id: 2, x: 1000, y: 0 });
    world.spawn([990, 300, -300, 500, 700].map((x) => ({ type: 'rat', x, y: 0 })));
    spawnOne(world, 'elite', -9000);
    expect(world.spawn(batch('rat', 3)).evicted).toEqual([3, 1, 2]);
    world.removePlayer(1);
    world.removePlayer(2);
    expect(world.spawn(batch('rat', 2)).evicted).toEqual([0, 4]);
  });

  it('with refuse, evicts nobody, until the game changes its mind', () => {
    const world = worldOf(types, { pool: { overflow: 'refuse' } });
    world.spawn(batch('rat', 98));
    expect(world.spawn(batch('boss', 3))).toEqual({ ids: [98, 99], evicted: [], refused: 1 });
    world.overflow = 'evict-oldest';
    expect(world.spawn(batch('boss', 1)).evicted).toEqual([0]);
  });

  it('clamps a place outside the bounds', () => {
    const world = worldOf(types, { bounds: { minX: -10, minY: -10, maxX: 10, maxY: 10 } });
    const id = spawnOne(world, 'rat', 99, -99, { z: 4 });
    expect(world.enemy(id)).toMatchObject({ x: 10, y: -10, z: 4, home: { x: 10, y: -10 } });
  });

  it('keeps running totals of the evicted and the refused', () => {
    const world = worldOf(types, { pool: { capacity: 3 } });
    world.spawn(batch('rat', 4));
    world.spawn(batch('elite', 5));
    expect(world.pool).toEqual({ capacity: 3, used: 3, protected: 3, evicted: 3, refused: 3 });
  });

  it('that a patch has left overfull refuses a batch, and evicts nobody for it', () => {
    const world = worldOf(types, { pool: { capacity: 5, overflow: 'refuse' } });
    world.spawn(batch('rat', 5));
    world.restore(world.snapshot(), { pack: packOf(types, { pool: { capacity: 2, overflow: 'refuse' } }) });
    expect(world.spawn(batch('rat', 1))).toEqual({ ids: [], evicted: [], refused: 1 });
    expect(world.count).toBe(5);
  });
});

describe('scaling', () => {
  const imp = {
    hp: 15,
    damage: 5,
    speed: 7,
    xp: 9,
    shot: { every: 1, speed: 1, damage: 7, range: 999 },
    shockwave: { every: 1, radius: 1, damage: 3, duration: 1 },
  };
  const statsOf = (request) => {
    const world = worldOf({ imp });
    const { hp, maxHp, damage, speed, xp } = world.enemy(spawnOne(world, 'imp', 100, 0, request));
    return [hp, maxHp, damage, speed, xp];
  };

  it.each([
    ['rounds HP, damage and XP, but not speed', { difficulty: 1.5 }, [23, 23, 8, 10.5, 14]],
    ['leaves the other stats alone', { scaling: { hp: 2 } }, [30, 30, 5, 7, 9]],
    ['fills the other stats from difficulty', { scaling: { hp: 2, speed: 1 }, difficulty: 3 }, [30, 30, 15, 7, 27]],
    ['keeps HP at 1 or more', { difficulty: 0 }, [1, 1, 0, 0, 0]],
    ['takes hp as given', { hp: 4, scaling: { hp: 2 } }, [4, 30, 5, 7, 9]],
    ['raises maxHp to a larger hp', { hp: 40 }, [40, 40, 5, 7, 9]],
    ['holds hp to a given maxHp', { hp: 40, maxHp: 20 }, [20, 20, 5, 7, 9]],
  ])('%s', (_, request, stats) => expect(statsOf(request)).toEqual(stats));

  it('reaches shots and shockwaves, and what a kill pays', () => {
    const world = worldOf({ imp });
    const id = spawnOne(world, 'imp', 100, 0, { scaling: { damage: 1.5, xp: 2.5 } });
    run(world, 1);
    expect([world.shots.damage[0], world.shockwaves.damage[0]]).toEqual([11, 5]);
    world.damage(id, 99, { by: 1 });
    expect(ofKind(world.drainEvents(), 'died')).toMatchObject([{ xp: 23, xpFor: [{ player: 1, xp: 23 }] }]);
  });

  it('never makes a stat infinite', () => {
    const world = worldOf({ imp: { hp: 1e300, speed: 1e12, phases: [{ below: 0.9, speed: 1e11 }] } });
    const id = spawnOne(world, 'imp', 100, 0, { difficulty: 1e12 });
    world.damage(id, world.enemy(id).hp / 2);
    expect(world.enemy(id)).toMatchObject({ maxHp: Number.MAX_VALUE, phase: 1, speed: 1e12 });
  });
});
