import type { CrowdMemory } from '../memory.js';
import { GHOST, LIVE } from '../slots.js';
import {
  ALONE,
  BRAKING,
  MAX_X,
  MAX_Y,
  MIN_X,
  MIN_Y,
  PARTS,
  PRESSING_STRIDE,
  PUSH_LIMIT,
  SCALE,
  SIDESTEP,
  SLOTS,
  STACKED,
  STIFFNESS,
  TICK_SHARE,
} from '../tuning.js';
import { clamp, greater, lesser } from './compare.js';

/** Brakes, pushes and smooths the bodies in contact, and keeps all but ghosts inside the bounds. */
export function settle(memory: CrowdMemory): void {
  const { x, y, prevX, prevY, lastX, lastY, radius, flags, row, notes, orders } = memory;
  const slots = memory.sizes[SLOTS];
  const share = orders[TICK_SHARE];
  const part = 1 / (orders[SCALE] * PARTS);
  for (let slot = 0; slot < slots; slot++) {
    let toX = x[slot];
    let toY = y[slot];
    const size = radius[slot];
    let dx = toX - prevX[slot];
    let dy = toY - prevY[slot];
    const tally = notes[4 * slot + 3];
    if (tally !== ALONE) {
      const limit = size * PUSH_LIMIT;
      let pushX = clamp(notes[4 * slot] * part * STIFFNESS, -limit, limit);
      let pushY = clamp(notes[4 * slot + 1] * part * STIFFNESS, -limit, limit);
      const ahead = notes[4 * slot + 2] * part;
      if (tally >= 2 * STACKED) {
        pushX += size * (Math.imul(row[slot], 0xc13fa9a9) / 4294967296);
        pushY += size * (Math.imul(row[slot], 0x91e10da5) / 4294967296);
      }
      let brake = 1;
      if (ahead > 0) {
        const cap = (size * PRESSING_STRIDE * share) / Math.sqrt(dx * dx + dy * dy);
        brake = greater(0, 1 - (BRAKING * ahead) / size) * lesser(1, cap);
        if (tally === ALONE + 1) {
          const turned = pushX - SIDESTEP * pushY;
          pushY += SIDESTEP * pushX;
          pushX = turned;
        }
      }
      dx = (dx * brake + (pushX + lastX[slot]) * share) / 2;
      dy = (dy * brake + (pushY + lastY[slot]) * share) / 2;
      toX = prevX[slot] + dx;
      toY = prevY[slot] + dy;
    }
    lastX[slot] = clamp(dx / share, -size, size);
    lastY[slot] = clamp(dy / share, -size, size);
    if ((flags[slot] & (LIVE | GHOST)) === LIVE) {
      x[slot] = clamp(toX, orders[MIN_X], orders[MAX_X]);
      y[slot] = clamp(toY, orders[MIN_Y], orders[MAX_Y]);
    }
  }
}
