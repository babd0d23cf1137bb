// Hunters all over a level of two storeys, after a player who walks round it.
import { createWorld, definePack } from 'mobwright';
import { generator } from './random.js';

/** @import { Place } from 'mobwright' */
/** @import { NavMeshSource } from 'mobwright/navmesh' */

export const AGENT = { radius: 0.6, height: 2, climb: 0.9, slope: 45 };
export const SPEED = 4;
export const TICK_RATE = 60;
const BLOCK = 40;

/**
 * Triangles with y up: a town of `blocks` by `blocks`, each with two walls, a raised deck and a ramp up to that.
 * @param {number} blocks
 */
export function town(blocks) {
  /** @type {number[]} */
  const positions = [];
  /** @type {(left: number, back: number, width: number, depth: number, bottom: number, top: number, rise?: number) => void} */
  const add = (left, back, width, depth, bottom, top, rise = 0) => {
    const corners = [top, bottom].flatMap((y) => [
      [left, y, back],
      [left, y, back + depth],
      [left + width, y + rise, back + depth],
      [left + width, y + rise, back],
    ]);
    for (const corner of '012023765754045051156162267273374340') positions.push(...corners[Number(corner)]);
  };
  add(0, 0, blocks * BLOCK, blocks * BLOCK, -1, 0);
  for (let block = 0; block < blocks * blocks; block++) {
    const [x, y] = [(block % blocks) * BLOCK, Math.floor(block / blocks) * BLOCK];
    add(x + 6, y + 30, 22, 1, 0, 3);
    add(x + 34, y + 8, 1, 18, 0, 3);
    add(x + 14, y + 6, 16, 18, 3.5, 4);
    add(x + 4, y + 10, 10, 6, -0.5, 0, 4);
  }
  return positions;
}

/**
 * Where the hunters start, all with a route to the player, and where the player is at each step.
 * @param {NavMeshSource} navmesh
 * @param {number} count
 */
export function layOutHunt(navmesh, count) {
  const world = createWorld(definePack({ format: 1, name: 'survey', navmesh, enemies: {} }));
  const corners = navmesh.surface.split(/,? /).map(Number);
  const [xs, ys, zs] = [0, 1, 2].map((axis) => corners.filter((_, at) => at % 3 === axis).sort((a, b) => a - b));
  const random = generator();
  /** @param {number[]} sorted */
  const within = (sorted) => sorted[0] + random() * (sorted[sorted.length - 1] - sorted[0]);
  /** @returns {Place} */
  const anywhere = () => {
    const wish = { x: within(xs), y: within(ys), z: within(zs) };
    const place = world.nearestGround(wish);
    return place.x === wish.x && place.y === wish.y ? place : anywhere();
  };
  // A level may have islands, so the player starts on ground that many others are joined to.
  const samples = Array.from({ length: 30 }, anywhere);
  const joined = samples.map((to) => samples.filter((from) => world.route(from, to)).length);
  const start = samples[joined.indexOf(Math.max(...joined))];
  /** @returns {Place} */
  const reachable = () => {
    const place = anywhere();
    return world.route(place, start) ? place : reachable();
  };

  const walk = [start];
  while (walk.length < 10_000) {
    for (const corner of world.route(walk[walk.length - 1], reachable()) ?? []) {
      const from = walk[walk.length - 1];
      const steps = Math.ceil((Math.hypot(corner.x - from.x, corner.y - from.y) * TICK_RATE) / SPEED);
      for (let step = 1; step <= steps; step++) {
        const [x, y] = [from.x + ((corner.x - from.x) * step) / steps, from.y + ((corner.y - from.y) * step) / steps];
        walk.push(world.nearestGround({ x, y, z: walk[walk.length - 1].z }));
      }
    }
  }
  return { starts: Array.from({ length: count }, reachable), walk };
}

/**
 * Without `navmesh`, the same crowd is on open ground.
 * @param {ReturnType<typeof layOutHunt>} hunt
 * @param {NavMeshSource} [navmesh]
 */
export function hunters({ starts, walk }, navmesh) {
  const enemies = { hunter: { hp: 1, radius: AGENT.radius, speed: SPEED, damage: 1 } };
  const pool = { capacity: starts.length };
  const world = createWorld(definePack({ format: 1, name: 'hunt', tickRate: TICK_RATE, pool, navmesh, enemies }));
  world.addPlayer({ id: 1, hp: Infinity, radius: AGENT.radius, ...walk[0] });
  world.spawn(starts.map((place) => ({ type: /** @type {const} */ ('hunter'), ...place })));
  return {
    step() {
      const { x, y, z } = walk[world.tick % walk.length];
      world.movePlayer(1, x, y, z);
      world.step();
      world.drainEvents();
    },
  };
}
