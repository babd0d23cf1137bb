import { entryFor } from '../bodies/by-id.js';
import { claimsOf } from '../bodies/claims.js';
import { distanceBetween, hpShare, playerAt, rowOf } from '../bodies/combatant.js';
import { fightOf } from '../bodies/enemy.js';
import type { WorldState } from '../bodies/world-state.js';
import { weakestAlly } from '../effects/plain.js';
import type { Conditions } from '../pack/skills.js';
import { due } from '../state/clock.js';

/** HP exactly at a threshold counts as reaching it, however the division rounds. */
const SHARE_EPSILON = 1e-12;

export function conditionsHold(state: WorldState, row: number, when: Conditions | undefined, target: number): boolean {
  if (!when) return true;
  const { hpBelow, hpAtMost, allyHpBelow, attackersAtLeast, targetBeyond, after } = when;
  if (hpBelow !== undefined && hpShare(state, row) >= hpBelow) return false;
  if (hpAtMost !== undefined && hpShare(state, row) > hpAtMost + SHARE_EPSILON) return false;
  if (attackersAtLeast !== undefined && !hasAttackers(state, row, attackersAtLeast)) return false;
  if (targetBeyond !== undefined && (target < 0 || distanceBetween(state, row, target) <= targetBeyond)) return false;
  if (after !== undefined && !due(state, (fightOf(state, row)?.startedAt ?? Number.POSITIVE_INFINITY) + after))
    return false;
  if (allyHpBelow === undefined) return true;
  const ally = weakestAlly(state, row);
  return ally >= 0 && hpShare(state, ally) < allyHpBelow;
}

/** An attacker has named it in `startAttack`, or has hurt it and is still in the fight. One that it only noticed is none. */
function hasAttackers(state: WorldState, row: number, least: number): boolean {
  const threats = fightOf(state, row)?.threats ?? [];
  let missing = least - (state.rows.attackers[row] ?? 0);
  for (const { id } of claimsOf(state, row)) {
    if (missing <= 0) break;
    const counted = playerAt(state, rowOf(state, id))?.attacking === state.rows.id[row];
    if (!counted && entryFor(threats, id)) missing--;
  }
  return missing <= 0;
}
