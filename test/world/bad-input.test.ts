import { ArgumentError, createWorld, LIMITS } from 'mobwright';
import { describe, expect, it } from 'vitest';
import { emptyWorld, packOf, spawnOne, worldOf } from '../support/world.js';

const NOT_A_NUMBER = [Number.NaN, '5', null, 5n, {}];
const PLACE = [...NOT_A_NUMBER, Infinity, -Infinity];
const AMOUNT = [...NOT_A_NUMBER, -1];
const SIZE = [...AMOUNT, Infinity];
const ID = [...NOT_A_NUMBER, undefined];
const PLAYER = [99, '1', Number.NaN, null];
const FLAG = [1, 'true', null];
const OBJECT = [null, 5, 'text', []];
const RING = [5, [1], [9, 1], [-1, 1], [1, Infinity]];
const NAME = ['nonesuch', 'constructor', 5, null];
const SPOT = { x: 0, y: 0 };
const SPOTS = [null, 5, { x: 0 }, { ...SPOT, z: '1' }];
const REQUEST = { type: 'rat', x: 0, y: 0 };
const SLOW = { kind: 'slow', factor: 0.5, seconds: 1 };
const BURN = { kind: 'burn', perSecond: 1, seconds: 1 };
const STATS = {
  ...Object.fromEntries(['hp', 'speed', 'damage', 'attackRange', 'immunity'].map((name) => [name, AMOUNT])),
  ...Object.fromEntries(
    ['level', 'radius', 'defense', 'aspd', 'regen', 'dropRate', 'cooldown'].map((name) => [name, SIZE]),
  ),
  maxHp: [...AMOUNT, 0],
  attackInterval: [...SIZE, 0],
  invulnerable: FLAG,
  targetable: FLAG,
  skills: ['wand', ['wand'], null],
  cooldowns: [...OBJECT, { wand: 1 }],
  resist: [...OBJECT, { fire: 2 }, { fire: '50%' }],
  element: [5, null],
  faction: NAME,
};

/** Rows of [call, argument, bad values, the arguments that carry one], for each argument of a good call. */
const positional = (call, good, bad) =>
  Object.entries(bad).map(([name, values], at) => [call, name, values, (value) => good.with(at, value)]);
/** The same for each field of an object. */
const fields = (call, argumentsWith, bad) =>
  Object.entries(bad).map(([name, values]) => [call, name, values, (value) => argumentsWith({ [name]: value })]);
const SEGMENT = { x1: PLACE, y1: PLACE, x2: PLACE, y2: PLACE };

const CALLS = [
  ...positional('step', [1], { dt: SIZE }),
  ...positional('advance', [1, undefined], { seconds: [...AMOUNT, undefined], onStep: [5, null] }),
  ...positional('addPlayer', [{}], { player: OBJECT }),
  ...fields('addPlayer', (bad) => [{ id: 2, ...bad }], {
    id: [1, null, undefined, Number.NaN],
    x: PLACE,
    y: PLACE,
    z: PLACE,
    ...STATS,
  }),
  ...positional('movePlayer', [1, 5, 5, 5], { id: PLAYER, x: [...PLACE, undefined], y: PLACE, z: PLACE }),
  ...positional('updatePlayer', [1, {}], { id: PLAYER, stats: OBJECT }),
  ...fields('updatePlayer', (bad) => [1, { hp: 5, ...bad }], STATS),
  ...['damagePlayer', 'healPlayer'].flatMap((call) => positional(call, [1, 5], { id: PLAYER, amount: AMOUNT })),
  ...['revivePlayer', 'removePlayer'].flatMap((call) => positional(call, [1], { id: PLAYER })),
  ...positional('startAttack', [1, 0], { player: PLAYER, id: ID }),
  ...positional('stopAttack', [1], { player: PLAYER }),
  ...positional('spawn', [[]], { requests: [REQUEST, undefined, [REQUEST, null]] }),
  ...fields('spawn', (bad) => [[REQUEST, { ...REQUEST, ...bad }]], {
    type: ['rta', 'constructor', undefined, 5],
    x: [...PLACE, undefined],
    y: PLACE,
    z: PLACE,
    hp: [...SIZE, 0],
    maxHp: [...SIZE, 0],
    scaling: [...OBJECT, { hp: -1 }, { speed: Number.NaN }],
    difficulty: SIZE,
    heading: [...PLACE, { x: 1n, y: 0 }],
    wanderRadius: SIZE,
    protected: FLAG,
    rewards: FLAG,
    affixes: ['big', ['big'], null],
    faction: NAME,
    owner: PLAYER,
    lane: NAME,
    data: [...OBJECT, { mesh: new Map() }],
  }),
  ...positional('addSpawn', [{}], { spawn: OBJECT }),
  ...fields('addSpawn', (bad) => [{ enemy: 'rat', x: 0, y: 0, ...bad }], {
    enemy: ['rta'],
    x: [Number.NaN],
    count: [-1, 1e6],
    cuont: [2],
  }),
  ...['despawn', 'removeSpawn', 'removeShot', 'removeShockwave', 'removeArea', 'explain'].flatMap((call) =>
    positional(call, [0], { id: ID }),
  ),
  ...positional('setRespawn', [0, 1], { id: ID, seconds: AMOUNT }),
  ...positional('damage', [0, 1, {}], { id: ID, amount: [...AMOUNT, undefined], options: OBJECT }),
  ...fields('damage', (bad) => [0, 1, { tag: 'axe', ...bad }], {
    by: PLAYER,
    knockback: [...OBJECT, { x: 1 }, { x: Infinity, y: 0 }],
    quiet: FLAG,
    critical: FLAG,
    tag: [5, null],
    element: [5, null],
    cooldown: AMOUNT,
  }),
  ...fields('damage', (bad) => [0, 1, bad], { cooldown: [1] }),
  ...positional('heal', [0, 1], { id: ID, amount: AMOUNT }),
  ...positional('push', [0, 1, 1], { id: ID, dx: PLACE, dy: PLACE }),
  ...positional('teleport', [0, 1, 1], { id: ID, x: PLACE, y: PLACE }),
  ...positional('updateEnemy', [0, {}], { id: ID, stats: OBJECT }),
  ...fields('updateEnemy', (bad) => [0, { speed: 3, ...bad }], {
    speed: SIZE,
    damage: SIZE,
    maxHp: [...SIZE, 0],
    immune: FLAG,
    faction: NAME,
  }),
  ...positional('applyStatus', [0, SLOW], { id: ID, status: OBJECT }),
  ...fields('applyStatus', (bad) => [0, { ...SLOW, ...bad }], {
    kind: ['freeze'],
    factor: [...SIZE, 1.5],
    seconds: [...AMOUNT, undefined],
  }),
  ...fields('applyStatus', (bad) => [0, { ...BURN, ...bad }], { perSecond: SIZE, by: PLAYER }),
  ...positional('clearStatus', [0, 'slow'], { id: ID, kind: ['freeze', null] }),
  ...positional('applyPlayerStatus', [1, SLOW], { player: PLAYER, status: OBJECT }),
  ...fields('applyPlayerStatus', (bad) => [1, { ...SLOW, ...bad }], { kind: NAME, stacks: [...SIZE, 0, 1.5] }),
  ...positional('clearPlayerStatus', [1, 'slow'], { player: PLAYER, kind: NAME }),
  ...positional('cast', [1, 'wand', { x: 0, y: 0 }], { player: PLAYER, skill: [5, null, undefined], target: OBJECT }),
  ...fields('cast', (bad) => [1, 'wand', bad], { x: PLACE, target: ['5', {}], player: [99, '1'] }),
  ...positional('perform', [{ damage: 1 }, { x: 0, y: 0 }], {
    expected: [5, null, undefined, [[]]],
    options: [...OBJECT, undefined],
  }),
  ...fields('perform', (bad) => [{ damage: 1 }, { x: 0, y: 0, ...bad }], {
    x: PLACE,
    aim: PLACE,
    by: PLAYER,
    faction: NAME,
  }),
  ...fields('perform', (bad) => [[{ damage: 1 }, bad], { x: 0, y: 0 }], {
    status: NAME,
    summon: NAME,
    wait: [-1, 'soon'],
  }),
  ...positional('signal', ['go', 1], { name: [5, null, undefined], data: [new Map(), () => 1] }),
  ...positional('order', [0, null], { id: ID, order: [5, 'walk', undefined] }),
  ...fields('order', (bad) => [0, { kind: 'walk', x: 1, y: 1, ...bad }], {
    kind: NAME,
    x: [...PLACE, undefined],
    fight: FLAG,
  }),
  ...fields('order', (bad) => [0, { kind: 'follow', ...bad }], { player: [99, undefined], enemy: [0] }),
  ...positional('skip', [1], { seconds: [...SIZE, undefined] }),
  ...positional('system', ['gems'], { name: NAME }),
  ...positional('beforeCommand', [null], { listener: [null, undefined, 5] }),
  ...['ids', 'farthestAlong'].flatMap((call) =>
    fields(call, (bad) => [bad], { faction: NAME, foeOf: NAME, type: NAME }),
  ),
  ...fields('farthestAlong', (bad) => [bad], { lane: NAME, within: [...OBJECT, { x: 0, y: 0 }] }),
  ...positional('writeInstances', [new Float32Array(9), { fields: ['x'] }], { out: OBJECT, layout: OBJECT }),
  ...positional('addThreat', [0, 1, 1], { id: ID, player: PLAYER, amount: SIZE }),
  ...positional('taunt', [0, 1, 1], { id: ID, player: PLAYER, seconds: AMOUNT }),
  ...positional('setBlocked', [0, 0, true], { column: [...SIZE, 0.5, 9], row: [...SIZE, 0.5, 9], blocked: FLAG }),
  ...positional('isBlocked', [0, 0], { column: NOT_A_NUMBER, row: NOT_A_NUMBER }),
  ...positional('nearest', [0, 0, 1, {}], { x: PLACE, y: PLACE, maxDistance: AMOUNT, options: [null, 'text', []] }),
  ...fields('nearest', (bad) => [0, 0, 1, bad], { exclude: [5, null, {}, '12'], z: PLACE }),
  ...positional('inCircle', [0, 0, 1], { x: PLACE, y: PLACE, radius: [...AMOUNT, undefined] }),
  ...positional('alongSegment', [0, 0, 1, 1, 1], { ...SEGMENT, width: SIZE }),
  ...positional('canSee', [0, 0, 1, 1], SEGMENT),
  ...['route', 'limitMove'].flatMap((call) => positional(call, [SPOT, SPOT], { from: SPOTS, to: SPOTS })),
  ...fields('route', (bad) => [SPOT, SPOT, bad], { moves: NAME, radius: SIZE }),
  ...positional('nearestGround', [SPOT], { place: SPOTS }),
  ...positional('onCommand', [null], { listener: [null, undefined, 5] }),
  ...positional('execute', [{}], { command: OBJECT }),
  ...fields('execute', (bad) => [{ call: 'step', args: [1], ...bad }], {
    call: ['explode', 'constructor'],
    args: [1, undefined],
  }),
  ...positional('restore', [null], { bytes: OBJECT }),
];

const SETTINGS = {
  overflow: ['evict', null],
  leashEnabled: FLAG,
  leashDistance: AMOUNT,
  leashRing: RING,
  nextId: [...SIZE, 0, 7.5],
  'waves.enabled': FLAG,
  'waves.time': SIZE,
  'waves.rate': SIZE,
  'waves.scaling': [null, -1, 'hard', { hp: Number.NaN }],
  'waves.ring': RING,
};

/** A full pool and a fight, so that a command which got half-way would show. */
function expectRefusal(act, call, argument) {
  const world = worldOf(
    { rat: { hp: 10 } },
    { pool: { capacity: 1 }, grid: { cell: 10, x: 500, y: 500, rows: ['..'] } },
  );
  world.startAttack(1, spawnOne(world, 'rat', 20));
  world.drainEvents();
  const before = world.hash();
  let error = { message: 'It was accepted' };
  try {
    act(world);
  } catch (thrown) {
    error = thrown;
  }
  expect(error.message).toMatch(new RegExp(`^${call}: .*\\b${argument}\\b.{5}`, 's'));
  expect(error).toBeInstanceOf(ArgumentError);
  expect(error.stack).toContain(error.message);
  expect([world.hash(), world.drainEvents()]).toEqual([before, []]);
}

describe('bad input', () => {
  it.each(CALLS)('to %s as %s is named, and changes nothing', (call, argument, values, argumentsWith) => {
    for (const value of values) expectRefusal((world) => world[call](...argumentsWith(value)), call, argument);
  });

  it.each(Object.entries(SETTINGS))('to the setting %s is named, and changes nothing', (name, values) => {
    const set = (world, value) => ((name.includes('.') ? world.waves : world)[name.split('.').at(-1)] = value);
    for (const value of values) expectRefusal((world) => set(world, value), name, 'value');
  });

  it('is tried on every call that takes an argument, and on every setting', () => {
    const world = emptyWorld({ rat: { hp: 1 } });
    const inputs = (object, prefix) =>
      Object.entries(Object.getOwnPropertyDescriptors(Object.getPrototypeOf(object)))
        .filter(([name, { value, set }]) => name !== 'constructor' && (set || value?.length > 0))
        .map(([name]) => prefix + name);
    const tried = new Set([...CALLS.map(([call]) => call), ...Object.keys(SETTINGS)]);
    // Look-ups answer `undefined` for whatever names nobody.
    expect([...inputs(world, ''), ...inputs(world.waves, 'waves.')].filter((name) => !tried.has(name))).toEqual([
      'player',
      'inCombat',
      'enemy',
    ]);
    for (const id of ID) expect([world.enemy(id), world.player(id)]).toEqual([undefined, undefined]);
  });

  it('says what was wanted and what came', () => {
    const world = worldOf({ rat: { hp: 1 } });
    expect(() => world.damage(0, -3)).toThrow('damage: amount must be a number, 0 or more, not -3');
    expect(() => spawnOne(world, 'rta')).toThrow(
      'spawn: requests[0]: type must be an enemy type of pack "test" (rat), not "rta"',
    );
  });

  it('to createWorld is named', () => {
    const pack = packOf({ rat: { hp: 1 } });
    for (const bad of [undefined, pack.source]) expect(() => createWorld(bad)).toThrow(/^createWorld: pack must be/);
    const options = { seed: Number.NaN, waves: 1, kernel: 'gpu', damageFormula: 5, dead: { den: -1 } };
    for (const [name, value] of Object.entries(options)) {
      expect(() => createWorld(pack, { [name]: value })).toThrow(`createWorld: ${name}`);
    }
  });
});

describe('the limits', () => {
  it('refuse more than a million enemies', () => {
    expectRefusal((world) => world.spawn(Array(1_000_001).fill(REQUEST)), 'spawn', '1000000');
  });

  it('admit 10,000 players and no more', () => {
    const world = emptyWorld({ rat: { hp: 1 } });
    for (let id = 0; id < 10_000; id++) world.addPlayer({ id, x: -id, y: 0 });
    expect(() => world.addPlayer({ id: 'late' })).toThrow(/^addPlayer: .*10000 players/);
    expect(world.enemy(spawnOne(world, 'rat', -777)).target).toBe(777);
  });

  it('refuse a step with over two million events undrained, and lose none', () => {
    const world = emptyWorld({ rat: { hp: 1 } });
    const id = spawnOne(world, 'rat');
    for (let events = 1; events < LIMITS.undrainedEvents; events++) world.damage(id, 0);
    world.step();
    world.damage(id, 0);
    expect(() => world.step()).toThrow(/^step: .*drainEvents/);
    expect([world.tick, world.drainEvents().length]).toEqual([1, 2_000_001]);
    world.step();
  });

  it('leave a vast area and a vast pool as cheap as small ones', () => {
    const bounds = { minX: -1e12, minY: -1e12, maxX: 1e12, maxY: 1e12 };
    const before = process.memoryUsage().arrayBuffers;
    const world = worldOf({ rat: { hp: 1, speed: 60 } }, { bounds, pool: { capacity: 1e6 } }, { kernel: 'js' });
    for (const x of [-1e12, 1e12]) spawnOne(world, 'rat', x);
    world.step();
    expect(world.inCircle(1e12 - 1, 0, 0)).toEqual([1]);
    expect(process.memoryUsage().arrayBuffers - before).toBeLessThan(1e6);
  });
});
