import { describe, expect, it } from 'vitest';
import { lost, lostBy, ofKind, packOf, run, scene, seconds, spawnOne } from './scene.js';

const names = (events) => ofKind(events, 'signalled').map(({ name }) => name);
const aura = { area: { radius: 20, follow: true, seconds: 3600, every: 1, do: { damage: 5 } } };

describe('a death or a phase', () => {
  it.each([
    ['shockwave', { radius: 20, damage: 5 }],
    ['shot', { speed: 10, damage: 5 }],
    ['summon', { enemy: 'imp' }],
  ])('does not wait for the cooldown of its own %s', (name, fields) => {
    const world = scene({
      imp: { hp: 1 },
      mage: { hp: 5, [name]: { every: 5, ...fields }, onDeath: { [name]: fields } },
    });
    const id = spawnOne(world, 'mage', 10, 0);
    run(world, 1);
    world.damage(id, 99, { by: 1 });
    expect(world.shots.count + world.shockwaves.count + world.count).toBe(1);
  });

  it('does not wait for a skill that is called phase', () => {
    const boss = { hp: 100, skills: [{ id: 'phase', every: 5, do: { blink: 5 } }], phases: [{ below: 0.5, speed: 3 }] };
    const world = scene({ boss });
    const id = spawnOne(world, 'boss', 10, 0);
    world.damage(id, 80, { by: 1 });
    expect(world.enemy(id).phase).toBe(1);
  });
});

describe('a reset', () => {
  const statuses = { thorns: { reflect: 0.5, stacks: 5 } };
  const opening = { on: 'spawn', do: [{ status: 'thorns' }, aura, { summon: { enemy: 'imp', count: 2 } }] };
  const guard = { hp: 100, behavior: 'melee', speed: 50, aggro: 'passive', chaseRange: 40, reactions: [opening] };
  const kit = (world) => [world.enemy(0).statuses.map(({ stacks }) => stacks), world.areas.count, world.count];

  it.each(['return', 'give-up'])('leaves one with the leash %s as its spawn rows made it', (leash) => {
    const world = scene(
      { imp: { hp: 1, aggro: 'never' }, guard: { ...guard, leash } },
      { statuses, spawns: [{ enemy: 'guard', x: 0, y: 30, wanderRadius: 0 }] },
    );
    run(world, 30);
    expect([kit(world), world.ids()]).toEqual([
      [[1], 1, 3],
      [0, 1, 2],
    ]);
    world.damage(0, 1, { by: 1 });
    world.damage(1, 1, { by: 1 });
    world.movePlayer(1, 500, 0);
    run(world, 60);
    expect([kit(world), world.ids()]).toEqual([
      [[1], 1, 3],
      [0, 3, 4],
    ]);
  });

  it('starts an enrage timer over after a wipe, even if the boss is unhurt', () => {
    const reactions = [{ on: 'aggro', do: [{ wait: 30 }, { signal: 'enrage' }] }];
    const world = scene(
      { boss: { hp: 500, aggro: 'aggressive', aggroRange: 30, reactions } },
      { spawns: [{ enemy: 'boss', x: 0, y: 10 }] },
    );
    run(world, 1);
    world.damagePlayer(1, 1e4);
    run(world, 4);
    world.revivePlayer(1);
    expect(seconds(ofKind(run(world, 40), 'signalled')).map(Math.round)).toEqual([35]);
  });
});

describe('a new life', () => {
  it('is not struck by what its last one left behind', () => {
    const pool = { area: { at: 'target', radius: 5, seconds: 5, every: 1, do: { damage: 10 } } };
    const reactions = [{ on: 'death', do: [pool, { wait: 2 }, { die: true }] }];
    const world = scene(
      { wisp: { hp: 100, respawn: 1, aggro: 'passive', reactions } },
      { statuses: { thorns: { reflect: 1 } }, spawns: [{ enemy: 'wisp', x: 0, y: 50 }] },
    );
    world.damage(0, 999, { by: 1 });
    world.applyPlayerStatus(1, { kind: 'thorns' });
    expect(ofKind(run(world, 7), 'died')).toHaveLength(1);
    expect([lost(world), lostBy(world, 0)]).toEqual([50, 0]);
  });

  it('of a player is not struck by what was aimed at the last', () => {
    const world = scene({ witch: { hp: 9, skills: [{ every: 9, do: [{ wait: 3 }, { damage: 50 }] }] } });
    spawnOne(world, 'witch', 5, 0);
    run(world, 9.5);
    world.damagePlayer(1, 1e4);
    world.revivePlayer(1);
    run(world, 3);
    expect(lost(world)).toBe(0);
  });

  it('can be evicted once a transform has taken its protection', () => {
    const egg = { hp: 50, protected: true, reactions: [{ on: 'hit', do: { transform: 'rat' } }] };
    const world = scene({ rat: { hp: 5 }, egg }, { pool: { capacity: 2, overflow: 'evict-oldest' } });
    const id = spawnOne(world, 'egg', 50, 0);
    spawnOne(world, 'rat', 60, 0);
    spawnOne(world, 'rat', 70, 0);
    world.damage(id, 1);
    expect(world.spawn([{ type: 'rat', x: 1, y: 1 }]).evicted).toEqual([id]);
  });
});

describe('a charm', () => {
  const statuses = { charm: { seconds: 20, faction: 'players' }, traitor: { seconds: 20, faction: 'enemies' } };

  it('turns an aura on its old allies, and ends what the skills were doing', () => {
    const barrage = { every: 0.25, do: { repeat: { times: 10, every: 1, do: { damage: 5 } } }, range: 11 };
    const world = scene(
      { mage: { hp: 100, skills: [barrage], reactions: [{ on: 'spawn', do: aura }] }, rat: { hp: 1000 } },
      { statuses },
    );
    const [mage, rat] = [spawnOne(world, 'mage', 10, 0), spawnOne(world, 'rat', 25, 0)];
    run(world, 0.5);
    world.applyStatus(mage, { kind: 'charm', by: 1 });
    const before = lost(world);
    run(world, 10);
    expect([lost(world) - before, lostBy(world, rat)]).toEqual([0, 50]);
  });

  it('takes one out of the way of a sequence', () => {
    const world = scene(
      { mage: { hp: 9, skills: [{ every: 1, do: [{ wait: 0.5 }, { damage: 5 }] }] }, pet: { hp: 99, aggro: 'never' } },
      { statuses },
      { player: { targetable: false } },
    );
    spawnOne(world, 'mage', 10, 0);
    const pet = spawnOne(world, 'pet', 3, 0, { owner: 1 });
    run(world, 2.2);
    world.applyStatus(pet, { kind: 'traitor' });
    run(world, 2);
    expect(lostBy(world, pet)).toBe(5);
  });

  it("gives a pet's owner no credit for what it does against them", () => {
    const world = scene({ pet: { hp: 50, speed: 20, damage: 5 } }, { statuses });
    world.applyStatus(spawnOne(world, 'pet', 3, 0, { owner: 1 }), { kind: 'traitor' });
    expect(new Set(ofKind(run(world, 1), 'playerHit').map(({ by }) => by))).toEqual(new Set([undefined]));
  });
});

describe('a wind-up', () => {
  const blast = { area: { at: 'target', radius: 8, do: { damage: 50 } } };
  const casting = (effects, more = {}, skill = {}) => {
    const mage = {
      hp: 50,
      speed: 1,
      aggro: 'aggressive',
      skills: [{ every: 1, telegraph: 1, do: effects, ...skill }],
      ...more,
    };
    const world = scene({ rat: { hp: 5 }, mage });
    const id = spawnOne(world, 'mage', 20, 0);
    return { world, id, told: ofKind(run(world, 1.4), 'telegraphed')[0] };
  };

  it.each([
    ['a change of side', (world, id) => world.updateEnemy(id, { faction: 'players' })],
    ['an order', (world, id) => world.order(id, { kind: 'walk', x: 99, y: 99 })],
    ["its target's death", (world) => world.damagePlayer(1, 1e4)],
    ['flight', (world, id) => world.damage(id, 1), { flee: 1 }],
    ['a transform', (world, id) => world.damage(id, 1), { transform: 'rat' }],
  ])('says that it was broken off by %s', (_, act, effect = { signal: 'none' }) => {
    const { world, id } = casting(blast, { reactions: [{ on: 'hit', do: effect }] });
    act(world, id);
    const events = run(world, 0.9);
    expect([ofKind(events, 'interrupted').map(({ cause }) => cause), ofKind(events, 'fired')]).toEqual([
      ['cancelled'],
      [],
    ]);
  });

  it.each([
    [25, 50],
    [900, 0],
  ])('with no shape hits a target %d away for %d', (away, damage) => {
    const { world } = casting({ damage: 50 }, {}, { range: 30 });
    world.movePlayer(1, 20 + away, 0);
    run(world, 0.9);
    expect(lost(world)).toBe(damage);
  });

  it('shows where a blast after a blink will fall, and keeps to that', () => {
    const { world, id, told } = casting([{ blink: { to: 'target' } }, { area: { radius: 8, do: { damage: 50 } } }]);
    world.movePlayer(1, 0, 60);
    run(world, 0.65);
    expect([told.shape.x, told.shape.y, lost(world)]).toEqual([2, 0, 0]);
    expect(world.enemy(id).x).toBeCloseTo(2, 0);
  });

  it('lets an instant use through, and has one with a wind-up wait its turn, once', () => {
    const skills = { quick: { do: { signal: 'quick' } }, slow: { telegraph: 0.5, do: { signal: 'slow' } } };
    const reactions = [
      { on: 'hit', do: { use: 'quick' } },
      { on: 'hit', do: { use: 'slow' } },
    ];
    const world = scene(
      { mage: { hp: 99, reactions, skills: [{ every: 9, telegraph: 2, do: { signal: 'own' } }] } },
      { skills },
    );
    const id = spawnOne(world, 'mage', 5, 0);
    run(world, 9.5);
    world.damage(id, 1);
    world.damage(id, 1);
    expect(names(run(world, 5))).toEqual(['quick', 'quick', 'own', 'slow']);
  });
});

describe('effects', () => {
  const casting = (effects, enemies, rest = {}) =>
    scene(enemies, { skills: { it: { manual: true, do: effects } }, player: { skills: ['it'] }, ...rest });

  it.each([5, 10, 20, 40])('bring a homing shot round to a still target %d away', (away) => {
    const world = casting(
      { shot: { speed: 60, count: 2, spread: 2, homing: true, damage: 1, lifetime: 6 } },
      { post: { hp: 99 } },
    );
    const id = spawnOne(world, 'post', 0, away);
    world.cast(1, 'it');
    run(world, 6);
    expect(lostBy(world, id)).toBe(2);
  });

  it('let a plain heal be cast on a friend, a pet or oneself', () => {
    const world = casting({ heal: { amount: 10 } }, { pet: { hp: 50 } });
    world.addPlayer({ id: 2, x: 5, y: 0 });
    const pet = spawnOne(world, 'pet', 3, 3, { owner: 1, hp: 5 });
    for (const player of [1, 2]) world.damagePlayer(player, 50);
    for (const at of [{ player: 2 }, { x: 5, y: 0 }, { target: pet }, undefined])
      expect(world.cast(1, 'it', at)).toBe('ok');
    expect([lost(world), lost(world, 2), lostBy(world, pet)]).toEqual([40, 30, 35]);
  });

  it('move nobody who is rooted or fixed', () => {
    const blinker = { hp: 5, skills: [{ every: 1, do: { blink: { to: 'target' } } }] };
    const tower = { hp: 5, behavior: 'sniper_fixed', shot: { every: 9, speed: 1, damage: 1 } };
    const world = casting({ recall: {} }, { blinker, tower }, { statuses: { root: { prevents: ['move'] } } });
    const ids = [spawnOne(world, 'blinker', 90, 0), spawnOne(world, 'tower', -90, 0)];
    world.applyStatus(ids[0], { kind: 'root' });
    world.cast(1, 'it', { target: ids[1] });
    run(world, 3);
    expect(ids.map((id) => world.enemy(id).x)).toEqual([90, -90]);
  });

  it('tell of each blast, with its shape, wherever it comes from', () => {
    const world = casting(
      { shot: { speed: 10, lifetime: 1, onEnd: { area: { radius: 4, do: { damage: 1 } } } } },
      { rat: { hp: 1 } },
    );
    world.cast(1, 'it', { x: 50, y: 0 });
    const shape = { kind: 'circle', x: expect.closeTo(10), y: 0, radius: 4 };
    expect(ofKind(run(world, 2), 'blasted')).toMatchObject([{ player: 1, skill: 0, faction: 'players', shape }]);
  });

  it('add up stacks of different strengths', () => {
    const world = scene({ rat: { hp: 1 } }, { statuses: { poison: { seconds: 4, perSecond: 2, stacks: 3 } } });
    world.applyPlayerStatus(1, { kind: 'poison', perSecond: 50 });
    world.applyPlayerStatus(1, { kind: 'poison' });
    run(world, 4);
    expect(lost(world)).toBeCloseTo(208, 9);
  });

  it('stop laying pools that lay pools', () => {
    const skills = { rot: { do: { area: { at: 'target', radius: 9, seconds: 60, every: 0.05, do: { use: 'rot' } } } } };
    const world = scene({ slime: { hp: 1, reactions: [{ on: 'aggro', do: { use: 'rot' } }] } }, { skills });
    spawnOne(world, 'slime', 5, 0);
    expect(ofKind(run(world, 0.6), 'chainCut')).not.toEqual([]);
    expect(world.areas.count).toBe(10_000);
  });

  it('are refused if a blast uses itself, or an affix takes the id of another skill', () => {
    const skills = { rot: { do: { area: { radius: 9, do: { use: 'rot' } } } } };
    expect(() => packOf({ rat: { hp: 1 } }, { skills })).toThrow('may not use itself');
    const bolt = [{ id: 'bolt', do: { damage: 1 } }];
    expect(() => packOf({ rat: { hp: 1, skills: bolt } }, { affixes: { hot: { skills: bolt } } })).toThrow(
      'already the id of a skill in enemies.rat',
    );
  });
});
