// The rules that were written for flat ground, as they work across storeys.
import { createWorld, definePack, restoreWorld } from 'mobwright';
import { describe, expect, test } from 'vitest';
import { apart, block, hits, inYard, meshOf, packOn, run, seeded, spawnAt, yard } from './support.js';

const GUARD = { behavior: 'melee', aggro: 'aggressive', attackRange: 2.5, aggroRange: 10, chaseRange: 100 };
const count = (events, kind) => events.filter((event) => event.kind === kind).length;
const court = await meshOf([block(-14, -14, 14, 14, -1, 0), block(-3, -3, 3, 3, 0, 1.5)].flat());

describe('a player on a crate', () => {
  function provoke(x) {
    const world = createWorld(packOn(court, { guard: GUARD }, { spawns: [{ enemy: 'guard', x: -8, y: 0 }] }));
    world.addPlayer({ id: 1, x, y: 0, z: 1.5 });
    world.damage(world.ids()[0], 1, { by: 1 });
    return run(world, 8);
  }

  test('is struck from the ground, by one who must first walk round it', () => {
    const events = provoke(2.3);
    expect([hits(events).length > 2, count(events, 'evaded')]).toEqual([true, 0]);
  });

  test('is on a perch where no ground is within reach', () => {
    const events = provoke(0);
    expect([hits(events), count(events, 'evaded')]).toEqual([[], 1]);
  });
});

test('a pet with no height of its own arrives on the storey of its owner', () => {
  const world = inYard([8, 0, 4]);
  const { ids } = world.spawn([
    { type: 'chaser', x: 9, y: 0, owner: 1 },
    { type: 'chaser', x: 9, y: 0, z: 0, owner: 1 },
  ]);
  expect(ids.map((id) => world.enemy(id).z)).toEqual([4, 0]);
});

test('a lane with no heights stays on the ramp that it has taken', () => {
  const lanes = { up: [-15, -6, -1, 8].map((x) => [x, 0]) };
  const world = createWorld(packOn(yard, { creep: { aggro: 'never' } }, { lanes }));
  const [id] = world.spawn([{ type: 'creep', lane: 'up' }]).ids;
  let height = 0;
  const events = run(world, 5, () => {
    height = world.enemy(id)?.z ?? height;
  });
  expect([count(events, 'arrived'), height]).toEqual([1, 4]);
});

test('one that phases does not stop inside the floor that it rises through', () => {
  const world = createWorld(packOn(yard, { ghost: { moves: 'phase' } }));
  const id = spawnAt(world, 'ghost', 8, 0, 0);
  world.order(id, { kind: 'walk', x: 8, y: 0, z: 4 });
  expect(count(run(world, 2), 'arrived')).toBe(1);
  expect(world.enemy(id).z).toBeGreaterThan(3.8);
});

test('a shut region bars a link that passes through it, and may hold nothing else', () => {
  const links = [{ kind: 'jump', from: [19, 0, 0], to: [26, 0, 0] }];
  const regions = { portcullis: { from: [22, -3, 0], to: [23, 3, 4], blocked: true } };
  const world = inYard([30, 0, 0], {}, { links, regions });
  const id = spawnAt(world, 'chaser', 17, 0);
  expect([count(run(world, 2), 'traversing'), world.route(world.enemy(id), world.player(1))]).toEqual([0, undefined]);
  world.setBlocked('portcullis', false);
  expect(hits(run(world, 4))).not.toEqual([]);
});

test('a body keeps to a polygon of many sides', () => {
  const corners = Array.from({ length: 9 }, (_, at) => [Math.cos(at * 0.698), Math.sin(at * 0.698)]);
  const surface = corners.map(([x, y]) => `${5 * x} ${5 * y} ${x}`).join(' ');
  const world = createWorld(packOn({ agent: yard.agent, surface }));
  world.addPlayer({ id: 1, x: 20, y: -20 });
  const id = spawnAt(world, 'chaser', 0, 0);
  run(world, 2);
  const { x, y, z } = world.enemy(id);
  expect([Math.abs(Math.hypot(x, y) - 4.85) < 0.16, z]).toEqual([true, expect.closeTo(x / 5)]);
});

test('a throng finds its way and keeps to the surface, alike in both kernels and when restored', () => {
  const enemies = { gnat: { hp: 1, radius: 0.1, speed: 15 } };
  const pack = definePack({
    format: 1,
    name: 'throng',
    navmesh: yard,
    tickRate: 30,
    pool: { capacity: 5000 },
    enemies,
  });
  const world = createWorld(pack, { kernel: 'wasm' });
  const random = seeded(9);
  world.addPlayer({ id: 1, x: 10, y: 0, z: 4, hp: Infinity });
  const { ids } = world.spawn(
    Array.from({ length: 4500 }, () => ({ type: 'gnat', x: random(-12, 19), y: random(-19, 19), z: 0 })),
  );
  const sample = () => ids.filter((id) => id % 30 === 0).map((id) => world.enemy(id));
  run(world, 2);
  const twin = restoreWorld(pack, world.snapshot(), { kernel: 'js' });
  for (const each of [world, twin]) run(each, 0.5);
  expect(twin.hash()).toBe(world.hash());
  run(world, 8);
  expect(sample().filter((body) => apart(body, world.nearestGround(body)) > 0.02)).toEqual([]);
  // Each is on the ramp or the deck, or in the queue at the ramp's foot.
  expect(sample().filter(({ x, y, z }) => z < 0.1 && Math.hypot(x + 11, y) > 8)).toEqual([]);
});

test('blocks that are inside out are turned over, but a room with a ceiling is not', async () => {
  const insideOut = (positions) => positions.map((_, at) => positions[at + 6 - 2 * ((at % 9) - (at % 3))]);
  const heightsOn = async (positions) => {
    const world = createWorld(packOn(await meshOf(insideOut(positions))));
    return [0, 4].map((x) => world.nearestGround({ x, y: 0, z: 9 }).z);
  };
  expect(await heightsOn([block(-6, -6, 6, 6, -1, 0), block(-2, -2, 2, 2, 0, 1)].flat())).toEqual([1, 0]);
  expect(await heightsOn(block(-6, -6, 6, 6, 0, 3))).toEqual([0, 0]);
});

test('a cast tells the height at which it is aimed', () => {
  const skills = [{ every: 1, telegraph: 0.5, do: { damage: 1 } }];
  const world = createWorld(packOn(yard, { mage: { speed: 0, skills } }));
  world.addPlayer({ id: 1, x: 8, y: 0, z: 4 });
  world.spawn([{ type: 'mage', x: 6, y: 0, z: 4 }]);
  const casts = run(world, 2).filter(({ kind }) => kind === 'telegraphed' || kind === 'fired');
  expect(casts.map(({ z }) => z)).toEqual([4, 4]);
});
