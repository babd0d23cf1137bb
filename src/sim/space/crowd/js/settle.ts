import { GHOST, LIVE, UNYIELDING } from '../flags.js';
import type { CrowdMemory } from '../memory.js';
import * as tuning from '../tuning.js';
import { clamp, greater, lesser } from './compare.js';

const { PRESSING_MOMENTUM, PRESSING_STRIDE, SCATTER_X, SCATTER_Y, SIDESTEP, STACKED } = tuning;
const { MAX_X, MAX_Y, MIN_X, MIN_Y } = tuning;
const f32 = Math.fround;

/** Brakes, pushes and smooths the bodies in contact, and keeps all but ghosts inside the bounds. */
export function settle(memory: CrowdMemory): void {
  const { x, y, prevX, prevY, lastX, lastY, radius, flags, row, sums, orders } = memory;
  const slots = memory.sizes[tuning.SLOTS];
  const turn = memory.sizes[tuning.TURN];
  const share = f32(orders[tuning.TICK_SHARE]);
  const perTick = f32(1 / orders[tuning.TICK_SHARE]);
  const longest = f32(tuning.LONGEST_STRIDE);
  const pushScale = f32(tuning.STIFFNESS / orders[tuning.SCALE]);
  const brakeScale = f32(tuning.BRAKING / tuning.HEADING / orders[tuning.SCALE]);
  for (let slot = 0; slot < slots; slot++) {
    const size = f32(radius[slot]);
    const toX = prevX[slot];
    const toY = prevY[slot];
    prevX[slot] = x[slot];
    prevY[slot] = y[slot];
    x[slot] = toX;
    y[slot] = toY;
    // Strides and pushes are per tick, so that short steps add up to the same.
    let dx = clamp(f32(f32(x[slot] - prevX[slot]) * perTick), -longest, longest);
    let dy = clamp(f32(f32(y[slot] - prevY[slot]) * perTick), -longest, longest);
    const tally = sums[4 * slot + 3];
    if (tally > 0 && !(flags[slot] & UNYIELDING)) {
      let pushX = clamp(f32(sums[4 * slot] * pushScale), -size, size);
      let pushY = clamp(f32(sums[4 * slot + 1] * pushScale), -size, size);
      if (tally >= STACKED) {
        pushX = f32(pushX + f32(size * scatter(row[slot] + turn, SCATTER_X)));
        pushY = f32(pushY + f32(size * scatter(row[slot] + turn, SCATTER_Y)));
      }

      // A body that presses on another shortens its stride, and brakes the harder the deeper it is in.
      const ahead = sums[4 * slot + 2];
      const momentum = ahead > 0 ? f32(size * PRESSING_MOMENTUM) : size;
      const keptX = clamp(lastX[slot], -momentum, momentum);
      const keptY = clamp(lastY[slot], -momentum, momentum);
      const pace = ahead > 0 ? 0 : f32(Math.abs(keptX) + Math.abs(keptY));
      const stride = f32(Math.sqrt(f32(f32(dx * dx) + f32(dy * dy))));
      const shortened = lesser(1, f32(f32(f32(size * PRESSING_STRIDE) + f32(pace + pace)) / stride));
      const brake = f32(shortened * greater(0, f32(1 - f32(f32(ahead * brakeScale) / size))));
      const side = ahead > 0 && tally === 1 ? SIDESTEP : 0;
      const turnedX = f32(pushX - f32(side * pushY));
      const turnedY = f32(pushY + f32(side * pushX));

      dx = f32(f32(f32(f32(dx * brake) + turnedX) + keptX) / 2);
      dy = f32(f32(f32(f32(dy * brake) + turnedY) + keptY) / 2);
      x[slot] = prevX[slot] + f32(dx * share);
      y[slot] = prevY[slot] + f32(dy * share);
    }
    lastX[slot] = dx;
    lastY[slot] = dy;
    if ((flags[slot] & (LIVE | GHOST)) === LIVE) {
      x[slot] = clamp(x[slot], orders[MIN_X], orders[MAX_X]);
      y[slot] = clamp(y[slot], orders[MIN_Y], orders[MAX_Y]);
    }
  }
}

/** A number from -0.5 to 0.5 that belongs to a row. */
function scatter(row: number, factor: number): number {
  return f32(Math.imul(row, factor)) / 4294967296;
}
