import type { CrowdMemory } from '../memory.js';
import { GHOST, LEASHED, LIVE, MODE_MASK, NEAREST, TOUCHES, WALK } from '../slots.js';
import {
  ARRIVED,
  FAR,
  IN_RANGE,
  LEASH_SQUARED,
  MAX_X,
  MAX_Y,
  MIN_X,
  MIN_Y,
  PLAYER_RADIUS,
  PLAYERS,
  SLOTS,
  TOUCH_MARGIN,
  TOUCHING,
} from '../tuning.js';

const squared = (dx: number, dy: number): number => dx * dx + dy * dy;

/** Lists the rows that the rules must look at after a move. */
export function report(memory: CrowdMemory): void {
  const { x, y, prevX, prevY, aimX, aimY, stopAt, radius, watch, target, flags, row } = memory;
  const { players, orders, sizes, lists } = memory;
  const slots = sizes[SLOTS];
  const playerCount = sizes[PLAYERS];
  const leashSquared = orders[LEASH_SQUARED];
  const playerRadius = orders[PLAYER_RADIUS];
  let far = 0;
  let touching = 0;
  let arrived = 0;
  let inRange = 0;
  for (let slot = 0; slot < slots; slot++) {
    const bits = flags[slot];
    if (!(bits & LIVE)) continue;
    const atX = x[slot];
    const atY = y[slot];
    let isFar = leashSquared < Infinity;
    let isNear = false;
    if (target[slot] >>> 0 < playerCount) {
      const playerX = players[2 * target[slot]];
      const playerY = players[2 * target[slot] + 1];
      const moved = Math.abs(atX - prevX[slot]) + Math.abs(atY - prevY[slot]);
      const reach = (radius[slot] + playerRadius + moved) * TOUCH_MARGIN;
      const gap = squared(playerX - atX, playerY - atY);
      if (gap < watch[slot] * watch[slot]) lists[3 * slots + inRange++] = row[slot];
      isFar = gap > leashSquared;
      isNear = squared(playerX - prevX[slot], playerY - prevY[slot]) <= reach * reach;
    }
    if (bits & LEASHED && isFar) lists[far++] = row[slot];
    if (bits & TOUCHES && (isNear || !(bits & NEAREST))) lists[slots + touching++] = row[slot];
    if (
      ((bits & MODE_MASK) === WALK && Math.sqrt(squared(aimX[slot] - atX, aimY[slot] - atY)) <= stopAt[slot]) ||
      (bits & GHOST && (atX < orders[MIN_X] || atX > orders[MAX_X] || atY < orders[MIN_Y] || atY > orders[MAX_Y]))
    ) {
      lists[2 * slots + arrived++] = row[slot];
    }
  }
  sizes[FAR] = far;
  sizes[TOUCHING] = touching;
  sizes[ARRIVED] = arrived;
  sizes[IN_RANGE] = inRange;
}
