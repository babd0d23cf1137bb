import fc from 'fast-check';
import { LIMITS, restoreWorld } from 'mobwright';
import { describe, expect, test } from 'vitest';
import { field, join, play, slay, threatOf } from '../residents/field.js';
import { ofKind, spawnOne, worldOf } from '../support/world.js';

describe("a summoner's `max`", () => {
  const summon = { enemy: 'pup', count: 2, max: 3 };

  test.each([
    ['adds', { summon: { ...summon, every: 0.5 } }],
    ['parts', { onDeath: { summon } }],
  ])('holds for its %s over its lives, and over a save', (_, ability) => {
    const world = field({ wolf: { aggro: 'aggressive', respawn: 1, ...ability }, pup: {} });
    join(world, 1, 100);
    for (let life = 0; life < 5; life++) {
      play(world, 3);
      slay(world, 0, 1);
      world.restore(world.snapshot());
    }
    expect(world.count).toBe(3);
    slay(world, world.ids()[0], 1);
    play(world, 3);
    slay(world, 0, 1);
    expect(world.count).toBe(3);
  });
});

test('a swing that does no harm is told, with why', () => {
  const world = field({ wolf: { windup: 0.3 } }, [{}], {}, { damageFormula: () => ({ amount: 0 }) });
  join(world, 'ann', 50);
  world.addThreat(0, 'ann', 1);
  const events = play(world, 1.1);
  world.movePlayer('ann', 300, 0);
  expect(ofKind([...events, ...play(world, 0.4)], 'playerMissed')).toMatchObject([
    { player: 'ann', id: 0, reason: 'miss' },
    { player: 'ann', id: 0, reason: 'dodged' },
  ]);
});

test('live shots stay within their limit, and the oldest make room', () => {
  const shot = { every: 0.01, count: 10_000, speed: 1, damage: 1, lifetime: 1000 };
  const world = worldOf({ gun: { hp: 1, behavior: 'sniper_fixed', shot } });
  for (let gun = 0; gun < 60; gun++) spawnOne(world, 'gun', 900, 3 * gun);
  let newest = -1;
  for (let step = 0; step < 4; step++) {
    world.step();
    const { count, id } = world.shots;
    expect(count).toBeLessThanOrEqual(LIMITS.shots);
    expect(id[count - 1]).toBeGreaterThan(newest);
    newest = id[count - 1];
  }
  expect(world.removeShot(0)).toBe(false);
});

test.each(['onStep', 'a listener'])('a snapshot taken by %s holds the rest of the frame', (who) => {
  const world = worldOf({ rat: { hp: 1, speed: 9 } });
  spawnOne(world, 'rat', 50);
  let bytes = new Uint8Array();
  const save = () => {
    if (world.tick === 4) bytes = world.snapshot();
  };
  if (who === 'a listener') world.onCommand(save);
  world.advance(0.21, who === 'onStep' ? save : undefined);
  const copy = restoreWorld(world.pack, bytes);
  for (const each of [world, copy]) each.advance(0.1);
  expect([copy.tick, copy.hash()]).toEqual([18, world.hash()]);
});

describe('what is kept between commands to save work', () => {
  test('changes no result: a world that is restored before each command plays the same', () => {
    const place = fc.integer({ min: -400, max: 400 });
    const turns = fc.array(fc.tuple(fc.nat(11), fc.nat(99), place, place), { minLength: 60, maxLength: 120 });
    const act = (world, [deed, n, x, y]) => {
      const id = world.ids()[n % world.count];
      const by = 1 + (n % 12);
      if (deed < 3) world.spawn([{ type: 'wolf', x, y }]);
      else if (deed < 7) world.damage(id, n % 5 ? 1 : 1000, { by, knockback: { x, y } });
      else if (deed === 7) world.teleport(id, x, y);
      else if (deed === 8) world.movePlayer(by, 3 * x, 3 * y);
      else if (deed === 9) world.updatePlayer(by, { targetable: n % 3 > 0 });
      else for (let step = 0; step < n % 30; step++) world.step();
    };
    const check = (script) => {
      const [kept, fresh] = [false, true].map((restores) => {
        const wolf = { assistRange: 150, chaseRange: 250, respawn: 1, speed: 300 };
        const spawns = ['east', 'west'].map((link) => ({ link, count: 5, area: [400, 400] }));
        const world = field({ wolf }, spawns, { pool: { capacity: 6, overflow: 'evict-farthest' } });
        for (let id = 1; id <= 12; id++) join(world, id, 60 * id - 400);
        for (const turn of script) {
          if (restores) world.restore(world.snapshot());
          act(world, turn);
        }
        return world.hash();
      });
      expect(kept).toBe(fresh);
    };
    fc.assert(fc.property(turns, check), { seed: 15, numRuns: 30 });
  });

  test('a large raid keeps each threat and claim apart, as players come and go', () => {
    const world = field({ wolf: { hp: 1e6 } });
    const ids = Array.from({ length: 30 }, (_, index) => index + 1);
    for (const id of ids) join(world, id, 10);
    for (const id of ids) world.damage(0, id, { by: id });
    world.removePlayer(7);
    join(world, 7, 10);
    for (const id of ids.toReversed()) world.damage(0, id, { by: id });
    expect(threatOf(world, 0)).toEqual(Object.fromEntries(ids.map((id) => [id, id === 7 ? 7 : 2 * id])));
    expect(slay(world, 0).lootFor).toBe(1);
  });
});
