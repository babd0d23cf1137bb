import { describe, expect, test } from 'vitest';
import { ofKind, spawnOne, worldOf } from '../support/world.js';
import { field, join, play, until } from './field.js';

const bounds = { minX: 0, minY: -1000, maxX: 2000, maxY: 1000 };
const grid = { cell: 1000, x: 0, y: -1000, rows: ['..', '..'] };
const shot = { speed: 100, damage: 1 };

/** A wolf near the western edge, hurt by a player of radius 30 who stands `beyond` it. */
function sniped(wolf, beyond, rest = {}, x = 50) {
  const world = field({ wolf }, [{ x }], { bounds, ...rest });
  join(world, 1, -beyond, 0, { radius: 30 });
  world.damage(0, 500, { by: 1 });
  return world;
}

describe.each([
  ['no grid', {}],
  ['a grid', { grid }],
])('on a map with %s, a player beyond the bounds', (_, ground) => {
  test.each([
    ['a swing', {}, 81],
    ['a swing, however large the body', { radius: 100 }, 81],
    ['a touch', { behavior: 'chase', aggro: 'passive', radius: 20 }, 51],
    ["a shot's range", { shot: { ...shot, every: 1, range: 120 } }, 121],
    ["a shot's flight", { shot: { ...shot, every: 1, speed: 10 } }, 100],
    ['all but a shot that comes once', { shot, reactions: [{ do: { use: 'shot' } }] }, 100],
  ])('who is past %s gets no free kill', (_, wolf, beyond) => {
    const world = sniped(wolf, beyond, ground);
    expect(ofKind(play(world, 4.9), 'evaded')).toEqual([]);
    expect(ofKind(play(world, 0.2), 'evaded')).toMatchObject([{ hp: 1000 }]);
  });

  test.each([
    ['a swing', {}, 70],
    ['a touch', { behavior: 'chase', aggro: 'passive', radius: 20 }, 45],
    ['a shot', { shot: { ...shot, every: 1 } }, 300],
    ['a shot that a reaction repeats', { shot, reactions: [{ do: { use: 'shot' }, every: 1 }] }, 300],
    ['a shockwave', { shockwave: { every: 1, radius: 200, damage: 1 } }, 220],
  ])('who is within %s is fought', (_, wolf, beyond) => {
    const events = play(sniped(wolf, beyond, ground), 10);
    expect(ofKind(events, 'evaded')).toEqual([]);
    expect(ofKind(events, 'playerHit').length).toBeGreaterThan(4);
  });

  test('is passed over for one with less threat', () => {
    const world = sniped({}, 100, ground);
    join(world, 2, 500);
    world.damage(0, 1, { by: 2 });
    expect(ofKind(play(world, 10), 'evaded')).toEqual([]);
    expect(world.enemy(0).target).toBe(2);
  });
});

test('on open ground, a monster runs up to the bounds before it counts its 5 s', () => {
  const world = sniped({ chaseRange: 5000 }, 100, {}, 1320);
  expect(until(world, () => world.enemy(0).state === 'returning')).toBeCloseTo(15, 0);
});

test('on open ground, hunters and turrets keep a target who is far beyond the bounds', () => {
  const turret = { hp: 9, behavior: 'sniper_fixed', aggro: 'passive' };
  const world = worldOf({ hunter: { hp: 9, speed: 50 }, turret }, { bounds });
  world.movePlayer(1, -5000, 0);
  const ids = [spawnOne(world, 'hunter', 50), spawnOne(world, 'turret', 50, 100)];
  for (const id of ids) world.damage(id, 1, { by: 1 });
  play(world, 10);
  expect(ids.map((id) => world.enemy(id).target)).toEqual([1, 1]);
});
