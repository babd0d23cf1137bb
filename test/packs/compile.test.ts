import { defineBehavior, definePack } from 'mobwright';
import { describe, expect, it } from 'vitest';
import { errorOf, packOf, source, typeOf } from './small-pack.js';

const LEASHED = { leash: { distance: 750, ring: [80, 120] } };
const UNSCALED = { hp: 1, damage: 1, speed: 1, xp: 1 };

describe('defaults', () => {
  it('make a whole pack from a format, a name and one hp', () => {
    const pack = packOf();
    expect(pack).toMatchObject({
      tickRate: 60,
      firstId: 0,
      bounds: { minX: -1e6, minY: -1e6, maxX: 1e6, maxY: 1e6 },
      pool: { capacity: 100, overflow: 'evict-oldest' },
      leash: undefined,
      wander: { speed: 60, pause: [3, 8], offset: [100, 300], arrive: 10 },
      combat: { spread: 0, critChance: 0, critMultiplier: 1.4, lootOwner: 'killer', xpShare: 'owner' },
      spawns: [],
      waves: undefined,
    });
    expect(pack.player).toEqual({
      ...{ skills: [], resist: {}, element: '', faction: 'players' },
      ...{ hp: 100, radius: 1, speed: 600, damage: 1, defense: 0, attackRange: 150, attackInterval: 1 },
      ...{ immunity: 0.5, regen: 0, start: { x: 0, y: 0, z: 0 } },
    });
    expect(pack.types[0]).toMatchObject({
      ...{ id: 'bat', name: 'bat', level: 1, behavior: 'chase', speed: 0, radius: 1, damage: 0, defense: 0, xp: 0 },
      ...{ weight: 0, respawn: 10, attackRange: 80, attackInterval: 1, aggroRange: 320, aggro: 'always' },
      ...{ assistRange: 0, windup: 0, leashGrace: 0, heals: true, drops: [], reactions: [], data: {} },
    });
  });

  it('complete a section that is partly given', () => {
    const pack = packOf({ pool: { capacity: 0 }, leash: { distance: 50 }, player: { start: { y: 4 } } });
    expect(pack.pool).toEqual({ capacity: 0, overflow: 'evict-oldest' });
    expect(pack.leash).toEqual({ distance: 50, ring: [80, 120], pauseForBoss: true });
    expect(pack.player.start).toEqual({ x: 0, y: 4, z: 0 });
  });

  it('complete abilities, and let only the parts of a splitter pay', () => {
    const summon = { enemy: 'bat' };
    const type = typeOf({ shot: { speed: 9, damage: 0 }, summon, onDeath: { summon } });
    expect(type.shot).toEqual({ speed: 9, damage: 0, count: 1, spread: 0, radius: 0.5, lifetime: 5 });
    expect(type.summon).toEqual({ enemy: 'bat', count: [1, 1], rewards: false });
    expect(type.onDeath.summon).toEqual({ enemy: 'bat', count: [1, 1], rewards: true });
  });

  it('take undefined, and a section left empty in YAML, as absent', () => {
    const pack = packOf({ leash: null, items: null, waves: undefined }, { speed: undefined, drops: null });
    expect(pack.source).toStrictEqual(packOf().source);
  });

  it('give an entry to every item that drops when the pack lists none', () => {
    const drops = [{ item: 7, chance: 1 }, { oneOf: [{ item: 'gem', chance: 1 }] }];
    expect({ ...packOf({}, { drops }).items }).toEqual({
      7: { id: '7', name: '7', type: 'etc', icon: 'default_item' },
      gem: { id: 'gem', name: 'gem', type: 'etc', icon: 'default_item' },
    });
  });
});

describe('units', () => {
  it.each([
    [1.5, 1.5],
    ['330ms', 0.33],
    ['10s', 10],
    ['.5 S', 0.5],
    ['2m', 120],
    ['1.5 min', 90],
    ['1h', 3600],
  ])('read the duration %j as %d seconds', (respawn, seconds) => {
    expect(typeOf({ respawn }).respawn).toBe(seconds);
  });

  it.each([
    ['70%', 0.7],
    ['0.7 %', 0.007],
    ['100%', 1],
    [0.25, 0.25],
  ])('read the share %j as exactly %d', (knockbackResist, share) => {
    expect(typeOf({ knockbackResist }).knockbackResist).toBe(share);
  });

  it('turn aspd into an interval, capped at 195', () => {
    expect([175, 195, 199].map((aspd) => typeOf({ aspd }).attackInterval)).toEqual([1.25, 0.25, 0.25]);
    expect(packOf({ player: { aspd: 176 } }).player.attackInterval).toBe(1.2);
  });
});

describe('enemyDefaults', () => {
  it('yield to a type, whichever way each gives the attack speed', () => {
    expect(typeOf({ aspd: 180 }, { enemyDefaults: { attackInterval: 3 } }).attackInterval).toBe(1);
    expect(typeOf({ attackInterval: 3 }, { enemyDefaults: { aspd: 180 } }).attackInterval).toBe(3);
  });

  it('merge an ability field by field', () => {
    const type = typeOf({ shot: { damage: 5 } }, { enemyDefaults: { shot: { speed: 80, damage: 1, count: 3 } } });
    expect(type.shot).toMatchObject({ speed: 80, damage: 5, count: 3 });
  });
});

describe('a behaviour', () => {
  it.each([
    [
      { behavior: 'chase' },
      { movement: 'approach', forms: [{ standOff: [0, 0] }], leash: 'teleport', anchoredLeash: 'none' },
    ],
    [{ behavior: 'shockwave' }, { movement: 'approach', leash: 'teleport', melee: false }],
    [{ behavior: 'sniper_mobile' }, { movement: 'orbit', leash: 'teleport', keepDistance: [30, 40] }],
    [{ behavior: 'sniper_fixed' }, { movement: 'fixed', leash: 'none' }],
    [{ behavior: 'teleport' }, { movement: 'approach', leash: 'none' }],
    [{ behavior: 'sweep' }, { movement: 'sweep', leash: 'none', lifetime: [10, 15] }],
    [{ behavior: 'boss' }, { boss: true, protected: true, leash: 'none', forms: [{ standOff: [0, 0] }] }],
    [{ behavior: 'boss', keepDistance: [0, 15] }, { forms: [{ standOff: [0, 15] }] }],
    [{ behavior: 'melee' }, { melee: true, aggro: 'passive', leash: 'return', anchoredLeash: 'return' }],
    [
      { behavior: 'melee', aggroRange: 0 },
      { aggro: 'never', leash: 'none' },
    ],
    [{ behavior: 'melee', aggro: 'always' }, { leash: 'none' }],
    [{ aggro: 'aggressive' }, { leash: 'return' }],
    [{ aggroRange: 0 }, { aggro: 'always' }],
    [{ tier: 'ELITE' }, { protected: true, boss: false, leash: 'none' }],
    [{ tier: 'ELITE', protected: false }, { leash: 'teleport' }],
    [
      { protected: true, leash: 'teleport' },
      { leash: 'teleport', anchoredLeash: 'teleport' },
    ],
  ])('%j implies %j', (written, implied) => {
    expect(typeOf(written, LEASHED)).toMatchObject(implied);
  });

  it('does not teleport in a pack with no leash', () => {
    expect(typeOf().leash).toBe('none');
  });

  it('stops a melee type a hair inside its range', () => {
    const stop = (speed, attackRange = 80) =>
      typeOf({ behavior: 'melee', speed, attackRange }, { tickRate: 20 }).forms[0].standOff[1];
    expect([stop(100), stop(1000), stop(100, 0)]).toEqual([77.5, 76, 0]);
    expect(stop(0)).toBeCloseTo(80 - 80e-6, 9);
  });

  it('can be custom', () => {
    const drift = defineBehavior({ name: 'drift', version: 2, memory: { angle: 0 }, steer() {} });
    for (const behaviors of [[drift], { drift }]) {
      const [type] = definePack(source(LEASHED, { behavior: 'drift' }), { behaviors }).types;
      expect(type).toMatchObject({ movement: 'custom', steering: drift, melee: false, aggro: 'always', leash: 'none' });
    }
    const error = errorOf(() => definePack(source({}, { behavior: 'drfit' }), { behaviors: [drift] }));
    expect(error.message).toBe('enemies.bat.behavior: unknown behavior "drfit"; did you mean "drift"?');
  });

  it('is refused when it is badly defined', () => {
    const steer = () => {};
    expect(() => defineBehavior({ name: 'chase', steer })).toThrow(/name.*not built in/);
    expect(() => defineBehavior({ name: 'a' })).toThrow(/steer.*a function/);
    expect(() => defineBehavior({ name: 'a', steer, memory: { seen: [] } })).toThrow(/memory\.seen.*a number/);
    expect(() => defineBehavior({ name: 'a', steer, memroy: {} })).toThrow('did you mean "memory"?');
    expect(() => definePack(source(), { behaviours: [] })).toThrow('did you mean "behaviors"?');
    const twins = [1, 2].map((version) => defineBehavior({ name: 'a', version, steer }));
    expect(() => definePack(source(), { behaviors: twins })).toThrow(/two are named "a"/);
  });
});

describe('phases', () => {
  it('build on each other in falling order of hp, however they are written', () => {
    const { forms } = typeOf({
      speed: 10,
      phases: [
        { below: '25%', shot: { count: 6 } },
        { below: '75%', speed: 20, shot: { every: 2, speed: 50, damage: 3, radius: 2 } },
      ],
    });
    expect(forms.map((form) => [form.below, form.speed, form.shot?.count, form.shot?.radius])).toEqual([
      [1, 10, undefined, undefined],
      [0.75, 20, 1, 2],
      [0.25, 20, 6, 2],
    ]);
  });
});

describe('waves', () => {
  const wavesOf = (waves, rest = {}) => packOf({ waves, ...rest }).waves;

  it('need little', () => {
    expect(wavesOf({ phases: [{ at: 9, scaling: { hp: 2 } }, {}], scheduled: [{ enemy: 'bat' }] })).toEqual({
      ring: [80, 120],
      phases: [
        { at: 0, name: 'Phase 1', every: 1, count: [1, 1], minimum: 0, scaling: UNSCALED },
        { at: 9, name: 'Phase 2', every: 1, count: [1, 1], minimum: 0, scaling: { ...UNSCALED, hp: 2 } },
      ],
      scheduled: [{ at: 0, enemy: 'bat', count: [1, 1], scaling: UNSCALED }],
    });
  });

  it("arrive on the leash's ring unless they have their own", () => {
    expect(wavesOf({}, { leash: { ring: 30 } }).ring).toEqual([30, 30]);
  });

  it.each([
    [[0, 30, 50], { from: 30 }, [30, 70]],
    [[0, 30, 50], { from: 50 }, [50, 70]],
    [[0, 30, 50], { from: 30, until: 200 }, [30, 200]],
    [[0, 30, 50], { from: 90 }, [0, 90]],
    [[0], {}, [0, 60]],
  ])('starting at %j with repeat %j loop over %j', (starts, repeat, [start, end]) => {
    expect(wavesOf({ phases: starts.map((at) => ({ at })), repeat }).repeat).toEqual({ start, end, scaling: UNSCALED });
  });
});

describe('readSpawn', () => {
  it('reads one spawn as the pack would', () => {
    const spawn = { enemy: 'bat', x: 1, y: 2, respawn: '1m' };
    const pack = packOf({ spawns: [spawn] });
    expect(pack.readSpawn(spawn)).toEqual(pack.spawns[0]);
    expect(pack.spawns[0]).toEqual({ ...spawn, z: 0, count: 1, wanderRadius: 0, respawn: 60, respawnVariance: 0 });
  });

  it('throws all the problems of a bad one', () => {
    const { problems } = errorOf(() => packOf().readSpawn({ enemy: 'bta', x: Number.NaN, y: 0 }));
    expect(problems.map((problem) => problem.path)).toEqual(['x', 'enemy']);
  });
});
