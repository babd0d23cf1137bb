import { createWorld, definePack } from 'mobwright';

/** A pack of these enemy types; `rest` holds its other keys. */
export function packOf(enemies, rest = {}, options = {}) {
  return definePack({ format: 1, name: 'test', enemies, ...rest }, options);
}

/** A world of these enemy types with no player in it. */
export function emptyWorld(enemies, rest = {}, options = {}) {
  return createWorld(packOf(enemies, rest), options);
}

/** A world of these enemy types with player 1, who cannot die, at the origin. */
export function worldOf(enemies, rest = {}, options = {}) {
  const world = emptyWorld(enemies, rest, options);
  world.addPlayer({ id: 1, x: 0, y: 0, hp: Infinity });
  return world;
}

/** Spawns one enemy and returns its id. */
export function spawnOne(world, type, x = 0, y = 0, rest = {}) {
  return world.spawn([{ type, x, y, ...rest }]).ids[0];
}

/** Steps for `seconds`, and drains and returns every event, those from before the call too. */
export function run(world, seconds, dt = 1 / 60) {
  for (let left = Math.round(seconds / dt); left > 0; left--) world.step(dt);
  return world.drainEvents();
}

export function ofKind(events, kind) {
  return events.filter((event) => event.kind === kind);
}

export function distance(a, b) {
  return Math.hypot(a.x - b.x, a.y - b.y);
}
