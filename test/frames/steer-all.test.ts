import { createWorld, defineBehavior, restoreWorld } from 'mobwright';
import { record, replay } from 'mobwright/recording';
import { describe, expect, it } from 'vitest';
import { RUINS } from '../scenes/bestiary.js';
import { scatter } from '../scenes/index.js';
import { diceFrom, randomCall } from '../scenes/random-calls.js';
import { ofKind, packOf, run, spawnOne } from '../support/world.js';

/** Spirals in, turning the other way every second, and fires at each turn. */
function spiral(memory, dx, dy, speed, dt, fire) {
  memory.seconds += dt;
  if (memory.seconds >= 1) {
    Object.assign(memory, { seconds: 0, side: -memory.side });
    fire();
  }
  const scale = speed / (Math.sqrt(2 * (dx * dx + dy * dy)) || 1);
  return [(dx - memory.side * dy) * scale, (dy + memory.side * dx) * scale];
}

const memory = { seconds: 0, side: 1 };
const oneByOne = defineBehavior({
  name: 'spiral',
  memory,
  steer(self, { target, dt, move, use }) {
    if (target) move(...spiral(self.memory, target.x - self.x, target.y - self.y, self.speed, dt, () => use('shot')));
  },
});
const allAtOnce = defineBehavior({
  name: 'spiral',
  memory,
  steerAll(bodies, { dt, use }) {
    const { count, x, y, targetX, targetY, hasTarget, speed, vx, vy } = bodies;
    for (let at = 0; at < count; at++) {
      if (!hasTarget[at]) continue;
      const [dx, dy] = [targetX[at] - x[at], targetY[at] - y[at]];
      [vx[at], vy[at]] = spiral(bodies.memory(at), dx, dy, speed[at], dt, () => use(at, 'shot'));
    }
  },
});

const shot = { every: 9, speed: 60, damage: 1, range: 200 };
const TYPES = {
  moth: { hp: 30, speed: 25, behavior: 'spiral', shot },
  owl: { hp: 90, speed: 40, radius: 3, behavior: 'spiral', shot: { ...shot, telegraph: 0.3 } },
  rat: { hp: 30, speed: 20 },
};

function worldWith(behavior, rest = {}, options = {}) {
  const world = createWorld(packOf(TYPES, rest, { behaviors: [behavior] }), options);
  world.addPlayer({ id: 1, hp: Infinity });
  return world;
}

function crowded(behavior, rest, options) {
  const world = worldWith(behavior, rest, options);
  scatter(world, diceFrom(5), 30, 100, Object.keys(TYPES));
  return world;
}

const custom = (steerAll, name = 'spiral') => defineBehavior({ name, memory, steerAll });

describe('steerAll', () => {
  it.each([
    ['in the open', {}, 'wasm'],
    ['among walls', { grid: RUINS }, 'js'],
  ])('plays as the same rule does in steer, under random commands, %s', (_, rest, kernel) => {
    const [each, all] = [oneByOne, allAtOnce].map((behavior) => crowded(behavior, rest, { kernel }));
    each.onCommand((command) => all.execute(command));
    const dice = diceFrom(9);
    let fired = 0;
    for (let turn = 0; turn < 300; turn++) {
      randomCall(each, dice);
      each.step(0.05);
      const events = each.drainEvents();
      fired += ofKind(events, 'fired').length;
      expect([all.hash(), all.drainEvents()], `turn ${turn}`).toEqual([each.hash(), events]);
    }
    expect(fired).toBeGreaterThan(20);
  });

  it('is called once a step for each behaviour, with only its own living enemies', () => {
    const calls = [];
    const noting = (name) => custom(({ count, id }) => calls.push([name, ...id.slice(0, count).sort()]), name);
    const types = { a: { hp: 1, behavior: 'left' }, b: { hp: 1, behavior: 'right' }, c: { hp: 1 } };
    const world = createWorld(packOf(types, {}, { behaviors: [noting('left'), noting('right')] }));
    world.step();
    for (const [at, type] of [...'abcaab'].entries()) spawnOne(world, type, 10 * at);
    world.damage(3, 1);
    world.step();
    expect(calls).toEqual([
      ['left', 0, 4],
      ['right', 1, 5],
    ]);
  });

  it('shows each field as the world has it, and starts each velocity at 0', () => {
    const seen = [];
    const world = worldWith(
      custom(({ count, memory: _, ...arrays }) => {
        seen.push(Object.fromEntries(Object.entries(arrays).map(([name, values]) => [name, values[0]])));
        arrays.vx[0] = 8;
      }),
    );
    world.movePlayer(1, -5, 6);
    const id = spawnOne(world, 'owl', 50, 20);
    world.damage(id, 10);
    world.applyStatus(id, { kind: 'slow', factor: 0.5, seconds: 9 });
    run(world, 1, 0.5);
    world.removePlayer(1);
    world.step(0.5);
    const body = { id, type: 1, y: 20, radius: 3, hp: 80, maxHp: 90, speed: 40, vx: 0, vy: 0 };
    expect(seen[1]).toMatchObject({ ...body, x: 52, targetX: -5, targetY: 6, hasTarget: 1 });
    expect(seen[2]).toMatchObject({ ...body, x: 54, targetX: 54, targetY: 20, hasTarget: 0 });
    expect(seen[2].age - seen[1].age).toBe(0.5);
  });

  it('plays on the same from a save, and in a replay, though it draws chances in the order of its arrays', () => {
    const drunk = custom((bodies, { random }) => {
      for (let at = 0; at < bodies.count; at++) {
        bodies.memory(at).seconds += random();
        bodies.vx[at] = (random() - 0.5) * 900;
        bodies.vy[at] = bodies.memory(at).seconds;
      }
    });
    const world = crowded(drunk);
    const recorder = record(world, { hashEvery: 1 });
    const copies = [];
    for (let turn = 0; turn < 90; turn++) {
      if (turn % 7 === 0) copies.push(restoreWorld(world.pack, world.snapshot(), { kernel: turn % 2 ? 'js' : 'wasm' }));
      for (const each of [world, ...copies]) {
        if (turn % 10 === 0) each.despawn(turn / 10);
        each.step();
      }
    }
    expect(copies.map((copy) => copy.hash())).toEqual(copies.map(() => world.hash()));
    expect(replay(recorder.bytes(), { behaviors: [drunk] }).difference).toBeUndefined();
    expect(() => replay(recorder.bytes())).toThrow('the behaviour "spiral"');
  });

  it.each([
    ['throws', () => JSON.parse('{'), /JSON/],
    ['asks for a velocity of NaN', ({ vx }) => vx.fill(Number.NaN), /finite velocity/],
    ['keeps an object in memory', (bodies) => Object.assign(bodies.memory(0), { side: {} }), /memory\.side/],
    ['names an index past the end', (bodies) => bodies.memory(1), /no enemy has the index 1/],
    ['uses a skill that the type lacks', (_, { use }) => use(0, 'blink'), /blink/],
  ])('that %s lets the step finish, and then the step throws', (_, steerAll, message) => {
    const world = worldWith(custom(steerAll));
    const [moth, rat] = [spawnOne(world, 'moth', 50), spawnOne(world, 'rat', -50)];
    expect(() => world.step(1)).toThrow(message);
    expect([world.tick, world.enemy(moth).x, world.enemy(rat).x]).toEqual([1, 50, -30]);
    expect(restoreWorld(world.pack, world.snapshot()).hash()).toBe(world.hash());
  });

  it('may give no command, and may not keep its context for later', () => {
    let kept: { random(): number };
    const world = worldWith(
      custom((_, context) => {
        kept = context;
        world.despawn(0);
      }),
    );
    spawnOne(world, 'moth', 50);
    expect(() => world.step()).toThrow(/despawn/);
    expect(() => kept.random()).toThrow(/only while/);
  });
});
