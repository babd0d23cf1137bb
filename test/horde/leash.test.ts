import { createWorld } from 'mobwright';
import { arena } from 'mobwright/packs';
import { describe, expect, it } from 'vitest';
import { distance, ofKind, run, spawnOne, worldOf } from '../support/world.js';

const ORIGIN = { x: 0, y: 0 };
const leashed = (types = {}, rest = {}) =>
  worldOf(
    { rat: { hp: 10 }, boss: { hp: 10, behavior: 'boss' }, ...types },
    { leash: { distance: 750, ring: [80, 120] }, pool: { capacity: 2000 }, ...rest },
  );
const jumps = (world) => ofKind(run(world, 1 / 60), 'teleported');
const stragglers = (world, count, x = 5000) =>
  world.spawn(Array.from({ length: count }, (_, n) => ({ type: 'rat', x, y: 3 * n })));

describe('the leash', () => {
  it('brings a straggler back in place, with one event that holds both ends', () => {
    const world = leashed({ gun: { hp: 10, shot: { every: 2, speed: 1, damage: 1, range: 200 } } });
    const id = spawnOne(world, 'gun', 100);
    world.damage(id, 3);
    run(world, 1);
    world.movePlayer(1, -1000, 0);
    const events = run(world, 1 / 60);
    const { x, y, hp } = world.enemy(id);
    expect(events).toEqual([{ kind: 'teleported', tick: 61, id, fromX: 100, fromY: 0, x, y, cause: 'leash' }]);
    expect([hp, world.columns.prevX[0], world.columns.prevY[0]]).toEqual([7, x, y]);
    expect(ofKind(run(world, 1), 'fired')).toMatchObject([{ tick: 120 }]);
  });

  it('keeps its age in the eviction queue', () => {
    const world = leashed({}, { pool: { capacity: 2 } });
    spawnOne(world, 'rat', 900);
    spawnOne(world, 'rat', 50);
    expect(jumps(world)).toHaveLength(1);
    expect(world.spawn([{ type: 'rat', x: 0, y: 0 }]).evicted).toEqual([0]);
  });

  it('acts strictly beyond the distance, after moving', () => {
    const world = leashed({ runner: { hp: 1, speed: 60 } });
    spawnOne(world, 'rat', 750);
    spawnOne(world, 'runner', 0, 750.9);
    const ids = [spawnOne(world, 'rat', -750.000001), spawnOne(world, 'runner', 0, -751.1)];
    expect(jumps(world).map(({ id }) => id)).toEqual(ids);
  });

  it('lands on the ring at a uniform angle', () => {
    const world = leashed();
    stragglers(world, 1600);
    const octants = Array(8).fill(0);
    const distances = jumps(world).map((jump) => {
      octants[Math.floor((Math.atan2(jump.y, jump.x) / Math.PI + 1) * 4)]++;
      return distance(jump, ORIGIN);
    });
    expect(Math.min(...distances)).toBeCloseTo(80.25, 0);
    expect(Math.max(...distances)).toBeCloseTo(119.75, 0);
    for (const count of octants) expect(Math.abs(count - 200)).toBeLessThan(50);
  });

  it('in the arena, takes only chasers, shockwave blobs and mobile snipers', () => {
    const taken = arena.types.filter((type) => {
      const world = createWorld(arena, { waves: false });
      world.addPlayer({ id: 1, x: 0, y: 0 });
      spawnOne(world, type.id, 1500);
      return jumps(world).length > 0;
    });
    expect(taken.map(({ id }) => id)).toEqual(['FODDER_BASIC', 'FODDER_TANK', 'SHOCKWAVE_BLOB', 'SNIPER_MOBILE']);
  });

  it('leaves alone residents, the passive, the protected and those that opt out', () => {
    const world = leashed(
      {
        calm: { hp: 1, aggro: 'passive' },
        free: { hp: 1, leash: 'none' },
        elite: { hp: 1, tier: 'ELITE', leash: 'teleport' },
      },
      { spawns: [{ enemy: 'rat', x: 900, y: 900 }] },
    );
    spawnOne(world, 'calm', 900);
    spawnOne(world, 'free', -900);
    spawnOne(world, 'rat', 0, 900, { protected: true });
    const optedIn = spawnOne(world, 'elite', 0, -900);
    expect(jumps(world).map(({ id }) => id)).toEqual([optedIn]);
  });

  it('needs the pack to have one', () => {
    const world = worldOf({ rat: { hp: 1 } });
    spawnOne(world, 'rat', 900_000);
    expect(jumps(world)).toEqual([]);
  });

  it('with despawn, removes the straggler silently', () => {
    const world = leashed({ moth: { hp: 1, xp: 5, leash: 'despawn', onDeath: { summon: { enemy: 'rat' } } } });
    spawnOne(world, 'moth', 750);
    const id = spawnOne(world, 'moth', -751);
    world.drainEvents();
    expect(run(world, 1)).toEqual([{ kind: 'despawned', tick: 1, id, type: 'moth', reason: 'leashed' }]);
  });

  it.each([
    ['it is switched off', (w) => (w.leashEnabled = false), (w) => (w.leashEnabled = true)],
    ['no player lives', (w) => w.damagePlayer(1, Infinity), (w) => w.revivePlayer(1)],
    [
      'nobody is targetable',
      (w) => w.updatePlayer(1, { targetable: false }),
      (w) => w.updatePlayer(1, { targetable: true }),
    ],
    ['a transient boss lives', (w) => spawnOne(w, 'boss', 10), (w) => w.damage(2, Infinity)],
  ])('rests while %s', (_, pause, resume) => {
    const world = leashed({ moth: { hp: 1, leash: 'despawn' } });
    spawnOne(world, 'rat', 900);
    spawnOne(world, 'moth', -900);
    pause(world);
    world.drainEvents();
    expect(run(world, 1)).toEqual([]);
    resume(world);
    expect(jumps(world)).toHaveLength(1);
    expect(world.ids()).toEqual([0]);
  });

  it.each([
    ['a resident boss', { spawns: [{ enemy: 'boss', x: 9, y: 9 }] }, false],
    ['any boss without pauseForBoss', { leash: { pauseForBoss: false } }, true],
  ])('does not rest for %s', (_, rest, spawnBoss) => {
    const world = leashed({}, rest);
    if (spawnBoss) spawnOne(world, 'boss', 10);
    spawnOne(world, 'rat', 900);
    expect(jumps(world)).toHaveLength(1);
  });

  it('goes by every living player, and brings a straggler to the nearest', () => {
    const world = leashed();
    world.addPlayer({ id: 2, x: 3000, y: 0 });
    world.addPlayer({ id: 3, x: 2000, y: 0, hp: 0 });
    world.taunt(spawnOne(world, 'rat', 2900), 1, 5);
    const id = spawnOne(world, 'rat', 2000);
    const [jump, ...others] = jumps(world);
    expect([jump.id, others]).toEqual([id, []]);
    expect(distance(jump, { x: 3000, y: 0 })).toBeLessThanOrEqual(120);
  });

  it('follows the distance and the ring that the game sets', () => {
    const world = leashed();
    world.leashDistance = 50;
    world.leashRing = [10, 10];
    spawnOne(world, 'rat', 51);
    expect(distance(jumps(world)[0], ORIGIN)).toBeCloseTo(10, 9);
    expect([world.leashDistance, world.leashRing]).toEqual([50, [10, 10]]);
  });

  it('spares one that is far from its taunter but exactly at the distance from another player', () => {
    const world = leashed();
    world.addPlayer({ id: 2, x: -5000, y: 0 });
    for (const x of [750, 751]) world.taunt(spawnOne(world, 'rat', x, 0), 2, 9);
    world.teleport(1, 0, 751);
    expect(jumps(world).filter(({ cause }) => cause === 'leash')).toMatchObject([{ id: 1 }]);
  });

  it('does not bring back one whose lifetime ends in that step', () => {
    const world = leashed({ moth: { hp: 1, lifetime: 1 / 60 } });
    spawnOne(world, 'moth', 5000, 0);
    expect(run(world, 1 / 60).map(({ kind }) => kind)).toEqual(['spawned', 'despawned']);
  });

  it('brings a straggler over any wall between', () => {
    const world = leashed({}, { grid: { cell: 1000, x: 1000, y: -500, rows: ['#'] } });
    stragglers(world, 1);
    const [arrival] = jumps(world);
    expect(distance(arrival, ORIGIN)).toBeGreaterThanOrEqual(80);
    expect(distance(arrival, ORIGIN)).toBeLessThanOrEqual(120);
  });
});

describe('placement', () => {
  const bounds = { minX: 0, minY: 0, maxX: 9000, maxY: 9000 };

  it('keeps to the bounds, the ring and its distance from every player, even in a corner', () => {
    const world = leashed({}, { bounds });
    const friend = { id: 2, x: 0, y: 100 };
    world.addPlayer(friend);
    world.spawn(Array.from({ length: 300 }, (_, n) => ({ type: 'rat', x: 1000 + 3 * n, y: 0 })));
    const arrivals = ofKind(run(world, 0.2), 'teleported');
    expect(arrivals).toHaveLength(300);
    for (const arrival of arrivals) {
      expect(Math.min(arrival.x, arrival.y)).toBeGreaterThanOrEqual(0);
      expect(Math.min(distance(arrival, ORIGIN), distance(arrival, friend))).toBeGreaterThan(79.999);
      expect(distance(arrival, ORIGIN)).toBeLessThan(120.001);
    }
  });

  it('does nothing when there is no place, and tries again later', () => {
    const world = leashed({}, { bounds });
    world.movePlayer(1, -500, 0);
    stragglers(world, 5);
    expect(jumps(world)).toEqual([]);
    world.movePlayer(1, 500, 500);
    expect(jumps(world)).toHaveLength(5);
  });
});
