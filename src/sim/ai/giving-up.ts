import { releaseAttackers } from '../combat/engagement.js';
import type { Point } from '../pack/values.js';
import { due } from '../state/clock.js';
import { emit } from '../state/emit.js';
import { Activity, type Fight, Trait } from '../state/enemies.js';
import {
  chaseRangeOf,
  distanceTo,
  has,
  hasChaseRange,
  leashOf,
  setTrait,
  targetOf,
  typeOf,
  wake,
} from '../state/enemy.js';
import type { PlayerState } from '../state/players.js';
import type { WorldState } from '../state/world-state.js';
import { cancelAction } from './abilities/action.js';
import { jump } from './jump.js';
import { linkedRows, noteAvailable } from './links.js';
import { canAnswer, canReach, isArmed, isFarFromBounds, isWithinChase } from './reach.js';
import { reset } from './reset.js';
import { steer } from './steering.js';
import { huntNearest, setTarget } from './targeting.js';
import { canReachAnyone } from './threat.js';
import { setGoal } from './walk.js';
import { rest } from './wander.js';

// All in seconds.
const UNREACHABLE_LIMIT = 5;
const RETURN_LIMIT = 10;
const DEAF_AFTER_GIVING_UP = 3;
/** Ends the fight of one that is too slow ever to leave its `chaseRange`, with a target that did long ago. */
const STALEMATE_LIMIT = 60;

/** The share of its maximum HP that an enemy loses, after a first hit that it cannot answer, before it resets. */
const HELPLESS_LOSS = 0.1;

/** Ends a fight that has nobody left in it, or that the enemy's leash says to give up. */
export function reconsiderFight(state: WorldState, row: number, fight: Fight): void {
  const target = targetOf(state, row);
  const leash = leashOf(state, row);
  if (fight.fleeUntil > 0 && due(state, fight.fleeUntil)) {
    fight.fleeUntil = 0;
    steer(state, row);
  }
  if (!target) {
    const strayed = distanceTo(state, row, fight.anchorX, fight.anchorY) > state.enemies.wanderRadius[row];
    if (leash === 'return' && strayed) evade(state, row, fight);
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
  return (heals || leash === 'return') && isArmed(state, row);
}

/** True once it has gone on losing HP to players whom it can do nothing about. */
function isHelpless(state: WorldState, row: number, fight: Fight, target: PlayerState): boolean {
  if (fight.unansweredHp === 0) return false;
  const { hp, maxHp } = state.enemies;
  const answers = (player: PlayerState): boolean => canAnswer(state, row, anchorOf(fight), player);
  if (!answers(target)) {
    const bleeding = fight.unansweredHp - hp[row] >= HELPLESS_LOSS * maxHp[row];
    if (!bleeding || !due(state, fight.unansweredAt + UNREACHABLE_LIMIT) || !resetsWhenHelpless(state, row))
      return false;
    if (!fight.threats.some(({ player }) => answers(state.playerById.get(player) as PlayerState))) return true;
  }
  fight.unansweredAt = fight.unansweredHp = 0;
  return false;
}

function anchorOf(fight: Fight): Point {
  return { x: fight.anchorX, y: fight.anchorY };
}

function isHopeless(state: WorldState, row: number, fight: Fight, target: PlayerState): boolean {
  const givesUp = leashOf(state, row) === 'give-up';
  const reaches = givesUp ? canReach(state, row, target) : canReachAnyone(state, row, fight, target);
  if (reaches || isFarFromBounds(state, row, target)) fight.reachedAt = state.values.time;
  else if (due(state, fight.reachedAt + UNREACHABLE_LIMIT)) return true;
  const inside = isWithinChase(state, row, anchorOf(fight), target);
  // One that is being shot from afar keeps coming for as long as the shots do.
  if (givesUp) return !inside && (fight.unansweredHp === 0 || due(state, fight.lastBlowAt + UNREACHABLE_LIMIT));
  // A shove, a detour or the crowd may take it out of its range, and that is no reason to leave a target within it.
  if (inside && fight.fleeUntil === 0) return false;
  const { leashGrace } = typeOf(state, row);
  const strayed = distanceTo(state, row, fight.anchorX, fight.anchorY) > chaseRangeOf(state, row);
  return (strayed || !inside) && due(state, fight.lastBlowAt + Math.max(strayed ? 0 : STALEMATE_LIMIT, leashGrace));
}

/** Ends the fight for an enemy and its linked pack. With `resets` it evades, whatever its leash. */
function giveUpTogether(state: WorldState, row: number, resets: boolean): void {
  for (const member of [row, ...linkedRows(state, row)]) {
    const fight = state.enemies.fight[member];
    if (!fight) continue;
    if (leashOf(state, member) === 'return' || (resets && resetsWhenHelpless(state, member))) {
      evade(state, member, fight);
    } else {
      setTrait(state, member, Trait.deaf, true);
      state.enemies.noticeAt[member] = state.values.time + DEAF_AFTER_GIVING_UP;
      calmDown(state, member);
    }
  }
}

function leaveFight(state: WorldState, row: number): void {
  state.enemies.fight[row] = undefined;
  state.enemies.disturbedAt[row] = state.values.time;
  cancelAction(state, row);
  noteAvailable(state, row);
  setTarget(state, row, undefined);
}

function calmDown(state: WorldState, row: number): void {
  leaveFight(state, row);
  rest(state, row);
}

/** Drops everything, heals, and sets off home, immune. */
function evade(state: WorldState, row: number, fight: Fight): void {
  const { enemies } = state;
  releaseAttackers(state, row, 'evaded');
  leaveFight(state, row);
  enemies.statuses[row] &&= undefined;
  reset(state, row);
  enemies.activity[row] = Activity.returning;
  enemies.activityUntil[row] = state.values.time + RETURN_LIMIT;
  setGoal(state, row, { x: fight.anchorX, y: fight.anchorY });
  steer(state, row);
  wake(state, row);
  emit(state, 'evaded', { id: enemies.id[row], hp: enemies.hp[row] });
}

/** Ends the run home. One whose time ran out on the way is put there. */
export function finishReturn(state: WorldState, row: number): void {
  const { enemies } = state;
  const home = { x: enemies.goalX[row], y: enemies.goalY[row] };
  const arrived = distanceTo(state, row, home.x, home.y) <= state.crowd.slots.stopAt[enemies.slot[row]];
  if (!arrived && due(state, enemies.activityUntil[row])) jump(state, row, home, 'return', 'direct');
  rest(state, row);
  noteAvailable(state, row);
  huntNearest(state, row);
}
