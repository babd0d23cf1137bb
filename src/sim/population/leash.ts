import { distanceBetween, isAlive, isPlayer, targetOf, xOf, yOf } from '../bodies/combatant.js';
import { teleport } from '../bodies/displace.js';
import { leashOf } from '../bodies/enemy.js';
import { areFoes } from '../bodies/factions.js';
import type { WorldState } from '../bodies/world-state.js';
import { sortUnique } from '../state/list.js';
import { despawn } from './death.js';
import { type FailedSearches, placeOnRing } from './placement.js';

/** The distance beyond which the leash acts. It is infinite while the leash rests. */
export function activeLeashDistance({ pack, values, census, playerIndex }: WorldState): number {
  const bossFight = pack.leash?.pauseForBoss && census.transientBosses > 0;
  const active = values.leashEnabled && !bossFight && playerIndex.inPlay.length > 0;
  return active ? values.leashDistance : Number.POSITIVE_INFINITY;
}

/** Brings back, or removes, the stragglers among those that the kernel found far from their targets. */
export function pullLeash(state: WorldState): void {
  const { far } = state.crowd.report;
  if (far.count === 0) return;
  const limit = activeLeashDistance(state);
  // One failed search for each player is enough for one step, however many stragglers wait.
  const hemmedIn = new Set<number>();
  const failed: FailedSearches = new Map();
  sortUnique(far);
  for (let at = 0; at < far.count; at++) {
    const row = far.items[at];
    if (!isAlive(state, row)) continue;
    const player = state.playerIndex.nearest(xOf(state, row), yOf(state, row));
    // The leash brings the players their foes. It takes nobody from a fight with another enemy.
    if (player >= 0 && (!areFoes(state, row, player) || !isPlayer(state, targetOf(state, row)))) continue;
    if (player < 0 || distanceBetween(state, row, player) <= limit) continue;
    if (leashOf(state, row) === 'despawn') {
      despawn(state, row, 'leashed');
    } else if (!hemmedIn.has(player)) {
      const place = placeOnRing(state, state.streams.movement, player, state.values.leashRing, failed);
      if (place) teleport(state, row, place, 'leash', 'direct');
      else hemmedIn.add(player);
    }
  }
}
