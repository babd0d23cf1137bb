// Whom a skill is used on, and what keeps it from starting.

import type { SkillState } from '../api/views.js';
import {
  distanceBetween,
  hpShare,
  isAlive,
  isInRange,
  isPlayer,
  isPrevented,
  rowOf,
  sees,
  typeOf,
} from '../bodies/combatant.js';
import { laneLeft } from '../bodies/duties.js';
import { aggroOf, fightOf, noticeRangeOf } from '../bodies/enemy.js';
import { areFoes, isFairGame } from '../bodies/factions.js';
import { bestOf, othersAround } from '../bodies/foes.js';
import type { KitSkill } from '../bodies/kits.js';
import type { WorldState } from '../bodies/world-state.js';
import { ownerOf } from '../effects/context.js';
import { unfold } from '../pack/effects.js';
import { LIMITS } from '../pack/limits.js';
import { Prevent } from '../pack/statuses.js';
import { random } from '../state/random.js';
import { NOBODY } from '../state/rows.js';
import { unmetCondition } from './conditions.js';
import { standInTarget } from './targeting.js';

/** True if its `target` is somebody other than a foe, and so needs no fight. */
export function isForAllies({ target }: KitSkill): boolean {
  return target === 'weakest-ally' || target === 'owner';
}

/** True if it does nothing but heal, cleanse and signal. */
export function onlyHelps(skill: KitSkill): boolean {
  return unfold(skill.do).every(({ effect }) =>
    ['heal', 'cleanse', 'signal', 'wait', 'repeat', 'pick'].includes(effect),
  );
}

/** True if a skill may be used on one of that side. */
export function suits(state: WorldState, row: number, skill: KitSkill, other: number): boolean {
  return areFoes(state, row, other) ? !isForAllies(skill) : isForAllies(skill) || onlyHelps(skill);
}

/** True if it may be used with no foe about. One that never fights still uses its skills on itself. */
export function needsNoFoe(state: WorldState, row: number, skill: KitSkill): boolean {
  return (
    isForAllies(skill) || (skill.target === 'self' && (isPlayer(state, row) || typeOf(state, row).aggro === 'never'))
  );
}

/** True if it looks round for its own target, and so cannot sleep until the caster's is in range. */
export function picksOwnTarget({ target }: KitSkill): boolean {
  return target !== undefined && target !== 'target' && target !== 'self';
}

export function isBarred(state: WorldState, row: number, skill: KitSkill): boolean {
  return isPrevented(state, row, skill.swing ? Prevent.attack : Prevent.skills);
}

/** One cast is under way at a time. Only a short form with no wind-up, such as a plain `shot:`, goes off during another. */
export function isBusy(state: WorldState, row: number, skill: KitSkill): boolean {
  return !!state.rows.cast[row] && !!(skill.telegraph || skill.braces || skill.target);
}

/** What keeps a skill from reaching somebody, or `undefined` if nothing does. */
export function obstacleTo(state: WorldState, row: number, skill: KitSkill, other: number): SkillState | undefined {
  if (other === row) return undefined;
  if (skill.range !== undefined && !isInRange(state, row, other, skill.range)) return 'out-of-range';
  if (skill.minRange !== undefined && distanceBetween(state, row, other) < skill.minRange) return 'too-close';
  return skill.aimed && !sees(state, row, other) ? 'out-of-sight' : undefined;
}

/** The foes within `range` that it knows of: all for a hunter or a player, and otherwise those that it notices or has threat on. */
function knownFoes(state: WorldState, row: number, range: number): number[] {
  const aggro = isPlayer(state, row) ? 'always' : aggroOf(state, row);
  if (aggro === 'always') return othersAround(state, row, false, range);
  const listed = (fightOf(state, row)?.threats ?? []).map(({ id }) => rowOf(state, id));
  const noticed =
    aggro === 'aggressive' ? othersAround(state, row, false, Math.min(range, noticeRangeOf(state, row))) : [];
  return [...new Set([...listed, ...noticed])].filter((foe) => isFairGame(state, row, foe));
}

/** All whom a skill that picks its own target could be used on now, the likeliest first. */
export function candidatesFor(state: WorldState, row: number, skill: KitSkill): number[] {
  const range = skill.range ?? Number.POSITIVE_INFINITY;
  const all =
    skill.target === 'owner'
      ? [ownerOf(state, row)]
      : skill.target === 'weakest-ally'
        ? othersAround(state, row, true, range)
        : knownFoes(state, row, range);
  // A heal is not wasted on one who is unhurt.
  const mustBeHurt =
    skill.target === 'weakest-ally' && skill.do.every(({ effect }) => effect === 'heal' || effect === 'signal');
  return all.filter((other) => {
    if (!isAlive(state, other) || (mustBeHurt && hpShare(state, other) === 1)) return false;
    return !obstacleTo(state, row, skill, other) && !unmetCondition(state, row, skill.when, other);
  });
}

/**
 * Whom a skill can start on now, or `NOBODY`. `foe` is the one that the caster is after, if any. An enemy that cannot get
 * to that one takes somebody else. A skill on oneself still measures its range and its conditions to the foe.
 */
export function victimFor(state: WorldState, row: number, skill: KitSkill, foe: number): number {
  if (picksOwnTarget(skill)) {
    const candidates = candidatesFor(state, row, skill);
    if (candidates.length <= 1) return candidates[0] ?? NOBODY;
    if (skill.target === 'random-foe') return candidates[Math.floor(random(state.streams.combat) * candidates.length)];
    if (skill.target === 'weakest-ally') return bestOf(candidates, (ally) => -hpShare(state, ally));
    if (skill.target === 'farthest-foe') return bestOf(candidates, (other) => distanceBetween(state, row, other));
    // Those on no lane come last, the nearest of them first.
    return bestOf(
      candidates,
      (other) => -Math.min(laneLeft(state, other), LIMITS.coordinate + distanceBetween(state, row, other)),
    );
  }
  if (skill.target === 'self') {
    if (skill.range === undefined && skill.minRange === undefined) return row;
    const near = foe < 0 ? !isPlayer(state, row) : !obstacleTo(state, row, skill, foe);
    return near ? row : NOBODY;
  }
  if (foe < 0 || !obstacleTo(state, row, skill, foe)) return foe;
  const other = isPlayer(state, row) ? NOBODY : standInTarget(state, row, skill.range ?? Number.POSITIVE_INFINITY, foe);
  return other >= 0 && !obstacleTo(state, row, skill, other) ? other : NOBODY;
}
