import { spawnSync } from 'node:child_process';
import { createWorld, defineBehavior } from 'mobwright';
import { describe, expect, it } from 'vitest';
import { ofKind, packOf, run, spawnOne, worldOf } from '../support/world.js';

function steered(steer, type = {}, rest = {}) {
  const behaviors = [defineBehavior({ name: 'own', version: 1, memory: { steps: 0 }, steer })];
  const world = createWorld(packOf({ foe: { hp: 10, speed: 6, behavior: 'own', ...type } }, rest, { behaviors }));
  world.addPlayer({ id: 1, x: 0, y: 0, hp: Infinity });
  return world;
}

describe('a custom behaviour', () => {
  it('sees the enemy, its data and the step, in id order', () => {
    const seen = [];
    const world = steered((self, { dt, target }) => seen.push({ ...self, dt, target }), { data: { wobble: 3 } });
    for (const x of [900, -900, 20]) spawnOne(world, 'foe', x, 5);
    world.step(0.5);
    const common = { y: 5, hp: 10, speed: 6, data: { wobble: 3 }, dt: 0.5, target: { id: 1, x: 0, y: 0 } };
    expect(seen).toMatchObject([900, -900, 20].map((x, id) => ({ id, x, ...common })));
    world.removePlayer(1);
    world.step();
    expect(seen[3].target).toBeUndefined();
  });

  it('sees all that enemy(id) gives', () => {
    const pairs = [];
    const world = steered(
      ({ memory, ...fields }) => pairs.push([fields, world.enemy(fields.id)]),
      { xp: 4 },
      { spawns: [{ enemy: 'foe', x: 50, y: 0, key: 'warden' }] },
    );
    world.startAttack(1, 0);
    world.step();
    expect(pairs[0][0]).toStrictEqual(pairs[0][1]);
    expect(pairs[0][0]).toMatchObject({ xp: 4, state: 'fighting', target: 1, engagedBy: [1], key: 'warden' });
  });

  it('reads fresh columns, whatever the game did with them before the step', () => {
    const seen = [];
    const world = steered(() => seen.push(world.columns.x[0]));
    spawnOne(world, 'foe', 50);
    world.columns.x.fill(0);
    world.step();
    expect(seen).toEqual([50]);
  });

  it('moves only when it says so, subject to slows, stuns and the bounds', () => {
    const world = steered(
      (self, { move }) => self.hp > 5 && move(self.speed, 0),
      {},
      { bounds: { minX: 0, minY: 0, maxX: 110, maxY: 9 } },
    );
    const id = spawnOne(world, 'foe', 100);
    const xAfter = (command) => [command(), run(world, 1)] && world.enemy(id).x;
    const places = [
      xAfter(() => world.applyStatus(id, { kind: 'slow', factor: 0.5, seconds: 1 })),
      xAfter(() => world.applyStatus(id, { kind: 'stun', seconds: 1 })),
      xAfter(() => {}),
      xAfter(() => world.damage(id, 6)),
      xAfter(() => world.heal(id, 6)),
    ];
    expect(places).toEqual([103, 103, 109, 109, 110].map((x) => expect.closeTo(x)));
  });

  it('keeps booleans and strings in its memory, through a save', () => {
    const seen = [];
    const world = steered(({ memory }) => {
      seen.push([memory.angry, memory.mood]);
      Object.assign(memory, { angry: true, mood: 'sour' });
    });
    world.spawn([{ type: world.pack.types[0].id, x: 0, y: 0 }]);
    world.step();
    world.restore(world.snapshot());
    world.step();
    expect(seen.at(-1)).toEqual([true, 'sour']);
  });

  it('has a memory for each enemy, which is hashed, and cleared with each life', () => {
    const seen = [];
    const spawns = [{ enemy: 'foe', x: 50, y: 0, respawn: 1 }];
    const world = steered((self) => seen.push(self.memory.steps++), {}, { spawns });
    const forgetful = steered(() => {}, {}, { spawns });
    for (const each of [world, forgetful]) run(each, 2, 1);
    expect(world.hash()).not.toBe(forgetful.hash());
    spawnOne(world, 'foe');
    world.damage(0, 10);
    run(world, 2, 1);
    expect(seen).toEqual([0, 1, 0, 0, 1]);
  });

  it('draws from the world’s own generator', () => {
    const play = () => {
      const world = steered((_, { move, random }) => move(random(), random()));
      spawnOne(world, 'foe');
      return run(world, 10) && world.enemy(0).x;
    };
    expect(play()).toBeCloseTo(5, 0);
    expect(play()).toBe(play());
  });

  it('uses its type’s abilities', () => {
    const world = steered((self, { use }) => ++self.memory.steps % 20 === 0 && use('shot'), {
      shot: { speed: 1, damage: 1 },
    });
    spawnOne(world, 'foe', 50);
    expect(ofKind(run(world, 1), 'fired').map(({ tick }) => tick)).toEqual([20, 40, 60]);
  });

  it.each([
    [/^damage: no command may be called from steer/, (world) => world.damage(0, 1)],
    [/^step: no command/, (world) => world.step()],
    [/^advance: no command/, (world) => world.advance(1)],
    [/^move: vx must be a finite number.*NaN/, (_, context) => context.move(Number.NaN, 0)],
    [/^use: type "foe" has no ability "blink"/, (_, context) => context.use('blink')],
    [/memory\.steps must be a number, .* not NaN/, (_, __, self) => (self.memory.steps = Number.NaN)],
    [/its own/, () => JSON.parse('its own')],
  ])('that fails with %s lets the step finish, and the world goes on', (message, mistake) => {
    const world = steered((self, context) =>
      world.tick === 1 && self.id === 0 ? mistake(world, context, self) : context.move(1, 0),
    );
    for (const y of [10, 20]) spawnOne(world, 'foe', 0, y);
    expect(() => world.step(1)).toThrow(message);
    world.step(1);
    expect([0, 1].map((id) => world.enemy(id))).toMatchObject([1, 2].map((x) => ({ x, hp: 10 })));
  });

  it('cannot keep its context for later', () => {
    let kept = {};
    const world = steered((_, context) => (kept = { ...context }));
    spawnOne(world, 'foe');
    world.step();
    for (const call of ['move', 'random', 'use'])
      expect(() => kept[call](1, 1)).toThrow(`${call}: it may be called only`);
  });
});

describe('a damage formula', () => {
  function duel(damageFormula) {
    const ogre = { hp: 100, level: 4, defense: 99, behavior: 'melee', aggro: 'always', data: { power: 5 } };
    const world = worldOf({ ogre }, {}, { damageFormula });
    world.updatePlayer(1, { level: 2, data: { power: 7 } });
    world.startAttack(1, spawnOne(world, 'ogre', 10));
    world.drainEvents();
    return world;
  }

  it('decides swings either way, from both sides’ id, level and data', () => {
    const world = duel(({ attacker, defender, random }) => ({
      amount: attacker.data.power * attacker.level + defender.id + Math.floor(random()),
      critical: attacker.id === 1,
    }));
    expect(run(world, 0.1)).toMatchObject([
      { kind: 'damaged', amount: 14, critical: true },
      { kind: 'playerHit', amount: 21, critical: false },
    ]);
    world.damage(0, 1);
    expect(world.enemy(0).hp).toBe(85);
  });

  it.each([true, false])('reads columns as they are at each swing (drawn before the step: %s)', (drawn) => {
    const seen = [];
    const damageFormula = () => {
      seen.push([world.columns.x[0], world.columns.hp[0]]);
      return { amount: 3 };
    };
    const world = worldOf({ foe: { hp: 10, speed: 20 } }, {}, { damageFormula });
    world.addPlayer({ id: 2, x: -10, y: 0 });
    spawnOne(world, 'foe', 50);
    for (const player of [1, 2]) world.startAttack(player, 0);
    if (drawn) expect(world.columns.x[0]).toBe(50);
    world.step(1);
    expect(seen).toEqual([
      [30, 10],
      [30, 7],
    ]);
  });

  it('misses with 0', () => {
    expect(
      run(
        duel(() => ({ amount: 0 })),
        0.1,
      ),
    ).toMatchObject([
      { kind: 'damaged', amount: 0, hp: 100 },
      { kind: 'playerMissed', player: 1, id: 0, reason: 'miss' },
    ]);
  });

  it.each([{ amount: Number.NaN }, { amount: -1 }, 5, undefined])(
    'that returns %j is named, and spoils nothing',
    (result) => {
      const world = duel(() => result);
      expect(() => world.step()).toThrow(/^damageFormula: /);
      expect([world.enemy(0).hp, world.player(1).hp]).toEqual([100, Infinity]);
    },
  );

  it('is told which side is the player, and one that throws is a plain miss', () => {
    const sides = [];
    const damageFormula = ({ attacker, defender }) => {
      sides.push([attacker.kind, defender.kind]);
      throw new Error('no such element');
    };
    const world = worldOf({ foe: { hp: 10 } }, {}, { damageFormula });
    world.startAttack(1, spawnOne(world, 'foe', 50, 0));
    expect(() => world.step()).toThrow('no such element');
    expect(sides).toEqual([['player', 'enemy']]);
    expect(ofKind(world.drainEvents(), 'damaged')).toMatchObject([{ amount: 0, hp: 10, critical: false }]);
  });
});

describe('commands as data', () => {
  const make = () =>
    worldOf({ rat: { hp: 10, speed: 9, weight: 1 } }, { leash: {}, waves: { phases: [{ every: 0.1 }] } });

  it('report what took effect, setters and steps included, until told to stop', () => {
    const world = make();
    const heard = [];
    const stop = world.onCommand((command) => heard.push(command));
    world.leashEnabled = false;
    world.advance(1 / 60, () => world.damage(0, 1));
    world.nearest(0, 0);
    expect(() => world.heal(0, -1)).toThrow();
    stop();
    world.step();
    expect(heard).toEqual([
      { call: 'leashEnabled', args: [false] },
      { call: 'damage', args: [0, 1] },
      { call: 'step', args: [1 / 60] },
    ]);
  });

  it('reach every listener in order when one gives commands of its own', () => {
    const [world, mirror] = [make(), make()];
    world.onCommand(({ call }) => call === 'spawn' && world.damage(0, 3));
    world.onCommand((command) => mirror.execute(JSON.parse(JSON.stringify(command))));
    spawnOne(world, 'rat', 50);
    run(world, 1);
    expect([mirror.hash(), mirror.enemy(0).hp]).toEqual([world.hash(), 7]);
  });
});

describe('the types of a world', () => {
  it('follow its pack, so that a misspelt enemy id fails to compile', () => {
    const options = ['--ignoreConfig', '--noEmit', '--strict', '--skipLibCheck', '--module', 'nodenext'];
    const tsc = ['node_modules/typescript/bin/tsc', ...options, 'test/world/typed-game.ts'];
    const { status, stdout } = spawnSync(process.execPath, tsc, { encoding: 'utf8' });
    expect({ status, stdout }).toEqual({ status: 0, stdout: '' });
  });
});
