// The floor: every body walks straight at the player, and through every other.

/** @import { Crowd, Simulation } from '../types.js' */

/**
 * @param {{ count: number, x: Float64Array, y: Float64Array, stride: number }} crowd
 * @param {number} playerX
 * @param {number} playerY
 */
function chase({ count, x, y, stride }, playerX, playerY) {
  for (let i = 0; i < count; i++) {
    const dx = playerX - x[i];
    const dy = playerY - y[i];
    const distance = Math.sqrt(dx * dx + dy * dy);
    const share = distance > stride ? stride / distance : 1;
    x[i] += dx * share;
    y[i] += dy * share;
  }
}

/**
 * @param {Crowd} crowd
 * @returns {Simulation}
 */
export function start({ x, y, radius, speed, tickRate }) {
  const crowd = { count: x.length, x: x.slice(), y: y.slice(), radius: radius.slice(), stride: speed / tickRate };
  return { step: (playerX, playerY) => chase(crowd, playerX, playerY), places: () => crowd };
}
