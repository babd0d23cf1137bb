import { describe, expect, test } from 'vitest';
import { ofKind, spawnOne } from '../support/world.js';
import { DT, field, join, MEADOW, meadowWorld, play, slay, threatOf, until } from './field.js';

const targets = (world) => world.ids().map((id) => world.enemy(id).target);

/** A monster that stays put, with players 1 and 2 within its attack range and player 3 beyond. */
function pit(wolf = {}) {
  const world = field({ wolf: { speed: 0, ...wolf } });
  join(world, 1, 50);
  join(world, 2, -80);
  join(world, 3, 0, 200);
  return world;
}

describe('aggro', () => {
  test('a passive blobby ignores a neighbour, and goes for whoever hurts it from any distance', () => {
    const world = meadowWorld();
    join(world, 1, 520, 500);
    join(world, 2, -2400, 2400);
    expect(play(world, 5)).toEqual([]);
    world.damage(MEADOW.blobby, 1);
    expect(world.enemy(MEADOW.blobby).target).toBeUndefined();
    world.damage(MEADOW.blobby, 1, { by: 2 });
    expect(world.enemy(MEADOW.blobby)).toMatchObject({ state: 'fighting', target: 2 });
  });

  test('a buzzer starts the fight with the nearest living player within 500, in half a second', () => {
    const world = meadowWorld();
    join(world, 1, 1200, -1101);
    join(world, 2, 1210, -600, { hp: 0 });
    join(world, 3, 1220, -600, { targetable: false });
    play(world, 2);
    expect(world.enemy(MEADOW.buzzer).target).toBeUndefined();
    world.movePlayer(1, 1200, -1100);
    join(world, 4, 1690, -600);
    expect(until(world, () => world.enemy(MEADOW.buzzer).target === 4)).toBeLessThanOrEqual(0.5);
    expect(ofKind(play(world, 5), 'playerHit')[0]).toMatchObject({ player: 4, id: MEADOW.buzzer, cause: 'melee' });
  });

  test('a crawlid, with an aggro range of 0, never fights', () => {
    const world = meadowWorld();
    join(world, 1, -280, 800);
    world.damage(MEADOW.crawlid, 1, { by: 1 });
    world.addThreat(MEADOW.crawlid, 1, 50);
    world.taunt(MEADOW.crawlid, 1, 5);
    expect(ofKind(play(world, 2), 'playerHit')).toEqual([]);
    expect(world.enemy(MEADOW.crawlid).target).toBeUndefined();
  });

  test.each(['resident', 'transient'])('an `always` %s ignores threat and obeys a taunt', (kind) => {
    const world = pit({ aggro: 'always' });
    const id = kind === 'resident' ? 0 : spawnOne(world, 'wolf', 5);
    world.damage(id, 500, { by: 3 });
    play(world, DT);
    expect(world.enemy(id).target).toBe(1);
    world.taunt(id, 3, 2);
    expect(until(world, () => world.enemy(id).target === 1)).toBeCloseTo(2);
  });
});

describe('threat', () => {
  test.each([
    [2, 100, 110],
    [3, 100, 130],
    [2, 1, 1.1],
    [3, 0.7, 0.91],
  ])('player %d takes over from %d only above %d', (challenger, held, limit) => {
    const world = pit();
    world.damage(0, held, { by: 1 });
    world.damage(0, limit, { by: challenger });
    play(world, 1);
    expect(world.enemy(0).target).toBe(1);
    world.addThreat(0, challenger, 0.001);
    expect(world.enemy(0).target).toBe(challenger);
    expect(threatOf(world, 0)).toEqual({ 1: held, [challenger]: limit + 0.001 });
  });

  test('a challenger at 120% takes over on stepping into range, and keeps it on stepping out', () => {
    const world = pit();
    world.addThreat(0, 1, 100);
    world.addThreat(0, 3, 120);
    world.movePlayer(3, 0, 70);
    play(world, DT);
    world.movePlayer(3, 0, 200);
    play(world, 1);
    expect(world.enemy(0).target).toBe(3);
  });

  test('threat alone starts a fight, and earns no loot', () => {
    const world = pit();
    world.addThreat(0, 3, 5);
    expect(world.enemy(0)).toMatchObject({ target: 3, hp: 1000 });
    expect(slay(world, 0).contributors).toEqual([]);
  });

  test('a taunt holds for its time against any threat', () => {
    const world = pit();
    world.damage(0, 100, { by: 1 });
    world.taunt(0, 3, 3);
    expect(threatOf(world, 0)).toEqual({ 1: 100, 3: 100 });
    world.damage(0, 500, { by: 1 });
    expect(until(world, () => world.enemy(0).target === 1)).toBeCloseTo(3);
  });

  test('afterwards the taunter keeps it, until overtaken', () => {
    const world = pit();
    world.damage(0, 100, { by: 1 });
    world.taunt(0, 3, 1);
    world.damage(0, 10, { by: 1 });
    play(world, 3);
    expect(world.enemy(0).target).toBe(3);
  });

  test.each([
    ['dies', (world) => world.updatePlayer(1, { hp: 0 }), (world) => world.revivePlayer(1)],
    ['leaves', (world) => world.removePlayer(1), (world) => join(world, 1, 50)],
    [
      'hides',
      (world) => world.updatePlayer(1, { targetable: false }),
      (world) => world.updatePlayer(1, { targetable: true }),
    ],
  ])('a taunter who %s is forgotten at once and for good, and the next in threat is taken', (_, go, comeBack) => {
    const world = pit();
    world.addThreat(0, 2, 100);
    world.addThreat(0, 3, 105);
    world.taunt(0, 1, 60);
    go(world);
    expect(world.enemy(0).target).toBe(3);
    comeBack(world);
    play(world, 1);
    expect(threatOf(world, 0)).toEqual({ 2: 100, 3: 105 });
    expect(world.enemy(0).target).toBe(3);
  });

  test('a target stays the same player as others come and go', () => {
    const world = pit();
    world.addThreat(0, 2, 1);
    join(world, 0, 900);
    expect(world.enemy(0).target).toBe(2);
    world.removePlayer(1);
    world.removePlayer(0);
    expect(ofKind(play(world, DT), 'playerHit')).toMatchObject([{ player: 2 }]);
  });
});

describe('assist', () => {
  const types = { wolf: { speed: 0, assistRange: 200 }, bear: { speed: 0, assistRange: 200 } };

  test.each([1, Infinity])('a hit of %d calls its own kind within range, and they call nobody', (amount) => {
    const world = field(types, [{ x: 200 }, { x: 201 }, { x: 350 }, { enemy: 'bear', x: -50 }, {}]);
    join(world, 1, 220);
    world.damage(4, amount, { by: 1 });
    play(world, 3);
    expect(targets(world).slice(0, 4)).toEqual([1, undefined, undefined, undefined]);
  });

  test('noticing, threat, a taunt and damage by nobody call no help', () => {
    const world = field({ wolf: { ...types.wolf, aggro: 'aggressive', aggroRange: 60 } }, [{}, { x: 150 }]);
    join(world, 1, -50);
    play(world, 1);
    world.addThreat(0, 1, 9);
    world.taunt(0, 1, 1);
    world.damage(0, 9);
    play(world, 1);
    expect(targets(world)).toEqual([1, undefined]);
  });

  test('one that is in a fight of its own is not called', () => {
    const world = field(types, [{}, { x: 100 }]);
    join(world, 1);
    join(world, 2);
    world.addThreat(1, 2, 1);
    world.damage(0, 100, { by: 1 });
    expect(threatOf(world, 1)).toEqual({ 2: 1 });
  });
});

describe('links', () => {
  const pack = [{ link: 'den' }, { enemy: 'bear', y: 900, link: 'den' }, { y: 50, link: 'other' }];
  const types = (wolf = {}) => ({ wolf: { chaseRange: 300, ...wolf }, bear: { chaseRange: 5000 } });

  test.each([
    ['a hit', {}, (world) => world.damage(0, 1, { by: 1 })],
    ['a killing hit', {}, (world) => world.damage(0, 1000, { by: 1 })],
    ['a hit on one that never fights', { aggro: 'never' }, (world) => world.damage(0, 1, { by: 1 })],
    ['a taunt', {}, (world) => world.taunt(0, 1, 1)],
    ['noticing a player', { aggro: 'aggressive' }, () => {}],
    ['hunting a player', { aggro: 'always' }, () => {}],
  ])('%s starts the whole pack, of any type, at any distance', (_, wolf, pull) => {
    const world = field(types(wolf), pack.slice(0, 2));
    join(world, 1, 200);
    pull(world);
    play(world, 0.5);
    expect(world.enemy(1).target).toBe(1);
  });

  test('they give up in one step, and another pack stays out of it', () => {
    const world = field(types(), pack);
    join(world, 1, 4000);
    world.damage(1, 10, { by: 1 });
    expect(targets(world)).toEqual([1, 1, undefined]);
    const evaded = ofKind(play(world, 4), 'evaded');
    expect(evaded).toMatchObject([0, 1].map((id) => ({ id, hp: 1000, tick: evaded[0].tick })));
  });

  test('a pack cannot be split by pulling the first one home', () => {
    const world = field(types(), pack.slice(0, 2));
    join(world, 1, 4000);
    world.damage(0, 1, { by: 1 });
    until(world, () => world.enemy(0).state === 'returning');
    world.teleport(1, 0, 2000);
    until(world, () => world.enemy(0).state === 'idle');
    world.movePlayer(1, 50, 0);
    world.damage(0, 1, { by: 1 });
    expect(world.enemy(1).state).toBe('returning');
    until(world, () => world.enemy(1).state !== 'returning');
    world.damage(0, 1, { by: 1 });
    expect(targets(world)).toEqual([1, 1]);
  });

  test('one that respawns during the fight is idle until the next hit on its pack', () => {
    const world = field(types(), pack.slice(0, 2));
    join(world, 1, 50);
    slay(world, 1, 1);
    until(world, () => world.enemy(1));
    expect(targets(world)).toEqual([1, undefined]);
    world.damage(0, 1, { by: 1 });
    expect(targets(world)).toEqual([1, 1]);
  });

  test('an added spawn joins its link, and a removed one leaves the rest linked', () => {
    const world = field(types(), pack.slice(0, 2));
    const [added] = world.addSpawn({ enemy: 'bear', x: 700, y: 0, link: 'den' });
    world.removeSpawn(0);
    join(world, 1);
    world.damage(added, 1, { by: 1 });
    expect(targets(world)).toEqual([1, 1]);
  });
});
