import { ArgumentError, defineEffect, LIMITS } from 'mobwright';
import { describe, expect, it } from 'vitest';
import { lost, lostBy, ofKind, run, scene, shotsOf, spawnOne } from './scene.js';

const dummies = (places, rest = {}) => {
  const world = scene({ dummy: { hp: 1000, behavior: 'sniper_fixed', aggro: 'never' }, rat: { hp: 1000 } }, rest);
  return { world, ids: places.map(([x, y]) => spawnOne(world, 'dummy', x, y)) };
};
const FROM_PLAYER = { x: 0, y: 0, aim: 0, by: 1 };

describe('damage and healing', () => {
  it('add up an amount, a share and a factor, and drain', () => {
    const damage = { amount: 5, share: 0.1, factor: 2, drain: 0.5 };
    const world = scene({ leech: { hp: 100, damage: 3, skills: [{ every: 1, do: { damage } }] } });
    const id = spawnOne(world, 'leech', 10, 0, { hp: 10 });
    run(world, 1);
    expect([lost(world), world.enemy(id).hp]).toEqual([111, 65.5]);
  });

  it('neither heed nor start immunity, and meet defense only if they ask for it', () => {
    const world = scene({}, {}, { player: { immunity: 5, defense: 3 } });
    world.perform([{ damage: 10 }, { damage: 10 }, { damage: { amount: 10, defense: true } }], { x: 0, y: 0 });
    expect(lost(world)).toBe(27);
    world.perform({ shot: { speed: 1, damage: 100, count: 2 } }, { x: 0, y: 0 });
    world.step();
    world.perform({ damage: 1 }, { x: 0, y: 0 });
    expect(lost(world)).toBe(128);
  });

  it('roll every whole number of a range, whose mean is what reads give', () => {
    const world = scene({ ogre: { hp: 9, behavior: 'melee', aggro: 'always', damage: [3, 7], attackInterval: 0.02 } });
    const id = spawnOne(world, 'ogre', 5, 0);
    const amounts = ofKind(run(world, 2), 'playerHit').map(({ amount }) => amount);
    expect([[...new Set(amounts)].sort(), world.enemy(id).damage]).toEqual([[3, 4, 5, 6, 7], 5]);
  });

  it('meet resistances, from the type, its parent, an affix or the player', () => {
    const enemies = {
      lich: { hp: 1000, resist: { poison: 1, holy: -0.5 }, damage: 10, element: 'cold' },
      elder: { extends: 'lich', resist: { fire: '25%' } },
    };
    const world = scene(
      enemies,
      { affixes: { warded: { resist: { fire: 0.25 } } } },
      { player: { resist: { cold: 0.2 } } },
    );
    const id = spawnOne(world, 'elder', 0, 0, { affixes: ['warded'] });
    for (const element of ['poison', 'holy', 'fire', 'toString']) world.damage(id, 100, { element });
    expect(ofKind(run(world, 1 / 60), 'damaged').map(({ amount }) => amount)).toEqual([0, 150, 50, 100]);
    expect(lost(world)).toBe(8);
  });
});

describe('a shot', () => {
  const fire = (shot, time, places = [], rest = {}) => {
    const { world, ids } = dummies(places, rest);
    world.perform({ shot: { speed: 10, damage: 1, lifetime: 20, ...shot } }, FROM_PLAYER);
    run(world, time);
    return { world, wounds: ids.map((id) => lostBy(world, id)), shot: shotsOf(world)[0] };
  };

  it('turns, and speeds up as far as its limit', () => {
    const { vx, vy } = fire({ turn: Math.PI / 2 }, 1).shot;
    expect([vx, vy]).toEqual([expect.closeTo(0, 6), expect.closeTo(10, 6)]);
    expect(fire({ accelerate: 10, maxSpeed: 25 }, 3).shot.vx).toBe(25);
    expect(fire({ accelerate: -10 }, 3).shot.vx).toBe(0);
    expect(fire({ accelerate: -10, minSpeed: -10 }, 3).shot.vx).toBe(-10);
  });

  it('homes', () => {
    expect(fire({}, 5, [[0, 20]]).wounds).toEqual([0]);
    expect(fire({ homing: 2 }, 5, [[0, 20]]).wounds).toEqual([1]);
  });

  it('pierces as many as it is told, each once', () => {
    const row = [5, 10, 15, 20].map((x) => [x, 0]);
    expect(fire({ pierce: 2 }, 3, row).wounds).toEqual([1, 1, 1, 0]);
    expect(fire({ pierce: true, speed: 5000 }, 1 / 60, row).wounds).toEqual([1, 1, 1, 1]);
  });

  it('bounces from foe to foe, and off walls', () => {
    expect(
      fire({ bounce: 2 }, 9, [
        [5, 0],
        [5, 8],
        [-9, 9],
        [-30, 0],
      ]).wounds,
    ).toEqual([1, 1, 1, 0]);
    const grid = { cell: 10, x: 10, y: -50, rows: Array(10).fill('#') };
    const { vx, vy } = fire({ bounce: 1, angle: Math.PI / 4 }, 3, [], { grid }).shot;
    expect([vx, vy]).toEqual([expect.closeTo(-7.07, 2), expect.closeTo(7.07, 2)]);
  });

  it('circles its caster, and hits a foe on each lap', () => {
    const skills = { moons: { do: { shot: { orbit: 10, speed: 20 * Math.PI, count: 2, damage: 1, lifetime: 3 } } } };
    const { world, ids } = dummies([[107, 7]], { skills });
    world.updatePlayer(1, { skills: ['moons'] });
    expect(world.cast(1, 'moons', { x: 1, y: 0 })).toBe('ok');
    world.movePlayer(1, 100, 0);
    run(world, 2);
    expect(shotsOf(world).map(({ x, y }) => Math.hypot(x - 100, y))).toEqual([
      expect.closeTo(10, 6),
      expect.closeTo(10, 6),
    ]);
    expect(lostBy(world, ids[0])).toBe(4);
  });

  it('aims ahead of a player who keeps going', () => {
    const wounds = (aim) => {
      const world = scene({ archer: { hp: 1, skills: [{ every: 1, do: { shot: { speed: 60, damage: 1, aim } } }] } });
      spawnOne(world, 'archer', 50, 0);
      for (let step = 0; step < 170; step++) {
        world.movePlayer(1, 0, step / 3);
        world.step();
      }
      return lost(world);
    };
    expect([wounds('at'), wounds('ahead') > 0]).toEqual([0, true]);
  });

  it('runs onHit on its victim and onEnd where it ends, and its parts spare that victim', () => {
    const onEnd = { shot: { count: 3, spread: 0.1, speed: 10, damage: 100 } };
    const { world, wounds } = fire({ onHit: { damage: 10 }, onEnd }, 1, [[5, 0]]);
    expect([wounds, world.shots.count]).toEqual([[11], 3]);
  });
});

describe('an area', () => {
  const places = [
    [5, 0],
    [15, 0],
    [-5, 0],
    [0, 15],
    [30, 0],
  ];
  const inside = (area, time = 0) => {
    const { world, ids } = dummies(places);
    world.perform({ area: { ...area, do: { damage: 1 } } }, FROM_PLAYER);
    run(world, time);
    return ids.map((id) => lostBy(world, id));
  };

  it.each([
    [{ radius: 20 }, [1, 1, 1, 1, 0]],
    [{ radius: 20, max: 2 }, [1, 0, 1, 0, 0]],
    [{ shape: 'ring', radius: 20, innerRadius: 10 }, [0, 1, 0, 1, 0]],
    [{ shape: 'cone', radius: 20, angle: 1 }, [1, 1, 0, 0, 0]],
    [{ shape: 'cone', radius: 20, angle: 4 }, [1, 1, 0, 1, 0]],
    [{ shape: 'line', length: 40, width: 2 }, [1, 1, 0, 0, 1]],
  ])('%j covers its shape', (area, hit) => expect(inside(area)).toEqual(hit));

  it('pulses as it begins and each `every`, and without that acts once on each', () => {
    expect(inside({ radius: 6, seconds: 5, every: 1 }, 9)).toEqual([5, 0, 5, 0, 0]);
    expect(inside({ radius: 6, seconds: 5 }, 9)).toEqual([1, 0, 1, 0, 0]);
  });

  it('skips nobody however fast it sweeps', () => {
    expect(inside({ shape: 'line', length: 20, width: 1, seconds: 0.1, sweep: 20 }, 1)).toEqual([1, 1, 0, 1, 0]);
  });

  it('follows its caster to the caster’s death, and can serve allies', () => {
    const area = { radius: 5, seconds: 99, every: 1, follow: true, affects: 'allies', do: { heal: { amount: 1 } } };
    const world = scene({ bard: { hp: 50, reactions: [{ on: 'spawn', do: { area } }] }, rat: { hp: 50 } });
    const [bard, rat] = [spawnOne(world, 'bard', 100, 0), spawnOne(world, 'rat', 203, 0, { hp: 10 })];
    world.teleport(bard, 200, 0);
    run(world, 2.5);
    expect([
      world.enemy(rat).hp,
      world.areas.count,
      world.areas.x[0],
      world.pack.skills[world.areas.skill[0]].on,
    ]).toEqual([13, 1, 200, 'spawn']);
    world.damage(bard, 50);
    world.step();
    expect(world.areas.count).toBe(0);
  });
});

describe('the other effects', () => {
  const once = (effects, more = {}) => {
    const world = scene({ mage: { hp: 100, skills: [{ every: 1, do: effects }] }, drake: { hp: 400, radius: 3 } });
    const id = spawnOne(world, 'mage', 10, 0, more);
    return { world, id, events: run(world, 1) };
  };

  it('push a player by an event, and never pull it past the caster', () => {
    expect(ofKind(once({ push: { distance: 4, seconds: 0.5 } }).events, 'pushed')).toMatchObject([
      { player: 1, dx: -4, seconds: 0.5 },
    ]);
    expect(ofKind(once({ push: -100 }).events, 'pushed')).toMatchObject([{ dx: 8 }]);
  });

  it('push an enemy over time', () => {
    const { world } = dummies([]);
    const id = spawnOne(world, 'rat', 10, 0);
    world.perform({ push: { distance: 30, seconds: 1 } }, FROM_PLAYER);
    expect([0.5, 2].map((time) => run(world, time) && world.enemy(id).x)).toEqual([
      expect.closeTo(25, 6),
      expect.closeTo(40, 6),
    ]);
  });

  it.each([
    ['target', 2],
    ['behind', -2],
  ])('blink to %s', (to, x) => {
    const { world, id } = once({ blink: { to } });
    expect(world.enemy(id).x).toBeCloseTo(x, 6);
  });

  it('transform under the same id, with the same share of HP', () => {
    const { world, id, events } = once({ transform: 'drake' }, { hp: 50, data: { quest: 7 } });
    expect(world.enemy(id)).toMatchObject({
      type: 'drake',
      hp: 200,
      maxHp: 400,
      radius: 3,
      data: { quest: 7 },
      target: 1,
    });
    expect(events.map(({ kind }) => kind)).toEqual(['spawned', 'fired', 'transformed']);
  });

  it('self-destruct, and pay nothing for it', () => {
    const { world, events } = once([{ die: true }, { wait: 0 }, { area: { radius: 20, do: { damage: 5 } } }]);
    expect([lost(world), ofKind(events, 'died')]).toMatchObject([5, [{ xp: 0, drops: [], byEnemy: 0 }]]);
  });

  it('include a game’s own', () => {
    const tithe = defineEffect({
      name: 'tithe',
      run: ({ target, perform }, share) => perform({ damage: target.hp * share }),
    });
    const world = scene({ monk: { hp: 1, skills: [{ every: 1, do: { tithe: 0.5 } }] } }, {}, { effects: [tithe] });
    spawnOne(world, 'monk', 10, 0);
    run(world, 2);
    expect(world.player(1).hp).toBe(250);
  });

  it('are checked by perform as in a pack', () => {
    const world = scene({});
    expect(() => world.perform({ damgae: 1 }, { x: 0, y: 0 })).toThrow(/perform: .*did you mean "damage"/);
    expect(() => world.perform({ status: 'slwo' }, { x: 0, y: 0 })).toThrow(ArgumentError);
  });
});

describe('a chain that feeds itself', () => {
  const cut = (events) => ofKind(events, 'chainCut').length;

  it('ends when two strike back at each other', () => {
    const thorn = { hp: 1e9, reactions: [{ on: 'hit', do: { damage: { amount: 1, to: 'attacker' } } }] };
    const world = scene({
      thorn: { ...thorn, skills: [{ every: 1, do: { damage: 1 } }] },
      other: { ...thorn, faction: 'players' },
    });
    const [a] = [spawnOne(world, 'thorn', 100, 0), spawnOne(world, 'other', 110, 0)];
    expect([cut(run(world, 1)), lostBy(world, a)]).toEqual([1, LIMITS.chain / 2]);
  });

  it('ends when shots split for ever', () => {
    const skills = {
      split: { do: { shot: { count: 3, spread: 2, speed: 1, lifetime: 0.01, onEnd: { use: 'split' } } } },
    };
    const world = scene({}, { skills });
    world.perform({ use: 'split' }, { x: 500, y: 0 });
    expect([cut(run(world, 0.5)) > 0, world.shots.count]).toEqual([true, 0]);
  });

  it('ends when a death summons what dies at once', () => {
    const reactions = [
      { on: 'spawn', do: { die: true } },
      { on: 'death', do: { summon: { enemy: 'spark', count: 2 } } },
    ];
    const world = scene({ spark: { hp: 1, reactions } }, { pool: { capacity: 20 } });
    spawnOne(world, 'spark', 50, 0);
    expect([cut(world.drainEvents()), world.count <= 20]).toEqual([1, true]);
  });

  it('but a row of barrels goes up to its end', () => {
    const reactions = [{ on: 'death', do: { area: { radius: 3, affects: 'allies', do: { damage: 1 } } } }];
    const world = scene({ barrel: { hp: 1, reactions } });
    const { ids } = world.spawn(Array.from({ length: 200 }, (_, at) => ({ type: 'barrel', x: 3 * at, y: 50 })));
    world.damage(ids[0], 1);
    expect([cut(world.drainEvents()), world.count]).toEqual([0, 0]);
  });
});
