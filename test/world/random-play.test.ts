import fc from 'fast-check';
import { createWorld, defineBehavior } from 'mobwright';
import { arena } from 'mobwright/packs';
import { describe, expect, it } from 'vitest';
import { runs } from '../support/long.js';
import { packOf } from '../support/world.js';

const CAPACITY = 30;
const bounds = { minX: -300, minY: -300, maxX: 300, maxY: 300 };
const jitter = defineBehavior({
  name: 'jitter',
  memory: { steps: 0 },
  steer(self, { move, random, use }) {
    move(40 * random() - 20, 40 * random() - 20);
    if (++self.memory.steps % 9 === 0) use('blink');
  },
});
const pack = packOf(
  {
    ...arena.source.enemies,
    bull: { hp: 30, speed: 9, damage: 4, weight: 40, charge: { every: 0.5, telegraph: 0.2, speed: 150, distance: 60 } },
    witch: { hp: 30, weight: 40, summon: { enemy: 'slime', count: [1, 3], every: 0.7, max: 4 } },
    slime: {
      hp: 5,
      speed: 30,
      leash: 'despawn',
      onDeath: { summon: { enemy: 'moth', count: 2 }, shockwave: { radius: 30, damage: 9, duration: 0.3 } },
    },
    moth: {
      hp: 3,
      damage: 1,
      behavior: 'jitter',
      blink: { distance: 20 },
      onDeath: { shot: { speed: 90, damage: 3 } },
    },
    wolf: {
      hp: 20,
      speed: 50,
      damage: 3,
      behavior: 'melee',
      aggro: 'aggressive',
      attackRange: 15,
      windup: 0.2,
      respawn: 1,
    },
  },
  {
    bounds,
    pool: { capacity: CAPACITY },
    leash: { distance: 200, ring: [30, 50] },
    spawns: [{ enemy: 'wolf', x: 20, y: 20, count: 3, wanderRadius: 40 }],
    waves: {
      phases: [{ every: 0.3, count: [1, 4], minimum: 5 }],
      scheduled: [{ at: 2, every: 3, enemy: 'ELITE_BRUISER', count: 2, formation: 'ring' }],
      repeat: { from: 0, until: 4, scaling: { hp: 1.2 } },
    },
  },
  { behaviors: [jitter] },
);

/** Each takes a world, an enemy id, a player who is here, a place, and a whole number. */
const MOVES = [
  (world) => Array.from({ length: 20 }, () => world.step()),
  (world, { n }) => world.step([0, 1e-9, 0.3, 5][n % 4]),
  (world, { n }) => world.advance(n / 300),
  (world, { x, y, n }) => world.spawn(Array(n % 40).fill({ type: pack.types[n % pack.types.length].id, x, y })),
  (world, { id, by, x, y, n }) => world.damage(id, n, { by, knockback: { x, y }, tag: `t${n % 2}`, cooldown: 0.2 }),
  (world, { by, x, y }) => world.inCircle(x, y, 200).flatMap((id) => [1, 2].map(() => world.damage(id, 500, { by }))),
  (world, { id, n }) => world.heal(id, n),
  (world, { id, x, y }) => world.push(id, x, y),
  (world, { id, x, y }) => world.teleport(id, x, y),
  (world, { id }) => world.despawn(id),
  (world, { id, n }) => world.updateEnemy(id, { speed: n, maxHp: n + 1, immune: n % 5 === 0 }),
  (world, { id, by, n }) =>
    world.applyStatus(id, { kind: ['slow', 'stun', 'burn'][n % 3], factor: 0, perSecond: n, seconds: 1, by }),
  (world, { id, by }) => world.startAttack(by, id),
  (world, { id, by }) => world.taunt(id, by, 1),
  (world, { by, x, y }) => world.movePlayer(by, x, y),
  (world, { by, n }) => world.updatePlayer(by, { hp: n % 3 && n, targetable: n % 7 > 0, invulnerable: n % 5 === 0 }),
  (world, { by }) => world.revivePlayer(by),
  (world, { x, y, n }) => (world.player(n % 3) ? world.removePlayer(n % 3) : world.addPlayer({ id: n % 3, x, y })),
  (world, { n }) => (world.overflow = ['evict-oldest', 'evict-farthest', 'refuse'][n % 3]),
];

const coordinate = fc.integer({ min: -350, max: 350 });
const turn = fc.record({ move: fc.nat(MOVES.length + 5), x: coordinate, y: coordinate, n: fc.nat(99) });
const game = fc.noBias(fc.record({ seed: fc.nat(), turns: fc.array(turn, { minLength: 80, maxLength: 80 }) }));
const forAnyGame = (seed, check) => fc.assert(fc.property(game, check), { seed, numRuns: runs(8), endOnFailure: true });

function play({ seed, turns }, afterEach = () => {}, kernel = 'js') {
  const world = createWorld(pack, { seed, kernel });
  afterEach(world);
  world.addPlayer({ id: 'host', x: 0, y: 0, hp: 400 });
  for (const { move, x, y, n } of turns) {
    const [ids, players] = [world.ids(), world.players()];
    (MOVES[move] ?? MOVES[0])(world, { id: ids[n % ids.length] ?? 0, by: players[n % players.length], x, y, n });
    afterEach(world);
  }
  return world;
}

describe('in random play', () => {
  it('the pool holds, the protected stay, no id comes twice, and each life ends once', () => {
    const seen = new Set();
    forAnyGame(1, (moves) => {
      const living = new Map();
      let highest = -1;
      play(moves, (world) => {
        const faults = [];
        for (const { kind, id, type, reason, cause } of world.drainEvents()) {
          seen.add(reason ?? cause ?? kind);
          if (kind === 'spawned') {
            if (living.has(id) || (id > 2 && id <= highest)) faults.push(`${id} came twice`);
            living.set(id, type);
            highest = Math.max(highest, id);
          }
          if ((kind === 'died' || kind === 'despawned') && !living.delete(id)) faults.push(`${id} ended twice`);
          if (reason === 'evicted' && (id < 3 || /ELITE|BOSS/.test(type))) faults.push(`${id} was evicted`);
        }
        expect(faults).toEqual([]);
        expect(world.ids()).toEqual([...living.keys()].sort((a, b) => a - b));
        expect(world.ids().filter((id) => id > 2).length).toBeLessThanOrEqual(CAPACITY);
      });
    });
    expect([...seen]).toEqual(
      expect.arrayContaining(['evicted', 'died', 'leash', 'leashed', 'expired', 'shot', 'playerDied']),
    );
  });

  it('every number stays finite, HP stays within maxHp, and only sweepers leave the bounds', () => {
    forAnyGame(2, (moves) => {
      play(moves, (world) => {
        const { count, x, y, hp, maxHp, type } = world.columns;
        const numbers = [world.columns, world.shots, world.shockwaves].flatMap(({ count: used, ...arrays }) =>
          Object.values(arrays).flatMap((array) => [...array.subarray(0, used)]),
        );
        numbers.push(
          ...world
            .drainEvents()
            .flatMap(Object.values)
            .filter((value) => typeof value === 'number'),
        );
        expect(numbers.filter((number) => !Number.isFinite(number))).toEqual([]);
        const wrong = Array.from({ length: count }, (_, at) => at).filter((at) => {
          const outside = Math.max(Math.abs(x[at]), Math.abs(y[at])) > 300;
          return hp[at] <= 0 || hp[at] > maxHp[at] || (outside && pack.types[type[at]].behavior !== 'sweep');
        });
        expect(wrong).toEqual([]);
      });
    });
  });

  const outcome = (world) => [world.hash(), JSON.stringify(world.drainEvents())];

  it('both kernels give one hash and the same events', () => {
    forAnyGame(3, (moves) => {
      const [js, wasm] = ['js', 'wasm'].map((kernel) => play(moves, undefined, kernel));
      expect([js.kernel, wasm.kernel]).toEqual(['js', 'wasm']);
      expect(outcome(wasm)).toEqual(outcome(js));
    });
  });

  it('another seed gives another game', () => {
    const waves = Array(5).fill({ move: 0, x: 0, y: 0, n: 0 });
    const games = [0, 1, 0.5, 2 ** 32, 'one'].map((seed) => JSON.stringify(play({ seed, turns: waves }).drainEvents()));
    expect(new Set(games).size).toBe(5);
  });

  it('reading changes nothing', () => {
    forAnyGame(4, (moves) => {
      const events = [];
      const read = play(moves, (world) => {
        events.push(...world.drainEvents());
        world.columns.x.fill(world.shots.count + world.shockwaves.count);
        for (const id of world.ids().slice(0, 5)) world.explain(world.nearest(world.enemy(id).x, 0));
        world.alongSegment(-99, 0, 99, 9, 9);
        world.snapshot();
      });
      expect([read.hash(), JSON.stringify(events)]).toEqual(outcome(play(moves)));
    });
  });

  it('a command that throws changes nothing', () => {
    forAnyGame(5, (moves) => {
      const clumsy = play(moves, (world) => {
        const good = { type: 'slime', x: 0, y: 0 };
        expect(() => world.spawn([...Array(CAPACITY).fill(good), { ...good, y: Number.NaN }])).toThrow();
        expect(() => world.damage(world.ids()[0] ?? 0, 99, { tag: 't0', cooldown: 9, by: 'nobody' })).toThrow();
        expect(() => world.updatePlayer('host', { hp: 0, radius: -1 })).toThrow();
      });
      expect(outcome(clumsy)).toEqual(outcome(play(moves)));
    });
  });

  it('the commands that a world reports make another just like it', () => {
    forAnyGame(6, (moves) => {
      const mirror = createWorld(pack, { seed: moves.seed });
      const follow = (command) => mirror.execute(JSON.parse(JSON.stringify(command)));
      const world = play(moves, (source) => source.onCommand(follow));
      expect(outcome(mirror)).toEqual(outcome(world));
    });
  });
});
