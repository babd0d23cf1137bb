import { createWorld, restoreWorld } from 'mobwright';
import { describe, expect, it } from 'vitest';
import { bestiary, walledBestiary } from '../scenes/bestiary.js';
import { scatter } from '../scenes/index.js';
import { diceFrom, randomCall } from '../scenes/random-calls.js';
import { run, spawnOne, worldOf } from '../support/world.js';

const SHEETS = ['columns', 'shots', 'shockwaves'];
const namesOf = (sheet) => Object.keys(sheet).filter((name) => name !== 'count');
const read = (sheet, name) => Array.from(sheet[name].subarray(0, sheet.count));
const readAll = (sheet) => Object.fromEntries(namesOf(sheet).map((name) => [name, read(sheet, name)]));

/** Two equal worlds in the middle of a fight. Each command given to the first is given to the second. */
function twinsInAFight(seed) {
  const dice = diceFrom(seed);
  const pack = seed % 2 ? walledBestiary : bestiary;
  const [world, twin] = [0, 1].map(() => createWorld(pack, { seed, kernel: seed % 3 ? 'wasm' : 'js' }));
  world.onCommand((command) => twin.execute(command));
  world.addPlayer({ id: 1, hp: Infinity });
  const types = pack.types.map(({ id }) => id);
  scatter(world, dice, 30, 80, types);
  run(world, 2.2, 0.1);
  return { world, twin, dice };
}

/** Gives a random command, but none of the two that end a copy's life. */
function commandBetweenSteps(world, dice) {
  const execute = (command) => ['step', 'spawn'].includes(command.call) || world.execute(command);
  const reader = new Proxy(world, {
    get(_, name) {
      // Choosing a missile to remove would read its columns again.
      if (name === 'shots' || name === 'shockwaves') return { count: 1, id: [dice.below(40)] };
      const value = name === 'execute' ? execute : world[name];
      return typeof value === 'function' ? value.bind(world) : value;
    },
  });
  return randomCall(reader, dice)?.call;
}

describe('columns that are read long after they were taken', () => {
  it('show the world as it was then, whatever commands came between', () => {
    const seen = { columns: 0, shots: 0, shockwaves: 0 };
    for (let seed = 0; seed < 12; seed++) {
      const { world, twin, dice } = twinsInAFight(seed);
      for (let round = 0; round < 12; round++) {
        const expected = SHEETS.map((sheet) => readAll(twin[sheet]));
        const held = SHEETS.map((sheet) => world[sheet]);
        const calls = [];
        for (const [at, sheet] of held.entries()) {
          seen[SHEETS[at]] += sheet.count;
          for (const names = namesOf(sheet); names.length > 0; ) {
            if (dice.chance(0.5)) calls.push(commandBetweenSteps(world, dice));
            const [name] = names.splice(dice.below(names.length), 1);
            expect(read(sheet, name), `seed ${seed}, ${SHEETS[at]}.${name} after ${calls}`).toEqual(expected[at][name]);
          }
        }
        expect(held.map(readAll)).toEqual(expected);
        run(world, 0.3, 0.1);
      }
      expect(world.hash()).toBe(twin.hash());
    }
    for (const count of Object.values(seen)) expect(count).toBeGreaterThan(0);
  });

  it('shift no entry when the world is read again meanwhile, and each new reading is of the present', () => {
    for (let seed = 20; seed < 28; seed++) {
      const { world, dice } = twinsInAFight(seed);
      for (let round = 0; round < 6; round++) {
        const held = [];
        for (let turn = 0; turn < 12; turn++) {
          commandBetweenSteps(world, dice);
          const { columns } = world;
          held.push({ columns, ids: read(columns, 'id') });
          const now = held.at(-1).ids.map((id, at) => [id, columns.x[at], columns.hp[at]]);
          const truth = world.ids().map((id) => [id, world.enemy(id).x, world.enemy(id).hp]);
          expect(now.sort(([a], [b]) => a - b)).toEqual(truth);
        }
        for (const { columns, ids } of held) expect(read(columns, 'id'), `seed ${seed}`).toEqual(ids);
        world.step();
      }
    }
  });

  it('outlast a restore, a refused step, and more changes than are worth keeping one by one', () => {
    const changes = [
      (world, earlier) => world.restore(earlier),
      (world) => expect(() => world.step(-1)).toThrow(),
      (world) => Array.from({ length: 400 }, (_, turn) => world.push(world.ids()[turn % 7], 1, 1)),
    ];
    for (const change of changes) {
      const { world, twin } = twinsInAFight(4);
      const earlier = world.snapshot();
      run(world, 0.5, 0.1);
      const [expected, held] = [readAll(twin.columns), world.columns];
      change(world, earlier);
      world.damage(world.ids()[1], 1);
      expect(readAll(held)).toEqual(expected);
    }
  });

  it('of one world are not disturbed by reading another', () => {
    const [first, second] = [1, 3].map((seconds) => {
      const world = worldOf({ rat: { hp: 5 } });
      spawnOne(world, 'rat', 50);
      run(world, seconds, 0.5);
      return world.columns;
    });
    expect([first.age[0], second.age[0]]).toEqual([1, 3]);
  });
});

describe('age', () => {
  const ageOf = (world, id) => world.columns.age[read(world.columns, 'id').indexOf(id)];

  it('counts the seconds of each life, through a leash jump and a save', () => {
    const world = worldOf({ rat: { hp: 5 } }, { leash: { distance: 100, ring: [20, 30] } });
    const old = spawnOne(world, 'rat', 500);
    run(world, 2, 0.25);
    const young = spawnOne(world, 'rat', 50);
    expect(ageOf(world, young)).toBe(0);
    run(world, 0.5, 0.25);
    for (const each of [world, restoreWorld(world.pack, world.snapshot())]) {
      expect([ageOf(each, old), ageOf(each, young)]).toEqual([2.5, 0.5]);
    }
  });

  it('starts over when a resident respawns', () => {
    const world = worldOf({ elk: { hp: 5, respawn: 1 } }, { spawns: [{ enemy: 'elk', x: 300, y: 0 }] });
    run(world, 5, 0.25);
    world.damage(0, 5);
    run(world, 1.5, 0.25);
    expect(ageOf(world, 0)).toBe(0.5);
  });
});
