import { describe, expect, it } from 'vitest';
import { distance, emptyWorld, ofKind, run, spawnOne, worldOf } from '../support/world.js';

const ORIGIN = { x: 0, y: 0 };
const near = (x, y) => ({ x: expect.closeTo(x, 6), y: expect.closeTo(y, 6) });

function lone(type, x, y = 0, request = {}, rest = {}) {
  const world = worldOf({ foe: { hp: 10, ...type } }, rest);
  const id = spawnOne(world, 'foe', x, y, request);
  const after = (seconds) => {
    run(world, seconds);
    return world.enemy(id);
  };
  return { world, id, after };
}

describe('movement', () => {
  it.each(['chase', 'shockwave', 'teleport'])('%s goes straight at the target at its speed', (behavior) => {
    const { after } = lone({ behavior, speed: 10 }, 60, 80);
    expect(after(2)).toMatchObject({ ...near(48, 64), state: 'fighting', target: 1, goal: ORIGIN });
  });

  it.each(['chase', 'shockwave', 'teleport', 'sniper_mobile', 'boss', 'melee'])(
    '%s stands with no target',
    (behavior) => {
      const { world, after } = lone({ behavior, speed: 10, aggro: 'always' }, 200);
      const { x, y } = after(1);
      world.damagePlayer(1, Infinity);
      expect(after(1)).toMatchObject({ x, y, state: 'idle', target: undefined });
      world.revivePlayer(1);
      expect(after(1)).toMatchObject(near(180, 0));
    },
  );

  it('hunts whichever living player is nearest', () => {
    const { world, after } = lone({ speed: 10 }, 100);
    world.addPlayer({ id: 'b', x: 150, y: 0 });
    expect(after(1)).toMatchObject({ ...near(110, 0), target: 'b' });
    world.movePlayer('b', 900, 0);
    expect(after(1)).toMatchObject({ ...near(100, 0), target: 1 });
    world.addPlayer({ id: 0, x: -900, y: 0 });
    world.updatePlayer(1, { targetable: false });
    expect(after(1)).toMatchObject({ ...near(110, 0), target: 'b' });
    world.removePlayer('b');
    expect(after(1)).toMatchObject({ ...near(100, 0), target: 0 });
  });

  it('a boss closes in to the far end of keepDistance, and never backs off', () => {
    const { world, after } = lone({ behavior: 'boss', speed: 30, keepDistance: [10, 15] }, 100);
    expect(after(5)).toMatchObject(near(15, 0));
    world.movePlayer(1, 12, 0);
    expect(after(1)).toMatchObject(near(15, 0));
  });

  it('melee walks until within attackRange and swings, with no contact damage', () => {
    const { world, after } = lone({ behavior: 'melee', aggro: 'always', speed: 60, damage: 3, attackRange: 20 }, 100);
    expect(after(3).x).toBeGreaterThan(19);
    world.movePlayer(1, 20, 0);
    expect(ofKind(run(world, 2), 'playerHit').map(({ cause }) => cause)).toEqual(['melee', 'melee']);
  });

  it('nothing pushes a turret', () => {
    const world = worldOf({ gun: { hp: 9, speed: 50, behavior: 'sniper_fixed' }, ox: { hp: 1, speed: 50, radius: 5 } });
    const id = spawnOne(world, 'gun', 20);
    for (let n = 0; n < 20; n++) spawnOne(world, 'ox', 20 + n, 0.1 * n);
    world.push(id, 5, 5);
    world.damage(id, 1, { knockback: { x: 5, y: 5 } });
    run(world, 2);
    expect(world.enemy(id)).toMatchObject({ x: 20, y: 0 });
  });
});

describe('a mobile sniper', () => {
  const sniper = { behavior: 'sniper_mobile', speed: 10, keepDistance: [30, 40] };

  it('backs off when too near and closes in when too far', () => {
    expect(lone(sniper, 10).after(1)).toMatchObject(near(20, 0));
    expect(lone(sniper, 0, 70).after(1)).toMatchObject(near(0, 60));
    expect(distance(lone(sniper, 0).after(1), ORIGIN)).toBeCloseTo(10);
  });

  it.each([[[30, 40]], [35]])('circles at its speed when keepDistance is %j', (keepDistance) => {
    const { x, y } = lone({ ...sniper, keepDistance }, 35).after(7);
    expect(Math.hypot(x, y)).toBeCloseTo(35, 6);
    expect(Math.abs(Math.atan2(y, x))).toBeCloseTo(2, 3);
  });

  it('ends a long step within its band', () => {
    for (const x of [1, 35, 500]) {
      const { world, id } = lone(sniper, x);
      world.step(100);
      expect(distance(world.enemy(id), ORIGIN)).toBeCloseTo(35);
    }
  });
});

describe('a sweeper', () => {
  const bat = { behavior: 'sweep', speed: 10 };

  it('keeps the course to where the player stood when it spawned', () => {
    const { world, after } = lone(bat, 30, 40);
    world.movePlayer(1, 500, 0);
    expect(after(8)).toMatchObject(near(-18, -24));
  });

  it('takes a heading from its type or its request, and +x with nobody about', () => {
    expect(lone({ ...bat, heading: Math.PI }, 0, 9).after(1)).toMatchObject(near(-10, 9));
    expect(lone({ ...bat, heading: Math.PI }, 9, 0, { heading: Math.PI / 2 }).after(1)).toMatchObject(near(9, 10));
    expect(lone(bat, 0, 0, { heading: { x: 30, y: -40 } }).after(1)).toMatchObject(near(6, -8));
    const world = emptyWorld({ bat: { hp: 1, ...bat } });
    spawnOne(world, 'bat');
    run(world, 1);
    expect(world.enemy(0)).toMatchObject(near(10, 0));
  });

  it('passes through a crowd and shifts nobody', () => {
    const world = worldOf({ bat: { hp: 1, ...bat }, ox: { hp: 1, radius: 5 } });
    const ids = [spawnOne(world, 'bat', 50), spawnOne(world, 'ox', 40, 1)];
    run(world, 2);
    expect(ids.map((id) => world.enemy(id))).toMatchObject([near(30, 0), { x: 40, y: 1 }]);
  });

  it('expires after 10 to 15 s by default', () => {
    const world = worldOf({ bat: { hp: 1, ...bat } });
    for (let n = 0; n < 100; n++) spawnOne(world, 'bat', 50, n);
    world.drainEvents();
    const events = run(world, 15);
    expect(events.map(({ reason }) => reason)).toEqual(Array(100).fill('expired'));
    expect(events[0].tick / 60).toBeCloseTo(10.25, 0);
    expect(events[99].tick / 60).toBeCloseTo(14.75, 0);
  });

  it('expires 50 units outside the bounds', () => {
    const { after } = lone(bat, 100, 0, { heading: 0 }, { bounds: { minX: -100, minY: -100, maxX: 100, maxY: 100 } });
    expect(after(4.9)).toMatchObject(near(149, 0));
    expect(after(0.2)).toBeUndefined();
  });
});

describe('contact', () => {
  const types = { rat: { hp: 1, damage: 5, behavior: 'sniper_fixed' }, moth: { hp: 1, behavior: 'sniper_fixed' } };
  const hits = (world, seconds) => ofKind(run(world, seconds), 'playerHit');

  it('adds all that touch a player into one hit, which names the lowest id', () => {
    const world = worldOf(types);
    world.updatePlayer(1, { hp: 100, defense: 50 });
    for (const x of [2.001, -1.999, 1, 0]) spawnOne(world, 'rat', x);
    expect(hits(world, 1 / 60)).toEqual([
      { kind: 'playerHit', tick: 1, player: 1, id: 1, amount: 15, hp: 85, critical: false, cause: 'contact' },
    ]);
  });

  it('leaves the player immune for half a second', () => {
    const world = worldOf(types);
    spawnOne(world, 'rat');
    expect(hits(world, 1.5).map(({ tick }) => tick)).toEqual([1, 31, 61]);
  });

  it('of 0 is no hit, and starts no immunity', () => {
    const world = worldOf(types);
    spawnOne(world, 'moth');
    expect(hits(world, 0.1)).toEqual([]);
    const id = spawnOne(world, 'rat');
    expect(hits(world, 1 / 60)).toMatchObject([{ id }]);
  });

  it('shares its immunity with shots and shockwaves, but not with swings', () => {
    const world = worldOf({
      ...types,
      gun: { hp: 1, shot: { every: 0.1, speed: 500, damage: 1, range: 99 } },
      blob: { hp: 1, shockwave: { every: 0.1, radius: 50, damage: 1, duration: 0.1 } },
      ogre: { hp: 1, behavior: 'melee', aggro: 'always', damage: 1, attackInterval: 0.25 },
    });
    world.spawn(['rat', 'gun', 'blob', 'ogre'].map((type, n) => ({ type, x: 5 * n, y: 0 })));
    expect(hits(world, 0.5).map(({ cause }) => cause)).toEqual(['melee', 'contact', 'melee']);
  });

  it.each([
    [{ invulnerable: true }, { invulnerable: false }],
    [{ targetable: false }, { targetable: true }],
  ])('passes over a player with %j, who gains no immunity', (shield, unshield) => {
    const world = worldOf(types);
    world.updatePlayer(1, shield);
    spawnOne(world, 'rat');
    expect(hits(world, 0.1)).toEqual([]);
    world.updatePlayer(1, unshield);
    expect(hits(world, 1 / 60)).toHaveLength(1);
  });

  it('hits every player that it touches, not only the one that it hunts', () => {
    const world = worldOf(types);
    world.addPlayer({ id: 2, x: 10, y: 0, radius: 9 });
    world.addPlayer({ id: 3, x: 1, y: 5 });
    spawnOne(world, 'rat', 1);
    expect(hits(world, 1 / 60).map(({ player }) => player)).toEqual([1, 2]);
  });

  it('kills a player once', () => {
    const world = worldOf(types);
    world.updatePlayer(1, { hp: 7 });
    const id = spawnOne(world, 'rat');
    expect(run(world, 3).slice(1)).toMatchObject([{ hp: 2 }, { hp: 0 }, { kind: 'playerDied', player: 1, id }]);
  });
});
