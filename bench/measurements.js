// What `isolate.js` can run: a heat, and the probes for targets that are not about the time of a step.
import { GCProfiler, getHeapSpaceStatistics } from 'node:v8';
import { createWorld, definePack } from 'mobwright';
import { arena } from 'mobwright/packs';
import { runHeat } from './heat.js';
import { BURSTS } from './scenes/bursts.js';
import { CALM_WORLDS } from './scenes/calm.js';
import { generator, placeOnDisc } from './scenes/random.js';
import { median, sum, takeTurns, time } from './timing.js';

/** @import { Entry, Pace } from './types.js' */

/** `isolate.js` starts this process with `--expose-gc`. */
const collectGarbage = /** @type {() => void} */ (globalThis.gc);

/** Live JavaScript objects, array buffers and WebAssembly memories. */
function bytesHeld() {
  // A buffer's memory is given back only by the collection after the one that found it dead.
  collectGarbage();
  collectGarbage();
  const { heapUsed, external } = process.memoryUsage();
  return heapUsed + external;
}

/**
 * @param {Entry[]} entries
 * @param {Pace} pace
 * @param {string} [otherBuild]
 */
export const heat = (entries, pace, otherBuild) => runHeat(entries, pace, otherBuild, bytesHeld);

/**
 * @param {number} count
 * @param {number} reach
 */
function drones(count, reach) {
  const random = generator();
  return Array.from({ length: count }, () => ({
    type: /** @type {const} */ ('FODDER_BASIC'),
    ...placeOnDisc(random, reach),
  }));
}

/** @param {number} capacity */
function fullArena(capacity) {
  const world = createWorld(definePack({ ...arena.source, pool: { capacity } }), { waves: false });
  world.addPlayer({ id: 1, invulnerable: true });
  world.spawn(drones(capacity, Math.min(700, 5 * Math.sqrt(capacity))));
  world.step();
  world.drainEvents();
  return world;
}

/** What batches of ten cost in a full pool of 100,000, against one of 1,000. Each pool is replaced at least twice. */
export function fullPool() {
  const batch = drones(10, 100);
  const runners = [100_000, 1000].map(fullArena).map((world) => ({
    step() {
      world.spawn(batch);
      world.drainEvents();
    },
  }));
  takeTurns(runners, { turns: 1, calls: 2000 });
  // Totals, since a median would hide the rare batch that tidies the pool.
  const [large, small] = takeTurns(runners, { turns: 10, calls: 2000 }).map(({ calls }) => sum(calls));
  return large / small;
}

/** For each burst, the time of one of 4,000 against that of one of 400. */
export function bursts() {
  /** @param {(count: number) => () => void} prepare */
  const ratioFor = (prepare) => {
    const rounds = Array.from({ length: 9 }, () => {
      const small = Array.from({ length: 10 }, () => prepare(400));
      const large = prepare(4000);
      return (10 * time(large)) / sum(small.map(time));
    });
    return median(rounds.slice(2));
  };
  return Object.fromEntries(Object.entries(BURSTS).map(([name, prepare]) => [name, ratioFor(prepare)]));
}

/**
 * New objects start in the young generation: this adds its growth to what collections took out of it.
 * @param {() => void} action
 */
function bytesAllocatedBy(action) {
  /** @param {{ spaceName: string, spaceUsedSize: number }[]} spaces */
  const young = (spaces) =>
    sum(spaces.filter(({ spaceName }) => spaceName.startsWith('new_')).map(({ spaceUsedSize }) => spaceUsedSize));
  const youngNow = () =>
    young(
      getHeapSpaceStatistics().map((space) => ({ spaceName: space.space_name, spaceUsedSize: space.space_used_size })),
    );
  const profiler = new GCProfiler();
  profiler.start();
  const before = youngNow();
  action();
  const after = youngNow();
  const freed = profiler
    .stop()
    .statistics.map(
      ({ beforeGC, afterGC }) => young(beforeGC.heapSpaceStatistics) - young(afterGC.heapSpaceStatistics),
    );
  return after - before + sum(freed);
}

/**
 * Whole bytes allocated by a step of a calm world, in the best of some rounds: the first ones run unoptimised code.
 * @param {string} name
 */
export function garbage(name) {
  const STEPS = 3000;
  const ROUNDS = 8;
  const world = CALM_WORLDS[name]();
  const play = () => {
    for (let step = 0; step < STEPS; step++) world.step();
  };
  play();
  world.drainEvents();
  let least = Infinity;
  // Reading the heap's size allocates too, but less than a byte a step.
  for (let round = 0; round < ROUNDS && least > 0; round++)
    least = Math.min(least, Math.floor(bytesAllocatedBy(play) / STEPS));
  if (world.drainEvents().length > 0)
    throw new Error(`The garbage probe needs steps with no events, but ${name} had some.`);
  return Math.max(0, least);
}

/** The megabytes resident in a whole process that holds 1,000 `arena` worlds, each full and played for half a second. */
export function smallWorlds() {
  const crowd = drones(arena.pool.capacity, 100);
  const worlds = Array.from({ length: 1000 }, (_, seed) => {
    const world = createWorld(arena, { seed });
    world.addPlayer({ id: 1 });
    world.spawn(crowd);
    for (let step = 0; step < 30; step++) world.step();
    world.drainEvents();
    return world;
  });
  collectGarbage();
  return { worlds: worlds.length, megabytes: process.memoryUsage.rss() / 1e6 };
}
