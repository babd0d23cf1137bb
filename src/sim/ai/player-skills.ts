// The skills of players: those that fire by themselves, and `cast`.

import type { CastResult } from '../api/options.js';
import { readyAt, restartCooldown } from '../bodies/casting.js';
import { distanceTo, isAlive, sees, xOf, yOf, zOf } from '../bodies/combatant.js';
import { isImmune, kitOf } from '../bodies/enemy.js';
import { factionOf } from '../bodies/factions.js';
import { nearestFoeOf, touchedBy } from '../bodies/foes.js';
import { isOnStorey } from '../bodies/footing.js';
import type { KitSkill } from '../bodies/kits.js';
import type { WorldState } from '../bodies/world-state.js';
import { unfold } from '../pack/effects.js';
import type { Spot } from '../pack/values.js';
import { due, NEVER } from '../state/clock.js';
import type { PlayerState } from '../state/players.js';
import { roll } from '../state/random.js';
import { NOBODY } from '../state/rows.js';
import { isBarred, isBusy, isForAllies, obstacleTo, onlyHelps, picksOwnTarget, suits, victimFor } from './aiming.js';
import { unmetCondition } from './conditions.js';
import { goOnCasting, start, useIfDue } from './skills.js';

/** The nearest foe that a player's skill can reach. */
function nearestInReach(state: WorldState, row: number, skill: KitSkill): number {
  if (picksOwnTarget(skill) || (skill.target === 'self' && skill.range === undefined && !skill.when)) return NOBODY;
  return nearestFoeOf(state, row, skill.range, (foe) => !isImmune(state, foe) && !obstacleTo(state, row, skill, foe));
}

/** A player's turn to use its skills. */
export function usePlayerSkills(state: WorldState, { row, skills }: PlayerState): void {
  if (!isAlive(state, row)) return;
  goOnCasting(state, row);
  if (skills.length === 0) return;
  for (const skill of kitOf(state, row).on.ready) {
    if (skill.manual || skill.every === undefined || !due(state, readyAt(state, row, skill)) || !isAlive(state, row))
      continue;
    useIfDue(state, row, skill, nearestInReach(state, row, skill));
  }
}

/** Where a cast goes: at a combatant's row, at a point, or with neither at whom the skill would choose itself. */
export function cast(state: WorldState, { row }: PlayerState, id: string, at: number | Spot | undefined): CastResult {
  const skill = kitOf(state, row).on.ready.find((other) => other.id === id);
  if (!skill) return 'unknown-skill';
  if (!isAlive(state, row) || isBarred(state, row, skill)) return 'prevented';
  if (!due(state, readyAt(state, row, skill)) || state.rows.cast[row]?.skill === id) return 'cooldown';
  if (isBusy(state, row, skill)) return 'prevented';

  let target = typeof at === 'number' ? at : NOBODY;
  if (typeof at === 'object') {
    const { z = 0 } = at;
    const distance = Math.max(distanceTo(state, row, at.x, at.y), Math.abs(z - zOf(state, row)));
    if (skill.target !== 'self' && (distance > (skill.range ?? NEVER) || distance < (skill.minRange ?? 0)))
      return 'out-of-range';
    // A shot may be aimed at a wall, but nothing is put down behind one.
    const lands = unfold(skill.do).some((effect) => 'at' in effect && effect.at === 'target');
    if (lands && state.terrain.sight(xOf(state, row), yOf(state, row), at.x, at.y, zOf(state, row), z) < 1)
      return 'out-of-range';
    const allies = isForAllies(skill) || onlyHelps(skill);
    const { items, count } = touchedBy(state, factionOf(state, row), allies, {
      x: at.x,
      y: at.y,
      dx: 0,
      dy: 0,
      reach: 0,
    });
    target =
      [...items.subarray(0, count)].find(
        (other) => other !== row && isOnStorey(state, other, at.x, at.y, z) && sees(state, row, other),
      ) ?? NOBODY;
  } else if (skill.target !== 'self') {
    if (at === undefined) target = victimFor(state, row, skill, nearestInReach(state, row, skill));
    if (at === undefined && !picksOwnTarget(skill) && onlyHelps(skill)) target = row;
    if (!isAlive(state, target) || obstacleTo(state, row, skill, target)) return 'out-of-range';
    if (!suits(state, row, skill, target)) return 'prevented';
  }
  if (unmetCondition(state, row, skill.when, target)) return 'prevented';
  restartCooldown(state, row, skill);
  if (skill.chance === 1 || roll(state.streams.combat, skill.chance)) {
    start(
      state,
      row,
      skill,
      skill.target === 'self' ? row : target,
      state.values.time,
      undefined,
      typeof at === 'object' ? at : undefined,
    );
  }
  return 'ok';
}
