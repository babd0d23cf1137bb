import { describe, expect, test } from 'vitest';
import { distance, emptyWorld, run } from '../support/world.js';
import { boundsOf, dice, randomRows, rowsOf, spawnAt, walledWorld } from './maps.js';

test('nothing is seen past the end of a wall, along any edge of the bounds', () => {
  const rows = ['.#.', '###', '.#.'];
  const world = walledWorld(rows, { rat: { hp: 1 } }, undefined, { bounds: boundsOf(rows) });
  for (const edge of [0, 30]) {
    expect([world.canSee(5, edge, 25, edge), world.canSee(edge, 5, edge, 25)]).toEqual([false, false]);
    expect([world.canSee(2, edge, 8, edge), world.canSee(edge, 2, edge, 8)]).toEqual([true, true]);
  }
});

describe('the bounds are as a wall', () => {
  /** Two rooms 400 wide from the origin, times `scale`: one has bounds, and the other walls. */
  function rooms(type, scale) {
    const rows = rowsOf(6, 6, (column, row) => column % 5 === 0 || row % 5 === 0);
    const bounds = { minX: 0, minY: 0, maxX: 400 * scale, maxY: 400 * scale };
    const grid = { cell: 100 * scale, x: -100 * scale, y: -100 * scale, rows };
    return [{ bounds }, { grid }].map((edge) =>
      emptyWorld({ foe: { hp: 9, speed: 40 * scale, radius: scale, ...type } }, edge),
    );
  }

  test('to one that flees, wherever it starts, in any units and at any tick rate', () => {
    const roll = dice(31);
    const coward = { aggro: 'passive', leash: 'none', reactions: [{ when: {}, do: { flee: 30 } }] };
    for (let scene = 0; scene < 40; scene++) {
      const scale = roll.pick([0.01, 1, 100]);
      const dt = roll.pick([1 / 120, 1 / 20, 1 / 4]);
      const [x, y] = [roll.pick([5, 395]), roll.pick([30, 200, 370])];
      const player = { x: (x + Math.sign(200 - x) * 20) * scale, y: (y + roll.pick([0, 3, -3])) * scale };
      const [atBounds, atWall] = rooms(coward, scale).map((world) => {
        world.addPlayer({ id: 1, ...player });
        world.damage(spawnAt(world, 'foe', { x: x * scale, y: y * scale }), 1, { by: 1 });
        run(world, 4, dt);
        return distance(world.enemy(0), player) / scale;
      });
      expect(atBounds).toBeGreaterThan(y === 200 ? 140 : 33);
      expect(Math.abs(atBounds - atWall)).toBeLessThan(2);
    }
  });

  test('to a sniper that backs straight into either', () => {
    for (const world of rooms(
      { behavior: 'sniper_mobile', keepDistance: [80, 100], shot: { every: 1, speed: 90, damage: 1 } },
      1,
    )) {
      world.addPlayer({ id: 1, x: 380, y: 200, hp: Infinity });
      spawnAt(world, 'foe', { x: 395, y: 200 });
      run(world, 3);
      expect(distance(world.enemy(0), world.player(1))).toBeGreaterThan(78);
    }
  });
});

test('wanderers keep within a body of their radius: in a crowd, among walls, in any units and at any tick rate', () => {
  const roll = dice(32);
  for (let scene = 0; scene < 16; scene++) {
    const scale = roll.pick([0.01, 1, 50]);
    const [radius, wanderRadius] = [roll.pick([2, 8]) * scale, roll.pick([30, 60]) * scale];
    const rows = randomRows(roll, 21, 21, 0.3).with(10, '.'.repeat(21));
    const home = { x: 105 * scale, y: 105 * scale };
    const world = emptyWorld(
      { sheep: { hp: 1, speed: 60 * scale, radius, aggro: 'never' } },
      {
        tickRate: roll.pick([5, 20, 60]),
        grid: scene % 2 ? { cell: 10 * scale, rows } : undefined,
        wander: { speed: 40 * scale, pause: [0, 2], offset: [10 * scale, 90 * scale], arrive: scale },
        spawns: [{ enemy: 'sheep', ...home, count: roll.pick([10, 60]), wanderRadius }],
      },
    );
    let farthest = 0;
    while (world.time < 20) {
      world.step();
      const { count, x, y } = world.columns;
      for (let at = 0; at < count; at++) farthest = Math.max(farthest, distance({ x: x[at], y: y[at] }, home));
    }
    expect(farthest).toBeGreaterThan(0.8 * wanderRadius);
    expect(farthest).toBeLessThanOrEqual((wanderRadius + radius) * (1 + 1e-6));
  }
});
