import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { createWorld, definePack, restoreWorld } from 'mobwright';
import { describe, expect, it } from 'vitest';
import { parse } from 'yaml';
import { effects } from '../fixtures/packs/added-effects.js';
import { MOVE_COUNT, makeMove } from '../scenes/war.js';
import { runs } from '../support/long.js';

/** It has every skill, status, trigger and effect, with factions, lanes and a director. */
const source = {
  ...parse(readFileSync('test/fixtures/packs/format-1-added.yaml', 'utf8')),
  tickRate: 20,
  pool: { capacity: 25 },
};
const grid = { cell: 8, x: -20, y: -20, rows: ['..#..', '.....', '#...#', '.....', '.###.'] };
const PACKS = [definePack(source, { effects }), definePack({ ...source, grid }, { effects })];
const { sentry, egg, ...fewer } = source.enemies;
const PATCH = definePack(
  {
    ...source,
    enemies: { egg: { hp: 3 }, ...fewer, sentry: { hp: 9 } },
    lanes: {
      north: [
        [0, 0],
        [9, 9],
      ],
    },
    affixes: { plain: {}, volatile: {} },
  },
  { effects },
);

const coordinate = fc.integer({ min: -40, max: 40 });
const turn = fc.record({ move: fc.nat(2 * MOVE_COUNT), x: coordinate, y: coordinate, n: fc.nat(1000) });
const game = fc.noBias(fc.record({ seed: fc.nat(), turns: fc.array(turn, { minLength: 250, maxLength: 250 }) }));
const forAnyGame = (seed, check) => fc.assert(fc.property(game, check), { seed, numRuns: runs(2), endOnFailure: true });

function begin(seed, kernel = 'js') {
  const world = createWorld(PACKS[seed % 2], { seed, kernel });
  for (const id of [1, 'two']) world.addPlayer({ id });
  return world;
}

function play(world, turn) {
  makeMove(world, turn);
  return world.drainEvents();
}

describe('in random play with skills and factions', () => {
  it('a world that is restored again and again, and read in between, plays as one that never is, with either kernel', () => {
    forAnyGame(1, ({ seed, turns }) => {
      const world = begin(seed, 'wasm');
      let copy = begin(seed);
      for (const next of turns) {
        if (next.n % 5 === 1) for (const id of copy.ids()) copy.explain(id);
        if (next.n % 3 === 0) copy = restoreWorld(copy.pack, copy.snapshot(), { kernel: 'js' });
        for (const each of [world, copy]) each.drainEvents();
        expect(play(copy, next)).toEqual(play(world, next));
        expect(copy.hash()).toBe(world.hash());
      }
    });
  });

  it('events tell the whole story, numbers stay sound, and a patch may come at any time', () => {
    forAnyGame(2, ({ seed, turns }) => {
      const world = begin(seed);
      const known = new Map();
      const resync = () => {
        known.clear();
        for (const { id, type, statuses } of world.ids().map((each) => world.enemy(each)))
          known.set(id, { type, statuses: new Set(statuses.map(({ kind }) => kind)) });
        world.drainEvents();
      };
      resync();
      for (const [at, next] of turns.entries()) {
        if (at === 200) resync(world.restore(world.snapshot(), { pack: PATCH }));
        for (const { kind, id, type, status, ...rest } of play(world, next)) {
          if (kind === 'spawned') known.set(id, { type, statuses: new Set() });
          if (kind === 'died' || kind === 'despawned') expect(known.delete(id)).toBe(true);
          if (kind === 'transformed') known.get(id).type = type;
          if (kind.startsWith('status') && id !== undefined)
            known.get(id).statuses[kind === 'statusAdded' ? 'add' : 'delete'](status);
          if (Object.values(rest).some(Number.isNaN)) expect.fail(`${kind} has NaN`);
        }
        const enemies = world.ids().map((id) => world.enemy(id));
        expect(
          new Map(
            enemies.map(({ id, type, statuses }) => [
              id,
              { type, statuses: new Set(statuses.map(({ kind }) => kind)) },
            ]),
          ),
        ).toEqual(known);
        expect(enemies.filter(({ x, y, hp, maxHp }) => !Number.isFinite(x + y) || !(hp > 0 && hp <= maxHp))).toEqual(
          [],
        );
        expect([world.count, world.columns.count]).toEqual([known.size, known.size]);
        expect(world.shots.x.subarray(0, world.shots.count).every(Number.isFinite)).toBe(true);
      }
    });
  });
});
