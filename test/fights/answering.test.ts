import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { field, join, play, until } from '../residents/field.js';
import { distance, ofKind, run, spawnOne, worldOf } from '../support/world.js';

const CELL = { cell: 100, x: 300, y: -150, rows: ['###', '#.#', '###'] };
const hitsOn = (events, player) => ofKind(events, 'playerHit').filter((hit) => hit.player === player).length;

/** Any armed resident, with its distances in multiples of `unit`. */
const monsters = fc
  .record({
    unit: fc.constantFrom(0.05, 1, 40),
    behavior: fc.constantFrom('melee', 'chase', 'boss', 'sniper_mobile', 'sniper_fixed'),
    aggro: fc.constantFrom('passive', 'aggressive', 'always'),
    leash: fc.constantFrom('return', 'give-up', 'none'),
    speed: fc.constantFrom(0, 0.5, 8, 90),
    chaseRange: fc.constantFrom(60, 200, 900),
    aggroRange: fc.constantFrom(100, 500),
    leashGrace: fc.constantFrom(0, 20),
  })
  .map(({ unit, speed, chaseRange, aggroRange, ...type }) => {
    const shot = { every: 1, range: 90 * unit, speed: 400 * unit, radius: unit, damage: 1 };
    const ranged = type.behavior.startsWith('sniper') && { shot, keepDistance: [70 * unit, 120 * unit] };
    const sizes = { speed, chaseRange, aggroRange, attackRange: 25, radius: 6 };
    for (const name in sizes) sizes[name] *= unit;
    return { unit, wolf: { ...type, ...sizes, ...ranged } };
  });

function duel({ unit, wolf }, away, walled, tickRate) {
  const grid = walled ? { cell: 20 * unit, x: (away - 30) * unit, y: -30 * unit, rows: CELL.rows } : undefined;
  const world = field({ wolf }, [{ respawn: 999 }], { tickRate, grid });
  join(world, 1, away * unit, 0, { radius: unit });
  return world;
}

const ground = [fc.constantFrom(50, 140, 420, 2500), fc.boolean(), fc.constantFrom(10, 20, 60)];

describe('whoever is being hurt', () => {
  test('fights back or resets before it dies, whatever its behaviour, leash, scale and tick rate', () => {
    const check = (monster, away, walled, tickRate, every) => {
      // A hazard that only hurts whoever touches it keeps no fight, and is meant to be shot down.
      const { behavior, speed, leash } = monster.wolf;
      fc.pre(speed > 0 || leash !== 'none' || !['chase', 'boss'].includes(behavior));
      const world = duel(monster, away, walled, tickRate);
      const kinds = new Set();
      for (let step = 0; world.enemy(0) && !kinds.has('playerHit') && !kinds.has('evaded'); step++) {
        if (step % (every * tickRate) === 0) world.damage(0, 12 * every, { by: 1 });
        world.step();
        for (const { kind } of world.drainEvents()) kinds.add(kind);
      }
      expect(kinds).not.toContain('died');
    };
    fc.assert(fc.property(monsters, ...ground, fc.constantFrom(1, 4, 8), check), { seed: 15, numRuns: 400 });
  });

  test('comes for a sniper beyond its `give-up` range', () => {
    const world = field({ wolf: { leash: 'give-up', chaseRange: 100 } });
    join(world, 1, 600);
    const events = play(world, 8, () => world.tick % 20 === 1 && world.damage(0, 5, { by: 1 }));
    expect([hitsOn(events, 1) > 0, ofKind(events, 'evaded')]).toEqual([true, []]);
  });

  test('evades once it has lost a tenth of its HP, in 5 s or more, to somebody that it cannot answer', () => {
    const world = field({ wolf: { speed: 0 } });
    join(world, 1, 140, 0, { damage: 10 });
    world.startAttack(1, 0);
    play(world, 1);
    expect(world.explain(0).summary).toMatch(/cannot answer/);
    expect(1 + until(world, () => world.enemy(0).hp === 1000)).toBeCloseTo(10.1);
    expect(ofKind(world.drainEvents(), 'attackStopped')).toMatchObject([{ reason: 'evaded' }]);
  });

  test.each([
    ['a zombie that is shot on its way', { speed: 10, chaseRange: 500 }],
    ['a target dummy', { behavior: 'chase', speed: 0, damage: 0 }],
    ['a cactus', { behavior: 'chase', speed: 0 }],
    ['a world boss that never heals', { speed: 0, leash: 'none', heals: false }],
  ])('%s can be killed from afar', (_, wolf) => {
    const world = field({ wolf });
    join(world, 1, 400, 0, { damage: 50, attackRange: 500 });
    world.startAttack(1, 0);
    expect(ofKind(play(world, 21), 'died')).toHaveLength(1);
  });

  test("a horde's turret can be outranged", () => {
    const shot = { every: 1, range: 50, speed: 99, damage: 1 };
    const world = field({ wolf: { behavior: 'sniper_fixed', shot } }, []);
    join(world, 1, 140, 0, { damage: 50 });
    world.startAttack(1, spawnOne(world, 'wolf'));
    expect(ofKind(play(world, 21), 'died')).toHaveLength(1);
  });
});

describe('one that cannot get to its target', () => {
  const root = (world) => world.applyStatus(0, { kind: 'slow', factor: 0, seconds: 11 });
  const turret = { behavior: 'sniper_fixed', aggro: 'passive', shot: { every: 1, range: 60, speed: 900, damage: 1 } };

  test.each([
    ['rooted', {}, root],
    ['without speed', { speed: 0 }],
    ['a turret', turret],
  ])('being %s, strikes the one in range with the most threat, and keeps its target', (_, wolf, hold) => {
    const world = field({ wolf });
    for (const [id, x, threat] of [
      [1, 300, 500],
      [2, -30, 5],
      [3, 50, 9],
    ]) {
      join(world, id, x);
      world.damage(0, threat, { by: id });
    }
    join(world, 4, 0, 20);
    hold?.(world);
    const events = play(world, 10);
    expect([1, 2, 4].map((id) => hitsOn(events, id))).toEqual([0, 0, 0]);
    expect(hitsOn(events, 3)).toBeGreaterThanOrEqual(9);
    expect(world.enemy(0).target).toBe(1);
  });

  test('but can walk, passes by the attacker beside it', () => {
    const world = field({ wolf: {} });
    join(world, 1, 500);
    join(world, 2, -10);
    world.damage(0, 500, { by: 1 });
    world.damage(0, 1, { by: 2 });
    expect(hitsOn(play(world, 5), 2)).toBe(0);
  });

  test('and hunts the nearest, turns to a player that it has a route to', () => {
    const world = field({ wolf: { behavior: 'chase' } }, [], { grid: CELL });
    join(world, 1, 450);
    join(world, 2, -900);
    spawnOne(world, 'wolf', 250);
    expect(hitsOn(play(world, 15), 2)).toBeGreaterThan(0);
  });
});

describe('a ranged enemy', () => {
  const shot = { every: 1, speed: 100, damage: 1 };

  test.each([
    ['sniper_mobile', { shot: { ...shot, range: 40 } }],
    ['boss', { shot: { ...shot, lifetime: 0.3 } }],
    ['boss', { shockwave: { every: 1, radius: 30, damage: 1 } }],
    ['sniper_mobile', { shot, phases: [{ below: 0.9, shot: { range: 20 } }] }],
  ])('of the behaviour %s comes as near as it must to hurt with %j', (behavior, attack) => {
    const world = field({ wolf: { behavior, damage: 0, keepDistance: [70, 90], ...attack } });
    join(world, 1, 200);
    world.damage(0, 500);
    expect(hitsOn(play(world, 10), 1)).toBeGreaterThanOrEqual(7);
  });
});

describe('at a player who stands still', () => {
  test('no monster starts a fight that it then gives up', () => {
    const check = (monster, away, walled, tickRate) => {
      const world = duel(monster, away, walled, tickRate);
      let [fights, fighting] = [0, false];
      while (world.time < 70) {
        world.step();
        const now = world.enemy(0).state === 'fighting';
        if (now && !fighting) fights++;
        fighting = now;
      }
      expect([fights, ofKind(world.drainEvents(), 'evaded')]).toEqual([fighting ? 1 : 0, []]);
    };
    fc.assert(fc.property(monsters, ...ground, check), { seed: 15, numRuns: 150 });
  });

  test('a lookout does not drag in a pack mate who would give up', () => {
    const world = field({ wolf: { aggro: 'aggressive', chaseRange: 200 } }, [{ link: 'a' }, { x: -900, link: 'a' }]);
    join(world, 1, 150);
    const events = play(world, 30);
    expect([hitsOn(events, 1) > 25, ofKind(events, 'evaded')]).toEqual([true, []]);
  });

  test('knockback over the edge of its range resets nothing', () => {
    const world = field({ wolf: { chaseRange: 200 } });
    join(world, 1, 100);
    world.damage(0, 100, { by: 1, knockback: { x: -300, y: 0 } });
    expect(ofKind(play(world, 10), 'evaded')).toEqual([]);
  });
});

test.each([
  ['from afar', 5000, undefined],
  ['through a wall', 450, CELL],
])('starting and stopping an attack %s changes no walk', (_, x, grid) => {
  const [alone, pestered] = [false, true].map((pesters) => {
    const world = field({ wolf: {} }, [{ wanderRadius: 200 }], { grid });
    join(world, 1, x, 0, { attackRange: 1000 });
    play(world, 40, () => pesters && (world.tick % 7 ? world.startAttack(1, 0) : world.stopAttack(1)));
    return world.enemy(0);
  });
  expect(distance(alone, alone.home)).toBeGreaterThan(0);
  expect(distance(alone, pestered)).toBe(0);
});

describe('no free kill', () => {
  const lair = (type, more = {}) => {
    const keeper = { hp: 1000, aggro: 'aggressive', aggroRange: 60, chaseRange: 100, ...type };
    const world = worldOf({ keeper, ...more }, { spawns: [{ enemy: 'keeper', x: 0, y: 0 }] });
    return { world, id: world.ids()[0] };
  };
  /** Shoots the keeper for a minute from wherever `placeAt` says, and returns whether it died with no blow struck. */
  const killedForFree = ({ world, id }, placeAt) => {
    const events = [];
    for (let tenth = 0; tenth < 600 && world.enemy(id); tenth++) {
      world.movePlayer(1, placeAt(tenth / 10), 0);
      world.damage(id, 5, { by: 1 });
      events.push(...run(world, 0.1));
    }
    return ofKind(events, 'died').length > 0 && ofKind(events, 'playerHit').length === 0;
  };

  test('of a summoner whose adds cannot get at the attacker', () => {
    const summon = { enemy: 'imp', every: 1, max: 3 };
    expect(killedForFree(lair({ behavior: 'sniper_fixed', summon }, { imp: { hp: 5 } }), () => 500)).toBe(false);
  });

  test('by one who steps into range for a moment now and then', () => {
    const archer = {
      behavior: 'sniper_fixed',
      shot: { every: 1, telegraph: 0.5, range: 50, speed: 50, damage: 1, lifetime: 1 },
    };
    expect(killedForFree(lair(archer), (time) => (time % 3 < 0.1 ? 45 : 500))).toBe(false);
  });
});
