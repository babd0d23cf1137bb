import { createWorld, restoreWorld } from 'mobwright';
import { describe, expect, test } from 'vitest';
import { apart, block, chase, hits, inYard, meshOf, packOn, run, seeded, spawnAt, yard } from './support.js';

const ON_DECK = [10, 0, 4];
const UNDER_DECK = [10, 0, 0];
const MELEE = { behavior: 'melee', attackRange: 1.6, aggro: 'always' };

describe('a walker on a mesh', () => {
  test('goes round by the ramp to a player above it, and follows the surface', () => {
    const world = inYard(ON_DECK);
    const path = chase(world, spawnAt(world, 'chaser', 10, 0));
    expect(Math.min(...path.map(({ x }) => x))).toBeLessThan(-8);
    const onRamp = path.filter(({ x, y, z }) => x > -9 && x < -1 && Math.abs(y) < 2.5 && z > 0.5);
    expect(onRamp.length).toBeGreaterThan(30);
    for (const { x, z } of onRamp) expect(Math.abs(z - (x + 12) / 3)).toBeLessThan(0.3);
    expect(path.at(-1).z).toBeCloseTo(4, 1);
  });

  test.each([5, 20])('gets there at %i steps a second too', (tickRate) => {
    const world = inYard(ON_DECK, {}, { tickRate });
    expect(chase(world, spawnAt(world, 'chaser', -11, 15)).length / tickRate).toBeLessThan(9);
  });

  test('is snapped to the nearest surface as it spawns', () => {
    const world = inYard(UNDER_DECK);
    const places = [
      [10, 5, 3],
      [10, 5, 1],
      [-6, 0, 9],
      [-22, 0, 0],
    ].map((at) => world.enemy(spawnAt(world, 'chaser', ...at)));
    expect(places.map(({ z }) => Math.round(z) + 0)).toEqual([4, 0, 2, 0]);
    expect(places.map(({ x }) => Math.round(x))).toEqual([10, 10, -6, -19]);
  });

  test('stays on its storey through knockback, blinks and charges', () => {
    const blinker = { blink: { every: 0.3, distance: 15 }, charge: { every: 0.7, distance: 20, speed: 60 } };
    const world = inYard([30, 0, 0], { blinker });
    const ids = ['chaser', 'blinker'].map((type) => spawnAt(world, type, 10, 0, 4));
    world.damage(ids[0], 1, { knockback: { x: 0, y: 50 } });
    expect(world.enemy(ids[0])).toMatchObject({ y: expect.closeTo(9.3, 0), z: expect.closeTo(4, 1) });
    run(world, 5, () => {
      for (const id of ids) expect(apart(world.enemy(id), world.nearestGround(world.enemy(id)))).toBeLessThan(0.02);
    });
  });

  test('crowds only with those on its own storey', () => {
    const world = inYard([30, 0, 0], { idler: { aggro: 'never' } });
    const ids = [0, 4, 4].map((z) => spawnAt(world, 'idler', 10, 0, z));
    run(world, 1);
    const [below, ...above] = ids.map((id) => world.enemy(id));
    expect([below.x, below.y]).toEqual([10, 0]);
    expect(apart(above[0], above[1])).toBeGreaterThan(1);
  });

  test('takes the wide way if it is too large for the narrow one, and squeezes through if there is no other', async () => {
    const walls = [block(-15, -15, 15, 15, -1, 0), block(-15, 0, -1.2, 1, 0, 3), block(1.2, 0, 8, 1, 0, 3)];
    const navmesh = await meshOf(walls.flat());
    const crossesAt = (type, regions?) => {
      const world = createWorld(packOn(navmesh, { ogre: { radius: 2 } }, { regions }));
      world.addPlayer({ id: 1, x: 0, y: 8, z: 0 });
      return chase(world, spawnAt(world, type, 0, -8), 2.2).find(({ y }) => y > 0.5).x;
    };
    expect(Math.abs(crossesAt('chaser'))).toBeLessThan(1);
    expect(crossesAt('ogre')).toBeGreaterThan(9);
    expect(Math.abs(crossesAt('ogre', { gate: { from: [7, 0], to: [16, 1], blocked: true } }))).toBeLessThan(1);
  });
});

describe('nobody is hit through a floor', () => {
  const still = { speed: 0, aggro: 'always' };
  const attackers = {
    touch: still,
    swing: { ...MELEE, ...still, attackRange: 50 },
    shot: { ...still, damage: 0, shot: { every: 0.2, range: 50, speed: 20, damage: 1, radius: 1 } },
    shockwave: { ...still, damage: 0, shockwave: { every: 0.3, range: 50, radius: 8, damage: 1, duration: 0.2 } },
    area: { ...still, damage: 0, reactions: [{ every: 0.2, do: { area: { radius: 8, do: { damage: 1 } } } }] },
  };
  test.each(Object.keys(attackers))('by a %s', (type) => {
    const hitsBetween = (playerZ, enemyZ) => {
      const world = inYard([10, 0, playerZ], attackers);
      spawnAt(world, type, 10.5, 0, enemyZ);
      return hits(run(world, 3)).length;
    };
    expect([hitsBetween(0, 4), hitsBetween(4, 0), hitsBetween(5000, 4)]).toEqual([0, 0, 0]);
    expect(Math.min(hitsBetween(0, 0), hitsBetween(4, 4))).toBeGreaterThan(0);
  });

  test('nor noticed, nor struck by a player', () => {
    const world = inYard(UNDER_DECK, { guard: { ...MELEE, aggro: 'aggressive', aggroRange: 30 } });
    const id = spawnAt(world, 'guard', 10, 0, 4);
    world.startAttack(1, id);
    run(world, 2);
    expect(world.enemy(id)).toMatchObject({ target: undefined, hp: 100 });
  });

  test('but an archer on a ledge shoots down at a player in the open', () => {
    const world = inYard([10, 17, 0], attackers);
    spawnAt(world, 'shot', 10, 9, 4);
    const heights = new Set();
    expect(hits(run(world, 2, () => heights.add(Math.round(world.shots.z[0])))).length).toBeGreaterThan(3);
    expect([...heights]).toEqual(expect.arrayContaining([1, 2, 3]));
  });
});

test('queries and sight tell storeys apart, and follow a slope', () => {
  const world = inYard([30, 0, 0]);
  const [below, above, onRamp] = [
    [2, 0, 0],
    [3, 0, 4],
    [-9, 0, 1],
  ].map((at) => spawnAt(world, 'chaser', ...at));
  expect(world.inCircle(2, 0, 3)).toEqual([below, above]);
  expect(world.inCircle(2, 0, 3, { z: 0 })).toEqual([below]);
  expect(world.inCircle(2, 0, 12, 4)).toEqual([above, onRamp]);
  expect([world.nearest(2, 0, 9, { z: 4 }), world.nearest(3, 0, 9, { z: 0 })]).toEqual([above, below]);
  expect(world.alongSegment(1, 0, 9, 0, 1, { z: 4 })).toEqual([above]);
  expect([world.canSee(5, 0, 9, 0, 4, 4), world.canSee(5, 0, 9, 0, 0, 4)]).toEqual([true, false]);
  expect([world.canSee(-11, 8, -11, 14), world.canSee(18, 0, 30, 0)]).toEqual([false, true]);
  expect(() => world.inCircle(0, 0, 1, { z: Number.NaN })).toThrow(/z/);
});

describe('a player', () => {
  test.each([
    ['jumps', [-5, 15, 2.5]],
    ['stands against a wall', [-11, 11.2, 0]],
    ['is reported by the middle of a capsule', [10, 0, 0.95]],
  ])('who %s is hunted and hit', (_, place) => {
    const world = inYard(place, { brawler: MELEE });
    spawnAt(world, 'brawler', -11, 6);
    expect(hits(run(world, 8)).length).toBeGreaterThan(2);
    expect(world.player(1).z).toBe(place[2]);
  });

  test('follows the surface when the game gives no height', () => {
    const world = inYard([-15, 0, 0]);
    for (let x = -15; x <= 10; x += 0.25) world.movePlayer(1, x, 0);
    expect(world.player(1).z).toBeCloseTo(4, 1);
  });

  test('on a perch gets no free kill', () => {
    const spawns = [{ enemy: 'guard', x: -10, y: -10, z: 0 }];
    const world = inYard([-15.5, -15.5, 6], { guard: { ...MELEE, aggro: 'passive', chaseRange: 50 } }, { spawns });
    const [id] = world.columns.id;
    const events = run(world, 30, () => world.tick % 60 === 0 && world.damage(id, 8, { by: 1 }));
    expect(events.map(({ kind }) => kind)).toContain('evaded');
    expect(events.map(({ kind }) => kind)).not.toContain('died');
  });

  test('may jump, fall and cut a corner, but not pass a wall or a floor, or fly', () => {
    const world = inYard(UNDER_DECK);
    const allows = ([x, y, z], [toX, toY, toZ]) => {
      const to = { x: toX, y: toY, z: toZ };
      return apart(world.limitMove({ x, y, z }, to), to) === 0;
    };
    const legal = [
      [
        [-15, 0, 0],
        [5, 0, 4],
      ],
      [
        [-5, 15, 0],
        [-3, 15, 2.5],
      ],
      [
        [10, 9, 4],
        [10, 12, 4],
      ],
      [
        [10, 12, 4],
        [10, 13, 0],
      ],
      [
        [19, 0, 0],
        [22, 0, 1.5],
      ],
      [
        [-6.6, 9.4, 0],
        [-5.3, 11.3, 0],
      ],
      [
        [-11, 9, 0],
        [-11, 9.9, 0],
      ],
    ];
    const illegal = [
      [
        [-11, 9, 0],
        [-11, 12, 0],
      ],
      [
        [10, 0, 0],
        [10, 0, 4],
      ],
      [
        [10, 0, 4],
        [10, 0, 0],
      ],
      [
        [-5, 15, 0],
        [-5, 15, 8],
      ],
      [
        [0, 19, 0],
        [0, 40, 0],
      ],
    ];
    expect(legal.filter(([from, to]) => !allows(from, to))).toEqual([]);
    expect(illegal.filter(([from, to]) => allows(from, to))).toEqual([]);
  });
});

test('waves and the leash choose ground with a route, on any storey', () => {
  const waves = { ring: [6, 30], phases: [{ every: 0.05, roster: { statue: 1 } }] };
  const rest = { waves, leash: { distance: 35, ring: [3, 8] } };
  const world = inYard(ON_DECK, { statue: { speed: 0, radius: 0.01 } }, rest);
  const straggler = spawnAt(world, 'statue', -19, 19);
  world.movePlayer(1, 15, -9, 4);
  const placed = run(world, 5).filter(({ kind }) => kind === 'spawned' || kind === 'teleported');
  expect(placed.some(({ kind, id }) => kind === 'teleported' && id === straggler)).toBe(true);
  expect(placed.filter((place) => !world.route(place, world.player(1)))).toEqual([]);
  expect(placed.some(({ z }) => z > 3.9) && placed.some(({ z }) => z < 0.1)).toBe(true);
});

test('residents spread over, stroll on, patrol between and run home to their own storeys', () => {
  const spawns = [
    { enemy: 'guard', x: 12, y: 6, z: 4, count: 6, area: [9, 9], wanderRadius: 5 },
    {
      enemy: 'guard',
      x: 10,
      y: -6,
      z: 0,
      patrol: [
        [10, -6, 4],
        [10, -6, 0],
      ],
    },
  ];
  const world = inYard([30, 0, 0], { guard: { ...MELEE, aggro: 'passive', chaseRange: 25 } }, { spawns });
  const ids = [...world.columns.id].sort((a, b) => a - b);
  const patroller = ids.pop();
  const storeys = [];
  run(world, 40, () => {
    for (const id of ids) expect(world.enemy(id).z).toBeGreaterThan(2);
    const { x, y, z } = world.enemy(patroller);
    if (Math.hypot(x - 10, y + 6) < 0.5 && storeys.at(-1) !== Math.round(z) + 0) storeys.push(Math.round(z) + 0);
  });
  expect(storeys.slice(0, 3)).toEqual([0, 4, 0]);

  world.movePlayer(1, 12, 6, 0);
  world.damage(ids[0], 1, { by: 1 });
  chase(world, ids[0], 1.7);
  world.removePlayer(1);
  run(world, 11);
  expect(world.enemy(ids[0]).z).toBeGreaterThan(2);
});

test('both kernels, and a world restored at any step, play a level to one hash', () => {
  const rest = {
    links: [
      { from: [15, 0, 4], to: [18, 0, 0], kind: 'ladder' },
      { from: [19, 2], to: [26, 2] },
    ],
    regions: { gate: { from: [-1, -4, 3], to: [0, 4, 6] } },
  };
  const shot = { every: 1, range: 30, speed: 15, damage: 1 };
  const types = {
    bat: { moves: 'fly' },
    ghost: { moves: 'phase' },
    ogre: { radius: 1.5 },
    archer: { behavior: 'sniper_mobile', keepDistance: [5, 8], shot },
  };
  const pack = packOn(yard, types, rest);
  const places = [ON_DECK, [30, 0, 0], UNDER_DECK];
  const play = (kernel, restores) => {
    let world = createWorld(pack, { kernel });
    const random = seeded(3);
    world.addPlayer({ id: 1, x: 0, y: 0 });
    for (let count = 0; count < 400; count++) {
      spawnAt(world, pack.types[count % 5].id, random(-20, 35), random(-20, 20), random(0, 4));
    }
    for (let step = 0; step < 600; step++) {
      if (step % 200 === 0) world.movePlayer(1, ...places[step / 200]);
      if (step % 90 === 0) world.setBlocked('gate', step % 180 === 0);
      for (const id of world.inCircle(random(0, 20), random(-5, 5), 2, { z: 4 })) {
        world.damage(id, 0.01, { knockback: { x: random(-3, 3), y: random(-3, 3) } });
      }
      if (restores && step % 37 === 0) world = restoreWorld(pack, world.snapshot(), { kernel });
      world.step();
      world.drainEvents();
    }
    return world.hash();
  };
  expect(new Set([play('wasm', false), play('js', false), play('wasm', true)]).size).toBe(1);
});

test('a save is carried to a changed level, to open ground and back', async () => {
  const world = inYard(ON_DECK);
  const id = spawnAt(world, 'chaser', 12, 5, 4);
  run(world, 0.2);
  const raised = packOn(await meshOf(block(-30, -30, 30, 30, 6, 7)));
  for (const [pack, z] of [
    [raised, 7],
    [packOn(undefined), undefined],
    [packOn(yard), 0],
  ]) {
    world.restore(world.snapshot(), { pack });
    run(world, 0.1);
    if (z !== undefined) expect(world.enemy(id).z).toBeCloseTo(z, 1);
  }
});
