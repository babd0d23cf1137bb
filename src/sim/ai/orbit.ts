import type { Range } from '../pack/values.js';
import { length } from '../space/angles.js';
import { ORBITS } from '../space/crowd/slots.js';
import { typeOf } from '../state/enemy.js';
import type { WorldState } from '../state/world-state.js';

/** A band of one distance has no width: rounding must not keep an enemy from circling on it. */
const BAND_SLACK = 1e-9;

/** Sets the velocity of everyone who keeps a distance: away when too near, in when too far, and round between. */
export function steerOrbiters(state: WorldState): void {
  if (state.dt === 0 || state.census.orbiters === 0) return;
  const { slots, counters } = state.crowd;
  const { dt, players } = state;
  const { flags } = slots;
  for (let slot = 0, end = counters.count; slot < end; slot++) {
    if (!(flags[slot] & ORBITS) || slots.target[slot] < 0) continue;
    const player = players[slots.target[slot]];
    const row = slots.row[slot];
    const band = typeOf(state, row).keepDistance as Range;
    const distance = length(slots.x[slot] - player.x, slots.y[slot] - player.y);
    const outX = distance > 0 ? (slots.x[slot] - player.x) / distance : 1;
    const outY = distance > 0 ? (slots.y[slot] - player.y) / distance : 0;
    const stride = slots.speed[slot] * dt;
    let outward = 0;
    let sideways = 0;
    if (distance < band[0] * (1 - BAND_SLACK) || distance > band[1] * (1 + BAND_SLACK)) {
      outward = Math.max(-stride, Math.min(stride, (band[0] + band[1]) / 2 - distance));
    } else if (distance > 0) {
      // A chord of its circle, so that the distance holds. Odd and even ids go opposite ways.
      const chord = Math.min(stride, distance);
      outward = -(chord * chord) / (2 * distance);
      sideways = Math.sqrt(chord * chord - outward * outward) * (state.enemies.id[row] % 2 === 0 ? 1 : -1);
    }
    slots.aimX[slot] = (outX * outward - outY * sideways) / dt;
    slots.aimY[slot] = (outY * outward + outX * sideways) / dt;
  }
}
