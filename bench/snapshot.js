// npm run bench -- snapshot: what a rollback costs, against cloning the same enemies as objects.
import { createWorld, definePack } from 'mobwright';
import { arena, meadow } from 'mobwright/packs';
import { generator } from './scenes/random.js';
import { median } from './timing.js';

/** @import { World } from 'mobwright' */

const COUNT = 1000;
const TURNS = 31;
const CALLS_A_TURN = 10;

/**
 * @param {(keyof typeof arena.source.enemies)[]} types
 * @param {{ difficulty: number }} [more]
 */
function horde(types, more) {
  const world = createWorld(definePack({ ...arena.source, pool: { capacity: COUNT } }), { waves: false });
  world.addPlayer({ id: 1, hp: Infinity });
  const random = generator();
  const place = () => 600 * random() - 300;
  world.spawn(
    Array.from({ length: COUNT }, (_, at) => ({ type: types[at % types.length], x: place(), y: place(), ...more })),
  );
  return world;
}

function town() {
  const { spawns } = meadow.source;
  const many = Array.from({ length: COUNT }, (_, at) => ({
    ...spawns[at % spawns.length],
    area: /** @type {const} */ ([900, 900]),
  }));
  const world = createWorld(definePack({ ...meadow.source, spawns: many }));
  world.addPlayer({ id: 1, hp: Infinity });
  return world;
}

/** @param {World} world */
function wounded(world) {
  for (const id of world.ids()) world.damage(id, 1, { by: 1 });
  return world;
}

const mix = arena.types.map((type) => type.id);
const WORLDS = {
  chasers: horde(['FODDER_BASIC']),
  'arena, scaled and wounded': wounded(horde(mix, { difficulty: 1.5 })),
  meadow: town(),
  'meadow, all attacked': wounded(town()),
};

/**
 * Processor time, the collector's threads included, so that other programs matter little.
 * @param {() => unknown} action
 */
function microseconds(action) {
  const start = process.cpuUsage();
  for (let call = 0; call < CALLS_A_TURN; call++) action();
  const { user, system } = process.cpuUsage(start);
  return (user + system) / CALLS_A_TURN;
}

/** @type {Record<string, Record<string, number>>} */
const rows = {};
for (const [name, world] of Object.entries(WORLDS)) {
  for (let step = 0; step < 60; step++) world.step();
  const objects = world.ids().map((id) => world.enemy(id));
  // They take turns, so that a busy machine slows both alike.
  const turns = Array.from({ length: TURNS }, () => ({
    rollback: microseconds(() => world.restore(world.snapshot())),
    clone: microseconds(() => structuredClone(objects)),
  }));
  const ratio = median(turns.map(({ rollback, clone }) => rollback / clone));
  rows[name] = {
    enemies: world.count,
    kB: Math.round(world.snapshot().length / 1000),
    'snapshot and restore, µs': Math.round(median(turns.map(({ rollback }) => rollback))),
    'structuredClone, µs': Math.round(median(turns.map(({ clone }) => clone))),
    ratio: Number(ratio.toFixed(2)),
  };
  if (ratio > 1) {
    console.error(`${name}: a snapshot and a restore must cost no more than the clone.`);
    process.exitCode = 1;
  }
}
console.table(rows);
