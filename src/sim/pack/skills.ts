import type { Effect } from './effects.js';
import type { Compiled } from './field-types.js';
import type { REACTION, SKILL, WHEN } from './fields/skills.js';

/**
 * What starts a skill. Besides the `on` of a reaction, there are these:
 * - `ready`: its cooldown has ended and it has a target. Without `every`, only `use` or `cast` starts it.
 * - `fight`: any step of a fight. It is rolled once a fight, or once each `every`.
 * - `hurt`: the enemy has lost HP and lived.
 * - `reset`: a fight has been undone. Its rows are those of `spawn` that do more than signal.
 */
export type Trigger = 'ready' | 'fight' | 'hurt' | 'reset' | Compiled<typeof REACTION.fields.on>;

/** Tests that must all hold. Shares of HP run from 0 to 1. */
export interface Conditions extends Compiled<typeof WHEN> {
  /** Only phases use this one. */
  readonly hpAtMost?: number;
}

/**
 * The one shape for everything that a combatant does: when the trigger `on` comes and `when` holds, by `chance`, it runs
 * the effects in `do`. Skills, swings, abilities, reactions, phases and deaths are all compiled to it. Times are seconds.
 */
export interface Skill extends Omit<Compiled<typeof SKILL>, 'do' | 'moving' | 'target'> {
  /** Events name it by this. Skills of one id share a cooldown, so a phase can replace one in mid-fight. */
  readonly id: string;
  readonly on: Trigger;
  readonly when?: Conditions;
  /** Only a skill that the pack wrote as one has a `target`. The short forms and reactions go for the caster's own. */
  readonly target?: Compiled<typeof SKILL.fields.target>;
  /** A reaction's wait after a failed roll. */
  readonly retry?: number;
  /** Tells apart the cooldowns of rows that share an id, as reactions do. */
  readonly timer?: string;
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
