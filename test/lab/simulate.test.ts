import { definePack } from 'mobwright';
import { bots, simulate } from 'mobwright/lab';
import { arena, meadow } from 'mobwright/packs';
import { expect, test } from 'vitest';

test.each(Object.keys(bots))('the %s bot repeats its run on one seed, and not on another', (bot) => {
  for (const pack of [arena, meadow]) {
    const [first, again, other] = [3, 3, 4].map((seed) => simulate(pack, { bot, seed, duration: 30 }));
    expect(again).toEqual(first);
    expect(other.hash).not.toBe(first.hash);
  }
});

test.each(Object.keys(bots))('the %s bot keeps to its speed and to the bounds', (name) => {
  const pack = definePack({ ...arena.source, bounds: { minX: -150, minY: -150, maxX: 150, maxY: 150 } });
  let fastest = 0;
  let farthest = 0;
  const bot = (world, player) => {
    const turn = bots[name](world, player);
    return (dt) => {
      const from = world.player(player);
      turn(dt);
      const { x, y } = world.player(player);
      fastest = Math.max(fastest, Math.hypot(x - from.x, y - from.y) / dt);
      farthest = Math.max(farthest, Math.abs(x), Math.abs(y));
    };
  };
  simulate(pack, { bot, duration: 60 });
  expect(fastest).toBeCloseTo(name === 'idle' ? 0 : 80);
  expect(farthest).toBeLessThanOrEqual(150);
});

test('a horde is kited by default, which outlives standing still; the dead are revived and die again', () => {
  const kited = simulate(arena, { duration: 120 });
  const stood = simulate(arena, { duration: 120, bot: 'idle' });
  expect(kited).toEqual(simulate(arena, { duration: 120, bot: 'kite' }));
  expect(kited.killed).toBeGreaterThan(20);
  expect(kited.damageTaken).toBeLessThan(stood.damageTaken / 4);
  expect(stood).toMatchObject({ killed: 0, xp: 0 });
  expect(stood.survival).toBeLessThan(60);
  expect(stood.deaths).toBeGreaterThan(2);
});

test('residents are farmed by default, and the counts add up', () => {
  const run = simulate(meadow, { duration: 300 });
  expect(run.killed).toBeGreaterThan(30);
  expect(run.spawned - run.killed).toBe(run.alive);
  expect(run.xp).toBeGreaterThanOrEqual(10 * run.killed);
  expect(run.loot[2001]).toBeGreaterThan(0);
  expect(run).toMatchObject({ peakAlive: 12, evicted: 0, leashed: 0 });
});

test('a bad bot or duration is refused by name', () => {
  expect(() => simulate(arena, { bot: 'toString' })).toThrow('Unknown bot "toString"');
  expect(() => simulate(arena, { duration: Number.NaN })).toThrow('duration');
});
