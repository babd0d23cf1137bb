import { greet, interrupt } from '../bodies/casting.js';
import { distanceTo, has, hpOf, maxHpOf, rowOf, targetOf, typeOf } from '../bodies/combatant.js';
import { teleport } from '../bodies/displace.js';
import { edit, setTrait } from '../bodies/edit.js';
import { chaseRangeOf, dutyOf, hasChaseRange, isFleeing, leashOf, wanderRadiusOf } from '../bodies/enemy.js';
import { isAt, walkGoalOf } from '../bodies/footing.js';
import { endStatuses } from '../bodies/statuses.js';
import { anchorOf, setTarget } from '../bodies/threat.js';
import type { WorldState } from '../bodies/world-state.js';
import { due } from '../state/clock.js';
import { Activity, type Fight, NOBODY, Trait } from '../state/rows.js';
import { emit } from '../state/state.js';
import { linkedRows, noteAvailable } from './links.js';
import { releaseAttackers } from './player-attacks.js';
import { canAnswer, canReach, isArmed, isFarFromBounds, isWithinChase } from './reach.js';
import { reset } from './reset.js';
import { setGoal } from './walk.js';
import { rest } from './wander.js';

// These four are in seconds.
export const UNREACHABLE_LIMIT = 5;
const RETURN_LIMIT = 10;
const IGNORES_FOES_FOR = 3;
/** Ends the fight of one that is too slow ever to leave its `chaseRange`, with a target that did so long ago. */
const STALEMATE_LIMIT = 60;
/** The share of its maximum HP that an enemy loses, after a first hit that it cannot answer, before it resets. */
const HELPLESS_LOSS = 0.1;

/** Ends a fight that has nobody left in it, or that the enemy's leash says to give up. */
export function reconsiderFight(state: WorldState, row: number, fight: Fight): void {
  const target = targetOf(state, row);
  if (target < 0) {
    const strayed = !isAt(state, row, anchorOf(state, row), wanderRadiusOf(state, row));
    if (leashOf(state, row) === 'return' && strayed) evade(state, row, fight);
    else calmDown(state, row);
  } else if (isHelpless(state, row, fight, target)) {
    giveUpTogether(state, row, true);
  } else if (hasChaseRange(state, row) && isHopeless(state, row, fight, target)) {
    giveUpTogether(state, row, fight.unansweredHp > 0 && resetsWhenHelpless(state, row));
  }
}

/** The enemies of a horde never heal, and `heals: false` keeps the wounds of any that would not run home anyway. */
function resetsWhenHelpless(state: WorldState, row: number): boolean {
  const leash = leashOf(state, row);
  const heals = typeOf(state, row).heals && (leash === 'give-up' || has(state, row, Trait.resident));
  return (heals || leash === 'return') && !dutyOf(state, row) && isArmed(state, row);
}

/** True once it has gone on losing HP to foes whom it can do nothing about. */
function isHelpless(state: WorldState, row: number, fight: Fight, target: number): boolean {
  if (fight.unansweredHp === 0) return false;
  if (!canAnswer(state, row, target)) {
    const bleeding = fight.unansweredHp - hpOf(state, row) >= HELPLESS_LOSS * maxHpOf(state, row);
    if (!bleeding || !due(state, fight.unansweredAt + UNREACHABLE_LIMIT) || !resetsWhenHelpless(state, row))
      return false;
    if (!anyOnList(state, row, fight, canAnswer)) return true;
  }
  // The clock runs back while it can answer, so a foe cannot wipe it by stepping into range for a moment.
  fight.unansweredAt += 2 * state.dt;
  if (fight.unansweredAt >= state.values.time) fight.unansweredAt = fight.unansweredHp = 0;
  return false;
}

function anyOnList(state: WorldState, row: number, { threats }: Fight, test: typeof canReach): boolean {
  return threats.some(({ id }) => test(state, row, rowOf(state, id)));
}

function isHopeless(state: WorldState, row: number, fight: Fight, target: number): boolean {
  const givesUp = leashOf(state, row) === 'give-up';
  // A taunt may hold it to a foe that it cannot reach. It then stays for as long as it can reach anyone else.
  const reaches =
    canReach(state, row, target) || (!givesUp && state.rows.taunt[row] && anyOnList(state, row, fight, canReach));
  if (reaches || isFarFromBounds(state, row, target)) fight.reachedAt = state.values.time;
  else if (due(state, fight.reachedAt + UNREACHABLE_LIMIT)) return true;

  const inside = isWithinChase(state, row, target);
  // One that is being shot from afar keeps coming for as long as the shots do.
  if (givesUp) return !inside && (fight.unansweredHp === 0 || due(state, fight.lastBlowAt + UNREACHABLE_LIMIT));
  // A shove, a detour or the crowd may take it out of its range, and that is no reason to leave a target within it.
  if (inside && !isFleeing(state, row)) return false;
  const { leashGrace } = typeOf(state, row);
  const strayed = distanceTo(state, row, fight.anchorX, fight.anchorY) > chaseRangeOf(state, row);
  return (strayed || !inside) && due(state, fight.lastBlowAt + Math.max(strayed ? 0 : STALEMATE_LIMIT, leashGrace));
}

/** Ends the fight for an enemy and its linked pack. With `resets` it evades, whatever its leash. */
function giveUpTogether(state: WorldState, row: number, resets: boolean): void {
  for (const member of [row, ...linkedRows(state, row)]) {
    const fight = state.rows.fight[member];
    if (!fight) continue;
    if (leashOf(state, member) === 'return' || (resets && resetsWhenHelpless(state, member))) {
      evade(state, member, fight);
    } else loseInterest(state, member);
  }
}

/** Forgets the fight where it stands, and notices nobody for a while. */
export function loseInterest(state: WorldState, row: number): void {
  setTrait(state, row, Trait.ignoresFoes, true);
  edit(state, row).noticeAt[row] = state.values.time + IGNORES_FOES_FOR;
  calmDown(state, row);
}

function leaveFight(state: WorldState, row: number): void {
  const rows = edit(state, row);
  rows.fight[row] = undefined;
  rows.taunt[row] &&= undefined;
  rows.fleeUntil[row] &&= 0;
  rows.disturbedAt[row] = state.values.time;
  setTrait(state, row, Trait.fresh, false);
  interrupt(state, row, 'cancelled');
  noteAvailable(state, row);
  setTarget(state, row, NOBODY);
}

export function calmDown(state: WorldState, row: number): void {
  leaveFight(state, row);
  rest(state, row);
}

/** Drops everything, heals, and sets off home, immune. */
function evade(state: WorldState, row: number, fight: Fight): void {
  const rows = edit(state, row);
  releaseAttackers(state, row, 'evaded');
  leaveFight(state, row);
  endStatuses(state, row);
  reset(state, row);
  rows.activity[row] = Activity.returning;
  rows.activityUntil[row] = state.values.time + RETURN_LIMIT;
  setGoal(state, row, { x: fight.anchorX, y: fight.anchorY, z: fight.anchorZ });
  emit(state, 'evaded', { id: rows.id[row], hp: hpOf(state, row) });
  state.facts.push({ kind: 'trigger', row, depth: state.depth, on: 'evade', other: NOBODY });
}

/** Ends the run home. One whose time ran out on the way is put there. */
export function finishReturn(state: WorldState, row: number): void {
  const { rows } = state;
  const home = walkGoalOf(state, row);
  const arrived = isAt(state, row, home, state.crowd.slots.stopAt[rows.slot[row]]);
  if (!arrived && due(state, rows.activityUntil[row])) teleport(state, row, home, 'return', 'direct');
  rest(state, row);
  noteAvailable(state, row);
  greet(state, row, 'reset');
}
