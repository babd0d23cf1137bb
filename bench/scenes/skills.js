// The scenes of skills and factions. Each is a whole frame, as in `frames.js`.
import { createWorld, definePack } from 'mobwright';
import { frameCallsOf, start } from '../peers/mobwright.js';
import { frameSpread, playerAt, TICK_RATE } from './crowds.js';
import { drawShots, liveShots, playFrames } from './frames.js';
import { generator, placeOnDisc } from './random.js';

/** @import { World } from 'mobwright' */
/** @import { Runner } from '../types.js' */

const FOR_EVER = 1e6;
const SHOTS_A_VOLLEY = 10;

/** Shots that curve and speed up. @param {number} count */
export const patternedShots = (count) => liveShots(count, { turn: 0.5, accelerate: 1, maxSpeed: 30 });

/** @type {(world: World, count: number) => Runner} */
function framesOf(world, count) {
  const step = (/** @type {number} */ x, /** @type {number} */ y) => {
    world.movePlayer(1, x, y);
    world.step();
    world.drainEvents();
  };
  return playFrames({ step, places: () => world.columns, frame: frameCallsOf(world) }, count);
}

/**
 * Spread chasers, and as many of the player's shots among them. The shots pierce and curve, so that they stay in the
 * crowd and keep hitting: about one in twenty does in each step.
 * @param {number} count
 * @returns {Runner}
 */
export function playerShots(count) {
  const crowd = frameSpread(count);
  const simulation = start(crowd, { hp: 1e9 });
  const { world } = simulation;
  const shot = { count: SHOTS_A_VOLLEY, spread: 360, speed: 17, damage: 1, lifetime: FOR_EVER, pierce: true, turn: 1 };
  for (let at = 0; at < count; at += SHOTS_A_VOLLEY) world.perform({ shot }, { x: crowd.x[at], y: crowd.y[at], by: 1 });
  const { step, places } = playFrames(simulation, count);
  const buffer = new Float32Array(3 * world.shots.count);
  return {
    step() {
      step();
      drawShots(world, buffer);
    },
    places,
  };
}

const CAST_EVERY = 5;
const BATCHES = 100;

/**
 * Spread chasers that are poisoned, and have a bolt, a ward and a slam. Each casts one of those in five seconds.
 * @param {number} count
 */
export function casters(count) {
  const { x, y, speed } = frameSpread(count);
  const every = 3 * CAST_EVERY;
  const pack = definePack({
    ...{ format: 1, name: 'casters', tickRate: TICK_RATE, pool: { capacity: count } },
    statuses: { poison: { perSecond: 1 }, ward: { seconds: 2, absorb: 5 } },
    skills: {
      bolt: { every, do: { shot: { speed: 40, damage: 1, lifetime: 2 } } },
      ward: { every, target: 'self', do: { status: 'ward' } },
      slam: { every, do: { area: { radius: 5, do: { damage: 1 } } } },
    },
    enemies: { mage: { hp: 1e9, damage: 1, speed, skills: ['bolt', 'ward', 'slam'] } },
  });
  const world = createWorld(pack, { kernel: 'wasm' });
  world.addPlayer({ id: 1, hp: Infinity });
  // They are born over one cooldown, so that their casts are spread evenly.
  for (let batch = 0; batch < BATCHES; batch++) {
    const members = [...x.keys()].filter((index) => index % BATCHES === batch);
    const { ids } = world.spawn(members.map((index) => ({ type: 'mage', x: x[index], y: y[index] })));
    for (const id of ids) world.applyStatus(id, { kind: 'poison' });
    world.skip(every / BATCHES + 1 / TICK_RATE / 3);
    world.drainEvents();
  }
  return framesOf(world, count);
}

/**
 * Two armies, each on one half of a disc and as dense as the spread chasers. They fight and die along its middle.
 * @param {number} count
 */
export function armies(count) {
  const soldier = {
    hp: 20,
    behavior: 'melee',
    aggro: /** @type {const} */ ('always'),
    speed: 17,
    damage: 5,
    attackRange: 3,
  };
  const pack = definePack({
    format: 1,
    name: 'armies',
    tickRate: TICK_RATE,
    pool: { capacity: count },
    enemies: { soldier },
  });
  const world = createWorld(pack, { kernel: 'wasm' });
  world.addPlayer({ id: 1, ...playerAt(0), hp: Infinity });
  const random = generator();
  const places = Array.from({ length: count }, () => placeOnDisc(random, Math.sqrt((16 * count) / Math.PI)));
  world.spawn(places.map((place) => ({ type: 'soldier', ...place, faction: place.x < 0 ? 'players' : 'enemies' })));
  return framesOf(world, count);
}
