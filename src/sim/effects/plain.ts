// The effects that need only a few lines each.
import { setPhase } from '../bodies/casting.js';
import {
  distanceBetween,
  hpShare,
  isAlive,
  isInPlay,
  maxHpOf,
  playerAt,
  sees,
  typeOf,
  xOf,
  yOf,
} from '../bodies/combatant.js';
import { edit } from '../bodies/edit.js';
import * as health from '../bodies/health.js';
import { hit } from '../bodies/hit.js';
import type { EffectContext, WorldState } from '../bodies/world-state.js';
import type { Effect } from '../pack/effects.js';
import { rowsInCircle } from '../space/queries.js';
import { NOBODY, Trait } from '../state/rows.js';
import { emit } from '../state/state.js';

/** After a wind-up, a swing misses a target who has left its range or its sight. */
export function swing(state: WorldState, _: Effect<'swing'>, { caster, target }: EffectContext): void {
  const player = playerAt(state, target);
  const id = state.rows.id[caster];
  if (!isInPlay(state, target)) return;
  if (distanceBetween(state, caster, target) <= typeOf(state, caster).attackRange && sees(state, caster, target)) {
    hit(state, target, 0, { cause: 'melee', source: id });
  } else if (player) emit(state, 'playerMissed', { player: player.id, id, reason: 'dodged' });
}

export function heal(state: WorldState, { share }: Effect<'heal'>, { caster }: EffectContext): void {
  health.heal(state, caster, maxHpOf(state, caster) * share);
}

export function healAlly(state: WorldState, { share }: Effect<'healAlly'>, { caster }: EffectContext): void {
  const ally = weakestAlly(state, caster);
  if (ally >= 0) health.heal(state, ally, maxHpOf(state, ally) * share);
}

/** The other enemy within `assistRange` with the least share of its HP, or `NOBODY`. */
export function weakestAlly(state: WorldState, row: number): number {
  let weakest = NOBODY;
  const { items, count } = rowsInCircle(state, xOf(state, row), yOf(state, row), typeOf(state, row).assistRange, true);
  for (let at = 0; at < count; at++) {
    const other = items[at];
    if (other === row || !isAlive(state, other)) continue;
    if (weakest < 0 || hpShare(state, other) < hpShare(state, weakest)) weakest = other;
  }
  return weakest;
}

/** Each factor replaces that of an earlier enrage, so that repeating never compounds. A factor of 1 leaves it. */
export function enrage(state: WorldState, { speed, damage }: Effect<'enrage'>, { caster }: EffectContext): void {
  const rows = edit(state, caster, 'rage');
  rows.traits[caster] |= Trait.enraged;
  if (speed !== 1) rows.rageSpeed[caster] = speed;
  if (damage !== 1) rows.rageDamage[caster] = damage;
}

export function signal(state: WorldState, { name }: Effect<'signal'>, { caster }: EffectContext): void {
  emit(state, 'signalled', { id: state.rows.id[caster], name });
}

export function phase(state: WorldState, effect: Effect<'phase'>, { caster }: EffectContext): void {
  setPhase(state, caster, effect.phase);
}
