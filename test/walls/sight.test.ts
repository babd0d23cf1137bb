import { expect, test } from 'vitest';
import { ofKind, run } from '../support/world.js';
import { at, boundsOf, dice, inWall, joined, randomRows, spawnAt, walledWorld } from './maps.js';

const DUMMY = { dummy: { hp: 100, aggro: 'never' } };
const SCREEN = ['...#...', '...#...', '...#...'];

test('sight is mutual, and agrees with a fine sampling of the segment', () => {
  const roll = dice(1);
  const world = walledWorld(randomRows(roll, 12, 9, 0.15), DUMMY);
  const coordinate = () => (roll.chance(0.5) ? roll.between(-30, 150) : 5 * (roll.below(30) - 3));
  let clear = 0;
  for (let tried = 0; tried < 3000; tried++) {
    const [x1, y1, x2, y2] = [coordinate(), coordinate(), coordinate(), coordinate()];
    const seen = world.canSee(x1, y1, x2, y2);
    expect(world.canSee(x2, y2, x1, y1)).toBe(seen);
    if (!seen) continue;
    clear++;
    expect(joined(world, { x: x1, y: y1 }, { x: x2, y: y2 })).toBe(true);
    const samples = Array.from({ length: 97 }, (_, index) => (index + Math.SQRT1_2) / 97);
    expect(samples.some((share) => inWall(world, { x: x1 + (x2 - x1) * share, y: y1 + (y2 - y1) * share }))).toBe(
      false,
    );
  }
  expect(clear).toBeGreaterThan(600);
});

test('sight grazes the corner of one block, and never passes between two', () => {
  expect(walledWorld(['.#', '..'], DUMMY).canSee(5, 5, 15, 15)).toBe(true);
  expect(walledWorld(['..', '#.'], DUMMY).canSee(5, 5, 15, 15)).toBe(true);
  expect(walledWorld(['.#', '#.'], DUMMY).canSee(5, 5, 15, 15)).toBe(false);
  expect(walledWorld(['#.', '.#'], DUMMY).canSee(15, 5, 5, 15)).toBe(false);
});

test('a segment from far outside the grid is stopped only if it crosses a wall', () => {
  const world = walledWorld(SCREEN, DUMMY);
  expect(world.canSee(-1e11, 15, 1e11, 15)).toBe(false);
  expect(world.canSee(-1e11, 31, 1e11, 31)).toBe(true);
  expect(world.canSee(25, -1e11, 25, 1e11)).toBe(true);
});

test('a wall stops swings, shots, shockwaves and notice', () => {
  const enemies = {
    guard: { hp: 100, behavior: 'melee', aggro: 'aggressive', damage: 5 },
    bomb: { hp: 1, onDeath: { shockwave: { radius: 90, damage: 5 }, shot: { count: 1, speed: 900, damage: 5 } } },
  };
  const outcome = (rows) => {
    const world = walledWorld(rows, enemies, at(1, 1));
    const guard = spawnAt(world, 'guard', at(5, 1));
    world.updatePlayer(1, { immunity: 0 });
    world.damage(spawnAt(world, 'bomb', at(6, 1)), 1);
    world.startAttack(1, guard);
    const causes = new Set(ofKind(run(world, 3), 'playerHit').map(({ cause }) => cause));
    return { causes: [...causes].sort(), hurt: world.enemy(guard).hp < 100, state: world.enemy(guard).state };
  };
  expect(outcome(['.......'])).toEqual({ causes: ['melee', 'shockwave', 'shot'], hurt: true, state: 'fighting' });
  expect(outcome(SCREEN)).toEqual({ causes: [], hurt: false, state: 'idle' });
});

test('knockback stops short of a wall, and of the gap between two diagonal blocks', () => {
  const world = walledWorld(SCREEN, DUMMY);
  const id = spawnAt(world, 'dummy', at(1, 1));
  world.push(id, 1000, 0);
  expect(world.enemy(id).x).toBeGreaterThan(29.9);
  expect(world.enemy(id).x).toBeLessThan(30);

  const gap = walledWorld(['.#', '#.'], DUMMY);
  gap.push(spawnAt(gap, 'dummy', at(0, 0)), 10, 10);
  expect(gap.enemy(0).x).toBeLessThan(10);
});

test('a charge ends at the wall, even one that appears in mid-dash', () => {
  const bull = { hp: 1, charge: { every: 1, speed: 100, distance: 200 } };
  const world = walledWorld(['.......', '.......', '.......'], { bull }, { x: 25, y: 9 });
  const id = spawnAt(world, 'bull', at(0, 0));
  run(world, 1.1);
  for (const row of [0, 1, 2]) world.setBlocked(5, row, true);
  run(world, 0.85);
  expect(world.enemy(id).x).toBeCloseTo(50, 1);
  expect(world.enemy(id).y).toBeCloseTo(14, 1);
});

test('one spawned or teleported into a wall lands in the nearest free cell, inside the map if it has one', () => {
  const world = walledWorld(['#####', '#.#.#', '#####'], DUMMY);
  expect(world.enemy(spawnAt(world, 'dummy', { x: 27, y: 15 }))).toMatchObject(at(3, 1));
  expect(world.enemy(spawnAt(world, 'dummy', at(0, 0)))).toMatchObject(at(1, 1));
  world.teleport(0, 22, 15);
  expect(world.enemy(0)).toMatchObject(at(1, 1));
});

test('bounds that fit the grid leave no way along its edge', () => {
  const world = walledWorld(SCREEN, { rat: { hp: 1, speed: 50 } }, { x: 65, y: 500 }, { bounds: boundsOf(SCREEN) });
  const id = spawnAt(world, 'rat', { x: 5, y: 30 });
  run(world, 30);
  expect(world.enemy(id).x).toBeLessThan(30);
});
