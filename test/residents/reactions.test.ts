import { describe, expect, test } from 'vitest';
import { ofKind } from '../support/world.js';
import { DT, field, join, play, until } from './field.js';

const signals = (events) => ofKind(events, 'signalled').map(({ name }) => name);
const when = (condition, rest = {}) => [{ when: condition, do: { signal: 'now' }, ...rest }];
const atOnce = (deed, rest = {}) => ({ when: { after: 0 }, do: deed, ...rest });

/** Wolf 0 fights player 1, who stands within its range. The other spawns are bears. */
function fight(reactions, wolf = {}, bears = []) {
  const types = { wolf: { reactions, chaseRange: 9000, ...wolf }, bear: { speed: 0 } };
  const world = field(types, [{}, ...bears.map((spawn) => ({ enemy: 'bear', ...spawn }))]);
  join(world, 1, 50);
  world.addThreat(0, 1, 1);
  return world;
}

function expectTrigger(world, trigger) {
  expect(signals(play(world, 1))).toEqual([]);
  trigger();
  expect(signals(play(world, DT))).toEqual(['now']);
  expect(signals(play(world, 2))).toEqual([]);
}

describe('when', () => {
  test('hpBelow', () => {
    const world = fight(when({ hpBelow: '30%' }));
    world.damage(0, 700);
    expectTrigger(world, () => world.damage(0, 1));
  });

  test('allyHpBelow looks at other enemies of any type within the assist range', () => {
    const world = fight(when({ allyHpBelow: 0.5 }), { assistRange: 200 }, [{ y: 200 }, { y: -201 }]);
    world.damage(0, 900);
    world.damage(2, 900);
    expectTrigger(world, () => world.damage(1, 501));
  });

  test.each([
    ['hurt', (world) => world.damage(0, 1, { by: 2 })],
    ['engaged', (world) => world.startAttack(2, 0)],
  ])('attackersAtLeast counts a player who has %s it, and no bystander', (_, attack) => {
    const world = fight(when({ attackersAtLeast: 2 }));
    join(world, 2, 900);
    join(world, 3, 900);
    world.damage(0, 100, { by: 1 });
    world.startAttack(1, 0);
    world.addThreat(0, 3, 5);
    expectTrigger(world, () => attack(world));
  });

  test('targetBeyond', () => {
    const world = fight(when({ targetBeyond: 300 }), { speed: 0 });
    world.movePlayer(1, 300, 0);
    expectTrigger(world, () => world.movePlayer(1, 301, 0));
  });

  test('after counts from the start of this fight, and every condition must hold', () => {
    const world = fight([...when({ after: 2 }), { when: { after: 1, hpBelow: 0.5 }, do: { signal: 'both' } }]);
    play(world, 1.5);
    world.removePlayer(1);
    play(world, 5);
    join(world, 1, 50);
    world.addThreat(0, 1, 1);
    const began = world.tick;
    expect(ofKind(play(world, 5), 'signalled')).toMatchObject([{ id: 0, name: 'now', tick: began + 40 }]);
  });

  test('with no target nothing is tried', () => {
    const world = field({ wolf: { reactions: when({ hpBelow: 0.5 }) } });
    world.damage(0, 900);
    expect(signals(play(world, 2))).toEqual([]);
  });
});

describe('rolls', () => {
  test('rows go in order, and a row sees what the one before it did', () => {
    const world = fight([
      { when: { hpBelow: 0.5 }, do: { signal: 'first', heal: '30%' } },
      { when: { hpBelow: 0.5 }, do: { signal: 'too late' } },
      atOnce({ signal: 'last' }),
    ]);
    world.damage(0, 600);
    const events = play(world, 1);
    expect(signals(events)).toEqual(['first', 'last']);
    expect(ofKind(events, 'healed')).toMatchObject([{ id: 0, hp: 700 }]);
  });

  test('without `every`, a chance is rolled once a fight, not until it succeeds', () => {
    const wolf = { speed: 0, reactions: when({ after: 0 }, { chance: '25%' }) };
    const world = field({ wolf }, [{ count: 800, area: [300, 300] }]);
    join(world, 1);
    for (const id of world.ids()) world.addThreat(id, 1, 1);
    expect(Math.abs(signals(play(world, 1)).length - 200)).toBeLessThan(45);
  });

  test('with `every` it repeats at that pace, and banks nothing while it does not hold', () => {
    const world = fight(when({ hpBelow: 0.5 }, { every: 0.33 }));
    play(world, 5);
    world.damage(0, 600);
    expect(signals(play(world, 60))).toHaveLength(182);
  });
});

describe('do', () => {
  test('flee runs away for its time without swinging, and then fights on', () => {
    const world = fight([atOnce({ flee: 2 })]);
    expect(ofKind(play(world, 2), 'playerHit')).toEqual([]);
    expect(world.enemy(0).x).toBeCloseTo(-195);
    expect(ofKind(play(world, 2), 'playerHit')).toHaveLength(1);
  });

  test('a short flight does not cut a long one short', () => {
    const world = fight([atOnce({ flee: 3 }), { when: { after: 1 }, do: { flee: 0.5 } }]);
    play(world, 3);
    expect(world.enemy(0).x).toBeCloseTo(-295);
  });

  test('healAlly heals the worst hurt in range by a share of its own maximum, never past it', () => {
    const reactions = [{ when: { allyHpBelow: 1 }, do: { healAlly: '25%' }, every: 1 }];
    const world = fight(reactions, { hp: 10, assistRange: 200 }, [{ y: 100 }, { y: -100 }]);
    world.damage(1, 100);
    world.damage(2, 300);
    expect(ofKind(play(world, 5), 'healed')).toMatchObject([
      { id: 2, hp: 950 },
      { id: 1, hp: 1000 },
      { id: 2, hp: 1000 },
    ]);
  });

  test('callHelp brings any type within its range', () => {
    const world = fight([atOnce({ callHelp: 300 })], {}, [{ y: 300 }, { y: 301 }]);
    play(world, 1);
    expect([world.enemy(1).target, world.enemy(2).target]).toEqual([1, undefined]);
  });

  test('enrage multiplies speed and damage, and repeating it does not compound', () => {
    const world = fight([atOnce({ enrage: { speed: 1.5, damage: 2 } }, { every: 1 })]);
    expect(ofKind(play(world, 3), 'playerHit').map(({ amount }) => amount)).toEqual([10, 10, 10]);
    world.movePlayer(1, 5000, 0);
    play(world, 1);
    expect(world.enemy(0).x).toBeCloseTo(150);
  });

  test('a second enrage leaves alone the factor that it does not name', () => {
    const world = fight([atOnce({ enrage: { speed: 2 } }), atOnce({ enrage: { damage: 3 } })]);
    play(world, DT);
    expect(world.enemy(0)).toMatchObject({ speed: 200, damage: 15 });
  });

  const shot = { speed: 100, damage: 1 };
  const shots = (events) => ofKind(events, 'fired').filter(({ ability }) => ability === 'shot');

  test('use fires an ability that has no timer of its own', () => {
    expect(shots(play(fight([atOnce({ use: 'shot' })], { shot }), 5))).toMatchObject([{ tick: 1, x: 50 }]);
  });

  test('a use that comes due in a wind-up waits for its end', () => {
    const wolf = { windup: 0.5, shot: { ...shot, telegraph: 0.2 } };
    expect(shots(play(fight([{ when: { after: 0.2 }, do: { use: 'shot' } }], wolf), 5))).toHaveLength(1);
  });

  test('standing out of range delays a use, and does not spend it', () => {
    const world = fight([atOnce({ use: 'shot' })], { shot: { ...shot, range: 200 } });
    world.movePlayer(1, 400, 0);
    expect(until(world, () => world.shots.count > 0)).toBeCloseTo(2);
  });
});
