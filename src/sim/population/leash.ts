import { isInWanderRange } from '../ai/wander.js';
import { LIVE, MODE_MASK, WALK } from '../space/crowd/slots.js';
import { jump } from '../space/displace.js';
import { Trait } from '../state/enemies.js';
import { distanceTo, has, isAlive, isReturning, leashOf, xOf, yOf } from '../state/enemy.js';
import type { PlayerState } from '../state/players.js';
import { sortRows } from '../state/row-list.js';
import type { WorldState } from '../state/world-state.js';
import { despawn } from './life.js';
import { type FailedSearches, placeOnRing } from './placement.js';

/** The kernel keeps a body's last move in 32 bits, so its square may be out by this share. */
const ROUNDING = 1e-6;

/** The distance beyond which the leash acts: infinite while it rests. */
export function activeLeashDistance({ pack, values, census, playerIndex }: WorldState): number {
  const bossFight = pack.leash?.pauseForBoss && census.transientBosses > 0;
  const active = values.leashEnabled && !bossFight && playerIndex.inPlay.length > 0;
  return active ? values.leashDistance : Number.POSITIVE_INFINITY;
}

/** Runs after each move, to keep wanderers near their homes and hunters near the players. */
export function pullLeash(state: WorldState): void {
  if (state.enemies.wanderRadius.length > 0 && state.dt > 0) holdWanderers(state);
  recallStragglers(state);
}

/** Undoes the move of each wanderer that the crowd has just pushed out of its range. */
function holdWanderers(state: WorldState): void {
  const { x, y, prevX, prevY, lastX, lastY, speed, target, flags, row: rows } = state.crowd.slots;
  const tick = state.tickSeconds[0];
  for (let slot = 0, end = state.crowd.counters.count; slot < end; slot++) {
    // One that went exactly as far as it meant to was not pushed. That is nearly all, and their rows stay unread.
    const meant = Number((flags[slot] & MODE_MASK) === WALK) * speed[slot] * tick;
    const went = lastX[slot] * lastX[slot] + lastY[slot] * lastY[slot];
    if (target[slot] >= 0 || Math.abs(went - meant * meant) <= went * ROUNDING || !(flags[slot] & LIVE)) continue;
    const row = rows[slot];
    if (!has(state, row, Trait.roams) || isReturning(state, row) || isInWanderRange(state, row, x[slot], y[slot]))
      continue;
    if (!isInWanderRange(state, row, prevX[slot], prevY[slot])) continue;
    x[slot] = prevX[slot];
    y[slot] = prevY[slot];
    lastX[slot] = lastY[slot] = 0;
    state.enemyIndex.refile(slot);
  }
}

/** Brings back, or removes, the stragglers among those that the kernel found far from their targets. */
function recallStragglers(state: WorldState): void {
  const { far } = state.crowd;
  if (far.count === 0) return;
  const limit = activeLeashDistance(state);
  // One failed search for each player is enough for one step, however many stragglers wait.
  const hemmedIn = new Set<PlayerState>();
  const failed: FailedSearches = new Map();
  sortRows(far);
  for (let at = 0; at < far.count; at++) {
    const row = far.rows[at];
    if (!isAlive(state, row)) continue;
    const player = state.playerIndex.nearest(xOf(state, row), yOf(state, row));
    if (!player || distanceTo(state, row, player.x, player.y) <= limit) continue;
    if (leashOf(state, row) === 'despawn') {
      despawn(state, row, 'leashed');
    } else if (!hemmedIn.has(player)) {
      const place = placeOnRing(state, state.streams.movement, player, state.values.leashRing, failed);
      if (place) jump(state, row, place, 'leash', 'direct');
      else hemmedIn.add(player);
    }
  }
}
