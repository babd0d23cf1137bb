import { jump } from '../ai/jump.js';
import { distanceTo, isAlive, leashOf, xOf, yOf } from '../state/enemy.js';
import type { PlayerState } from '../state/players.js';
import { sortRows } from '../state/row-list.js';
import type { WorldState } from '../state/world-state.js';
import { despawn } from './life.js';
import { type FailedSearches, placeOnRing } from './placement.js';

/** The distance beyond which the leash acts: infinite while it rests. */
export function activeLeashDistance({ pack, values, census, playerIndex }: WorldState): number {
  const bossFight = pack.leash?.pauseForBoss && census.transientBosses > 0;
  const active = values.leashEnabled && !bossFight && playerIndex.inPlay.length > 0;
  return active ? values.leashDistance : Number.POSITIVE_INFINITY;
}

/** Brings back, or removes, the stragglers among those that the kernel found far from their targets. */
export function pullLeash(state: WorldState): void {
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
