import { createWorld, EnemyFlag } from 'mobwright';
import { arena } from 'mobwright/packs';
import { describe, expect, it } from 'vitest';
import { distance, ofKind, run, spawnOne, worldOf } from '../support/world.js';

function lone(type, x, others = {}, rest = {}, request = {}) {
  const world = worldOf({ foe: { hp: 100, ...type }, ...others }, rest);
  const id = spawnOne(world, 'foe', x, 0, request);
  world.drainEvents();
  return { world, id };
}
const ticks = (events, kind) => ofKind(events, kind).map(({ tick }) => tick);

describe('a shot', () => {
  const shot = { every: 2, speed: 60, damage: 10, range: 120 };

  it('first comes one interval after spawning, flies at its speed and ends on the player', () => {
    const { world, id } = lone({ shot }, 61);
    expect(run(world, 2.5)).toEqual([{ kind: 'fired', tick: 120, id, ability: 'shot', x: 0, y: 0 }]);
    const { count, x, prevX, y, radius, damage, type } = world.shots;
    expect([count, x[0], prevX[0], y[0], radius[0], damage[0], type[0]]).toEqual([1, 31, 32, 0, 0.5, 10, 0]);
    expect(run(world, 1)).toMatchObject([{ kind: 'playerHit', tick: 180, id, amount: 10, cause: 'shot' }]);
    expect(world.shots.count).toBe(0);
  });

  it('needs the target in range, by centres', () => {
    expect(ticks(run(lone({ shot }, 120).world, 4), 'fired')).toEqual([120, 240]);
    expect(run(lone({ shot, radius: 9 }, 120.01).world, 4)).toEqual([]);
  });

  it('fans out, spread apart, about the aim', () => {
    const { world } = lone({ shot: { ...shot, count: 4, spread: 0.2 } }, -100);
    run(world, 2.5);
    const { count, x, y } = world.shots;
    const angles = Array.from({ length: count }, (_, n) => Math.atan2(y[n], x[n] + 100));
    expect(angles).toEqual([-0.3, -0.1, 0.1, 0.3].map((angle) => expect.closeTo(angle, 9)));
  });

  it('lives 5 s, outlasting its owner', () => {
    const { world, id } = lone({ shot: { ...shot, speed: 1 } }, 100);
    run(world, 2);
    world.damage(id, Infinity);
    run(world, 299 / 60);
    expect(world.shots.count).toBe(1);
    world.step();
    expect(world.shots.count).toBe(0);
  });

  it('with a telegraph, announces the aim point, waits, fires there, and only then cools down', () => {
    const { world, id } = lone({ shot: { ...shot, telegraph: 1 } }, 100);
    const shape = expect.objectContaining({ kind: 'line', x: 100, y: 0, directionX: -1 });
    expect(run(world, 2.5)).toEqual([
      { kind: 'telegraphed', tick: 120, id, ability: 'shot', x: 0, y: 0, seconds: 1, shape },
    ]);
    expect(world.columns.windup[0]).toBeCloseTo(0.5);
    world.movePlayer(1, 50, 50);
    expect(run(world, 2.5)).toMatchObject([
      { kind: 'fired', tick: 180, x: 0, y: 0 },
      { kind: 'telegraphed', tick: 300, x: 50, y: 50 },
    ]);
  });

  it('cannot skip over a player, and hits only the first in its path', () => {
    const { world } = lone({ shot: { ...shot, speed: 1e6 } }, 100);
    world.addPlayer({ id: 0, x: -50, y: 0 });
    expect(ofKind(run(world, 3), 'playerHit')).toMatchObject([{ player: 1, tick: 121 }]);
  });

  it('flies through an invulnerable player', () => {
    const { world } = lone({ shot }, 30);
    world.updatePlayer(1, { invulnerable: true });
    world.addPlayer({ id: 2, x: -30, y: 0 });
    expect(ofKind(run(world, 3.5), 'playerHit')).toMatchObject([{ player: 2 }]);
  });

  it('can be removed by the game, once', () => {
    const { world } = lone({ shot: { ...shot, count: 5, spread: 0 } }, 30);
    run(world, 2);
    const { count, id } = world.shots;
    for (let n = 0; n < count; n++) {
      expect([world.removeShot(id[n]), world.removeShot(id[n]), world.shots.count]).toEqual([true, false, 4 - n]);
    }
    expect(run(world, 1)).toEqual([]);
  });
});

describe('a shockwave', () => {
  const shockwave = { every: 3.5, radius: 15, damage: 8, duration: 0.5 };

  it('grows to its radius over its duration, where it began', () => {
    const { world, id } = lone({ shockwave, speed: 10 }, 135);
    expect(run(world, 3.75)).toMatchObject([{ kind: 'fired', tick: 210, id, ability: 'shockwave' }]);
    const { count, x, radius, damage } = world.shockwaves;
    expect([count, x[0], radius[0], damage[0]]).toEqual([1, expect.closeTo(100), expect.closeTo(7.5), 8]);
    run(world, 0.25);
    expect(world.shockwaves.count).toBe(0);
  });

  it('hits each player once as it reaches them, and nobody beyond', () => {
    const { world } = lone({ shockwave }, 5, {}, { player: { immunity: 0 } });
    world.addPlayer({ id: 2, x: 19, y: 0 });
    world.addPlayer({ id: 3, x: 22, y: 0 });
    const hits = ofKind(run(world, 5), 'playerHit');
    expect(hits).toMatchObject([1, 2].map((player) => ({ player, amount: 8, cause: 'shockwave' })));
    expect(hits[1].tick - hits[0].tick).toBeCloseTo(18, -0.5);
  });

  it('still hits in a step longer than its life', () => {
    const { world } = lone({ shockwave }, 14);
    run(world, 3.5);
    expect(ofKind(run(world, 3, 3), 'playerHit')).toHaveLength(1);
  });

  it('can be removed by the game', () => {
    const { world } = lone({ shockwave }, 5);
    run(world, 3.5);
    expect(world.removeShockwave(world.shockwaves.id[0])).toBe(true);
    expect([world.shockwaves.count, run(world, 1)]).toEqual([0, []]);
  });
});

describe('a blink', () => {
  it('jumps up to its distance, within the bounds, and a shot with no interval follows each', () => {
    const type = { blink: { every: 5, distance: 30 }, shot: { count: 3, speed: 1, damage: 1, range: 150 } };
    const { world } = lone(type, 20, {}, { bounds: { minX: -40, minY: -40, maxX: 40, maxY: 40 } });
    const events = run(world, 500, 0.5);
    const jumps = ofKind(events, 'teleported');
    expect(ticks(events, 'teleported')).toEqual(Array.from({ length: 100 }, (_, n) => 10 * n + 10));
    expect(ticks(events, 'fired')).toEqual(ticks(events, 'teleported'));
    for (const { cause, fromX, fromY, x, y } of jumps) {
      expect(cause).toBe('blink');
      expect(distance({ x, y }, { x: fromX, y: fromY })).toBeLessThanOrEqual(30);
      expect(Math.max(Math.abs(x), Math.abs(y))).toBeLessThanOrEqual(40);
    }
    expect([world.columns.prevX[0], world.shots.x[0]]).toEqual([jumps[99].x, jumps[99].x]);
  });
});

describe('a charge', () => {
  const charge = { every: 2, range: 50, telegraph: 0.5, speed: 120, distance: 60 };

  it('winds up standing, then dashes its distance through where the player stood', () => {
    const { world, id } = lone({ charge, speed: 5 }, 50);
    expect(run(world, 2)).toMatchObject([{ kind: 'telegraphed', tick: 120, ability: 'charge', x: 0, y: 0 }]);
    world.movePlayer(1, 0, 40);
    expect(run(world, 0.5)).toMatchObject([{ kind: 'fired', tick: 150, ability: 'charge' }]);
    expect(world.enemy(id).x).toBeCloseTo(40);
    expect(world.columns.flags[0] & EnemyFlag.dashing).toBeTruthy();
    run(world, 0.5);
    expect(world.enemy(id)).toMatchObject({ x: expect.closeTo(-20), y: 0 });
    expect(world.columns.flags[0] & EnemyFlag.dashing).toBe(0);
  });

  it('waits for the target to come in range', () => {
    expect(run(lone({ charge }, 51).world, 5)).toEqual([]);
  });

  it('cannot skip over a player, and stops at the bounds', () => {
    const bounds = { minX: -10, minY: -99, maxX: 99, maxY: 99 };
    const { world, id } = lone({ charge: { ...charge, speed: 1e5 }, damage: 4 }, 40, {}, { bounds });
    expect(ofKind(run(world, 3), 'playerHit')).toMatchObject([{ amount: 4, cause: 'contact', tick: 151 }]);
    expect(world.enemy(id).x).toBe(-10);
  });
});

describe('a summon', () => {
  const imp = { hp: 10, xp: 5, speed: 1, drops: [{ item: 'ash', chance: 1 }] };
  const summon = { enemy: 'imp', count: 2, every: 1, max: 3 };

  it('brings adds up to max, and more as they die', () => {
    const { world } = lone({ summon }, 100, { imp });
    expect(ticks(run(world, 4), 'spawned')).toEqual([60, 60, 120]);
    world.damage(1, Infinity);
    expect(ticks(run(world, 4), 'spawned')).toHaveLength(1);
  });

  it('needs a target', () => {
    const { world } = lone({ summon }, 100, { imp });
    world.removePlayer(1);
    expect(run(world, 3)).toEqual([]);
  });

  it('passes on scaling and target; the adds outlive it and pay nothing', () => {
    const { world, id } = lone({ summon }, 100, { imp: { ...imp, aggro: 'passive' } }, {}, { difficulty: 2 });
    run(world, 1);
    world.damage(id, Infinity);
    run(world, 1);
    expect(world.enemy(1)).toMatchObject({ maxHp: 20, speed: 2, target: 1 });
    world.damage(1, Infinity, { by: 1 });
    expect(ofKind(world.drainEvents(), 'died')).toMatchObject([{ xp: 0, drops: [] }]);
  });

  it('pays for its adds with rewards', () => {
    const { world } = lone({ summon: { ...summon, rewards: true } }, 100, { imp });
    run(world, 1);
    world.damage(1, Infinity, { by: 1 });
    expect(ofKind(world.drainEvents(), 'died')).toMatchObject([{ xp: 5, drops: [{ item: 'ash', quantity: 1 }] }]);
  });

  it('takes its adds with it at a reset', () => {
    const { world, id } = lone({ summon, aggro: 'passive', speed: 10 }, 100, { imp });
    world.damage(id, 1, { by: 1 });
    run(world, 1.5);
    world.removePlayer(1);
    expect(ofKind(run(world, 0.1), 'despawned')).toMatchObject([1, 2].map((add) => ({ id: add, reason: 'removed' })));
  });

  it('may evict the summoner, which then does nothing more', () => {
    const type = { summon, behavior: 'melee', aggro: 'always', damage: 1 };
    const { world } = lone(type, 200, { imp }, { pool: { capacity: 2 } });
    run(world, 59 / 60);
    world.movePlayer(1, 190, 0);
    expect(run(world, 1).map(({ kind }) => kind)).toEqual(['fired', 'despawned', 'spawned', 'spawned']);
  });
});

describe('onDeath', () => {
  const onDeath = {
    summon: { enemy: 'part', count: 2 },
    shockwave: { radius: 20, damage: 6, duration: 0.2 },
    shot: { count: 3, speed: 10, damage: 1 },
  };
  const part = { hp: 1, xp: 3 };

  it('splits into parts that pay, explodes and shoots', () => {
    const { world, id } = lone({ onDeath }, 15, { part }, { pool: { capacity: 2 } }, { difficulty: 2 });
    world.damage(id, Infinity, { by: 1, quiet: true });
    expect(world.drainEvents().map(({ kind }) => kind)).toEqual(['died', 'fired', 'fired', 'spawned', 'spawned']);
    expect([world.shots.count, world.shockwaves.count, world.inCircle(15, 0, 3)]).toEqual([3, 1, [1, 2]]);
    world.damage(1, Infinity, { by: 1 });
    expect(run(world, 0.3).slice(1)).toMatchObject([
      { kind: 'died', xp: 6 },
      { kind: 'playerHit', id, amount: 12, cause: 'shockwave' },
    ]);
  });

  it('never fires on eviction, despawn or expiry', () => {
    const { world } = lone({ onDeath, lifetime: 1 }, 15, { part }, { pool: { capacity: 1 } });
    world.despawn(spawnOne(world, 'foe'));
    spawnOne(world, 'foe');
    expect(ofKind(run(world, 1), 'despawned').map(({ reason }) => reason)).toEqual(['evicted', 'removed', 'expired']);
    expect([world.count, world.shots.count, world.shockwaves.count]).toEqual([0, 0, 0]);
  });

  it('keeps the world whole when burns split a crowd in mid-step, outgrowing its memory', () => {
    const world = worldOf(
      { slime: { hp: 1, onDeath: { summon: { enemy: 'part', count: 40 } } }, part },
      { pool: { capacity: 999 } },
    );
    for (let n = 0; n < 16; n++) {
      world.applyStatus(spawnOne(world, 'slime', 100 * n, 50), { kind: 'burn', perSecond: 60, seconds: 1 });
    }
    expect(ofKind(run(world, 1 / 60), 'died')).toHaveLength(16);
    for (let n = 0; n < 16; n++) expect(world.inCircle(100 * n, 50, 5)).toHaveLength(40);
  });

  it('splits into no more parts than its max', () => {
    const { world, id } = lone({ onDeath: { summon: { enemy: 'part', count: 5, max: 2 } } }, 50, { part: { hp: 1 } });
    world.damage(id, 100);
    expect(world.count).toBe(2);
  });
});

describe('phases', () => {
  function sentinel() {
    const world = createWorld(arena, { waves: false });
    world.addPlayer({ id: 1, x: 0, y: 0, invulnerable: true });
    const id = spawnOne(world, 'BOSS_SENTINEL', 100);
    const hit = (amount) => {
      world.damage(id, amount);
      return ofKind(world.drainEvents(), 'phaseChanged').map(({ phase }) => phase);
    };
    return { world, id, hit };
  }

  it('start as HP falls to each threshold, all that a hit passes, in order', () => {
    const { world, id, hit } = sentinel();
    expect([hit(4999.5), hit(0.5), hit(10_000), world.enemy(id).phase]).toEqual([[], [1], [2, 3], 3]);
  });

  it('do not start on a killing hit, nor go back with healing', () => {
    expect(sentinel().hit(20_000)).toEqual([]);
    const { world, id, hit } = sentinel();
    hit(6000);
    world.heal(id, 6000);
    expect([hit(6000), world.enemy(id).phase]).toEqual([[], 1]);
  });

  it('override ability fields and keep the rest', () => {
    const { world, hit } = sentinel();
    hit(10_000);
    run(world, 3.4);
    expect([world.shots.count, world.shots.radius[0], world.shots.damage[0]]).toEqual([5, 1.5, 10]);
    const fired = ticks(run(world, 24), 'fired');
    expect((fired[9] - fired[0]) / 9 / 60).toBeCloseTo(1.56 + 0.8, 2);
  });

  it('build on the last, with scaling, and start a new ability on its own cooldown', () => {
    const phases = [
      { below: '50%', speed: 20 },
      { below: '25%', blink: { every: 1, distance: 5 } },
    ];
    const { world, id } = lone({ speed: 10, phases }, 900, {}, {}, { scaling: { speed: 2 } });
    run(world, 5);
    world.damage(id, 80);
    expect(world.enemy(id).speed).toBe(40);
    expect(ticks(run(world, 1.5), 'teleported')).toEqual([360]);
  });

  it('keep the speed that the game gave, unless they name one', () => {
    const { world, id } = lone({ speed: 5, phases: [{ below: 0.6 }, { below: 0.3, speed: 9 }] }, 50);
    world.updateEnemy(id, { speed: 2 });
    world.damage(id, 40);
    expect(world.enemy(id)).toMatchObject({ phase: 1, speed: 2 });
    world.damage(id, 30);
    expect(world.enemy(id)).toMatchObject({ phase: 2, speed: 9 });
  });
});
