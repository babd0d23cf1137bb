import { meadow } from 'mobwright/packs';
import { describe, expect, test } from 'vitest';
import { distance } from '../support/world.js';
import { DT, field, join, meadowWorld, play, slay, until } from './field.js';

const stateOf = (world, id = 0) => world.enemy(id).state;

/** Each pause and walk of resident 0, as seen from outside. */
function walks(world, count) {
  return Array.from({ length: count }, () => {
    const pause = until(world, () => stateOf(world) === 'wandering');
    const { x, y, goal } = world.enemy(0);
    const seconds = until(world, () => stateOf(world) === 'idle');
    return { pause, from: { x, y }, goal, seconds, to: world.enemy(0) };
  });
}

describe('wandering', () => {
  test('every monster of meadow wanders at 60, within its radius, at its height', () => {
    const world = meadowWorld();
    const ids = world.ids();
    const farthest = ids.map(() => 0);
    const strides = [];
    let before = ids.map((id) => world.enemy(id));
    const events = play(world, 60, () => {
      const now = ids.map((id) => world.enemy(id));
      now.forEach((enemy, at) => {
        farthest[at] = Math.max(farthest[at], distance(enemy, meadow.spawns[at]));
        if (enemy.state === 'wandering') strides.push(distance(enemy, before[at]));
      });
      before = now;
    });
    expect(events).toEqual([]);
    meadow.spawns.forEach((spawn, at) => {
      expect(farthest[at]).toBeGreaterThan(100);
      expect(farthest[at]).toBeLessThanOrEqual(spawn.wanderRadius + 1);
      expect(before[at].z).toBe(300);
    });
    expect(strides.sort((a, b) => a - b)[strides.length >> 1]).toBeCloseTo(60 * DT);
  });

  test('it idles 3 to 8 s, walks 100 to 300 on each axis with any signs, and stops within 10', () => {
    const seen = walks(field({ wolf: {} }, [{ wanderRadius: 100_000 }]), 100);
    const pauses = seen.map(({ pause }) => pause);
    expect(Math.min(...pauses)).toBeGreaterThanOrEqual(3);
    expect(Math.min(...pauses)).toBeLessThan(3.5);
    expect(Math.max(...pauses)).toBeGreaterThan(7.5);
    expect(Math.max(...pauses)).toBeLessThanOrEqual(8 + DT);
    const signs = new Set();
    for (const { from, goal, to } of seen) {
      // `from` is read after the first stride of 3.
      for (const offset of [goal.x - from.x, goal.y - from.y]) {
        expect(Math.abs(offset)).toBeGreaterThanOrEqual(97);
        expect(Math.abs(offset)).toBeLessThanOrEqual(300);
      }
      signs.add(`${goal.x > from.x} ${goal.y > from.y}`);
      expect(distance(to, goal)).toBeLessThanOrEqual(10);
      expect(distance(to, goal)).toBeGreaterThan(6.9);
    }
    expect(signs.size).toBe(4);
  });

  test('a goal is pulled in to the wander radius, and into the bounds', () => {
    const bounds = { minX: -20, minY: -1000, maxX: 1000, maxY: 1000 };
    const goals = walks(field({ wolf: {} }, [{ wanderRadius: 50 }], { bounds }), 30).map(({ goal }) => goal);
    expect(Math.max(...goals.map((goal) => distance(goal, { x: 0, y: 0 })))).toBeCloseTo(50);
    expect(Math.min(...goals.map((goal) => goal.x))).toBe(-20);
  });

  test.each([
    [{ speed: 40 }, 40],
    [{ wanderSpeed: 90 }, 90],
    [{ wanderSpeed: 20 }, 20],
    [{ wanderSpeed: 500 }, 100],
  ])('a type with %o wanders at %d', (wolf, speed) => {
    const world = field({ wolf }, [{ wanderRadius: 1000 }]);
    until(world, () => stateOf(world) === 'wandering');
    const from = world.enemy(0);
    play(world, 1);
    expect(distance(from, world.enemy(0))).toBeCloseTo(speed);
  });

  test('a walk that takes three times as long as it should is abandoned', () => {
    const world = field({ wolf: {} }, [{ wanderRadius: 1000 }]);
    until(world, () => stateOf(world) === 'wandering');
    const expected = distance(world.enemy(0).goal, { x: 0, y: 0 }) / 60;
    world.applyStatus(0, { kind: 'slow', factor: 0, seconds: 100 });
    expect(Math.abs(until(world, () => stateOf(world) === 'idle') - 3 * expected)).toBeLessThanOrEqual(DT);
  });

  test('with no radius or no speed it stays at home', () => {
    const world = field({ wolf: {}, plant: { speed: 0 } }, [{}, { enemy: 'plant', x: 500, wanderRadius: 300 }]);
    play(world, 30, () => expect([stateOf(world, 0), stateOf(world, 1)]).toEqual(['idle', 'idle']));
    expect([world.enemy(0).x, world.enemy(1).x]).toEqual([0, 500]);
  });

  /** It never fights back, and its attackers reach it from anywhere. */
  function underAttack(players) {
    const world = field({ wolf: { aggro: 'never', hp: 1e9 } }, [{ wanderRadius: 300 }]);
    until(world, () => stateOf(world) === 'wandering');
    for (const player of players) {
      join(world, player, 5000);
      world.updatePlayer(player, { attackRange: 9000 });
      expect(world.startAttack(player, 0)).toBe('ok');
    }
    return world;
  }

  test('an attack from within range stops a wanderer at once, until it ends', () => {
    const world = underAttack([1]);
    const { x, y } = world.enemy(0);
    expect(world.enemy(0)).toMatchObject({ state: 'idle', engagedBy: [1], goal: undefined });
    play(world, 20);
    expect(world.enemy(0)).toMatchObject({ x, y, state: 'idle', target: undefined });
    world.stopAttack(1);
    expect(until(world, () => stateOf(world) === 'wandering')).toBeLessThanOrEqual(8 + DT);
  });

  test('it stays put until the last of its attackers lets go', () => {
    const world = underAttack([1, 2]);
    const { x, y } = world.enemy(0);
    world.removePlayer(1);
    play(world, 20);
    expect(world.enemy(0)).toMatchObject({ x, y, engagedBy: [2] });
  });
});

describe('patrols', () => {
  const patrol = [
    [300, 0],
    [300, 300],
    [0, 300],
  ];

  function goalsOver(world, seconds) {
    const goals = [];
    play(world, seconds, () => {
      const { goal } = world.enemy(0);
      if (goal && `${goals.at(-1)}` !== `${goal.x},${goal.y}`) goals.push([goal.x, goal.y]);
    });
    return goals;
  }

  test('a patroller walks its points in a loop', () => {
    expect(goalsOver(field({ wolf: {} }, [{ patrol }]), 45).slice(0, 7)).toEqual([...patrol, ...patrol, patrol[0]]);
  });

  test('it is tied to where the fight began, returns there, and goes on to its next point', () => {
    const world = field({ wolf: { chaseRange: 100 } }, [{ patrol }]);
    until(world, () => world.enemy(0).y > 100);
    const began = world.enemy(0);
    join(world, 1, 5000, began.y);
    world.damage(0, 1, { by: 1 });
    expect(until(world, () => stateOf(world) === 'returning')).toBeGreaterThan(1);
    until(world, () => stateOf(world) !== 'returning');
    expect(distance(world.enemy(0), began)).toBeLessThan(0.01);
    expect(goalsOver(world, 5)).toEqual(patrol.slice(1));
  });

  test('a new life starts the round again', () => {
    const world = field({ wolf: {} }, [{ patrol }]);
    until(world, () => world.enemy(0).y > 100);
    slay(world, 0);
    until(world, () => world.enemy(0));
    expect(goalsOver(world, 1)).toEqual([patrol[0]]);
  });
});
