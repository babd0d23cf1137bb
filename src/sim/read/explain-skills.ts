// Why each of an enemy's skills is, or is not, being used. It asks what `useIfDue` asks, in the same order.

import { candidatesFor, isBarred, isBusy, needsNoFoe, obstacleTo, picksOwnTarget, victimFor } from '../ai/aiming.js';
import { unmetCondition } from '../ai/conditions.js';
import type { SkillExplanation, SkillState } from '../api/views.js';
import { readyAt } from '../bodies/casting.js';
import { distanceBetween, targetOf } from '../bodies/combatant.js';
import { isFleeing, isReturning, kitOf } from '../bodies/enemy.js';
import type { KitSkill } from '../bodies/kits.js';
import type { WorldState } from '../bodies/world-state.js';
import type { Conditions } from '../pack/skills.js';
import { LOOK_AGAIN, secondsUntil, TIME_EPSILON } from '../state/clock.js';

function judge(state: WorldState, row: number, skill: KitSkill): [SkillState, string] {
  const cast = state.rows.cast[row];
  const foe = targetOf(state, row);
  const wait = secondsUntil(state, readyAt(state, row, skill));
  if (cast?.skill === skill.id)
    return [
      'casting',
      `${cast.dashSpeed > 0 ? 'Dashing' : 'Winding up'}; ${secondsUntil(state, cast.endsAt).toFixed(1)} s to go.`,
    ];
  if (state.rows.sequences[row]?.some(({ context }) => context.skill === skill.index))
    return ['casting', 'Its effects are still running.'];
  if (isBarred(state, row, skill)) return ['prevented', 'A status prevents it.'];
  if (skill.every === undefined) return ['on-demand', 'It has no cooldown of its own, so only "use" fires it.'];
  const nobody = picksOwnTarget(skill) && candidatesFor(state, row, skill).length === 0;
  if (wait > (nobody ? LOOK_AGAIN + TIME_EPSILON : 0)) return ['cooldown', `Ready in ${wait.toFixed(1)} s.`];
  if (isFleeing(state, row) || isReturning(state, row)) return ['busy', 'It is running away.'];
  if (foe < 0 && !needsNoFoe(state, row, skill)) return ['no-target', 'It has no target.'];
  if (isBusy(state, row, skill)) return ['busy', `It is busy with its ${cast?.skill}.`];
  if (picksOwnTarget(skill))
    return nobody ? ['no-target', `It finds no ${skill.target} that it could be used on.`] : ['ready', 'Ready.'];
  const obstacle = foe >= 0 && victimFor(state, row, skill, foe) < 0 ? obstacleTo(state, row, skill, foe) : undefined;
  const distance = foe < 0 ? 0 : Number(distanceBetween(state, row, foe).toPrecision(3));
  if (obstacle === 'out-of-range')
    return [obstacle, `Its target is ${distance} away, beyond its range of ${skill.range}.`];
  if (obstacle === 'too-close')
    return [obstacle, `Its target is ${distance} away, within its minRange of ${skill.minRange}.`];
  if (obstacle) return [obstacle, 'A wall hides its target.'];
  const unmet = unmetCondition(state, row, skill.when, foe);
  return unmet
    ? ['condition', `Its condition ${unmet}: ${skill.when?.[unmet as keyof Conditions]} does not hold.`]
    : ['ready', 'Ready.'];
}

export function explainSkills(state: WorldState, row: number): SkillExplanation[] {
  const cast = state.rows.cast[row];
  return kitOf(state, row).on.ready.map((skill) => {
    const [verdict, reason] = judge(state, row, skill);
    const seconds = secondsUntil(state, cast?.skill === skill.id ? cast.endsAt : readyAt(state, row, skill));
    return { id: skill.id, state: verdict, seconds, reason };
  });
}
