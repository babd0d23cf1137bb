import type { Effect } from './effects.js';

/**
 * What starts a skill.
 * - `ready`: its cooldown has ended and it has a target. Without `every`, only a `use` effect starts it.
 * - `fight`: any step of a fight. It is rolled once a fight, or once each `every`.
 * - `hurt`: the enemy has lost HP and lived.
 * - `death`: the enemy has been killed.
 */
export type Trigger = 'ready' | 'fight' | 'hurt' | 'death';

/** Tests that must all hold. Shares of HP run from 0 to 1. */
export interface Conditions {
  readonly hpBelow?: number;
  readonly hpAtMost?: number;
  readonly allyHpBelow?: number;
  readonly attackersAtLeast?: number;
  readonly targetBeyond?: number;
  /** Seconds since the fight began. */
  readonly after?: number;
}

/**
 * The one shape for everything that an enemy does: when the trigger `on` comes and `when` holds, by `chance`, it runs
 * the effects in `do`. Swings, abilities, reactions, phases and deaths are all compiled to it. Times are seconds.
 */
export interface Skill {
  /** Events name it by this. Skills of one id share a cooldown, so a phase can replace one in mid-fight. */
  readonly id: string;
  readonly on: Trigger;
  readonly when?: Conditions;
  readonly chance: number;
  /** The cooldown. */
  readonly every?: number;
  /** How near the target must be, centre to centre. Without it, any distance will do. */
  readonly range?: number;
  /** The wind-up between announcing the aim point and firing there. */
  readonly telegraph?: number;
  /** True if it is aimed at the target, and so needs one in sight. */
  readonly aimed?: boolean;
  /** True if the enemy stands still while it winds up. */
  readonly braces?: boolean;
  /** True if its release sends a `fired` event. */
  readonly announced?: boolean;
  /** True of a swing, which is ready from the start, and whose `every` includes its wind-up so that attack speed holds. */
  readonly swing?: boolean;
  readonly do: readonly Effect[];
}

/** How far one of a form's repeating skills threatens a target. */
export interface SkillReach {
  /** From the enemy's centre to the edge of the target if `direct`, and otherwise to its centre. */
  readonly distance: number;
  /** The skill's own `range`, between centres. */
  readonly range?: number;
  /** True if it hurts from there, as a shot does. False if it only leads to harm, as a charge or a summon does. */
  readonly direct: boolean;
}

/** The farthest, centre to centre, that these skills threaten a target of this radius from. 0 if there are none. */
export function farthestReach(reaches: readonly SkillReach[], targetRadius: number, directOnly: boolean): number {
  let farthest = 0;
  for (const { distance, range = Number.POSITIVE_INFINITY, direct } of reaches) {
    if (direct || !directOnly) farthest = Math.max(farthest, Math.min(range, distance + (direct ? targetRadius : 0)));
  }
  return farthest;
}
