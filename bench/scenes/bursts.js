// Bursts of commands whose cost must follow their size. Each builds a scene of `count`, and returns the work to time.
import { createWorld, definePack } from 'mobwright';
import { generator, placeOnDisc } from './random.js';

/** @import { EnemySource, PackSource, SpawnSource } from 'mobwright' */

const WOLF = { hp: 1e9, behavior: 'melee', speed: 50, chaseRange: 1e4 };

/** @param {Omit<PackSource, 'format' | 'name'>} source */
function worldOf(source) {
  const world = createWorld(definePack({ format: 1, name: 'burst', tickRate: 20, ...source }));
  world.addPlayer({ id: 0, x: 100, y: 0, hp: Infinity });
  return world;
}

/** @param {number} count */
function splitters(count) {
  const enemies = {
    queen: { ...WOLF, summon: { enemy: 'ooze', count, max: count, every: 0.05 } },
    ooze: { hp: 1, onDeath: { summon: { enemy: 'drop', count: 2 } } },
    drop: { hp: 1 },
  };
  const world = worldOf({ enemies, pool: { capacity: 3 * count }, spawns: [{ enemy: 'queen', x: 0, y: 0 }] });
  world.addThreat(0, 0, 1);
  while (world.count === 1) world.step();
  return () => {
    for (const id of world.ids().slice(1)) world.damage(id, 1, { by: 0 });
    world.removePlayer(0);
    world.step();
  };
}

/** @type {(type: EnemySource, spawn?: Partial<SpawnSource>) => (count: number) => () => void} */
const camp = (type, spawn) => (count) => {
  /** @type {[number, number]} */
  const area = [3 * Math.sqrt(count), 3 * Math.sqrt(count)];
  const spawns = [{ enemy: 'wolf', x: 0, y: 0, count, area, ...spawn }];
  const world = worldOf({ enemies: { wolf: { ...WOLF, ...type } }, spawns });
  world.step();
  return () => {
    for (const id of world.ids()) world.damage(id, 1, { by: 0, knockback: { x: -1, y: 0 } });
    world.step();
  };
};

/** @param {number} count */
function singleSpawns(count) {
  const random = generator();
  const rats = () =>
    Array.from({ length: count }, () => ({ type: 'rat', ...placeOnDisc(random, 3 * Math.sqrt(count)) }));
  const world = worldOf({ enemies: { rat: { hp: 1 } }, pool: { capacity: count, overflow: 'evict-farthest' } });
  world.spawn(rats());
  world.step();
  const requests = rats();
  return () => {
    for (const request of requests) world.push(world.spawn([request]).ids[0], 1, 0);
  };
}

/** @param {number} count */
function raid(count) {
  const world = worldOf({ enemies: { boss: WOLF }, spawns: [{ enemy: 'boss', x: 0, y: 0 }] });
  for (let id = 1; id < count; id++) world.addPlayer({ id, x: id % 100, y: id / 100, hp: Infinity });
  return () => {
    for (const id of world.players()) world.startAttack(id, 0);
    for (let step = 0; step < 30; step++) world.step();
  };
}

export const BURSTS = {
  'summoned splitters killed': splitters,
  'members of a `link` hit': camp({}, { link: 'camp' }),
  'neighbours within `assistRange` hit': camp({ assistRange: 1e4 }),
  'single spawns under `evict-farthest`': singleSpawns,
  'players on one threat list': raid,
};
