import { CHASE, DRIFT, GHOST, LIVE, MODE_MASK, WALK } from '../flags.js';
import type { CrowdMemory } from '../memory.js';
import * as tuning from '../tuning.js';
import { lesser } from './compare.js';

const { FRONT_BOOST, FRONT_RADII, FRONT_VARIATION, GHOST_RADIUS, HEADING, ROUNDER, SCATTER_X, WIDEST } = tuning;
const rounded = new Float64Array(1);
const roundedBits = new Int32Array(rounded.buffer);

/** The nearest whole number, wrapped to 32 bits. */
export function wrap(value: number): number {
  rounded[0] = value + ROUNDER;
  return roundedBits[0];
}

/**
 * Works out where each body would go if it were alone, and notes its shape. That place waits in `prev` until `settle`,
 * so every body sees its target where it stood before the move, whatever the order of their slots.
 */
export function steer(memory: CrowdMemory): void {
  const { x, y, prevX, prevY, aimX, aimY, speed, stopAt, target, flags, radius, shapes, shapeFloats } = memory;
  const { massBits, row } = memory;
  const slots = memory.sizes[tuning.SLOTS];
  const dt = memory.orders[tuning.DT];
  const scale = memory.orders[tuning.SCALE];
  for (let slot = 0; slot < slots; slot++) {
    const fromX = x[slot];
    const fromY = y[slot];
    prevX[slot] = fromX;
    prevY[slot] = fromY;
    const mode = flags[slot] & (LIVE | MODE_MASK);
    const chases = mode === (LIVE | CHASE) && target[slot] >= 0;
    const drifts = mode === (LIVE | DRIFT);
    let headingX = 0;
    let headingY = 0;
    let mass = massBits[slot];
    if (chases || drifts || mode === (LIVE | WALK)) {
      const goalX = chases ? x[target[slot]] : aimX[slot];
      const goalY = chases ? y[target[slot]] : aimY[slot];
      const dx = drifts ? goalX : goalX - fromX;
      const dy = drifts ? goalY : goalY - fromY;
      const distance = Math.sqrt(dx * dx + dy * dy);
      const room = chases ? distance - stopAt[slot] : distance;
      const stride = speed[slot] * dt;
      const travel = lesser(stride, room);
      const front = radius[slot] * FRONT_RADII;
      if (chases && distance < front) {
        const boost = FRONT_BOOST + Math.imul(row[slot], SCATTER_X) * FRONT_VARIATION;
        mass += wrap((1 - distance / front) * boost);
      }
      if (distance > 0 && (drifts || travel > 0)) {
        headingX = dx / distance;
        headingY = dy / distance;
        prevX[slot] = drifts ? fromX + dx * dt : travel >= distance ? goalX : fromX + headingX * travel;
        prevY[slot] = drifts ? fromY + dy * dt : travel >= distance ? goalY : fromY + headingY * travel;
      }
    }
    shapes[4 * slot] = wrap(fromX * scale);
    shapes[4 * slot + 1] = wrap(fromY * scale);
    // Less the quantum that rounding its place may cost, so that bodies that only touch are left alone.
    shapeFloats[4 * slot + 2] =
      flags[slot] & GHOST ? GHOST_RADIUS : Math.min(Math.max(radius[slot] * scale - 1, 1), WIDEST);
    shapes[4 * slot + 3] =
      (mass & ~0xffff) | (wrap(headingX * HEADING) & 0xff) | ((wrap(headingY * HEADING) & 0xff) << 8);
  }
}
