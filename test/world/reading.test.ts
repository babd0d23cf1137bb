import fc from 'fast-check';
import { EnemyFlag } from 'mobwright';
import { describe, expect, it } from 'vitest';
import { distance, emptyWorld, ofKind, run, spawnOne, worldOf } from '../support/world.js';

const types = {
  rat: { hp: 10, speed: 60 },
  ox: { hp: 10, radius: 5.1, onDeath: { summon: { enemy: 'rat', count: 2 } } },
  giant: { hp: 10, radius: 60, behavior: 'boss' },
  bat: { hp: 10, radius: 0.3, speed: 90, behavior: 'sweep' },
};

describe('columns', () => {
  it('hold the living, with where the last step began and which way each faces', () => {
    const world = worldOf(types);
    world.despawn(spawnOne(world, 'ox', 500));
    const id = spawnOne(world, 'rat', 0, 100);
    const entry = () => Object.fromEntries(Object.entries(world.columns).map(([name, v]) => [name, v[0] ?? v]));
    expect(entry()).toMatchObject({ count: 1, id, type: 0, y: 100, prevY: 100, radius: 1, hp: 10, maxHp: 10 });
    world.step();
    const flags = EnemyFlag.moving | EnemyFlag.fighting;
    expect(entry()).toMatchObject({ x: 0, y: 99, prevX: 0, prevY: 100, faceX: 0, faceY: -1, windup: 0, flags });
  });

  it('skip nobody in a loop that kills, even one that splits enemies and reads them again', () => {
    const world = worldOf(types, { pool: { capacity: 999 } });
    for (let n = 0; n < 100; n++) spawnOne(world, n % 2 ? 'ox' : 'rat', 20 * n, 50);
    const { count, id, x } = world.columns;
    for (let at = 0; at < count; at++) {
      expect(x[at]).toBe(world.enemy(id[at]).x);
      expect(world.damage(id[at], 10)).toBe('killed');
      expect(world.columns.count).toBe(world.count);
    }
    expect(world.ids()).toEqual(Array.from({ length: 100 }, (_, n) => 100 + n));
  });
});

describe('what a world hands out', () => {
  it('can be kept and changed without changing the world', () => {
    const world = worldOf(types);
    const id = spawnOne(world, 'rat', 50);
    const events = world.drainEvents();
    const before = world.hash();
    world.columns.x[0] = world.enemy(id).home.x = world.player(1).x = world.explain(id).home.x = -1;
    world.inCircle(0, 0, 99).pop();
    expect([world.hash(), world.inCircle(0, 0, 99)]).toEqual([before, [id]]);
    spawnOne(world, 'ox');
    expect(world.drainEvents()).toHaveLength(1);
    expect(events).toEqual([{ kind: 'spawned', tick: 0, id, type: 'rat', x: 50, y: 0 }]);
  });
});

describe('a query', () => {
  function pair() {
    const world = emptyWorld(types);
    return { world, ox: spawnOne(world, 'ox', 12), rat: spawnOne(world, 'rat', 10) };
  }

  it('for the nearest goes by centres, within a distance, passing over any iterable of ids', () => {
    const { world, ox, rat } = pair();
    const found = [[], [10], [9.99]].map((limit) => world.nearest(0, 0, ...limit));
    expect([...found, world.nearest(11, 0)]).toEqual([rat, rat, undefined, ox]);
    for (const exclude of [[rat], new Set([rat]), Float64Array.of(rat), [rat].values()]) {
      expect(world.nearest(0, 0, undefined, { exclude })).toBe(ox);
    }
    expect(world.nearest(0, 0, Infinity, { exclude: [rat, ox] })).toBeUndefined();
  });

  it('for the nearest finds one at exactly the distance given', () => {
    const world = emptyWorld(types);
    const id = spawnOne(world, 'rat');
    for (let n = 1; n < 50; n++) expect(world.nearest(n, 3, Math.sqrt(n * n + 9))).toBe(id);
  });

  it('in a circle goes by bodies', () => {
    const { world, ox, rat } = pair();
    expect([6.8, 7, 9, Infinity].map((radius) => world.inCircle(0, 0, radius))).toEqual([
      [],
      [ox],
      [ox, rat],
      [ox, rat],
    ]);
  });

  it('along a segment goes by bodies and its whole width, in the order met', () => {
    const { world, ox, rat } = pair();
    const bat = spawnOne(world, 'bat', 30, 2.2);
    expect(world.alongSegment(0, 0, 50, 0)).toEqual([ox, rat]);
    expect(world.alongSegment(50, 0, 0, 0, 4)).toEqual([bat, ox, rat]);
    expect(world.alongSegment(50, 0, 0, 0, 3.7)).toEqual([ox, rat]);
    expect(world.alongSegment(15, 0, 15, 0)).toEqual([ox]);
    expect(world.canSee(0, 0, 50, 0)).toBe(true);
  });

  /** Where a walk from `a` to `b` first comes within `reach` of `point`, as a distance; Infinity if never. */
  function metAt(point, a, b, reach) {
    if (distance(point, a) <= reach) return 0;
    const length = distance(a, b);
    const along = ((point.x - a.x) * (b.x - a.x) + (point.y - a.y) * (b.y - a.y)) / length;
    const at = along - Math.sqrt(reach ** 2 - (distance(point, a) ** 2 - along ** 2));
    return at >= 0 && at <= length ? at : Infinity;
  }

  function expectBruteForce(world, a, b, size) {
    const all = world.ids().map((id) => world.enemy(id));
    const rank = (measure) =>
      all
        .map((enemy) => [measure(enemy), enemy.id])
        .filter(([value]) => value < Infinity)
        .sort((p, q) => p[0] - q[0] || p[1] - q[1])
        .map(([, id]) => id);
    const byDistance = rank((enemy) => distance(enemy, a));
    const inRange = byDistance.length > 0 && distance(world.enemy(byDistance[0]), a) <= size;
    // Twice: the first few after a step scan, and the rest go through the index.
    for (let round = 0; round < 2; round++) {
      expect(world.nearest(a.x, a.y, size)).toBe(inRange ? byDistance[0] : undefined);
      expect(world.nearest(a.x, a.y, Infinity, { exclude: byDistance.slice(0, 9) })).toBe(byDistance[9]);
      expect(world.inCircle(a.x, a.y, size)).toEqual(rank((e) => (distance(e, a) <= size + e.radius ? 0 : Infinity)));
      expect(world.alongSegment(a.x, a.y, b.x, b.y, size)).toEqual(rank((e) => metAt(e, a, b, size / 2 + e.radius)));
    }
  }

  it.each([
    [20, 'wasm', 40],
    [150, 'js', 900],
    [600, 'js', 120],
    [600, 'wasm', 120],
    [3000, 'wasm', 400],
  ])('equals brute force right after any command, among %i enemies in the %s kernel', (count, kernel, spread) => {
    const coordinate = fc.noBias(fc.integer({ min: -1e6, max: 1e6 })).map((n) => (n * spread) / 1e6);
    const point = fc.record({ x: coordinate, y: coordinate });
    const typeOf = (n) => (n % 500 === 7 ? 'giant' : n % 13 === 0 ? 'ox' : n % 7 === 0 ? 'bat' : 'rat');
    const commands = [
      (world) => world.step(),
      (world, { x, y }) => world.spawn([0, 1, 7].map((n) => ({ type: typeOf(n), x: x + n, y }))),
      (world, { x, y }) => world.teleport(world.ids()[0] ?? 0, x, y),
      (world, { x, y }) => world.push(world.nearest(x, y) ?? 0, 9.3, -4.1),
      (world, { x, y }) => world.despawn(world.nearest(x, y) ?? 0),
      (world, { x, y }) => world.inCircle(x, y, 15).map((id) => world.damage(id, 6, { knockback: { x: 7.7, y: 3.1 } })),
      (world, { x, y }) => world.ids().map((id) => world.push(id, x / 9, y / 9)),
      (world, { x }) => world.ids().map((id) => world.enemy(id)?.x > x && world.damage(id, 10)),
    ];
    const turn = fc.tuple(fc.nat(commands.length - 1), point, point, fc.constantFrom(0, 3.3, 21.7));
    fc.assert(
      fc.property(fc.array(turn, { minLength: 15, maxLength: 15 }), (turns) => {
        const world = worldOf(types, { pool: { capacity: count } }, { kernel });
        const place = (n) => ({ x: spread * Math.sin(n * 12.9898), y: spread * Math.sin(n * n * 0.7233) });
        world.spawn(Array.from({ length: count }, (_, n) => ({ type: typeOf(n), ...place(n + 1) })));
        for (const [command, a, b, size] of turns) {
          commands[command](world, a);
          expectBruteForce(world, a, { x: a.x + b.x / 4, y: a.y + b.y / 4 }, size);
        }
      }),
      { seed: 4, numRuns: count > 1000 ? 3 : 10 },
    );
  });
});

describe('explain', () => {
  it('gives the state, goal, timers, protection and place in the eviction queue', () => {
    const world = worldOf({ ...types, gun: { hp: 1, shot: { every: 3, speed: 1, damage: 1 } } }, { leash: {} });
    const [giant, rat, gun] = [
      spawnOne(world, 'giant', -200),
      spawnOne(world, 'rat', 100),
      spawnOne(world, 'gun', 300),
    ];
    world.applyStatus(gun, { kind: 'slow', factor: 0.5, seconds: 2 });
    world.step(0.5);
    expect(world.explain(gun)).toMatchObject({ state: 'fighting', target: 1, goal: { x: 0, y: 0 }, leash: 'teleport' });
    expect(world.explain(gun).timers).toEqual({ shot: 2.5, slow: 1.5 });
    const ranks = () => [giant, rat, gun].map((id) => world.explain(id).evictionRank);
    expect([world.explain(giant).protected, ranks()]).toEqual([true, [undefined, 0, 1]]);
    world.overflow = 'evict-farthest';
    expect(ranks()).toEqual([undefined, 1, 0]);
    world.overflow = 'refuse';
    expect(ranks()).toEqual([undefined, undefined, undefined]);
  });

  it('answers for the dead, the departed and ids that never were', () => {
    const world = worldOf(types, { spawns: [{ enemy: 'rat', x: 90, y: 0 }] });
    world.damage(0, 10);
    world.despawn(spawnOne(world, 'rat'));
    expect(ofKind(run(world, 4, 1), 'died')).toHaveLength(1);
    const states = [{ state: 'dead', timers: { respawn: 6 } }, { state: 'gone' }, { state: 'unknown' }];
    expect([0, 1, 2].map((id) => world.explain(id))).toMatchObject(states);
  });
});
