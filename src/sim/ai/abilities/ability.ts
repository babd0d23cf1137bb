import type { AbilityTiming } from '../../pack/abilities.js';
import type { Point } from '../../pack/values.js';
import type { PlayerState } from '../../state/players.js';
import type { WorldState } from '../../state/world-state.js';

/** What one kind of attack does. Cooldowns, ranges and wind-ups are common to all, and are in `attack.ts`. */
export interface Ability<Spec extends AbilityTiming = AbilityTiming> {
  /** It is aimed at the target, and so needs one in sight. */
  readonly aimed: boolean;
  /** The enemy stands still while it winds up. */
  readonly braces?: boolean;
  /** `aim` is where the victim stood when the wind-up began or, if it is not aimed, the enemy's own place. */
  fire(state: WorldState, row: number, spec: Spec, aim: Point, victim: PlayerState | undefined): void;
}
