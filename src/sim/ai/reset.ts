import { livingAdds } from '../bodies/adds.js';
import { greet, setPhase } from '../bodies/casting.js';
import { isClaimed, setClaims } from '../bodies/claims.js';
import { has, hpOf, maxHpOf, typeOf } from '../bodies/combatant.js';
import { edit, setTrait } from '../bodies/edit.js';
import { heal, setHp } from '../bodies/health.js';
import { endStatuses } from '../bodies/statuses.js';
import type { WorldState } from '../bodies/world-state.js';
import { endAuras } from '../effects/missiles.js';
import { due, NEVER } from '../state/clock.js';
import { Trait } from '../state/rows.js';

/** Seconds with no target, hit or attacker in range after which a resident heals. */
const LEFT_ALONE = 10;

/** Undoes a fight: wounds, loot claims, phases, enrage, stance, sequences, adds, and what it has put on or round itself. */
export function reset(state: WorldState, row: number): void {
  const rows = edit(state, row);
  setHp(state, row, maxHpOf(state, row));
  setClaims(state, row);
  if (has(state, row, Trait.enraged)) rows.rageSpeed[row] = rows.rageDamage[row] = 1;
  setTrait(state, row, Trait.enraged, false);
  setTrait(state, row, Trait.fresh, true);
  rows.stance[row] &&= undefined;
  rows.sequences[row] &&= undefined;
  endStatuses(state, row, ({ source }) => source === rows.id[row]);
  endAuras(state.missiles, rows.id[row]);
  if (rows.phase[row] > 0) setPhase(state, row, 0);
  state.facts.push({ kind: 'reset', row, depth: state.depth });
}

/** When a resident that is out of any fight will heal and reset, unless it is disturbed. `NEVER` if it has no need to. */
export function recoversAt(state: WorldState, row: number): number {
  if (!has(state, row, Trait.resident) || !typeOf(state, row).heals) return NEVER;
  const { phase, adds, stance, sequences, disturbedAt } = state.rows;
  const wounded = hpOf(state, row) < maxHpOf(state, row) || phase[row] > 0 || isClaimed(state, row);
  const roused =
    !has(state, row, Trait.fresh) &&
    (has(state, row, Trait.enraged) || stance[row] || sequences[row] || (adds[row] && hasOwnAdds(state, row)));
  return wounded || roused ? disturbedAt[row] + LEFT_ALONE : NEVER;
}

function hasOwnAdds(state: WorldState, row: number): boolean {
  return livingAdds(state, row).some((add) => !has(state, add, Trait.leftOver));
}

export function recoverIfLeftAlone(state: WorldState, row: number): void {
  if (!due(state, recoversAt(state, row))) return;
  heal(state, row, maxHpOf(state, row));
  reset(state, row);
  greet(state, row, 'reset');
}
