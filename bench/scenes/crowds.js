// The kernel scenes: chasers round a player who walks in a circle, as plain numbers that any engine can start from.
import { generator, placeOnDisc } from './random.js';

export const TICK_RATE = 60;
export const SPEED = 12;
/** The share of the ground that a crowd's bodies cover at the start. */
export const COVER = { spread: 0.1, piled: 0.9, mixed: 0.3 };

const MIXED_RADII = [0.5, 1, 1, 1, 1.5, 2];
const GIANT_RADIUS = 50;
const FAR_APART = 50_000;

export function playerAt(step) {
  const angle = step / TICK_RATE / 2;
  return { x: 30 * Math.cos(angle), y: 30 * Math.sin(angle) };
}

/** Bodies at random places on a disc, in no spatial order, as a game's spawns are. */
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

export const spread = (count) => disc(count, COVER.spread);
export const piled = (count) => disc(count, COVER.piled);
export const mixed = (count) => disc(count, COVER.mixed, MIXED_RADII);
export const onePoint = (count) => disc(count, Infinity);

/** Two spread crowds of half the size: one round the player, and one on its way. */
export function farApart(count) {
  const crowd = disc(count, 2 * COVER.spread);
  for (let index = 0; index < count; index += 2) {
    crowd.x[index] += FAR_APART;
    crowd.y[index] += FAR_APART;
  }
  return crowd;
}

export function withGiant(count) {
  const crowd = spread(count);
  crowd.radius[count >> 1] = GIANT_RADIUS;
  return crowd;
}
