import { createWorld, definePack, restoreWorld } from 'mobwright';
import { describe, expect, test } from 'vitest';

const SHOT = { every: 0.5, range: 100, speed: 60, damage: 1 };
const TYPES = {
  walker: {},
  bat: { moves: 'fly' },
  ghost: { moves: 'phase' },
  ogre: { radius: 9 },
  giant: { radius: 14 },
  archer: { behavior: 'sniper_mobile', keepDistance: [40, 60], shot: SHOT },
};

/** Cells are 10 wide. The player is at `P`, and `start` is `S`. */
function arena(map, rest = {}, options = {}) {
  const find = (mark) => {
    const row = map.findIndex((text) => text.includes(mark));
    return { x: 10 * map[row].indexOf(mark) + 5, y: 10 * row + 5 };
  };
  const pack = definePack({
    format: 1,
    name: 'gaps',
    bounds: { minX: 0, minY: 0, maxX: 10 * map[0].length, maxY: 10 * map.length },
    grid: { cell: 10, rows: map.map((text) => text.replace(/[PS]/g, '.')) },
    pool: { capacity: 5000 },
    enemyDefaults: { hp: 10, radius: 2, speed: 40, damage: 1 },
    enemies: TYPES,
    ...rest,
  });
  const world = createWorld(pack, options);
  world.addPlayer({ id: 1, hp: 1e9, ...find('P') });
  return { world, start: find('S'), goal: find('P') };
}

/** The places that one enemy passes in so many seconds. */
function pathOf(map, type, seconds = 12) {
  const { world, start, goal } = arena(map);
  const [id] = world.spawn([{ type, ...start }]).ids;
  const path = Array.from({ length: 60 * seconds }, () => {
    world.step();
    return world.enemy(id);
  });
  const arrives = Math.hypot(path.at(-1).x - goal.x, path.at(-1).y - goal.y) <= path[0].radius + 1;
  return { path, arrives, world, lowest: Math.max(...path.map(({ y }) => y)) };
}

const CHASM = ['S.~~.P', '..~~..', '..~~..', '......'];
const WALL = CHASM.map((row) => row.replaceAll('~', '#'));

describe('a gap', () => {
  test('sends a walker round, and lets a flier over, though a wall stops both', () => {
    const detours = (map) =>
      ['walker', 'bat', 'ghost'].map((type) => pathOf(map, type)).map(({ arrives, lowest }) => arrives && lowest > 29);
    expect(detours(CHASM)).toEqual([true, false, false]);
    expect(detours(WALL)).toEqual([true, true, false]);
    expect([pathOf(CHASM, 'bat').arrives, pathOf(WALL, 'ghost').arrives]).toEqual([true, true]);
  });

  test('stops shoves and players, but not sight or shots', () => {
    const { world, path } = pathOf(['......', 'S.~~.P', '..~~..', '..~~..', '..~~..'], 'archer', 1);
    expect(world.canSee(5, 15, 55, 15)).toBe(true);
    expect(pathOf(['S.~~.P'], 'archer', 3).world.player(1).hp).toBeLessThan(1e9);
    expect(path.filter(({ x, y }) => x > 20 && x < 40 && y > 10)).toEqual([]);
    const { ids } = world.spawn(['walker', 'bat'].map((type) => ({ type, x: 5, y: 45 })));
    for (const id of ids) world.damage(id, 1, { knockback: { x: 25, y: 0 } });
    expect(ids.map((id) => Math.round(world.enemy(id).x))).toEqual([20, 30]);
    expect(world.limitMove({ x: 5, y: 45, z: 1 }, { x: 55, y: 45, z: 2 })).toEqual({
      x: expect.closeTo(20, 1),
      y: 45,
      z: 2,
    });
  });

  test('is still a gap after a wall on it has come and gone', () => {
    const { world, start, goal } = arena(['S~P']);
    world.setBlocked(1, 0, true);
    expect(restoreWorld(world.pack, world.snapshot()).route(start, goal, { moves: 'fly' })).toBeUndefined();
    world.setBlocked(1, 0, false);
    expect([world.route(start, goal), world.route(start, goal, { moves: 'fly' })?.length]).toEqual([undefined, 2]);
  });
});

test.each(['wasm', 'js'])('fliers crowd only each other, and those that phase crowd nobody, in %s', (kernel) => {
  const { world } = arena(
    ['S.......P'],
    { grid: undefined, enemyDefaults: { hp: 1, radius: 2, speed: 0, aggro: 'never' } },
    { kernel },
  );
  const spread = (...types) => {
    const { ids } = world.spawn(types.map((type, at) => ({ type, x: 30 + at, y: 5 })));
    for (let step = 0; step < 60; step++) world.step();
    const [one, other] = ids.map((id) => world.enemy(id));
    for (const id of ids) world.despawn(id);
    return Math.hypot(one.x - other.x, one.y - other.y) > 1.5;
  };
  expect([spread('walker', 'walker'), spread('bat', 'bat')]).toEqual([true, true]);
  expect([spread('walker', 'bat'), spread('ghost', 'bat'), spread('ghost', 'ghost')]).toEqual([false, false, false]);
});

describe('a large body', () => {
  const DOORS = [
    '....................',
    '..S.................',
    '....................',
    '....................',
    '##.#####..#####...##',
    '....................',
    '....................',
    '..P.................',
    '....................',
  ];
  const doorOf = ({ path }) => Math.floor(path.find(({ y }) => y > 45).x / 10);

  test('takes the nearest door that it fits', () => {
    const walks = ['walker', 'ogre', 'giant'].map((type) => pathOf(DOORS, type));
    expect(walks.map(({ arrives }) => arrives)).toEqual([true, true, true]);
    expect(walks.map(doorOf)).toEqual([2, expect.toBeOneOf([8, 9]), 16]);
  });

  test('squeezes through if it has no other way, and follows its foe down a narrow passage', () => {
    expect(pathOf(DOORS.with(4, `##.${'#'.repeat(17)}`), 'giant').arrives).toBe(true);
    expect(pathOf(['S....######', '.........P#', '.....######', '.....######'], 'giant').arrives).toBe(true);
  });

  test('finds another door when its own is narrowed', () => {
    const { world, start, goal } = arena(DOORS);
    const farthest = () => Math.max(...world.route(start, goal, { radius: 9 }).map(({ x }) => x));
    expect(farthest()).toBeLessThan(110);
    world.setBlocked(8, 4, true);
    expect(farthest()).toBeGreaterThan(150);
  });
});

test('route gives both ends and the corners between, on a grid and on open ground', () => {
  const { world, start, goal } = arena(WALL);
  const route = world.route(start, goal);
  expect([route[0], route.at(-1)]).toMatchObject([start, goal]);
  expect(route.slice(1).every((to, at) => world.canSee(route[at].x, route[at].y, to.x, to.y))).toBe(true);
  expect(arena(WALL, { grid: undefined }).world.route(start, goal)).toEqual([
    { ...start, z: 0 },
    { ...goal, z: 0 },
  ]);
  expect(() => world.route({ x: 0 }, goal)).toThrow(/route: from\.y/);
});

test.each([5, 10, 20])('5,000 hunters find their way out of a concave wall at %i steps a second', (tickRate) => {
  const rows = Array.from({ length: 90 }, (_, row) =>
    Array.from({ length: 90 }, (_, column) => {
      const isCup =
        (column === 50 && row >= 25 && row <= 65) || ((row === 25 || row === 65) && column >= 25 && column <= 50);
      return isCup ? '#' : row === 45 && column === 75 ? 'P' : row + column === 0 ? 'S' : '.';
    }).join(''),
  );
  const { world } = arena(rows, { tickRate, enemyDefaults: { hp: 1, radius: 1, speed: 60 } });
  world.spawn(
    Array.from({ length: 5000 }, (_, at) => ({
      type: 'walker',
      x: 270 + (at % 70) * 3,
      y: 340 + Math.floor(at / 70) * 3,
    })),
  );
  for (let step = 0; step < 30 * tickRate; step++) world.step();
  const { x, y } = world.columns;
  expect(x.subarray(0, 5000).filter((_, at) => x[at] < 500 && y[at] > 260 && y[at] < 650).length).toBeLessThan(50);
});

test.each([
  [30, true],
  [12, false],
])(
  'a guard with a reach of %i that is hit from across a river comes to the bank, or gives up',
  (attackRange, strikes) => {
    const map = ['S....................#..~.P.', '.....................#..~...', '........................~...'];
    const guard = { hp: 99, radius: 2, speed: 30, damage: 1, behavior: 'melee', attackRange, chaseRange: 999 };
    const { world, start } = arena(map, { enemies: { guard } });
    const [id] = world.addSpawn({ enemy: 'guard', ...start });
    world.damage(id, 1, { by: 1 });
    while (world.time < 11) world.step();
    const kinds = world.drainEvents().map(({ kind }) => kind);
    expect([kinds.includes('playerHit'), kinds.includes('evaded')]).toEqual([strikes, !strikes]);
  },
);
