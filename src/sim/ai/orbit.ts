import type { EnemyType } from '../pack/enemy-type.js';
import type { Range } from '../pack/values.js';
import { length } from '../space/angles.js';
import { ORBITS } from '../space/crowd/slots.js';
import { formOf } from '../state/enemy.js';
import { createRows, makeRoom } from '../state/row-list.js';
import type { WorldState } from '../state/world-state.js';
import { runFrom } from './flee.js';

/** A band of one distance has no width: rounding must not keep an enemy from circling on it. */
const BAND_SLACK = 1e-9;

const orbiters = createRows();

/** The band that holds those of all the types. */
export function widestBandOf(types: readonly EnemyType[]): Range {
  return [0, types.reduce((widest, type) => Math.max(widest, type.keepDistance?.[1] ?? 0), 0)];
}

/** Counts where it might branch, since nothing predicts which slots orbit. */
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

/** Sets the velocity of everyone who keeps a distance: away when too near, in when too far, and round between. */
export function steerOrbiters(state: WorldState): void {
  if (state.census.orbiters === 0 || state.dt === 0) return;
  const { slots } = state.crowd;
  const { dt, players, widestBand } = state;
  listOrbiters(state);
  for (let at = 0; at < orbiters.count; at++) {
    const slot = orbiters.rows[at];
    if (slots.target[slot] < 0) continue;
    const player = players[slots.target[slot]];
    const distance = length(slots.x[slot] - player.x, slots.y[slot] - player.y);
    const outX = distance > 0 ? (slots.x[slot] - player.x) / distance : 1;
    const outY = distance > 0 ? (slots.y[slot] - player.y) / distance : 0;
    const stride = slots.speed[slot] * dt;
    // Well beyond every band, any of them gives a full stride inward, and its own would cost two cache misses.
    const far = distance > 2 * (widestBand[1] + stride);
    const band = far ? widestBand : formOf(state, slots.row[slot]).standOff;
    let outward = 0;
    let sideways = 0;
    if (distance < band[0] * (1 - BAND_SLACK) || distance > band[1] * (1 + BAND_SLACK)) {
      outward = Math.max(-stride, Math.min(stride, (band[0] + band[1]) / 2 - distance));
    } else if (distance > 0) {
      // A chord of its circle, so that the distance holds. Odd and even ids go opposite ways.
      const chord = Math.min(stride, distance);
      outward = -(chord * chord) / (2 * distance);
      sideways = Math.sqrt(chord * chord - outward * outward) * (state.enemies.id[slots.row[slot]] & 1 ? -1 : 1);
    }
    slots.aimX[slot] = (outX * outward - outY * sideways) / dt;
    slots.aimY[slot] = (outY * outward + outX * sideways) / dt;
    if (outward > 0) runFrom(state, slots.row[slot], player, outward / dt, true);
  }
}
