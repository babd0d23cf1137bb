import { createWorld, restoreWorld } from 'mobwright';
import { describe, expect, test } from 'vitest';
import { apart, block, chase, hits, inYard, lengthOf, meshOf, packOn, run, seeded, spawnAt, yard } from './support.js';

const ISLAND = [30, 0, 0];
const place = ([x, y, z]) => ({ x, y, z });
const traversals = (events) => events.filter(({ kind }) => kind === 'traversing');

describe('a link', () => {
  test.each([
    ['jump', [19, 0, 0], [26, 0, 0], ISLAND],
    ['ladder', [-12, -15, 0], [-14, -15, 6], [-16, -16, 6]],
    ['drop', [10, 9, 4], [10, 12, 0], [10, 16, 0]],
  ])('of the kind %s is crossed smoothly, in its time, with an event', (kind, from, to, goal) => {
    const world = inYard(goal, {}, { links: [{ kind, from, to, seconds: 1 }] });
    const id = spawnAt(world, 'chaser', from[0], from[1] - 3, from[2]);
    const path = chase(world, id);
    const [event, ...more] = traversals(world.drainEvents());
    expect(event).toMatchObject({ id, link: kind, seconds: 1, x: to[0], y: to[1], z: expect.closeTo(to[2], 1) });
    expect(more).toEqual([]);
    expect(apart(path[event.tick + 59], event)).toBeLessThan(0.15);
    expect(Math.max(...path.slice(1).map((next, at) => apart(next, path[at])))).toBeLessThan(0.35);
    expect(world.route(place(from), place(goal)).filter(({ link }) => link)).toMatchObject([{ link: kind, x: to[0] }]);
    expect(world.route(place(to), place(from)).some(({ link }) => link)).toBe(kind !== 'drop');
  });

  test('takes a whole crowd across, whatever shoves it on the way', () => {
    const world = inYard(ISLAND, { chaser: { radius: 0.3 } }, { links: [{ from: [19, 0], to: [26, 0] }] });
    const random = seeded(1);
    const ids = Array.from({ length: 80 }, () => spawnAt(world, 'chaser', random(-19, 19), random(12, 19)));
    const events = run(world, 25, () => world.damage(ids[world.tick % 80], 0.01, { knockback: { x: 0, y: 0.3 } }));
    expect(ids.filter((id) => world.enemy(id).x < 25)).toEqual([]);
    expect(traversals(events)).toHaveLength(80);
  });

  test('is used by those under orders and on a lane', () => {
    const lanes = {
      east: [
        [10, 0, 4],
        [10, 0, 0],
        [30, 0, 0],
      ],
    };
    const world = inYard(
      [-15, 15, 0],
      { peon: { aggro: 'never' } },
      { links: [{ from: [19, 0], to: [26, 0] }], lanes },
    );
    const id = spawnAt(world, 'peon', 30, 3);
    world.order(id, { kind: 'walk', x: 10, y: 5, z: 4 });
    const [walker] = world.spawn([{ type: 'peon', lane: 'east' }]).ids;
    expect(world.enemy(walker).z).toBeCloseTo(4, 1);
    const events = run(world, 20);
    expect(events.filter(({ kind }) => kind === 'arrived')).toHaveLength(2);
    expect(traversals(events)).toHaveLength(2);
    expect(apart(world.enemy(id), { x: 10, y: 5, z: 4 })).toBeLessThan(1.5);
  });
});

describe('a region', () => {
  const regions = { gate: { from: [-1.5, -4, 3.5], to: [-1, 4, 6] } };

  test('shuts the way and hides, on its own storey, until it opens', () => {
    const world = inYard([10, 0, 4], {}, { regions });
    const id = spawnAt(world, 'chaser', -8, 0, 1.3);
    world.setBlocked('gate', true);
    expect(hits(run(world, 4))).toEqual([]);
    expect(world.enemy(id).x).toBeLessThanOrEqual(-1.5);
    expect([world.route(world.enemy(id), world.player(1)), world.canSee(-3, 0, 3, 0, 3, 4)]).toEqual([
      undefined,
      false,
    ]);
    expect(world.route({ x: -3, y: 3.8, z: 0 }, { x: 3, y: 3.8, z: 0 })).toHaveLength(2);
    expect(restoreWorld(world.pack, world.snapshot()).isBlocked('gate')).toBe(true);
    world.setBlocked('gate', false);
    expect(hits(run(world, 4)).length).toBeGreaterThan(0);
  });

  test('moves out whoever it shuts on, and names its neighbours when misspelt', () => {
    const world = inYard([10, 0, 4], {}, { regions });
    const id = spawnAt(world, 'chaser', -1.2, 0, 3.6);
    world.setBlocked('gate', true);
    expect(world.drainEvents().at(-1)).toMatchObject({ kind: 'teleported', id, x: -1 });
    expect(() => world.setBlocked('gait', true)).toThrow(/"gate", not "gait"/);
  });
});

describe('on a mesh', () => {
  const types = { bat: { moves: 'fly' }, ghost: { moves: 'phase' } };

  test('a flier crosses a chasm and climbs to a perch, while a walker waits at the edge', () => {
    const world = inYard(ISLAND, types);
    const [walker, bat] = ['chaser', 'bat'].map((type) => spawnAt(world, type, 18, 15));
    chase(world, bat);
    expect(world.enemy(walker).x).toBeLessThan(20);
    world.movePlayer(1, -15.5, -15.5, 6);
    expect(chase(world, bat).at(-1).z).toBeGreaterThan(5);
  });

  test('a flier goes round walls and floors, and one that phases goes through them', () => {
    for (const [goal, start, least] of [
      [[-11, 14, 0], [-11, 7, 0], 10],
      [[10, 0, 4], [10, 0, 0], 12],
    ]) {
      const world = inYard(goal, types);
      const [bat, ghost] = ['bat', 'ghost'].map((type) => lengthOf(chase(world, spawnAt(world, type, ...start))));
      expect(bat).toBeGreaterThan(least);
      expect(ghost).toBeLessThan(7);
    }
  });

  test('every route among random blocks and ramps can be walked, leg by leg, and a hunter walks it', async () => {
    for (let seed = 1; seed <= 4; seed++) {
      const random = seeded(seed * 7919);
      const parts = Array.from({ length: 14 }, (_, index) => {
        const [x, y] = [random(-18, 12), random(-18, 12)];
        return block(
          x,
          y,
          x + random(1, 9),
          y + random(1, 7),
          index % 2 ? -1 : -0.4,
          index % 2 ? 3 : 0,
          index % 2 ? 0 : random(1, 3),
        );
      });
      const pack = packOn(await meshOf([block(-20, -20, 20, 20, -1, 0), ...parts].flat()), { ogre: { radius: 1.2 } });
      for (let trial = 0; trial < 25; trial++) {
        const world = createWorld(pack);
        const [from, to] = [0, 1].map(() =>
          world.nearestGround({ x: random(-20, 20), y: random(-20, 20), z: random(0, 3) }),
        );
        const route = world.route(from, to);
        if (!route) continue;
        world.addPlayer({ id: 1, ...to });
        const [small, large] = ['chaser', 'ogre'].map((type) => {
          const id = spawnAt(world, type, from.x, from.y, from.z);
          const path = chase(world, id, 1.7);
          world.despawn(id);
          return path;
        });
        expect(lengthOf(small)).toBeLessThan(1.1 * lengthOf(route) + 0.5);
        expect(large.filter((at) => apart(at, world.nearestGround(at)) > 0.02)).toEqual([]);
      }
    }
  });
});

test('mistakes in links, regions and spawns are named', () => {
  const refusal = (rest, navmesh = yard) => {
    try {
      return packOn(navmesh, {}, rest);
    } catch (error) {
      return error.message;
    }
  };
  expect(refusal({ links: [{ from: [0, 0, 0], to: [60, 0, 0] }] })).toMatch(/links\[0\]\.to.*far from any walkable/);
  expect(refusal({ regions: { gate: { from: [0, 0, 40], to: [1, 1, 43] } } })).toMatch(/regions\.gate.*no walkable/);
  expect(refusal({ spawns: [{ enemy: 'chaser', x: 0, y: 0, z: 90 }] })).toMatch(/spawns\[0\].*far from any.*nearest/);
  expect(refusal({ grid: { cell: 1, rows: ['.'] } })).toMatch(/not both/);
  expect(refusal({ links: [], navmesh: undefined })).toMatch(/links.*needs a navigation mesh/);
  expect(refusal({}, { surface: '0 0 0 1 0 0' })).toMatch(/navmesh\.surface.*polygon 1/);
  expect(refusal({}, { surface: '0 0 0 9 0 0 2 2 0 0 9 0' })).toMatch(/not convex/);
  expect(refusal({ bounds: { minX: 100 } })).toMatch(/no walkable surface within the bounds/);
  expect(() => inYard(ISLAND).addSpawn({ enemy: 'chaser', x: 500, y: 0 })).toThrow(/far from any walkable/);
});
