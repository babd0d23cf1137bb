// What recording adds to a step, in processor time, and how large the file grows. Equal worlds take turns in one process.
import { createWorld, definePack } from 'mobwright';
import { arena, meadow } from 'mobwright/packs';
import { record } from 'mobwright/recording';
import { median } from './timing.js';

/** @import { World } from 'mobwright' */

const TURNS = 9;
/** A whole number of the recorder's hashes falls in each turn. */
const STEPS = 120;

/** @param {number} count */
function chasers(count) {
  const enemies = { chaser: { hp: 10, speed: 10, radius: 1 } };
  const world = createWorld(definePack({ format: 1, name: 'chasers', pool: { capacity: count }, enemies }));
  const side = Math.ceil(Math.sqrt(count));
  /** @param {number} index */
  const placeOf = (index) => ({ x: 4 * ((index % side) - side / 2), y: 4 * (index / side - side / 2) });
  world.spawn(
    Array.from({ length: count }, (_, index) => ({ type: /** @type {const} */ ('chaser'), ...placeOf(index) })),
  );
  return world;
}

/** @type {Record<string, [create: () => World, length: number]>} */
const SCENES = {
  meadow: [() => createWorld(meadow), 10],
  'arena, from its fifth minute': [() => createWorld(arena), 10],
  '10,000 chasers': [() => chasers(10_000), 1],
};

/**
 * @param {World} world
 * @param {number} steps
 */
function play(world, steps) {
  const before = process.cpuUsage();
  for (let step = 0; step < steps; step++) {
    world.movePlayer(1, 60 * Math.cos(world.time / 3), 60 * Math.sin(world.time / 3));
    world.step();
    world.drainEvents();
  }
  const { user, system } = process.cpuUsage(before);
  return (user + system) / steps;
}

/** @type {Record<string, Record<string, number>>} */
const rows = {};
for (const [name, [create, length]] of Object.entries(SCENES)) {
  const worlds = [create(), create(), create()];
  for (const world of worlds) {
    world.addPlayer({ id: 1, x: 0, y: 0, hp: Infinity });
    if (world.pack.waves) world.waves.time = 240;
  }
  const recorder = record(worlds[1]);
  record(worlds[2], { hashEvery: 1 });
  const startBytes = recorder.bytes().length;
  const turns = Array.from({ length: TURNS }, () => worlds.map((world) => play(world, STEPS * length)));
  /** @param {number} which */
  const added = (which) => Math.round(median(turns.map((turn) => turn[which] - turn[0])));
  rows[name] = {
    'step, µs': Math.round(median(turns.map(([bare]) => bare))),
    'recording adds, µs': added(1),
    'with hashEvery: 1, µs': added(2),
    'kB at the start': Math.round(startBytes / 1000),
    'kB a minute': Math.round((recorder.bytes().length - startBytes) / 1000 / (worlds[1].time / 60)),
  };
}
console.table(rows);
