import { claimsOf } from '../combat/claims.js';
import { fightOf, isAlive, targetOf } from '../state/enemy.js';
import type { PlayerState } from '../state/players.js';
import type { WorldState } from '../state/world-state.js';

/** True if a living enemy targets the player, has it on its threat list, or owes it a claim on the loot. */
export function isInCombat(state: WorldState, player: PlayerState): boolean {
  const theirs = (entry: { player: unknown }): boolean => entry.player === player.id;
  for (let row = 0; row < state.enemies.count; row++) {
    if (!isAlive(state, row)) continue;
    if (targetOf(state, row) === player) return true;
    if (fightOf(state, row)?.threats.some(theirs) || claimsOf(state, row).some(theirs)) return true;
  }
  return false;
}
