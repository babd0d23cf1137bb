// The kernel scenes: chasers round a player who walks in a circle, as plain numbers that any engine can start from.
import { generator, placeOnDisc } from './random.js';

/** @import { Crowd } from '../types.js' */

export const TICK_RATE = 60;
export const SPEED = 12;
/** The share of the ground that a crowd's bodies cover at the start. */
export const COVER = { spread: 0.1, piled: 0.9, mixed: 0.3 };

const MIXED_RADII = [0.5, 1, 1, 1, 1.5, 2];
const GIANT_RADIUS = 50;
const FAR_APART = 50_000;

/** @param {number} step */
export function playerAt(step) {
  const angle = step / TICK_RATE / 2;
  return { x: 30 * Math.cos(angle), y: 30 * Math.sin(angle) };
}

/**
 * Bodies at random places on a disc, in no spatial order, as a game's spawns are.
 * @param {number} count
 * @param {number} cover
 * @returns {Crowd}
 */
function disc(count, cover, radii = [1]) {
  const random = generator();
  const radius = Float64Array.from({ length: count }, (_, index) => radii[index % radii.length]);
  const reach = Math.sqrt(radius.reduce((total, size) => total + size * size, 0) / cover);
  const x = new Float64Array(count);
  const y = new Float64Array(count);
  for (let index = 0; index < count; index++) {
    ({ x: x[index], y: y[index] } = placeOnDisc(random, reach));
  }
  return { x, y, radius, speed: SPEED, tickRate: TICK_RATE };
}

/** @param {number} count */
export const spread = (count) => disc(count, COVER.spread);
/** @param {number} count */
export const piled = (count) => disc(count, COVER.piled);
/** @param {number} count */
export const mixed = (count) => disc(count, COVER.mixed, MIXED_RADII);
/** @param {number} count */
export const onePoint = (count) => disc(count, Infinity);

/**
 * Two spread crowds of half the size: one round the player, and one on its way.
 * @param {number} count
 */
export function farApart(count) {
  const crowd = disc(count, 2 * COVER.spread);
  for (let index = 0; index < count; index += 2) {
    crowd.x[index] += FAR_APART;
    crowd.y[index] += FAR_APART;
  }
  return crowd;
}

/** @param {number} count */
export function withGiant(count) {
  const crowd = spread(count);
  crowd.radius[count >> 1] = GIANT_RADIUS;
  return crowd;
}

/** The chasers of the frame scenes are faster than the player, who circles at 15 units a second. */
const FRAME_SPEED = 17;
const FRAME_RADII = [0.6, 0.8, 1, 1.2, 1.4, 1.6, 1.8, 2];

/**
 * Each body has 16 square units.
 * @param {number} count
 */
export const frameSpread = (count) => ({ ...disc(count, Math.PI / 16), speed: FRAME_SPEED });

/**
 * A disc cut from a hexagonal lattice, in random order. Equal bodies just touch, and mixed ones cover as much ground.
 * @param {number} count
 * @param {number[]} radii
 * @returns {Crowd}
 */
function packedDisc(count, radii) {
  const spacing = 2 * Math.sqrt(radii.reduce((total, size) => total + size * size, 0) / radii.length);
  const half = Math.ceil(0.65 * Math.sqrt(count)) + 2;
  const random = generator();
  const lattice = [];
  for (let row = -half; row <= half; row++) {
    for (let column = -half; column <= half; column++) {
      const [x, y] = [spacing * (column + (row & 1) / 2), (spacing * row * Math.sqrt(3)) / 2];
      lattice.push({ x, y, squared: x * x + y * y, order: random() });
    }
  }
  const places = lattice
    .sort((a, b) => a.squared - b.squared)
    .slice(0, count)
    .sort((a, b) => a.order - b.order);
  return {
    x: Float64Array.from(places, ({ x }) => x),
    y: Float64Array.from(places, ({ y }) => y),
    radius: Float64Array.from(places, (_, index) => radii[index % radii.length]),
    speed: FRAME_SPEED,
    tickRate: TICK_RATE,
  };
}

/** @param {number} count */
export const framePiled = (count) => packedDisc(count, [1]);
/** @param {number} count */
export const frameMixed = (count) => packedDisc(count, FRAME_RADII);
