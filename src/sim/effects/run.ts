import { hasBody } from '../bodies/combatant.js';
import type { EffectContext, EffectTable, WorldState } from '../bodies/world-state.js';
import type { Effect, EffectKind } from '../pack/effects.js';

/** Runs effects in order. False if none of them did anything. */
export function runEffects(state: WorldState, effects: readonly Effect[], context: EffectContext): boolean {
  let acted = false;
  for (const effect of effects) {
    // A summon into a full pool may evict the caster itself.
    if (!hasBody(state, context.caster)) break;
    const run = state.effects[effect.effect] as EffectTable[EffectKind] & ((...parts: unknown[]) => unknown);
    if (run(state, effect, context) !== false) acted = true;
  }
  return acted;
}
