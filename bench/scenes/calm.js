// Worlds whose steps have no events, each busy with other rules, for counting garbage.
import { createWorld, definePack } from 'mobwright';
import { arena, meadow } from 'mobwright/packs';
import { generator, placeOnDisc } from './random.js';

/** @import { EnemySource, NewPlayer, PackSource, World } from 'mobwright' */

const COUNT = 1000;
/** Seconds: longer than any run. */
const FOR_EVER = 1e6;

/**
 * @param {keyof typeof arena.source.enemies} type
 * @param {EnemySource} changes
 * @param {NewPlayer[]} players
 * @param {Pick<PackSource, 'grid'>} [rest]
 */
function horde(type, changes, players, rest = {}) {
  const enemies = { ...arena.source.enemies, [type]: { ...arena.source.enemies[type], ...changes } };
  const pack = definePack({ ...arena.source, enemies, pool: { capacity: COUNT }, ...rest });
  const world = createWorld(pack, { waves: false });
  for (const player of players) world.addPlayer({ invulnerable: true, ...player });
  const random = generator();
  world.spawn(Array.from({ length: COUNT }, () => ({ type, ...placeOnDisc(random, 150) })));
  return world;
}

const ONE = [{ id: 1 }];
const WALL = {
  cell: 20,
  x: -100,
  y: -100,
  rows: ['..........', '..........', '.########.', '.#......#.', '..........'],
};

/** @type {Record<string, () => World>} */
export const CALM_WORLDS = {
  chasers: () => horde('FODDER_BASIC', {}, ONE),
  'two players': () => horde('FODDER_BASIC', {}, [...ONE, { id: 2, x: 60.5, y: 10.5 }]),
  contact: () => horde('FODDER_BASIC', {}, [...ONE, { id: 2, x: 1500.5, invulnerable: false }]),
  walls: () => horde('FODDER_BASIC', {}, [{ id: 1, x: 0.5, y: -70.5 }], { grid: WALL }),
  'orbiters and shots'() {
    const shot = { every: FOR_EVER, speed: 0.01, damage: 1, range: 1000, lifetime: FOR_EVER };
    const world = horde('SNIPER_MOBILE', { shot, onDeath: { shot } }, ONE);
    for (const id of world.ids().slice(COUNT / 2)) world.damage(id, Infinity);
    return world;
  },
  wanderers() {
    const spawns = meadow.source.spawns.map((spawn) => ({
      ...spawn,
      count: Math.ceil(COUNT / 12),
      area: /** @type {const} */ ([1500, 1500]),
    }));
    const world = createWorld(definePack({ ...meadow.source, spawns }));
    world.addPlayer({ id: 1, targetable: false });
    return world;
  },
};
