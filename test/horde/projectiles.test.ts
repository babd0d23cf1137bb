import { describe, expect, it } from 'vitest';
import { emptyWorld, ofKind, run, spawnOne } from '../support/world.js';

/** A world with players at these places, ids from 0, and an enemy at `from` that has just died with `onDeath`. */
function burst(onDeath, from, players, rest = {}) {
  const world = emptyWorld({ bomb: { hp: 1, onDeath } }, rest);
  for (const [id, [x, y, stats]] of players.entries()) world.addPlayer({ id, x, y, ...stats });
  world.damage(spawnOne(world, 'bomb', ...from), 1);
  return world;
}
const victims = (world, seconds, dt) => ofKind(run(world, seconds, dt), 'playerHit').map(({ player }) => player);

describe('a shot', () => {
  const shot = { speed: 100, damage: 1 };

  it.each([
    ['the nearer of two, whatever their ids', [20, 10], 1],
    ['the nearer of two, whatever their ids', [10, 20], 0],
    ['the lower id of two in one place', [10, 10], 0],
    ['a player whom it overlaps from the start', [20, 1], 1],
  ])('hits %s', (_, places, victim) => {
    const players = places.map((x) => [x, 0]);
    expect(victims(burst({ shot }, [0, 0], players), 1, 1)).toEqual([victim]);
  });

  it.each([
    [1.49, [0]],
    [1.51, []],
  ])('that passes %d from the centre of a player, with radii of 0.5 and 1, hits %j', (aside, hit) => {
    const world = burst({ shot }, [0, 0], [[50, 0]]);
    world.movePlayer(0, 50, aside);
    expect(victims(world, 1, 1)).toEqual(hit);
  });

  it.each([
    [51, [0]],
    [52, []],
  ])('flies for its lifetime and no longer, in a longer step too: at %d it hits %j', (x, hit) => {
    expect(victims(burst({ shot: { ...shot, lifetime: 0.5 } }, [0, 0], [[x, 0]]), 1, 1)).toEqual(hit);
  });

  it('hits nobody once the game has removed it, while the others fly on', () => {
    const world = burst({ shot: { ...shot, count: 9, spread: 0.5 } }, [0, 0], [[50, 0]]);
    expect([world.removeShot(4), world.removeShot(99)]).toEqual([true, false]);
    expect(victims(world, 1, 1)).toEqual([]);
    expect(world.shots.count).toBe(8);
  });

  it('leaves nothing behind in a save when it has ended', () => {
    const sizeAfter = (count) => {
      const world = burst({ shot: { ...shot, count, spread: 0.01 } }, [0, 0], []);
      run(world, 6, 1);
      return world.snapshot().length;
    };
    expect(sizeAfter(90)).toBe(sizeAfter(10));
  });

  describe.each([
    ['x', (along, across) => [along, across], ['...#...', '.......']],
    ['y', (along, across) => [across, along], ['..', '..', '..', '#.', '..', '..', '..']],
  ])('that flies along %s, with a wall from 30 to 40', (_, place, rows) => {
    const walled = { grid: { cell: 10, rows } };

    it('ends at the wall, and spares a player behind it', () => {
      const world = burst({ shot }, place(5, 5), [place(55, 5)], walled);
      expect(victims(world, 0.5, 0.5)).toEqual([]);
      expect(world.shots.count).toBe(0);
    });

    it.each([
      ['before the wall', 25, [0]],
      ['round its corner', 41, []],
    ])('passing beside it and wide, hits a player %s only if it can see them', (_, along, hit) => {
      const world = burst({ shot: { ...shot, radius: 9 } }, place(5, 11), [place(60, 11)], walled);
      world.movePlayer(0, ...place(along, 5));
      expect(victims(world, 0.5, 0.5)).toEqual(hit);
    });
  });
});

describe('a shot on death', () => {
  const types = { bomb: { hp: 9, behavior: 'melee', onDeath: { shot: { speed: 10, damage: 1 } } } };
  const courseOf = (world, id) => {
    world.damage(id, 9);
    world.step(1);
    return [world.shots.x[0] - 30, world.shots.y[0] - 40];
  };

  it('goes at its target, though another player is nearer', () => {
    const world = emptyWorld(types);
    world.addPlayer({ id: 1, x: 30, y: 540 });
    world.addPlayer({ id: 2, x: 50, y: 40 });
    const id = spawnOne(world, 'bomb', 30, 40);
    world.addThreat(id, 1, 1);
    expect(courseOf(world, id)).toEqual([expect.closeTo(0), expect.closeTo(10)]);
  });

  it('with no target goes at the nearest player, and with nobody about the way that it faced', () => {
    const world = emptyWorld(types);
    expect(courseOf(world, spawnOne(world, 'bomb', 30, 40, { heading: { x: 3, y: 4 } }))).toEqual([
      expect.closeTo(6),
      expect.closeTo(8),
    ]);
    run(world, 5, 1);
    world.addPlayer({ id: 1, x: -500, y: 40 });
    expect(courseOf(world, spawnOne(world, 'bomb', 30, 40))).toEqual([expect.closeTo(-10), expect.closeTo(0)]);
  });
});

describe('a shockwave', () => {
  const shockwave = { radius: 9, duration: 1, damage: 1 };

  it('is round, and reaches the edge of a body', () => {
    const players = [
      [36, 48],
      [38, 48],
      [24, 31.9],
    ];
    expect(victims(burst({ shockwave }, [30, 40], players), 1, 0.25)).toEqual([0]);
  });

  it('passes through an invulnerable player, who is hit if that ends inside it', () => {
    const world = burst({ shockwave }, [0, 0], [[2, 0, { invulnerable: true }]]);
    expect(victims(world, 0.5)).toEqual([]);
    world.updatePlayer(0, { invulnerable: false });
    expect(victims(world, 0.5)).toEqual([0]);
  });

  it('hits nobody once the game has removed it', () => {
    const world = burst({ shockwave }, [0, 0], [[5, 0]]);
    for (let more = 0; more < 8; more++) world.damage(spawnOne(world, 'bomb', 500, 0), 1);
    world.removeShockwave(0);
    expect(victims(world, 1)).toEqual([]);
  });
});
