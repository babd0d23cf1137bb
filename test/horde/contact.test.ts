import { describe, expect, it } from 'vitest';
import { ofKind, run, spawnOne, worldOf } from '../support/world.js';

const STEP = 1 / 60;
const hitsIn = (world, seconds = STEP, dt = STEP) =>
  ofKind(run(world, seconds, dt), 'playerHit').map(({ player, id, amount }) => [player, id, amount]);

describe('contact', () => {
  it.each([
    [1.999, 1],
    [2, 0],
  ])('needs the circles to overlap: bodies of radius 1 that are %d apart make %d hits', (gap, hits) => {
    // A second player, and a large one, so that the search for players reaches farther than these two bodies.
    const world = worldOf({ rat: { hp: 1, damage: 3 } });
    world.addPlayer({ id: 2, x: 900, y: 0, radius: 50 });
    world.movePlayer(1, 30, 40);
    world.teleport(spawnOne(world, 'rat'), 30, 40 + gap);
    expect(hitsIn(world)).toHaveLength(hits);
  });

  it('is reported by ascending enemy, and then by ascending player', () => {
    const world = worldOf({ rat: { hp: 1, damage: 3 } });
    world.addPlayer({ id: 3, x: 99, y: 0 });
    world.addPlayer({ id: 2, x: 101, y: 0 });
    spawnOne(world, 'rat', 100, 0);
    spawnOne(world, 'rat', 1, 0);
    expect(hitsIn(world)).toEqual([
      [2, 0, 3],
      [3, 0, 3],
      [1, 1, 3],
    ]);
  });

  it('does not come from one that a swing has killed in the same step', () => {
    const world = worldOf({ rat: { hp: 1, damage: 3 } });
    world.startAttack(1, spawnOne(world, 'rat', 1, 0));
    spawnOne(world, 'rat', -1, 0);
    expect(hitsIn(world)).toEqual([[1, 1, 3]]);
  });

  it('counts once for one that blinks and touches before and after', () => {
    const world = worldOf({ imp: { hp: 1, damage: 3, blink: { every: STEP, distance: 0.1 } } });
    spawnOne(world, 'imp', 1, 0);
    expect(hitsIn(world)).toEqual([[1, 0, 3]]);
  });

  it('comes in the step that the leash drops one on a player, unless it is stunned or swings instead', () => {
    const world = worldOf(
      { rat: { hp: 1, damage: 3 }, wolf: { hp: 1, damage: 50, behavior: 'melee', leash: 'teleport' } },
      { leash: { distance: 100, ring: [1, 1] } },
    );
    for (const [at, type] of ['wolf', 'rat', 'rat'].entries()) spawnOne(world, type, 500, 10 * at);
    world.applyStatus(1, { kind: 'stun', seconds: 1 });
    expect(hitsIn(world)).toEqual([[1, 2, 3]]);
  });
});

describe('a dash', () => {
  it('hits everybody along its whole stride, and nobody beside it, behind it or beyond it', () => {
    const charge = { every: 1, speed: 1000, distance: 100 };
    const world = worldOf({ bull: { hp: 1, damage: 3, charge } });
    const along = (distance, aside = 0) => ({
      x: -20 + 0.6 * distance - 0.8 * aside,
      y: -30 + 0.8 * distance + 0.6 * aside,
    });
    const places = [along(10), along(50, 1.9), along(50, -2.1), along(-11), along(102.1), along(101.9)];
    world.removePlayer(1);
    for (const [id, place] of places.entries()) world.addPlayer({ id, ...place });
    spawnOne(world, 'bull', -20, -30);
    expect(hitsIn(world, 2, 1).map(([player]) => player)).toEqual([0, 1, 5]);
  });
});
