import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { createWorld, definePack } from 'mobwright';
import { buildNavMesh } from 'mobwright/navmesh';

export const SAMPLES = [resolve('../shared/samples')].find(existsSync);

/** The triangles, with y up, of a block over part of the map. Its top rises by `rise` toward the greater x. */
export function block(left, back, right, front, bottom, top, rise = 0) {
  const corners = [top, bottom].flatMap((height) => [
    [left, height, back],
    [left, height, front],
    [right, height + rise, front],
    [right, height + rise, back],
  ]);
  return [...'012023765754045051156162267273374340'].flatMap((corner) => corners[Number(corner)]);
}

/** A yard, a deck at height 4 with a ramp up from the west, a wall, a tower with no way up, and an island to the east. */
export const YARD = [
  block(-20, -20, 20, 20, -1, 0),
  block(0, -10, 16, 10, 3.6, 4),
  block(-12, -3, 0, 3, -0.4, 0, 4),
  block(-16, 10, -6, 11, 0, 3),
  block(-18, -18, -13, -13, 0, 6),
  block(25, -5, 35, 5, -1, 0),
].flat();

export const meshOf = (positions, options?) => buildNavMesh({ positions }, options);
export const yard = await meshOf(YARD);

export function packOn(navmesh, enemies = {}, rest = {}) {
  return definePack({
    format: 1,
    name: 'level',
    navmesh,
    pool: { capacity: 5000 },
    wander: { speed: 3, offset: [2, 6], arrive: 0.3, pause: 0.2 },
    player: { radius: 0.5, attackRange: 2, hp: 1e6, immunity: 0 },
    enemyDefaults: { hp: 100, radius: 0.6, speed: 6, damage: 1 },
    enemies: { chaser: {}, ...enemies },
    ...rest,
  });
}

/** A world on the yard, with a player at [x, y, z]. */
export function inYard([x, y, z], enemies = {}, rest = {}, options = {}) {
  const world = createWorld(packOn(yard, enemies, rest), options);
  world.addPlayer({ id: 1, x, y, z });
  return world;
}

export const spawnAt = (world, type, x, y, z = 0) => world.spawn([{ type, x, y, z }]).ids[0];
export const apart = (a, b) => Math.hypot(a.x - b.x, a.y - b.y, (a.z ?? 0) - (b.z ?? 0));
export const hits = (events) => events.filter(({ kind }) => kind === 'playerHit');

/** Steps for so many seconds, and returns the events. */
export function run(world, seconds, each?: () => void) {
  const events = [];
  for (let step = 0; step < seconds * world.pack.tickRate; step++) {
    world.step();
    events.push(...world.drainEvents());
    each?.();
  }
  return events;
}

/** Steps until an enemy is next to the player. Returns the places that it passed. */
export function chase(world, id, within = 1, seconds = 40) {
  const path = [world.enemy(id)];
  while (apart(path.at(-1), world.player(1)) > within) {
    if (path.length > seconds * world.pack.tickRate) throw new Error(`It is stuck at ${JSON.stringify(path.at(-1))}`);
    world.step();
    path.push(world.enemy(id));
  }
  return path;
}

export const lengthOf = (path) =>
  path.slice(1).reduce((sum, to, at) => sum + Math.hypot(to.x - path[at].x, to.y - path[at].y), 0);

export function seeded(seed) {
  let state = seed;
  return (low = 0, high = 1) => {
    state = (state * 48271) % 2147483647;
    return low + ((high - low) * state) / 2147483647;
  };
}
