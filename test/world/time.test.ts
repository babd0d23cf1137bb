import fc from 'fast-check';
import { createWorld } from 'mobwright';
import { arena } from 'mobwright/packs';
import { describe, expect, it } from 'vitest';
import { emptyWorld, ofKind, run, spawnOne, worldOf } from '../support/world.js';

const rat = { hp: 10, speed: 60 };
const turret = (shot) => ({ hp: 1, behavior: 'sniper_fixed', shot: { speed: 1, damage: 1, range: 100, ...shot } });

describe('step', () => {
  it('lasts one tick of the pack unless told otherwise', () => {
    const world = worldOf({ rat }, { tickRate: 20 });
    const id = spawnOne(world, 'rat', 100);
    world.step();
    expect([world.tick, world.time, world.enemy(id).x]).toEqual([1, 0.05, 97]);
    world.step(0.5);
    expect([world.tick, world.time, world.enemy(id).x]).toEqual([2, 0.55, 67]);
  });

  it('moves nothing in no time, not even a stack', () => {
    const world = worldOf({ rat, bat: { ...rat, behavior: 'sweep' }, imp: { ...rat, behavior: 'sniper_mobile' } });
    for (const type of ['rat', 'rat', 'bat', 'imp']) spawnOne(world, type, 35, 5);
    world.step(0);
    for (const id of world.ids()) expect(world.enemy(id)).toMatchObject({ x: 35, y: 5 });
    expect(world.time).toBe(0);
  });

  it('lets nobody walk past their goal, however long it is', () => {
    const world = worldOf({ rat });
    const id = spawnOne(world, 'rat', 30, 40);
    world.step(1000);
    expect(world.enemy(id)).toMatchObject({ x: 0, y: 0 });
  });

  it('runs leash, swings, shots, attacks, contact, respawns and waves in that order', () => {
    const world = worldOf(
      {
        straggler: { hp: 1 },
        dummy: { hp: 99, weight: 1 },
        biter: { hp: 1, damage: 1 },
        gun: turret({ every: 1, speed: 100 }),
      },
      {
        leash: {},
        player: { immunity: 0 },
        spawns: [{ enemy: 'dummy', x: 5000, y: 0, respawn: 1 }],
        waves: { phases: [{ every: 2 }] },
      },
    );
    spawnOne(world, 'gun', 0, 50);
    world.step(1);
    spawnOne(world, 'biter');
    world.startAttack(1, spawnOne(world, 'dummy', 20));
    spawnOne(world, 'straggler', 900);
    world.despawn(0);
    world.drainEvents();
    const events = run(world, 1, 1);
    const names = events.map((event) => event.cause ?? (event.id === 0 ? 'respawn' : event.kind));
    expect(names).toEqual(['leash', 'damaged', 'shot', 'fired', 'contact', 'respawn', 'spawned']);
    expect(events.every((event) => event.tick === 2)).toBe(true);
  });

  it('goes by ascending id within a phase, wherever the enemies stand', () => {
    const world = worldOf({ gun: turret({ every: 1, range: 9999 }), rat }, { leash: {}, pool: { capacity: 400 } });
    for (let n = 0; n < 400; n++) spawnOne(world, n % 2 ? 'gun' : 'rat', ((n * 37) % 400) - 200, (n * 91) % 400);
    run(world, 59 / 60);
    world.movePlayer(1, 0, -2000);
    const events = run(world, 1 / 60);
    expect(ofKind(events, 'teleported').map(({ id }) => id)).toEqual(world.ids().filter((id) => id % 2 === 0));
    expect(ofKind(events, 'fired').map(({ id }) => id)).toEqual(world.ids().filter((id) => id % 2 === 1));
  });
});

describe('advance', () => {
  it('catches up a quarter of a second at most', () => {
    const world = worldOf({ rat });
    expect([world.advance(3600), world.advance(Infinity), world.advance(0)]).toEqual([15, 15, 0]);
  });

  it.each([30, 60, 75, 144, 165, 240])('runs 60 steps in each second at %i Hz', (rate) => {
    const world = worldOf({ rat });
    for (let second = 1; second <= 20; second++) {
      for (let frame = 0; frame < rate; frame++) world.advance(1 / rate);
      expect(world.tick).toBe(60 * second);
    }
  });

  it('gives the same world for any slicing', () => {
    const play = (slices) => {
      const world = createWorld(arena, { seed: 3 });
      world.addPlayer({ id: 1, x: 0, y: 0 });
      for (const ms of slices) world.advance(ms / 1000);
      return world.hash();
    };
    fc.assert(
      fc.property(fc.array(fc.integer({ min: 0, max: 250 }), { minLength: 20, maxLength: 40 }), (slices) => {
        const total = slices.reduce((a, b) => a + b);
        expect(play(slices)).toBe(play(Array(total).fill(1)));
      }),
      { seed: 1, numRuns: 20 },
    );
  });

  it('keeps the remainder as alpha, outside the hash', () => {
    const world = worldOf({ rat });
    const before = world.hash();
    expect(world.advance(0.25 / 60)).toBe(0);
    expect(world.alpha).toBeCloseTo(0.25);
    expect(world.hash()).toBe(before);
  });

  it('calls onStep before each step, and drops that step and the rest when it returns false', () => {
    const world = worldOf({ rat });
    const seen = [];
    expect(world.advance(0.1, (dt) => seen.push([dt, world.tick]) < 3)).toBe(2);
    expect(seen).toEqual([0, 1, 2].map((tick) => [1 / 60, tick]));
    expect(world.advance(1 / 60, () => 0)).toBe(1);
    expect(world.tick).toBe(3);
  });
});

describe('a repeating timer', () => {
  it('keeps its overshoot: a 330 ms attack in 50 ms steps swings 182 times a minute', () => {
    const world = worldOf({
      ogre: { hp: 1e6, behavior: 'melee', damage: 1, aggro: 'always', attackInterval: '330ms' },
    });
    world.updatePlayer(1, { attackInterval: 0.33 });
    world.startAttack(1, spawnOne(world, 'ogre', 10));
    const events = run(world, 60, 0.05);
    expect([ofKind(events, 'damaged').length, ofKind(events, 'playerHit').length]).toEqual([182, 182]);
  });

  it('keeps it for abilities, wind-ups and waves too', () => {
    const world = worldOf(
      { plain: turret({ every: 0.33 }), warned: turret({ every: 0.33, telegraph: 0.11 }), rat: { hp: 1, weight: 1 } },
      { pool: { capacity: 999 }, waves: { phases: [{ every: 0.33 }] } },
    );
    const ids = [spawnOne(world, 'plain', 50), spawnOne(world, 'warned', -50)];
    const fired = ofKind(run(world, 60, 0.05), 'fired');
    expect(ids.map((id) => fired.filter((event) => event.id === id).length)).toEqual([181, 136]);
    expect(world.count).toBe(2 + 181);
  });

  it('banks nothing while it cannot fire', () => {
    const world = worldOf({ gun: turret({ every: 1 }) });
    spawnOne(world, 'gun', 500);
    run(world, 10.5);
    world.movePlayer(1, 450, 0);
    expect(ofKind(run(world, 2.5), 'fired').map(({ tick }) => tick)).toEqual([631, 691, 751]);
  });

  it('fires once in one long step, and then keeps its pace', () => {
    const world = worldOf(
      { gun: turret({ every: 1 }), rat: { hp: 1, weight: 1 } },
      { waves: { phases: [{ every: 1 }] } },
    );
    spawnOne(world, 'gun', 50);
    world.step(30.9);
    expect([ofKind(run(world, 0.9), 'fired').length, world.count]).toEqual([1, 2]);
  });
});

describe('identity', () => {
  it('takes any firstId that is exact', () => {
    const firstId = Number.MAX_SAFE_INTEGER - 1;
    const world = emptyWorld({ rat }, { firstId });
    expect([spawnOne(world, 'rat'), spawnOne(world, 'rat')]).toEqual([firstId, firstId + 1]);
    world.restore(world.snapshot());
    expect(world.ids()).toEqual([firstId, firstId + 1]);
    expect(() => emptyWorld({ rat }, { firstId: 2 ** 53 })).toThrow('firstId');
  });

  it('keeps each height, whether the first one comes before or after a snapshot', () => {
    const world = emptyWorld({ rat: { hp: 1 } });
    const heights = () => world.ids().map((id) => world.enemy(id).z);
    const spawnAt = (z) => world.spawn([{ type: 'rat', x: 0, y: 0, z }]);
    spawnAt(0);
    const flat = world.snapshot();
    for (const z of [7, 0]) spawnAt(z);
    const raised = world.snapshot();
    expect(heights()).toEqual([0, 7, 0]);
    world.restore(flat);
    spawnAt(0);
    expect(heights()).toEqual([0, 0]);
    world.restore(raised);
    expect(heights()).toEqual([0, 7, 0]);
  });

  it('counts ids up from firstId, residents first, and never hands one on', () => {
    const spawns = [
      { enemy: 'rat', x: 1, y: 0, count: 2 },
      { enemy: 'rat', x: 50, y: 0 },
    ];
    const firstId = 2 ** 40;
    const world = emptyWorld({ rat: { hp: 1, respawn: 1 } }, { firstId, spawns });
    expect(world.ids()).toEqual([firstId, firstId + 1, firstId + 2]);
    expect(world.enemy(firstId + 2).x).toBe(50);
    world.damage(spawnOne(world, 'rat'), 1);
    world.damage(firstId, 1);
    expect(spawnOne(world, 'rat')).toBe(firstId + 4);
    run(world, 1);
    expect(world.ids()).toEqual([0, 1, 2, 4].map((n) => firstId + n));
    expect([...world.columns.id.subarray(0, 4)].sort()).toEqual(world.ids());
  });

  it('does nothing with the id of an enemy that has gone, even after its row is reclaimed', () => {
    const world = worldOf({ rat });
    for (let n = 0; n < 300; n++) spawnOne(world, 'rat', 10 + n, 0);
    run(world, 0.1);
    const before = world.hash();
    for (const id of [0, 199, 300, -1, 1.5]) {
      expect(world.damage(id, 5, { by: 1, knockback: { x: 1, y: 1 } })).toBe('gone');
      expect([world.despawn(id), world.applyStatus(id, { kind: 'stun', seconds: 1 })]).toEqual([false, false]);
      world.heal(id, 1);
      world.push(id, 1, 1);
      world.teleport(id, 1, 1);
      world.updateEnemy(id, { speed: 1 });
      world.clearStatus(id);
      world.addThreat(id, 1, 1);
      world.taunt(id, 1, 1);
      expect(world.enemy(id)).toBeUndefined();
    }
    expect([world.hash(), world.drainEvents()]).toEqual([before, []]);
  });

  it('counts half a point at two billion HP, and never goes above maxHp', () => {
    const world = worldOf({ titan: { hp: 2e9 } });
    const id = spawnOne(world, 'titan', 999_999.0001);
    world.damage(id, 0.5);
    expect(world.enemy(id)).toMatchObject({ hp: 1_999_999_999.5, x: 999_999.0001 });
    expect([world.columns.hp[0], world.columns.x[0]]).toEqual([1_999_999_999.5, 999_999.0001]);
    world.heal(id, Infinity);
    expect(world.enemy(id).hp).toBe(2e9);
    expect(world.damage(id, Infinity)).toBe('killed');
  });
});
