// A frame is all that a game pays for its enemies each time that it draws: the step, its weapons' queries, and a copy of
// every enemy's place into the renderer's buffer.
import { createWorld, defineBehavior, definePack } from 'mobwright';
import { frameCallsOf, start } from '../peers/mobwright.js';
import { arenaUnderFire } from './arena.js';
import { frameSpread, playerAt, spread, TICK_RATE } from './crowds.js';
import { generator, placeOnDisc } from './random.js';

/** @import { EnemyColumns, World } from 'mobwright' */
/** @import { FrameCalls, Point, Runner, Simulation } from '../types.js' */

/** Eight weapons circle the player, 20 units away. */
const WEAPONS = Array.from({ length: 8 }, (_, index) => ({
  x: 20 * Math.cos((index * Math.PI) / 4),
  y: 20 * Math.sin((index * Math.PI) / 4),
}));
const WEAPON_RADIUS = 10;
const ALPHA = 0.5;

/**
 * Returns the part of a frame that follows the step.
 * @param {FrameCalls} calls
 * @param {number} capacity The most enemies that there can be.
 * @returns {(player: Point) => void}
 */
function queryAndDraw(calls, capacity) {
  const buffer = new Float32Array(3 * capacity);
  return ({ x, y }) => {
    for (const weapon of WEAPONS) calls.inCircle(x + weapon.x, y + weapon.y, WEAPON_RADIUS);
    calls.draw(buffer, ALPHA);
  };
}

/**
 * Plays a crowd a step at a time, with the player walking in a circle.
 * @param {Simulation} simulation
 * @param {(player: Point) => void} [afterStep]
 * @returns {Runner}
 */
export function playSteps(simulation, afterStep) {
  let steps = 0;
  return {
    step() {
      const player = playerAt(steps++);
      simulation.step(player.x, player.y);
      afterStep?.(player);
    },
    places: () => simulation.places(),
  };
}

/**
 * @param {Simulation} simulation
 * @param {number} count
 */
export function playFrames(simulation, count) {
  if (!simulation.frame) throw new Error('An engine that plays frames needs `inCircle` and `draw`.');
  return playSteps(simulation, queryAndDraw(simulation.frame, count));
}

/**
 * @param {number} count
 * @returns {Runner}
 */
export function arenaFrames(count) {
  const { world, step, places } = arenaUnderFire(count);
  const finishFrame = queryAndDraw(frameCallsOf(world), count);
  return {
    step() {
      step();
      finishFrame(playerAt(world.tick));
    },
    places,
  };
}

/**
 * The type checker fails here when a column is added, so that the scene keeps reading all of them.
 * @type {Record<keyof EnemyColumns, true>}
 */
const EVERY_COLUMN = {
  ...{ count: true, id: true, type: true, x: true, y: true, prevX: true, prevY: true, radius: true },
  ...{ faceX: true, faceY: true, hp: true, maxHp: true, flags: true, flash: true, windup: true, age: true },
  ...{ affixes: true, statuses: true, faction: true, z: true, prevZ: true },
};

/**
 * Times only the reading of every column, after an untimed step of spread chasers.
 * @param {number} count
 * @returns {Runner}
 */
export function allColumns(count) {
  const simulation = start(frameSpread(count));
  const { step, places } = playSteps(simulation);
  const names = /** @type {(keyof EnemyColumns)[]} */ (Object.keys(EVERY_COLUMN));
  return { before: step, step: () => names.map((name) => simulation.world.columns[name]), places };
}

const chaseByHand = defineBehavior({
  name: 'chaseByHand',
  steer(self, { target, move }) {
    if (!target) return;
    const dx = target.x - self.x;
    const dy = target.y - self.y;
    const scale = self.speed / (Math.sqrt(dx * dx + dy * dy) || 1);
    move(dx * scale, dy * scale);
  },
});

/**
 * The steps of the spread crowd, with a custom behaviour that does what the built-in chase does.
 * @param {number} count
 */
export const customSteering = (count) => playSteps(start(spread(count), { behavior: chaseByHand }));

const chaseInOneCall = defineBehavior({
  name: 'chaseInOneCall',
  steerAll({ count, x, y, targetX, targetY, speed, vx, vy }) {
    for (let i = 0; i < count; i++) {
      const dx = targetX[i] - x[i];
      const dy = targetY[i] - y[i];
      const scale = speed[i] / (Math.sqrt(dx * dx + dy * dy) || 1);
      vx[i] = dx * scale;
      vy[i] = dy * scale;
    }
  },
});

/** @param {number} count */
export const batchedSteering = (count) => playSteps(start(spread(count), { behavior: chaseInOneCall }));

const SHOTS_A_VOLLEY = 10;

/**
 * Shots that outlast the run, with 16 square units each. A frame steps them and copies their places.
 * @param {number} count
 * @param {object} [pattern] More fields for each shot.
 * @returns {Runner}
 */
export function liveShots(count, pattern) {
  const shot = { count: SHOTS_A_VOLLEY, spread: 360, speed: 17, damage: 1, lifetime: 1e6, ...pattern };
  const mines = Math.ceil(count / SHOTS_A_VOLLEY);
  const enemies = { mine: { hp: 1, reactions: [{ on: /** @type {const} */ ('death'), do: { shot } }] } };
  const pack = definePack({ format: 1, name: 'shots', tickRate: TICK_RATE, pool: { capacity: mines }, enemies });
  const world = createWorld(pack, { kernel: 'wasm' });
  world.addPlayer({ id: 1, hp: Infinity });
  const random = generator();
  const reach = Math.sqrt((16 * count) / Math.PI);
  world.spawn(Array.from({ length: mines }, () => ({ type: 'mine', ...placeOnDisc(random, reach) })));
  world.step();
  for (const id of world.ids()) world.damage(id, 1, { by: 1 });
  const buffer = new Float32Array(3 * world.shots.count);
  return {
    step() {
      const player = playerAt(world.tick);
      world.movePlayer(1, player.x, player.y);
      world.step();
      world.drainEvents();
      const live = drawShots(world, buffer);
      // A small scene is only a rehearsal, in which the player meets a large share of the shots.
      if (count >= 10_000 && live < 0.98 * count) throw new Error(`Only ${live} of ${count} shots are live.`);
    },
    places: () => world.shots,
  };
}

/**
 * Copies the shots' places into a renderer's buffer, and returns how many there are.
 * @param {World} world
 * @param {Float32Array} buffer
 */
export function drawShots(world, buffer) {
  const { count, x, y, prevX, prevY, radius } = world.shots;
  for (let i = 0; i < count; i++) {
    buffer[3 * i] = prevX[i] + (x[i] - prevX[i]) * ALPHA;
    buffer[3 * i + 1] = prevY[i] + (y[i] - prevY[i]) * ALPHA;
    buffer[3 * i + 2] = radius[i];
  }
  return count;
}
