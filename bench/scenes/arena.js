// Every behaviour of the `arena` pack at once, under the fire of a game's weapons.
import { createWorld, definePack } from 'mobwright';
import { arena } from 'mobwright/packs';
import { COVER, playerAt } from './crowds.js';
import { generator, placeOnDisc } from './random.js';

/** @import { World } from 'mobwright' */
/** @import { Point, Runner } from '../types.js' */

const ENEMIES_A_QUERY = 100;
const DAMAGE = 5;
const BY_PLAYER = { by: 1 };
/** The crowd arrives in batches over the longest cooldown, so that its timers are out of step, as in a game. */
const BATCHES = 10;
const ARRIVAL_SECONDS = 5;

const { BOSS_SENTINEL, ...regulars } = arena.source.enemies;
/** Each type as often as its weight in the waves. Elites, which come by schedule, count as 1. */
const DRAW = Object.entries(regulars).flatMap(([type, { weight, radius }]) =>
  Array.from({ length: weight || 1 }, () => ({ type, radius })),
);
const MEAN_SQUARED_RADIUS = DRAW.reduce((total, { radius }) => total + radius ** 2, 0) / DRAW.length;

/** @type {((world: World, place: Point) => number | undefined)[]} */
const WEAPONS = [
  (world, { x, y }) => world.nearest(x, y),
  (world, { x, y }) => world.inCircle(x, y, 10)[0],
  (world, { x, y }) => world.alongSegment(x, y, x + 40, y + 30, 4)[0],
];

/**
 * In each step, one query for each hundred enemies, a hit on the first that it finds, and a spawn for each loss.
 * @param {number} count
 * @returns {Runner & { world: World }}
 */
export function arenaUnderFire(count) {
  const random = generator();
  const reach = Math.sqrt((count * MEAN_SQUARED_RADIUS) / COVER.spread);
  const edge = reach + 2000;
  const pack = definePack({
    ...arena.source,
    bounds: { minX: -edge, minY: -edge, maxX: edge, maxY: edge },
    pool: { capacity: count },
    leash: { ...arena.source.leash, distance: edge, pauseForBoss: false },
  });
  /** @type {World} */
  const world = createWorld(pack, { waves: false, kernel: 'wasm' });
  world.addPlayer({ id: 1, hp: Infinity });
  world.spawn([{ type: 'BOSS_SENTINEL', x: 100, y: 0, hp: 100 * BOSS_SENTINEL.hp }]);

  const newcomer = () => {
    const { x, y } = placeOnDisc(random, reach);
    return { type: DRAW[Math.floor(random() * DRAW.length)].type, x, y };
  };
  /** @param {number} size */
  const fillTo = (size) => world.count < size && world.spawn(Array.from({ length: size - world.count }, newcomer));
  for (let batch = 1; batch <= BATCHES; batch++) {
    fillTo(Math.floor((count * batch) / BATCHES));
    world.step(ARRIVAL_SECONDS / BATCHES);
    world.drainEvents();
  }

  return {
    world,
    step() {
      const { x, y } = playerAt(world.tick);
      world.movePlayer(1, x, y);
      fillTo(count);
      world.step();
      for (let query = 0; query < count / ENEMIES_A_QUERY; query++) {
        const id = WEAPONS[(query + world.tick) % WEAPONS.length](world, placeOnDisc(random, reach));
        if (id !== undefined) world.damage(id, DAMAGE, BY_PLAYER);
      }
      world.drainEvents();
    },
    places: () => world.columns,
  };
}
