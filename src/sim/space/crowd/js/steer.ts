import { CHASE, DRIFT, GHOST, LIVE, MODE_MASK, WALK } from '../flags.js';
import type { CrowdMemory } from '../memory.js';
import * as tuning from '../tuning.js';
import { clamp, greater, lesser } from './compare.js';
import { locate } from './grid.js';

const { FRONT_BOOST, FRONT_RADII, FRONT_VARIATION, GHOST_RADIUS, HEADING, ROUNDER_32, SCATTER_X, SHORTEST, WIDEST } =
  tuning;
const f32 = Math.fround;

/** A part of a heading, as a byte. */
function toByte(part: number): number {
  return (f32(f32(f32(part) * HEADING) + ROUNDER_32) - ROUNDER_32) & 0xff;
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
  const scale = f32(memory.orders[tuning.SCALE]);
  locate(memory);
  for (let slot = 0; slot < slots; slot++) {
    const mode = flags[slot] & (LIVE | MODE_MASK);
    const chases = mode === (LIVE | CHASE) && target[slot] >= 0;
    const drifts = mode === (LIVE | DRIFT);
    const size = f32(radius[slot]);
    let heading = 0;
    let mass = massBits[slot];
    prevX[slot] = x[slot];
    prevY[slot] = y[slot];
    if (chases || drifts || mode === (LIVE | WALK)) {
      const goalX = chases ? x[target[slot]] : aimX[slot];
      const goalY = chases ? y[target[slot]] : aimY[slot];
      const dx = drifts ? goalX : goalX - x[slot];
      const dy = drifts ? goalY : goalY - y[slot];
      const distance = Math.sqrt(dx * dx + dy * dy);
      const travel = drifts
        ? distance * dt
        : greater(lesser(speed[slot] * dt, chases ? distance - stopAt[slot] : distance), 0);
      const alongX = dx / greater(distance, SHORTEST);
      const alongY = dy / greater(distance, SHORTEST);
      const reaches = !drifts && travel >= greater(distance, SHORTEST);
      prevX[slot] = reaches ? goalX : x[slot] + (drifts ? dx * dt : alongX * travel);
      prevY[slot] = reaches ? goalY : y[slot] + (drifts ? dy * dt : alongY * travel);
      if (f32(travel) > 0) heading = toByte(alongX) | (toByte(alongY) << 8);
      if (chases && f32(distance) < size * FRONT_RADII) {
        const boost = f32(FRONT_BOOST + f32(Math.imul(row[slot], SCATTER_X)) * FRONT_VARIATION);
        mass += f32(f32(1 - f32(f32(distance) / (size * FRONT_RADII))) * boost) | 0;
      }
    }
    // Less the quantum that rounding its place may cost, so that bodies that only touch are left alone.
    shapeFloats[4 * slot + 2] = flags[slot] & GHOST ? GHOST_RADIUS : clamp(f32(size * scale) - 1, 1, WIDEST);
    shapes[4 * slot + 3] = (mass & ~0xffff) | heading;
  }
}
