import { createWorld, defineBehavior, definePack, restoreWorld } from 'mobwright';
import { arena } from 'mobwright/packs';
import { openRecording, Playback, record, replay } from 'mobwright/recording';
import { createEnemyStore } from 'mobwright/zustand';
import { describe, expect, it } from 'vitest';
import { diceFrom } from '../scenes/random-calls.js';
import { field, until } from '../server/harness.js';
import { game } from '../zone/game.js';

const packWith = (steer, data?) =>
  definePack(
    { format: 1, name: 'yard', enemies: { crab: { behavior: 'scuttle', hp: 1e6, speed: 9, data } } },
    { behaviors: [defineBehavior({ name: 'scuttle', memory: { steps: 0, mood: 0 }, steer })] },
  );
const walk = (_, { move }) => move(1, 0);

function yard(steer = walk, options = {}) {
  const world = createWorld(packWith(steer), options);
  world.addPlayer({ id: 'ada', x: 0, y: 30, hp: Infinity, attackInterval: 0.05, data: { luck: 1 } });
  world.spawn([{ type: 'crab', x: 0, y: 0 }]);
  return world;
}

function run(world, steps) {
  for (let step = 0; step < steps; step++) world.step();
}

function expectSame(recorder, world, code = { behaviors: world.pack }) {
  const result = replay(recorder.bytes(), code);
  expect([result.difference, result.world.hash()]).toEqual([undefined, world.hash()]);
}

it('a recorder follows a game into the world that replaces its own, unless that runs other code', () => {
  const first = yard();
  const recorder = record(first);
  run(first, 10);
  const save = first.snapshot();
  run(first, 5);
  const second = restoreWorld(first.pack, save, { kernel: 'js' });
  recorder.follow(second);
  run(first, 3);
  run(second, 20);
  expectSame(recorder, second);
  expect(openRecording(recorder.bytes())).toMatchObject({ steps: 35, lastTick: 30 });
  expect(() => recorder.follow(yard(walk, { damageFormula: () => ({ amount: 1 }) }))).toThrow('the same code');
});

describe('the first difference', () => {
  /** Replays 300 steps with a behaviour that does `slip` from the 137th on. */
  function replayWith(slip, options = {}) {
    const steerWith = (act) => (self, context) => {
      context.move(1, 0);
      if (++self.memory.steps >= 137) act(self, context);
    };
    const world = yard(steerWith(() => {}));
    const recorder = record(world, options);
    run(world, 300);
    return replay(recorder.bytes(), { behaviors: packWith(steerWith(slip)) });
  }

  it.each([
    ['a step aside', (_, { move }) => move(1, 1e-4)],
    ['a random draw that nothing uses', (_, { random }) => random()],
  ])('is dated exactly for %s', (_, slip) => {
    const { difference, world } = replayWith(slip);
    expect(difference).toEqual({ kind: 'play', tick: 137, step: 137, lastMatch: 120 });
    expect(world.tick).toBe(137);
  });

  it('is bracketed for hidden state, and dated exactly with hashEvery: 1', () => {
    const sulk = ({ memory }, { move }) => ++memory.mood > 150 && move(0, 0);
    expect(replayWith(sulk)).toMatchObject({
      difference: { kind: 'hidden', tick: 240, lastMatch: 120 },
      visibleDifference: { kind: 'play', tick: 287 },
    });
    expect(replayWith(sulk, { hashEvery: 1 }).difference).toMatchObject({ kind: 'hidden', tick: 137, lastMatch: 136 });
  });

  it('comes with what the code threw', () => {
    const trip = (_, { move }) => {
      move(0, 1);
      throw new Error('tripped');
    };
    expect(replayWith(trip).difference).toMatchObject({ tick: 137, error: 'tripped' });
  });
});

describe('a game', () => {
  it('may pass its own objects, reuse them, and keep things in data that cannot be stored', () => {
    class Ship {
      data = { name: 'ship', socket: new Map(), ship: this };
      id = 7;
      draw() {}
      get x() {
        return 12;
      }
      get y() {
        return -3;
      }
    }
    const world = createWorld(packWith(walk, { mesh: new Map(), onHit() {}, legs: [8, Infinity] }));
    const ship = new Ship();
    world.addPlayer(ship);
    const recorder = record(world);
    world.addPlayer(Object.assign(new Ship(), { id: 8 }));
    const options = { knockback: ship, by: 7 };
    const [id] = world.spawn([Object.assign(Object.create(ship), { type: 'crab', data: {} })]).ids;
    world.damage(id, 1, options);
    options.by = 8;
    world.damage(id, 2, options);
    run(world, 3);
    expectSame(recorder, world);
    expect(world.player(7).data).toBe(ship.data);
    expect(new Playback(recorder.bytes(), { standIns: true }).world.player(7).data).toEqual({ name: 'ship' });
  });

  it("may write to a player's data behind the world's back, for its damageFormula", () => {
    const damageFormula = ({ attacker }) => ({ amount: attacker.data.luck });
    const world = yard(walk, { damageFormula });
    const recorder = record(world);
    world.startAttack('ada', 0);
    for (let luck = 0; luck < 10; luck++) {
      world.player('ada').data.luck = luck;
      run(world, 5);
    }
    expect(world.enemy(0).hp).toBeLessThan(1e6 - 30);
    expectSame(recorder, world, { behaviors: world.pack, damageFormula });
    expect(() => replay(recorder.bytes())).toThrow('the behaviour "scuttle" and a damageFormula');
  });

  it.each(['bytes', 'stop'])("may write to a player's data with no damageFormula, up to the call of %s", (last) => {
    const world = yard();
    const recorder = record(world, { hashEvery: 7, keepSeconds: 1 });
    for (let luck = 0; luck < 30; luck++) {
      run(world, 5);
      world.player('ada').data.luck = luck;
    }
    recorder[last]();
    expectSame(recorder, world);
  });

  it('may give bad commands, throw in a step, and give commands from a listener', () => {
    const world = yard(({ memory }, { move }) => {
      if (++memory.steps === 3) throw new Error('tripped');
      move(1, 0);
    });
    world.onCommand(({ call }) => call === 'step' && world.push(0, 0, 1));
    const recorder = record(world);
    expect(() => world.movePlayer('nobody', 0, 0)).toThrow();
    expect(() => run(world, 5)).toThrow('tripped');
    run(world, 5);
    expectSame(recorder, world);
  });

  it('may be a Zustand store, with frames of any length and enemies moved by hand', () => {
    const store = createEnemyStore({ pack: arena, waves: true });
    const { world, tick, spawnEnemy, damageEnemy } = store.getState();
    const recorder = record(world);
    spawnEnemy(arena.types[0].id, 50, 0);
    for (let frame = 1; frame < 100; frame++) {
      const [enemy] = store.getState().enemies;
      enemy.x += 0.5;
      damageEnemy(enemy.id, 0.01);
      tick(1 / (20 + frame), [frame, 0, 0]);
    }
    expectSame(recorder, world);
  });

  it('may be an attached zone, whose pack is edited while a client plays', async () => {
    const { zone, join } = await game();
    const recorder = record(zone.world);
    const ticksPass = () => {
      const { tick } = zone.world;
      return until(() => expect(zone.world.tick).toBeGreaterThan(tick + 1));
    };
    await (await join(1)).emit('player:position', { x: 3, y: 4 }).sync();
    await ticksPass();
    zone.reload(definePack({ ...field().source, pool: { capacity: 7 } }));
    await ticksPass();
    expectSame(recorder, zone.world);
    expect(replay(recorder.bytes()).world.pool.capacity).toBe(7);
  });
});

describe('a long recording', () => {
  function wander(world, steps) {
    const dice = diceFrom(1);
    for (let step = 0; step < steps; step++) {
      for (let move = 0; move < 20; move++) world.movePlayer('ada', dice.between(1, 9) / 7, dice.between(1, 9) / 7);
      world.step(0.1);
    }
  }

  it('keeps its last seconds', () => {
    const world = yard();
    const recorder = record(world, { keepSeconds: 10 });
    wander(world, 470);
    const { seconds, lastTick } = openRecording(recorder.bytes());
    expect([seconds >= 10, seconds <= 20.2, lastTick]).toEqual([true, true, 470]);
    expectSame(recorder, world);
  });

  it('stays near maxBytes', () => {
    const world = yard();
    const recorder = record(world, { maxBytes: 100_000 });
    wander(world, 1500);
    expect(recorder.bytes().length).toBeLessThan(150_000);
    expect(openRecording(recorder.bytes()).firstTick).toBeGreaterThan(1000);
    expectSame(recorder, world);
  });

  it('is written as files that each play alone, and follow on from one another', () => {
    const world = yard();
    const files = [];
    const write = (bytes, fresh) => (fresh ? files.push([bytes]) : files.at(-1).push(bytes));
    const recorder = record(world, { write, maxBytes: 50_000 });
    wander(world, 300);
    recorder.stop();
    world.step();
    const results = files.map((blocks) => replay(Buffer.concat(blocks), { behaviors: world.pack }));
    expect(results.length).toBeGreaterThan(2);
    expect(results.filter(({ difference, recording }) => difference || !recording.complete)).toEqual([]);
    expect([...results.map(({ recording }) => recording.firstTick), 300]).toEqual([
      0,
      ...results.map(({ world }) => world.tick),
    ]);
  });

  it('stops when it cannot be written, says so once, and lets the world play on', () => {
    const world = yard();
    const errors = [];
    const write = (_, fresh) => {
      if (!fresh) throw new Error('disk full');
    };
    const recorder = record(world, { write, onError: (error) => errors.push(error.message) });
    wander(world, 50);
    recorder.stop();
    expect([errors, world.tick]).toEqual([['disk full'], 50]);
  });
});
