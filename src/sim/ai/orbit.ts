import { kitOf } from '../bodies/enemy.js';
import { cached, type WorldState } from '../bodies/world-state.js';
import type { Range } from '../pack/values.js';
import { length } from '../space/angles.js';
import { ORBITS } from '../space/crowd/flags.js';
import { createList, makeRoom } from '../state/list.js';
import { runFrom } from './flee.js';

/** A band of one distance has no width, and rounding must not keep an enemy from circling on it. */
const BAND_SLACK = 1e-9;

const orbiters = createList();

/** The band that holds the `keepDistance` of every type. */
const widestBandOf = cached(
  ({ types }): Range => [0, types.reduce((widest, type) => Math.max(widest, type.keepDistance?.[1] ?? 0), 0)],
);

/** It counts with arithmetic where it might branch, since nothing predicts which slots orbit. */
function listOrbiters({ crowd, census }: WorldState): void {
  const { flags } = crowd.slots;
  const slots = makeRoom(orbiters, census.orbiters + 1);
  const orbits = ORBITS;
  let count = 0;
  for (let slot = 0, end = crowd.counters.count; slot < end; slot++) {
    slots[count] = slot;
    count += -(flags[slot] & orbits) >>> 31;
  }
  orbiters.count = count;
}

/** Sets the velocity of everyone who keeps a distance: away when too near, in when too far, and round in between. */
export function steerOrbiters(state: WorldState): void {
  if (state.census.orbiters === 0 || state.dt === 0) return;
  const { dt } = state;
  const { x, y, aimX, aimY, speed, target, row, id } = state.crowd.memory;
  const widestBand = widestBandOf(state);
  listOrbiters(state);
  for (let at = 0; at < orbiters.count; at++) {
    const slot = orbiters.items[at];
    const foe = target[slot];
    if (foe < 0) continue;
    const distance = length(x[slot] - x[foe], y[slot] - y[foe]);
    const outX = distance > 0 ? (x[slot] - x[foe]) / distance : 1;
    const outY = distance > 0 ? (y[slot] - y[foe]) / distance : 0;
    const stride = speed[slot] * dt;
    // Well beyond every band, any of them gives a full stride inward, and its own would cost two cache misses.
    const band = distance > 2 * (widestBand[1] + stride) ? widestBand : kitOf(state, row[slot]).standOff;
    let outward = 0;
    let sideways = 0;
    if (distance < band[0] * (1 - BAND_SLACK) || distance > band[1] * (1 + BAND_SLACK)) {
      outward = Math.max(-stride, Math.min(stride, (band[0] + band[1]) / 2 - distance));
    } else if (distance > 0) {
      // It walks a chord of its circle, so that the distance holds. Odd and even ids go opposite ways.
      const chord = Math.min(stride, distance);
      outward = -(chord * chord) / (2 * distance);
      sideways = Math.sqrt(chord * chord - outward * outward) * (id[slot] & 1 ? -1 : 1);
    }
    aimX[slot] = (outX * outward - outY * sideways) / dt;
    aimY[slot] = (outY * outward + outX * sideways) / dt;
    if (outward > 0) runFrom(state, row[slot], row[foe], outward / dt, true);
  }
}
