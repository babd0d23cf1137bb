import { describe, expect, test } from 'vitest';
import { distance, ofKind, spawnOne } from '../support/world.js';
import { DT, field, join, MEADOW, meadowWorld, play, slay, until } from './field.js';

const isReturning = (world, id = 0) => world.enemy(id).state === 'returning';

/** A wolf that player 1 has hurt from far away. */
function pulled(wolf, spawn = {}, others = {}) {
  const world = field({ wolf, ...others }, [spawn], { combat: { lootOwner: 'first-hit' } });
  join(world, 1, 5000);
  world.damage(0, 600, { by: 1 });
  world.drainEvents();
  return world;
}

describe('return', () => {
  test('a blobby gives up 1,400 from home, heals at once, and runs back at 200', () => {
    const world = meadowWorld();
    const id = MEADOW.blobby;
    const home = { x: 500, y: 500 };
    join(world, 1, -2400, 2400);
    world.damage(id, 20, { by: 1 });
    world.startAttack(1, id);
    until(world, () => isReturning(world, id));
    expect(world.drainEvents().slice(-2)).toMatchObject([
      { kind: 'attackStopped', player: 1, id, reason: 'evaded' },
      { kind: 'evaded', id, hp: 50 },
    ]);
    expect(world.enemy(id)).toMatchObject({ hp: 50, target: undefined, engagedBy: [], goal: home });
    expect(Math.abs(distance(world.enemy(id), home) - 1392.5)).toBeLessThanOrEqual(2.6);
    expect(Math.abs(until(world, () => !isReturning(world, id)) - 7)).toBeLessThan(0.2);
    expect(world.enemy(id)).toMatchObject({ ...home, state: 'idle' });
    expect(world.drainEvents()).toEqual([]);
  });

  test('the default range is the wander radius and twice the aggro range', () => {
    const world = pulled({ aggroRange: 200 }, { wanderRadius: 100 });
    expect(Math.abs(until(world, () => isReturning(world)) - 5.1)).toBeLessThan(0.06);
  });

  test('on the way it is immune and deaf, and it has lost its statuses and claims', () => {
    const world = pulled({ aggro: 'aggressive', chaseRange: 600, assistRange: 9000 });
    world.applyStatus(0, { kind: 'slow', factor: 0.5, seconds: 99 });
    world.applyStatus(0, { kind: 'burn', perSecond: 1, seconds: 99, by: 1 });
    until(world, () => isReturning(world));
    join(world, 2, 600);
    expect([world.damage(0, Infinity, { by: 2 }), world.startAttack(2, 0)]).toEqual(['immune', 'immune']);
    world.addThreat(0, 2, 9);
    world.taunt(0, 2, 9);
    world.applyStatus(0, { kind: 'stun', seconds: 99 });
    world.damage(spawnOne(world, 'wolf', 0, 900), Infinity, { by: 2 });
    expect(until(world, () => !isReturning(world))).toBeLessThan(3.1);
    play(world, 1);
    expect(world.enemy(0)).toMatchObject({ hp: 1000, target: undefined });
    expect(slay(world, 0, 2).lootFor).toBe(2);
  });

  test.each([100, 0])('at a speed of %d, a run of over 10 s ends with a jump home', (speed) => {
    const world = pulled({ speed });
    world.teleport(0, 4000, 0);
    until(world, () => isReturning(world));
    world.drainEvents();
    expect(until(world, () => !isReturning(world))).toBeCloseTo(10);
    expect(world.drainEvents()).toMatchObject([{ kind: 'teleported', cause: 'return', x: 0, y: 0 }]);
  });

  test('it gets home though another stands on the spot', () => {
    const world = pulled({ chaseRange: 300, radius: 25 }, {}, { rock: { speed: 0, radius: 60, aggro: 'never' } });
    until(world, () => isReturning(world));
    world.addSpawn({ enemy: 'rock', x: 0, y: 0 });
    expect(until(world, () => !isReturning(world))).toBeLessThan(2);
  });

  test('`leashGrace` keeps it out while damage passes either way, and no longer', () => {
    const world = pulled({ chaseRange: 100, leashGrace: 3 });
    play(world, 8, () => world.tick % 40 === 0 && world.damage(0, 1, { by: 1 }));
    world.movePlayer(1, world.enemy(0).x + 50, 0);
    expect(ofKind(play(world, 8 + DT), 'evaded')).toEqual([]);
    world.movePlayer(1, 5000, 0);
    expect(until(world, () => isReturning(world))).toBeCloseTo(3);
  });

  test('with nobody left it runs home if it has strayed, and otherwise just idles', () => {
    for (const [seconds, state, hp] of [
      [1, 'idle', 400],
      [3, 'returning', 1000],
    ]) {
      const world = pulled({}, { wanderRadius: 200 });
      play(world, seconds);
      world.removePlayer(1);
      play(world, DT);
      expect(world.enemy(0)).toMatchObject({ state, hp });
    }
  });

  test('being rooted or slow is no reason to give up, but a minute with its target long gone is', () => {
    const world = pulled({});
    world.applyStatus(0, { kind: 'slow', factor: 0, seconds: 999 });
    expect(until(world, () => world.enemy(0).state !== 'fighting')).toBeCloseTo(60);
  });

  test('a taunt from out of reach does not reset a fight with someone within reach', () => {
    const grid = { cell: 100, x: 300, y: -150, rows: ['###', '#.#', '###'] };
    const world = field({ wolf: {} }, [{}], { grid });
    join(world, 1, 50);
    join(world, 2, 450);
    world.damage(0, 600, { by: 1 });
    world.taunt(0, 2, 60);
    expect(ofKind(play(world, 8), 'evaded')).toEqual([]);
    world.removePlayer(1);
    expect(until(world, () => world.enemy(0).hp === 1000)).toBeCloseTo(5);
  });

  test('a transient returns to where it spawned', () => {
    const world = pulled({ chaseRange: 100 });
    const id = spawnOne(world, 'wolf', 0, 700);
    world.damage(id, 1, { by: 1 });
    expect(ofKind(play(world, 3), 'evaded').map((event) => event.id)).toContain(id);
    expect(world.enemy(id)).toMatchObject({ x: 0, y: 700, hp: 1000, state: 'idle' });
  });

  test.each([
    [1, 5],
    [0, 3],
  ])('with a `leashGrace` of 3 s, a hit of %d at 2 s has it give up at %d s', (amount, seconds) => {
    const world = pulled({ chaseRange: 100, leashGrace: 3 });
    play(world, 2);
    world.damage(0, amount, { by: 1 });
    expect(2 + until(world, () => isReturning(world))).toBeCloseTo(seconds);
  });
});

describe('give-up', () => {
  const wolf = { leash: 'give-up', chaseRange: 400, aggro: 'aggressive', aggroRange: 300 };

  /** It has followed player 1 for 1,000, and then lost them. */
  function shakenOff(type) {
    const world = field({ wolf: type }, [{ wanderRadius: 100 }]);
    join(world, 1, 300);
    world.damage(0, 600, { by: 1 });
    play(world, 10, () => world.movePlayer(1, world.enemy(0).x + 400, 0));
    expect(world.enemy(0)).toMatchObject({ state: 'fighting', x: 1000 });
    world.movePlayer(1, 1401, 0);
    expect(play(world, DT)).toEqual([]);
    return world;
  }

  test('it forgets a target too far from itself, where it stands, wounded and never immune', () => {
    const world = shakenOff(wolf);
    expect(world.enemy(0)).toMatchObject({ state: 'idle', x: 1000, hp: 400, target: undefined });
    expect(world.explain(0).threat).toEqual([]);
    world.movePlayer(1, 1100, 0);
    expect(world.damage(0, 1, { by: 1 })).toBe('hit');
    expect(world.enemy(0).target).toBe(1);
  });

  test.each(['aggressive', 'always'])('one that is %s notices nobody for 3 s', (aggro) => {
    const world = shakenOff({ ...wolf, aggro });
    world.movePlayer(1, 1050, 0);
    const seconds = until(world, () => world.enemy(0).target === 1);
    expect(seconds).toBeGreaterThanOrEqual(3);
    expect(seconds).toBeLessThanOrEqual(3.5);
  });

  test('later it heals, and wanders home', () => {
    const world = shakenOff(wolf);
    world.removePlayer(1);
    expect(until(world, () => world.enemy(0).hp === 1000)).toBeCloseTo(10);
    expect(until(world, () => world.enemy(0).x <= 110)).toBeLessThan(20);
    expect(world.drainEvents()).toMatchObject([{ kind: 'healed', id: 0, hp: 1000 }]);
  });
});

describe('resets', () => {
  test('a crawlid heals 10 s after its last hit, and forgets who hurt it', () => {
    const world = meadowWorld();
    const id = MEADOW.crawlid;
    join(world, 1, -2400, 2400);
    world.damage(id, 10, { by: 1 });
    play(world, 9);
    world.damage(id, 10);
    expect(until(world, () => world.enemy(id).hp === 75)).toBeCloseTo(10);
    expect(slay(world, id).contributors).toEqual([]);
  });

  test('an attacker in range holds the healing off, and one out of range does not', () => {
    const world = pulled({ aggro: 'never' });
    world.updatePlayer(1, { attackInterval: 100 });
    world.startAttack(1, 0);
    expect(until(world, () => world.enemy(0).hp === 1000)).toBeCloseTo(10);
    world.movePlayer(1, 100, 0);
    play(world, DT);
    expect(until(world, () => world.enemy(0).hp === 1000)).toBeCloseTo(30 + 10);
  });

  test('neither a type with `heals: false` nor a transient heals', () => {
    const world = pulled({ aggro: 'never', heals: false }, {}, { bear: {} });
    const bear = spawnOne(world, 'bear', 0, 500, { hp: 5, maxHp: 9 });
    play(world, 30);
    expect([world.enemy(0).hp, world.enemy(bear).hp]).toEqual([400, 5]);
  });

  const boss = {
    chaseRange: 500,
    summon: { enemy: 'imp', count: 2, every: 1, max: 2 },
    phases: [{ below: 0.5, speed: 110 }],
    reactions: [{ when: { hpBelow: 0.5 }, do: { enrage: { damage: 3 }, signal: 'roar' } }],
  };
  const adds = {
    imp: { aggro: 'always', speed: 0, summon: { enemy: 'mite', count: 1, every: 1, max: 1 } },
    mite: { aggro: 'always', speed: 0 },
  };

  test.each([
    ['evading', () => {}],
    ['healing', (world) => world.updatePlayer(1, { targetable: false })],
  ])('%s takes adds, their own adds, phases and reactions with it', (_, leave) => {
    const world = pulled(boss, { wanderRadius: 450 }, adds);
    play(world, 3);
    expect(world.count).toBe(5);
    expect(world.enemy(0)).toMatchObject({ phase: 1, speed: 110, damage: 15 });
    leave(world);
    until(world, () => world.enemy(0).hp === 1000);
    const events = world.drainEvents();
    expect(ofKind(events, 'despawned')).toMatchObject([1, 2, 3, 4].map((id) => ({ id, reason: 'removed' })));
    expect(ofKind(events, 'died')).toEqual([]);
    expect(world.enemy(0)).toMatchObject({ phase: 0, speed: 100, damage: 5 });
    until(world, () => !isReturning(world));
    world.updatePlayer(1, { targetable: true });
    world.damage(0, 600, { by: 1 });
    expect(ofKind(play(world, DT), 'signalled')).toHaveLength(1);
  });

  const slime = { onDeath: { summon: { enemy: 'drop', count: 2 } } };
  const drop = { xp: 3, drops: [{ item: 'gem', chance: 1 }], onDeath: { summon: { enemy: 'mote', count: 1 } } };
  const breeder = { summon: { enemy: 'slime', count: 1, every: 1, max: 1 } };
  const typesIn = (world) => world.ids().map((id) => world.enemy(id).type);

  test('takes the parts of adds that split, which leave room under `max`', () => {
    const world = pulled(breeder, {}, { slime, drop, mote: {} });
    play(world, 1.1);
    slay(world, 1);
    slay(world, 2);
    play(world, 1);
    expect(typesIn(world)).toEqual(['wolf', 'drop', 'mote', 'slime']);
    world.removePlayer(1);
    play(world, DT);
    expect(typesIn(world)).toEqual(['wolf']);
  });

  test('takes the adds of an add that has died', () => {
    const world = pulled(breeder, {}, { slime: { summon: { enemy: 'mote', count: 1, every: 0.5 } }, mote: {} });
    until(world, () => world.count === 3);
    slay(world, 1);
    world.removePlayer(1);
    play(world, DT);
    expect(typesIn(world)).toEqual(['wolf']);
  });

  test.each([
    [false, { xp: 0, drops: [] }],
    [true, { xp: 3, drops: [{ item: 'gem', quantity: 1 }] }],
  ])('the parts of an add pay only if it does: %s', (rewards, paid) => {
    const world = pulled({ summon: { ...breeder.summon, rewards } }, {}, { slime, drop, mote: {} });
    play(world, 1.1);
    slay(world, 1, 1);
    expect(slay(world, 2, 1)).toMatchObject(paid);
  });

  test('adds outlive their summoner, and are nothing to its next life', () => {
    const world = pulled({ ...boss, respawn: 1 }, {}, adds);
    play(world, 1.5);
    slay(world, 0);
    play(world, 2);
    world.damage(0, 1);
    expect(ofKind(play(world, 11), 'healed')).toHaveLength(1);
    expect(world.ids()).toEqual([0, 1, 2, 3, 4]);
  });
});
