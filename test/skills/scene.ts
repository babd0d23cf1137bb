import { createWorld } from 'mobwright';
import { packOf } from '../support/world.js';

export { ofKind, packOf, run, spawnOne } from '../support/world.js';

/** A world with player 1, of 1,000 HP and no immunity, at the origin. */
export function scene(enemies, rest = {}, { player = {}, effects = undefined, ...options } = {}) {
  const world = createWorld(packOf(enemies, { pool: { capacity: 1000 }, ...rest }, { effects }), options);
  world.addPlayer({ id: 1, x: 0, y: 0, hp: 1000, immunity: 0, ...player });
  return world;
}

export const lost = (world, player = 1) => world.player(player).maxHp - world.player(player).hp;
export const lostBy = (world, id) => world.enemy(id).maxHp - world.enemy(id).hp;
export const seconds = (events) => events.map((event) => Number((event.tick / 60).toFixed(2)));

/** Each shot's place and velocity. */
export function shotsOf(world) {
  const { count, x, y, velocityX, velocityY } = world.shots;
  return Array.from({ length: count }, (_, i) => ({ x: x[i], y: y[i], vx: velocityX[i], vy: velocityY[i] }));
}
