import { describe, expect, it } from 'vitest';
import { lost, lostBy, ofKind, run, scene, seconds, shotsOf, spawnOne } from './scene.js';

const caster = (skills, type = {}, rest = {}) => {
  const world = scene({ mage: { hp: 100, skills, ...type }, rat: { hp: 100 } }, rest);
  return { world, id: spawnOne(world, 'mage', 10, 0) };
};
const stateOf = (world, id) => world.explain(id).skills.map(({ state }) => state);

describe('a skill', () => {
  it('is first ready one cooldown after the spawn, and cools down from its release', () => {
    const { world } = caster([{ id: 'zap', every: 2, telegraph: 1, do: { damage: 5 } }]);
    const events = run(world, 7);
    expect(seconds(ofKind(events, 'telegraphed'))).toEqual([2, 5]);
    expect(seconds(ofKind(events, 'fired'))).toEqual([3, 6]);
    expect(ofKind(events, 'playerHit')[0]).toMatchObject({ amount: 5, cause: 'skill', skill: 'zap', id: 0 });
  });

  it('is cast one at a time, in order of priority', () => {
    const skill = (id, telegraph) => ({ id, every: 1, telegraph, do: { damage: 1 } });
    const { world } = caster([skill('first', 1), skill('second', 0.5), skill('third', 0)]);
    const events = run(world, 2.6).filter(({ ability }) => ability);
    expect(events.map(({ kind, ability }) => `${kind} ${ability}`)).toEqual([
      'telegraphed first',
      'fired first',
      'telegraphed second',
      'fired second',
      'fired third',
    ]);
  });

  it('announces the shape that it then hits', () => {
    const area = { shape: 'cone', radius: 20, angle: 1, do: { damage: 7 } };
    const { world } = caster([{ every: 1, telegraph: 1, do: { area } }], { speed: 0 });
    world.addPlayer({ id: 2, x: 10, y: 15, hp: 1000 });
    const [{ shape }] = ofKind(run(world, 1.5), 'telegraphed');
    expect(shape).toMatchObject({ kind: 'cone', x: 10, y: 0, radius: 20, angle: 1, directionX: -1, directionY: 0 });
    world.movePlayer(1, 10, 15);
    world.movePlayer(2, -5, 2);
    run(world, 0.6);
    expect([lost(world, 1), lost(world, 2)]).toEqual([0, 7]);
  });

  it.each([
    ['damage', true, (world, id) => world.damage(id, 1), 1],
    ['damage', false, (world, id) => world.damage(id, 1), 0],
    ['status', false, (world, id) => world.applyStatus(id, { kind: 'stun', seconds: 0.1 }), 1],
  ])('is broken by %s when interruptible is %s', (cause, interruptible, act, broken) => {
    const { world, id } = caster([{ id: 'bolt', every: 1, telegraph: 1, interruptible, do: { damage: 5 } }]);
    run(world, 1.5);
    act(world, id);
    const events = run(world, 0.9);
    expect(ofKind(events, 'interrupted')).toMatchObject(broken ? [{ id, ability: 'bolt', cause }] : []);
    expect(lost(world)).toBe(broken ? 0 : 5);
  });

  it('says why it waits', () => {
    const base = { every: 1, do: { damage: 1 } };
    const { world, id } = caster([
      { ...base, range: 5 },
      { ...base, minRange: 50 },
      { ...base, when: { hpBelow: 0.5 } },
      { ...base, every: 60 },
      { ...base, every: undefined },
      { ...base, target: 'weakest-ally' },
    ]);
    run(world, 3);
    expect(stateOf(world, id)).toEqual([
      'out-of-range',
      'too-close',
      'condition',
      'cooldown',
      'on-demand',
      'no-target',
    ]);
    expect(lost(world)).toBe(0);
    world.movePlayer(1, 6, 0);
    world.step();
    expect(lost(world)).toBe(1);
  });

  it('finds the farthest foe, a random one, and the weakest ally', () => {
    const { world } = caster([
      { every: 1, target: 'farthest-foe', do: { damage: 100 } },
      { every: 0.1, target: 'random-foe', do: { damage: 1 } },
      { every: 1, range: 50, target: 'weakest-ally', do: { heal: { amount: 30 } } },
    ]);
    world.addPlayer({ id: 2, x: 90, y: 0, hp: 1000 });
    const [light, grave, far] = [
      spawnOne(world, 'rat', 20, 0),
      spawnOne(world, 'rat', 30, 0),
      spawnOne(world, 'rat', 99, 0),
    ];
    for (const [rat, wound] of [
      [light, 10],
      [grave, 60],
      [far, 90],
    ])
      world.damage(rat, wound);
    run(world, 1.05);
    expect([light, grave, far].map((rat) => lostBy(world, rat))).toEqual([10, 30, 90]);
    expect(lost(world, 1) + lost(world, 2)).toBe(110);
    expect([lost(world, 1) > 0, lost(world, 2) > 100]).toEqual([true, true]);
  });

  it('comes and goes with a phase', () => {
    const skill = (name) => ({ every: 1, do: { signal: name } });
    const { world, id } = caster([skill('calm')], { phases: [{ below: 0.5, skills: [skill('wild')] }] });
    const names = () => ofKind(run(world, 2), 'signalled').map(({ name }) => name);
    expect(names()).toEqual(['calm', 'calm']);
    world.damage(id, 60);
    expect(names()).toEqual(['wild', 'wild']);
  });
});

describe('a sequence', () => {
  const spiral = { repeat: { times: 4, every: 0.5, rotate: Math.PI / 2, do: { shot: { speed: 1, lifetime: 99 } } } };

  it('repeats, turns its aim, and only then goes on', () => {
    const { world } = caster([{ every: 100, do: [spiral, { wait: 1 }, { signal: 'done' }] }]);
    run(world, 100, 1);
    const events = run(world, 3);
    expect(shotsOf(world).map(({ vx, vy }) => [Math.round(vx) + 0, Math.round(vy) + 0])).toEqual([
      [-1, 0],
      [0, -1],
      [1, 0],
      [0, 1],
    ]);
    expect(ofKind(events, 'signalled').map(({ tick }) => tick - 100)).toEqual([150]);
  });

  it('keeps a pace that is quicker than the steps', () => {
    const world = scene({}, {});
    world.perform({ repeat: { times: 100, every: 0.001, do: { signal: 'x' } } }, { x: 0, y: 0 });
    expect(ofKind(run(world, 0.05, 0.05), 'signalled')).toHaveLength(51);
  });

  it.each([
    ['death', (world, id) => world.damage(id, 100)],
    ['a stun', (world, id) => world.applyStatus(id, { kind: 'stun', seconds: 0.1 })],
  ])('ends at its caster’s %s', (_, act) => {
    const { world, id } = caster([{ every: 5, do: spiral }]);
    run(world, 5.6);
    act(world, id);
    run(world, 2);
    expect(world.shots.count).toBe(2);
  });

  it('that a death starts outlives the caster, whatever the skill’s range and wind-up', () => {
    const skills = {
      bomb: { every: 9, range: 1, telegraph: 5, do: [{ wait: 1 }, { area: { radius: 20, do: { damage: 9 } } }] },
    };
    const { world, id } = caster([], { reactions: [{ on: 'death', do: { use: 'bomb' } }] }, { skills });
    world.damage(id, 100);
    run(world, 0.9);
    expect(lost(world)).toBe(0);
    run(world, 0.2);
    expect(lost(world)).toBe(9);
  });

  it('picks by weight', () => {
    const world = scene({});
    const pick = [{ weight: 3, do: { signal: 'a' } }, { do: { signal: 'b' } }, { weight: 0, do: { signal: 'c' } }];
    world.perform({ repeat: { times: 2000, do: { pick } } }, { x: 0, y: 0 });
    const names = ofKind(world.drainEvents(), 'signalled').map(({ name }) => name);
    expect(new Set(names)).toEqual(new Set(['a', 'b']));
    expect(names.filter((name) => name === 'a').length / 2000).toBeCloseTo(0.75, 1);
  });
});

describe('a reaction', () => {
  const signals = (events) => ofKind(events, 'signalled').map(({ name }) => name);
  const rows = (...triggers) => triggers.map((on) => ({ on, do: { signal: on } }));

  it('runs at each of its triggers, in the order in which they happen', () => {
    const reactions = rows('spawn', 'idle', 'aggro', 'hit', 'strike', 'kill', 'ally-death', 'evade', 'death');
    const ogre = { hp: 100, behavior: 'melee', speed: 10, damage: 2000, attackRange: 3, reactions };
    const world = scene({ ogre, rat: { hp: 1 } });
    const [id, rat] = [spawnOne(world, 'ogre', 10, 0), spawnOne(world, 'rat', 30, 0)];
    expect(signals(run(world, 1))).toEqual(['spawn', 'idle']);
    world.damage(rat, 1);
    world.damage(id, 1, { by: 1 });
    expect(signals(run(world, 5))).toEqual(['ally-death', 'hit', 'aggro', 'kill', 'strike', 'evade', 'idle']);
    world.damage(id, 100);
    expect(signals(world.drainEvents())).toEqual(['death']);
  });

  it('tests the hit’s element, tag and distance, and has `every` as its cooldown', () => {
    const row = (name, more) => ({ on: 'hit', do: { signal: name }, ...more });
    const reactions = [
      row('fire', { when: { element: 'fire' } }),
      row('arrow', { when: { tag: 'arrow', hitBeyond: 5 } }),
      row('near', { when: { hitWithin: 5 } }),
      row('rare', { every: 10 }),
    ];
    const { world, id } = caster([], { reactions });
    world.damage(id, 1, { by: 1, element: 'fire' });
    world.damage(id, 1, { by: 1, tag: 'arrow' });
    expect(signals(world.drainEvents())).toEqual(['fire', 'rare', 'arrow']);
  });

  it('that hurts on a strike does not set itself off again', () => {
    const world = scene({ bat: { hp: 9, damage: 1, reactions: [{ on: 'strike', do: { damage: 10 } }] } });
    spawnOne(world, 'bat');
    world.step();
    expect(lost(world)).toBe(11);
  });

  it('runs when there is no way to the target', () => {
    const grid = { cell: 10, x: -15, y: -15, rows: ['###', '#.#', '###'] };
    const world = scene({ ape: { hp: 9, speed: 5, reactions: rows('unreachable') } }, { grid });
    spawnOne(world, 'ape', 40, 0);
    expect(signals(run(world, 1))).toEqual(['unreachable']);
  });

  it('can set and test a stance, and count adds', () => {
    const reactions = [
      { every: 1, when: { addsBelow: 2 }, do: { summon: 'rat' } },
      { when: { addsAtLeast: 2 }, do: { stance: 'guarded' } },
      { when: { stance: 'guarded' }, do: { signal: 'safe' } },
    ];
    const { world, id } = caster([], { reactions });
    expect(signals(run(world, 5))).toEqual(['safe']);
    expect([world.count, world.enemy(id).stance]).toEqual([3, 'guarded']);
  });
});
