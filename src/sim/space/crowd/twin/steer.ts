import type { CrowdMemory } from '../memory.js';
import { CHASE, DRIFT, LIVE, MODE_MASK, WALK } from '../slots.js';
import {
  DT,
  FRONT_BOOST,
  FRONT_RADII,
  FRONT_VARIATION,
  HEADING,
  PLAYERS,
  ROUNDER,
  SCALE,
  SCATTER_X,
  SLOTS,
  WIDEST,
} from '../tuning.js';
import { lesser } from './compare.js';

const rounded = new Float64Array(1);
const roundedBits = new Int32Array(rounded.buffer);

/** The nearest whole number, wrapped to 32 bits. */
function wrap(value: number): number {
  rounded[0] = value + ROUNDER;
  return roundedBits[0];
}

/** Sets `prev`, moves each slot as if it were alone, and notes the shape that it had before. */
export function steer(memory: CrowdMemory): void {
  const { x, y, prevX, prevY, aimX, aimY, speed, stopAt, target, flags, players, radius, shapes, shapeFloats } = memory;
  const { massBits, row } = memory;
  const slots = memory.sizes[SLOTS];
  const playerCount = memory.sizes[PLAYERS];
  const dt = memory.orders[DT];
  const scale = memory.orders[SCALE];
  for (let slot = 0; slot < slots; slot++) {
    const fromX = x[slot];
    const fromY = y[slot];
    prevX[slot] = fromX;
    prevY[slot] = fromY;
    const mode = flags[slot] & (LIVE | MODE_MASK);
    const chases = mode === (LIVE | CHASE) && target[slot] >>> 0 < playerCount;
    const drifts = mode === (LIVE | DRIFT);
    let headingX = 0;
    let headingY = 0;
    let mass = massBits[slot];
    if (chases || drifts || mode === (LIVE | WALK)) {
      const goalX = chases ? players[2 * target[slot]] : aimX[slot];
      const goalY = chases ? players[2 * target[slot] + 1] : aimY[slot];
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
        x[slot] = drifts ? fromX + dx * dt : travel >= distance ? goalX : fromX + headingX * travel;
        y[slot] = drifts ? fromY + dy * dt : travel >= distance ? goalY : fromY + headingY * travel;
      }
    }
    shapes[4 * slot] = wrap(fromX * scale);
    shapes[4 * slot + 1] = wrap(fromY * scale);
    // Less the quantum that rounding its place may cost, so that bodies that only touch are left alone.
    shapeFloats[4 * slot + 2] = Math.min(Math.max(radius[slot] * scale - 1, 1), WIDEST);
    shapes[4 * slot + 3] =
      (mass & ~0xffff) | (wrap(headingX * HEADING) & 0xff) | ((wrap(headingY * HEADING) & 0xff) << 8);
  }
}
