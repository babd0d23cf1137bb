import { releaseAttackers } from '../combat/engagement.js';
import { length } from '../space/angles.js';
import { jump } from '../space/displace.js';
import { due } from '../state/clock.js';
import { emit } from '../state/emit.js';
import { Activity, type Fight, Trait } from '../state/enemies.js';
import { chaseRangeOf, distanceTo, leashOf, setTrait, targetOf, typeOf, wake } from '../state/enemy.js';
import type { PlayerState } from '../state/players.js';
import type { WorldState } from '../state/world-state.js';
import { cancelAction } from './abilities/action.js';
import { setGoal } from './errand.js';
import { linkedRows } from './links.js';
import { canReach, isFarFromBounds } from './reach.js';
import { reset } from './reset.js';
import { steer } from './steering.js';
import { huntNearest, setTarget } from './targeting.js';
import { canReachAnyone } from './threat.js';
import { rest } from './wander.js';

// All in seconds.
const UNREACHABLE_LIMIT = 5;
const RETURN_LIMIT = 10;
const DEAF_AFTER_GIVING_UP = 3;
/** Ends the fight of one that is too slow ever to leave its `chaseRange`, with a target that did long ago. */
const STALEMATE_LIMIT = 60;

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
  } else if ((leash === 'return' || leash === 'give-up') && isHopeless(state, row, fight, target)) {
    giveUp(state, row);
    for (const ally of linkedRows(state, row)) giveUp(state, ally);
  }
}

function isHopeless(state: WorldState, row: number, fight: Fight, target: PlayerState): boolean {
  const givesUp = leashOf(state, row) === 'give-up';
  const reaches = givesUp ? canReach(state, row, target) : canReachAnyone(state, row, fight, target);
  if (reaches || isFarFromBounds(state, row, target)) fight.reachedAt = state.values.time;
  else if (due(state, fight.reachedAt + UNREACHABLE_LIMIT)) return true;
  const range = chaseRangeOf(state, row);
  if (givesUp) return distanceTo(state, row, target.x, target.y) > range;
  if (distanceTo(state, row, fight.anchorX, fight.anchorY) > range) {
    return due(state, fight.lastBlowAt + typeOf(state, row).leashGrace);
  }
  const targetGone = length(target.x - fight.anchorX, target.y - fight.anchorY) > range;
  return targetGone && due(state, fight.lastBlowAt + Math.max(STALEMATE_LIMIT, typeOf(state, row).leashGrace));
}

function giveUp(state: WorldState, row: number): void {
  const fight = state.enemies.fight[row];
  if (!fight) return;
  if (leashOf(state, row) === 'return') {
    evade(state, row, fight);
  } else {
    setTrait(state, row, Trait.deaf, true);
    state.enemies.noticeAt[row] = state.values.time + DEAF_AFTER_GIVING_UP;
    calmDown(state, row);
  }
}

function leaveFight(state: WorldState, row: number): void {
  state.enemies.fight[row] = undefined;
  state.enemies.disturbedAt[row] = state.values.time;
  cancelAction(state, row);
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
  huntNearest(state, row);
}
