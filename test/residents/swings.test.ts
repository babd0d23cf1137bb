import { describe, expect, test } from 'vitest';
import { ofKind } from '../support/world.js';
import { DT, field, join, MEADOW, meadowWorld, play, slay, until } from './field.js';

const DUMMY = { hp: 1e9, aggro: 'never', speed: 0 };
const amountsOf = (events, kind) => ofKind(events, kind).map(({ amount }) => amount);
const distinct = (values) => [...new Set(values)].sort((a, b) => a - b);

/** Two dummies within reach of player 1. */
function yard(stats = {}, wolf = {}, rest = {}, options = {}) {
  const world = field({ wolf: { ...DUMMY, ...wolf } }, [{}, { y: 20 }], rest, options);
  join(world, 1, 50, 0, stats);
  return world;
}

describe("a player's attack", () => {
  test('in meadow a player kills a blobby in swings 1.2 s apart, and is hit back every 1.25 s', () => {
    const world = meadowWorld();
    world.addPlayer({ id: 1, x: 550, y: 500 });
    world.startAttack(1, MEADOW.blobby);
    const events = play(world, 6);
    const swings = ofKind(events, 'damaged');
    expect(swings.slice(0, 3).map(({ tick }) => tick)).toEqual([1, 25, 49]);
    expect(swings.at(-1)).toMatchObject({ hp: 0, maxHp: 50, by: 1, z: 300 });
    expect(ofKind(events, 'playerHit').slice(0, 2)).toMatchObject([
      { tick: 1, id: MEADOW.blobby, amount: 1, hp: 117, cause: 'melee' },
      { tick: 26, hp: 116 },
    ]);
    expect(ofKind(events, 'died')).toMatchObject([{ by: 1, lootFor: 1, xp: 10, xpFor: [{ player: 1, xp: 10 }] }]);
    expect(ofKind(events, 'attackStopped')).toEqual([]);
    expect(world.player(1).target).toBeUndefined();
  });

  test.each([
    [{ aspd: 176 }, 50],
    [{ aspd: 195 }, 240],
    [{ aspd: 199 }, 240],
    [{ attackInterval: 0.33 }, 182],
  ])('%o swings %d times a minute, on either side', (speed, swings) => {
    const world = yard(speed, { aggro: 'passive', ...speed });
    world.startAttack(1, 0);
    const events = play(world, 60);
    expect([ofKind(events, 'damaged').length, ofKind(events, 'playerHit').length]).toEqual([swings, swings]);
  });

  test('stopping, restarting and switching never gain a swing', () => {
    const world = yard();
    let turn = 0;
    world.startAttack(1, 0);
    const events = play(world, 10, () => {
      if (++turn % 3 === 0) world.stopAttack(1);
      world.startAttack(1, turn % 2);
    });
    expect(ofKind(events, 'damaged')).toHaveLength(10);
  });

  test('nor does killing, dying, or waiting out of range', () => {
    const world = yard({ hp: 10 });
    world.startAttack(1, 0);
    play(world, DT);
    slay(world, 0, 1);
    world.damagePlayer(1, 10);
    world.revivePlayer(1);
    world.startAttack(1, 1);
    expect(ofKind(play(world, 1), 'damaged')).toMatchObject([{ tick: 21 }]);
    world.movePlayer(1, 900, 0);
    play(world, 10);
    world.movePlayer(1, 50, 0);
    expect(ofKind(play(world, 1), 'damaged')).toHaveLength(1);
  });

  test('one long step swings once', () => {
    const world = yard();
    world.startAttack(1, 0);
    world.step(10);
    expect(ofKind(play(world, 0.9), 'damaged')).toHaveLength(1);
  });

  test('range goes by centres, and a swing that cannot land is reported five times a second', () => {
    const world = yard({ radius: 35 }, { radius: 25 });
    world.movePlayer(1, 150.5, 0);
    world.startAttack(1, 0);
    const events = play(world, 2);
    expect(events).toHaveLength(10);
    expect(events[0]).toMatchObject({ kind: 'outOfRange', player: 1, id: 0, distance: 150.5 });
    world.movePlayer(1, 150, 0);
    expect(play(world, DT)).toMatchObject([{ kind: 'damaged' }]);
  });

  test('an enemy that was waiting for its attacker to come near hits back in the step that it is hit', () => {
    const world = yard({}, { aggro: 'passive' });
    world.movePlayer(1, 900, 0);
    world.startAttack(1, 0);
    play(world, 1);
    world.movePlayer(1, 50, 0);
    expect(play(world, DT).map(({ kind }) => kind)).toEqual(['damaged', 'playerHit']);
  });

  test.each([
    ['stopped', (world) => world.stopAttack(1)],
    ['switched', (world) => world.startAttack(1, 1)],
    ['player-died', (world) => world.updatePlayer(1, { hp: 0 })],
    ['player-left', (world) => world.removePlayer(1)],
  ])('an engagement ends as %s', (reason, end) => {
    const world = yard();
    world.startAttack(1, 0);
    end(world);
    expect(ofKind(world.drainEvents(), 'attackStopped')).toMatchObject([{ player: 1, id: 0, reason }]);
    expect(world.enemy(0).engagedBy).toEqual([]);
  });

  test('it times out 30 s after the last swing landed, however often it is asked for again', () => {
    const world = yard();
    world.startAttack(1, 0);
    expect(ofKind(play(world, 40 + DT), 'attackStopped')).toEqual([]);
    world.movePlayer(1, 900, 0);
    play(world, 20, () => world.startAttack(1, 0));
    expect(until(world, () => world.enemy(0).engagedBy.length === 0)).toBeCloseTo(10);
    expect(ofKind(world.drainEvents(), 'attackStopped')).toMatchObject([{ reason: 'timeout' }]);
  });

  test('a refused switch says why, and leaves the old attack running', () => {
    const world = yard();
    world.startAttack(1, 0);
    expect(world.startAttack(1, 77)).toBe('unknown-enemy');
    world.updateEnemy(1, { immune: true });
    expect(world.startAttack(1, 1)).toBe('immune');
    world.despawn(1);
    expect(world.startAttack(1, 1)).toBe('enemy-dead');
    expect(play(world, DT)).toMatchObject([{ kind: 'despawned' }, { kind: 'damaged', id: 0 }]);
    world.updatePlayer(1, { hp: 0 });
    expect(world.startAttack(1, 0)).toBe('player-dead');
  });

  test('engages its own enemy alone, and ends with that one alone', () => {
    const world = yard();
    join(world, 2, 50);
    join(world, 3, 50);
    expect([world.startAttack(1, 0), world.startAttack(1, 0), world.startAttack(2, 1)]).toEqual(['ok', 'ok', 'ok']);
    expect([world.enemy(0).engagedBy, world.enemy(1).engagedBy]).toEqual([[1], [2]]);
    slay(world, 0);
    expect([1, 2, 3].map((id) => world.player(id).target)).toEqual([undefined, 1, undefined]);
  });

  test('that was rolled back still ends with its enemy', () => {
    const world = yard();
    world.startAttack(1, 0);
    expect(world.enemy(0).engagedBy).toEqual([1]);
    world.restore(world.snapshot());
    slay(world, 0);
    expect(world.player(1).target).toBeUndefined();
  });

  test('tells an id that has gone from one that never was', () => {
    const world = yard({}, {}, { firstId: 10 });
    slay(world, 10);
    expect(world.startAttack(1, 10)).toBe('enemy-dead');
    for (const id of [9, 10.5, 12]) expect(world.startAttack(1, id)).toBe('unknown-enemy');
  });

  test('waits while its enemy is immune, and lands in the step after', () => {
    const world = yard();
    world.startAttack(1, 0);
    world.updateEnemy(0, { immune: true });
    expect(play(world, 0.5)).toEqual([]);
    world.updateEnemy(0, { immune: false });
    expect(play(world, DT)).toMatchObject([{ kind: 'damaged', id: 0, by: 1, swing: true }]);
  });

  test('starting or ending does not take an enemy out of its fight with another', () => {
    const world = field({ wolf: {} }, [{ wanderRadius: 500 }], { wander: { pause: 0.1 } });
    join(world, 1, 500);
    join(world, 2, -500);
    world.damage(0, 1, { by: 1 });
    world.startAttack(2, 0);
    play(world, 1);
    world.stopAttack(2);
    play(world, 1);
    expect(world.enemy(0)).toMatchObject({ state: 'fighting', target: 1, x: expect.closeTo(200) });
  });

  test('that ends leaves a wanderer a whole pause before it walks on', () => {
    const world = field({ wolf: { aggro: 'never' } }, [{ wanderRadius: 500 }], { wander: { pause: 3 } });
    join(world, 1, 100);
    world.startAttack(1, 0);
    play(world, 10);
    world.stopAttack(1);
    expect(until(world, () => world.enemy(0).state === 'wandering')).toBeCloseTo(3);
  });
});

describe('the swing formula', () => {
  test("meadow's 18 damage against 2 defense deals 12 to 15, and 3% of swings 1.4 times that", () => {
    const combat = { spread: '20%', critChance: '3%', critMultiplier: 1.4 };
    const world = yard({ damage: 18, attackInterval: DT }, { defense: 2 }, { combat });
    world.startAttack(1, 0);
    const swings = play(world, 250);
    const critical = swings.filter((swing) => swing.critical);
    const plain = swings.filter((swing) => !swing.critical);
    expect(distinct(amountsOf(plain, 'damaged'))).toEqual([12, 13, 14, 15]);
    expect(distinct(amountsOf(critical, 'damaged'))).toEqual([16, 18, 19, 21]);
    expect(Math.abs(critical.length - 150)).toBeLessThan(45);
  });

  test('a swing deals at least 1, on either side, and nothing else heeds defense', () => {
    const world = yard({ damage: 5, defense: 3 }, { aggro: 'passive', defense: 50, damage: 10 });
    world.startAttack(1, 0);
    expect(play(world, DT).map(({ amount }) => amount)).toEqual([1, 7]);
    world.damage(0, 2.5);
    expect(amountsOf(world.drainEvents(), 'damaged')).toEqual([2.5]);
  });

  test('a critical 45 is 63, however the product rounds', () => {
    const world = yard({ damage: 45 }, {}, { combat: { critChance: 1 } });
    world.startAttack(1, 0);
    expect(play(world, DT)).toMatchObject([{ amount: 63, critical: true }]);
  });

  test("a game's own formula sees both sides, and its miss still starts the fight", () => {
    const damageFormula = ({ attacker, defender }) => ({ amount: attacker.data.power * defender.level });
    const wolf = { aggro: 'passive', level: 3, data: { power: 4 } };
    const world = yard({ level: 2, data: { power: 0 } }, wolf, {}, { damageFormula });
    world.startAttack(1, 0);
    expect(play(world, DT)).toMatchObject([
      { kind: 'damaged', amount: 0, hp: 1e9 },
      { kind: 'playerHit', amount: 8 },
    ]);
  });
});

describe('melee', () => {
  test('it walks until within range, swings, and deals nothing by touch', () => {
    const world = field({ wolf: { chaseRange: 5000 } });
    join(world, 1, 480);
    world.damage(0, 1, { by: 1 });
    expect(ofKind(play(world, 3.9), 'playerHit')).toEqual([]);
    expect(ofKind(play(world, 0.2), 'playerHit')).toHaveLength(1);
    expect(world.enemy(0).x).toBeLessThanOrEqual(410);
    world.movePlayer(1, world.enemy(0).x, 0);
    expect(play(world, 3).map(({ cause }) => cause)).toEqual(['melee', 'melee', 'melee']);
  });

  test('a wind-up announces each swing, and lands it later at the same pace', () => {
    const world = field({ wolf: { windup: 0.4 } });
    join(world, 1, 50);
    world.addThreat(0, 1, 1);
    const events = play(world, 3);
    expect(ofKind(events, 'telegraphed')).toMatchObject([1, 21, 41].map((tick) => ({ tick, seconds: 0.4, x: 50 })));
    expect(ofKind(events, 'playerHit').map(({ tick }) => tick)).toEqual([9, 29, 49]);
  });

  test.each([
    ['stepped out of range', (world) => world.movePlayer(1, 85, 0)],
    ['left', (world) => world.removePlayer(1)],
    ['stunned it', (world) => world.applyStatus(0, { kind: 'stun', seconds: 0.1 })],
  ])('the swing misses a target who has %s', (_, dodge) => {
    const world = field({ wolf: { windup: 0.4 } });
    join(world, 1, 50);
    world.addThreat(0, 1, 1);
    play(world, 0.2);
    dodge(world);
    expect(ofKind(play(world, 0.7), 'playerHit')).toEqual([]);
  });
});
