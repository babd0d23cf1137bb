// Carrying out orders, walking lanes, and staying by a leader.

import {
  creditOf,
  distanceBetween,
  distanceTo,
  has,
  isPrevented,
  livingRow,
  placeOf,
  radiusOf,
  rowOf,
  targetOf,
  typeOf,
  xOf,
  yOf,
  zOf,
} from '../bodies/combatant.js';
import { teleport } from '../bodies/displace.js';
import { dutyRangeOf, isWithinDuty, leaderOf } from '../bodies/duties.js';
import { edit, setHome, setTrait } from '../bodies/edit.js';
import { activityOf, dutyOf, fightOf, isReturning } from '../bodies/enemy.js';
import { isFairGame } from '../bodies/factions.js';
import { groundOf, isAt, isCrossing, isOnStorey, spotAt } from '../bodies/footing.js';
import { speedOf } from '../bodies/stats.js';
import { speedFactorOf } from '../bodies/statuses.js';
import { setAnchor } from '../bodies/threat.js';
import type { WorldState } from '../bodies/world-state.js';
import { cached } from '../bodies/world-state.js';
import { Prevent } from '../pack/statuses.js';
import type { PackTables } from '../pack/tables.js';
import type { Spot } from '../pack/values.js';
import { length } from '../space/angles.js';
import { pointAround } from '../space/shapes.js';
import { due, LOOK_AGAIN, NEVER } from '../state/clock.js';
import type { Duty, Fight } from '../state/rows.js';
import { Activity, NOBODY, Trait } from '../state/rows.js';
import { emit } from '../state/state.js';
import { enableThreatTracking, provoke, taunt } from './aggro.js';
import { calmDown, loseInterest, UNREACHABLE_LIMIT } from './giving-up.js';
import { canAnswer, canReach } from './reach.js';
import { arriveDistanceOf, wanderSpeedOf } from './steering.js';
import { setGoal } from './walk.js';
import { rest } from './wander.js';

/** A walker that has not got a radius farther in this many seconds is stuck. */
const STUCK_AFTER = 2;
/** A crowd of `n` that is sent to one point covers about this many radii, times the root of `n`, round it. */
const CROWD_RADII = 1.5;

export function makeDuty(kind: Duty['kind'], fields: Partial<Duty> = {}): Duty {
  return {
    kind,
    x: 0,
    y: 0,
    target: NOBODY,
    fights: true,
    lane: '',
    point: 0,
    fromX: 0,
    fromY: 0,
    setOffAt: 0,
    ...fields,
  };
}

/** The duty of walking a lane, on the way to one of its points. */
export function laneDuty(state: WorldState, row: number, lane: string, point: number): Duty {
  return makeDuty('lane', { ...lanePointOf(state, lane, point, placeOf(state, row)), lane, point });
}

type Lanes = NonNullable<PackTables['lanes']>;

/** A point of a lane, on free ground. With no height of its own, it is on the storey that leads on from `from`. */
function lanePointOf(state: WorldState, lane: string, point: number, from: Spot): Spot {
  const [x, y, z] = (state.pack.lanes as Lanes)[lane][point];
  const ahead: Spot = { x, y };
  if (state.terrain.level && z === undefined) state.terrain.slide(from.x, from.y, ahead, from.z);
  const place = spotAt(state, x, y, z ?? (ahead.x === x && ahead.y === y ? ahead.z : from.z));
  state.terrain.settle(place);
  return place;
}

/** Gives an enemy a duty. With none, a pet or an escort goes back to its leader, and any other to its own business. */
export function setDuty(state: WorldState, row: number, given: Duty | undefined): void {
  const leader =
    has(state, row, Trait.follows) && speedOf(state, row) > 0 && typeOf(state, row).movement !== 'fixed'
      ? rowOf(state, state.rows.summoner[row])
      : NOBODY;
  const duty = given ?? (leader < 0 ? undefined : makeDuty('escort', { target: state.rows.id[leader] }));
  if (!duty && !dutyOf(state, row)) return;
  enableThreatTracking(state, row);
  const rows = edit(state, row, 'duty');
  rows.duty[row] = duty && { ...duty, fromX: xOf(state, row), fromY: yOf(state, row), setOffAt: state.values.time };
  if (!has(state, row, Trait.resident)) setHome(state, row, placeOf(state, row));
  const fight = rows.fight[row];
  if (fight) {
    setAnchor(fight, placeOf(state, row));
    fight.reachedAt = state.values.time;
  } else if (!isReturning(state, row)) rest(state, row);
}

/** Obeys the game's order at once, whatever it was doing. */
export function giveOrder(state: WorldState, row: number, duty: Duty | undefined): void {
  if (duty) {
    enableThreatTracking(state, row);
    if (duty.kind !== 'hold' || isReturning(state, row)) calmDown(state, row);
    setTrait(state, row, Trait.ignoresFoes, false);
  }
  setDuty(state, row, duty);
  listAttackOrder(state, row, attackOrders(state));
}

function finish(state: WorldState, row: number, { kind, lane }: Duty, reason?: 'unreachable' | 'target-gone'): void {
  const id = state.rows.id[row];
  if (fightOf(state, row)) calmDown(state, row);
  // A pet whose summoner is gone follows its player.
  if (kind === 'escort') setTrait(state, row, Trait.follows, creditOf(state, row) !== NOBODY);
  else if (reason && kind !== 'lane') emit(state, 'orderFailed', { id, order: kind, reason });
  else emit(state, 'arrived', { id, type: typeOf(state, row).id, order: kind, ...(kind === 'lane' && { lane }) });
  setDuty(state, row, undefined);
  if (kind === 'lane') state.facts.push({ kind: 'left', row, depth: state.depth, reason: 'arrived' });
}

/** Ends a duty that names a combatant who is gone. */
export function reviewDuty(state: WorldState, row: number, duty: Duty): void {
  if (duty.kind === 'walk' || duty.kind === 'lane' || duty.kind === 'hold') return;
  const other = rowOf(state, duty.target);
  if (duty.kind === 'attack' ? !isFairGame(state, row, other) : other < 0) finish(state, row, duty, 'target-gone');
}

/** Call as a combatant is killed, so that those who were ordered to attack it know that they have succeeded. */
export function noteKilled(state: WorldState, row: number): void {
  const id = state.rows.id[row];
  for (const hunter of attackOrders(state).get(id) ?? []) {
    const other = livingRow(state, hunter);
    const duty = other < 0 ? undefined : dutyOf(state, other);
    if (duty?.kind === 'attack' && duty.target === id) finish(state, other, duty);
  }
  attackOrders(state).delete(id);
}

/** By a target's id, the ids of those who were ordered to attack it. Some may have other orders by now. */
const attackOrders = cached((state) => {
  const orders = new Map<number, number[]>();
  for (let row = 0; row < Math.min(state.rows.count, state.rows.duty.length); row++)
    listAttackOrder(state, row, orders);
  return orders;
});

function listAttackOrder(state: WorldState, row: number, orders: Map<number, number[]>): void {
  const duty = dutyOf(state, row);
  if (duty?.kind !== 'attack') return;
  const ids = orders.get(duty.target) ?? [];
  orders.set(duty.target, ids);
  if (!ids.includes(state.rows.id[row]))
    ids.splice(ids.findLastIndex((id) => id < state.rows.id[row]) + 1, 0, state.rows.id[row]);
}

/** Ends a fight that has nobody left in it, or that would take it too far from its duty. It keeps its wounds. */
export function reconsiderDuty(state: WorldState, row: number, duty: Duty, fight: Fight): void {
  const target = targetOf(state, row);
  if (
    target >= 0 &&
    (duty.kind === 'hold' || canAnswer(state, row, target) || (duty.kind === 'attack' && canReach(state, row, target)))
  )
    fight.reachedAt = state.values.time;
  const hopeless = due(state, fight.reachedAt + UNREACHABLE_LIMIT);
  if (target >= 0 && !hopeless && isWithinDuty(state, row, target)) return;
  if (duty.kind === 'attack' && hopeless) finish(state, row, duty, 'unreachable');
  else if (target < 0) calmDown(state, row);
  else loseInterest(state, row);
  duty.setOffAt = state.values.time;
}

/** What an enemy with a duty and no fight does when its timer is due, or when it has come to its goal. */
export function carryOut(state: WorldState, row: number, duty: Duty): void {
  if (duty.kind === 'attack') taunt(state, row, rowOf(state, duty.target), NEVER);
  else if (duty.kind === 'hold') edit(state, row).activityUntil[row] = NEVER;
  else if (duty.kind === 'walk' || duty.kind === 'lane') march(state, row, duty);
  else follow(state, row, duty, leaderOf(state, duty));
}

function setOff(state: WorldState, row: number, goal: Spot, seconds: number): boolean {
  const found = wanderSpeedOf(state, row) > 0 && setGoal(state, row, goal);
  if (!found) rest(state, row);
  const rows = edit(state, row);
  if (found) rows.activity[row] = Activity.wandering;
  rows.activityUntil[row] = state.values.time + (found ? seconds : LOOK_AGAIN);
  return found;
}

function march(state: WorldState, row: number, duty: Duty): void {
  const { time } = state.values;
  const radius = radiusOf(state, row);
  const distance = distanceTo(state, row, duty.x, duty.y);
  const stride = speedOf(state, row) * speedFactorOf(state, row) * STUCK_AFTER;
  const busy = isCrossing(state, row) || state.rows.cast[row] !== undefined;
  const held = busy || isPrevented(state, row, Prevent.move) || speedFactorOf(state, row) === 0;
  const ground = groundOf(state, row);
  const inSight = ground.clearShare(xOf(state, row), yOf(state, row), duty.x, duty.y, zOf(state, row), duty.z) === 1;
  // Round a wall any move is progress, but being jostled about beside the goal is none.
  const progress = inSight
    ? Math.abs(length(duty.x - duty.fromX, duty.y - duty.fromY) - distance)
    : distanceTo(state, row, duty.fromX, duty.fromY);
  if (held || progress > Math.min(radius, stride / 8)) {
    Object.assign(duty, { fromX: xOf(state, row), fromY: yOf(state, row), setOffAt: time });
  }
  const stuck = due(state, duty.setOffAt + STUCK_AFTER);
  // Those who got there first may leave it no room to come nearer.
  const crowdedOut =
    stuck && inSight && stride > 0 && distance <= radius * (2 + CROWD_RADII * Math.sqrt(state.census.living));
  if (isAt(state, row, duty, arriveDistanceOf(state, row)) || crowdedOut) {
    const goesOn = duty.kind === 'lane' && duty.point + 1 < (state.pack.lanes as Lanes)[duty.lane].length;
    if (!goesOn) finish(state, row, duty);
    else {
      setDuty(state, row, laneDuty(state, row, duty.lane, duty.point + 1));
      setOff(state, row, dutyOf(state, row) as Duty, STUCK_AFTER / 2);
    }
    return;
  }
  const found = ground.isFree(duty.x, duty.y, duty.z) && setOff(state, row, duty, STUCK_AFTER / 2);
  // A lane's walker waits for a door to open.
  if (duty.kind === 'walk' && (!found || stuck)) finish(state, row, duty, 'unreachable');
}

function follow(state: WorldState, row: number, duty: Duty, leader: number): void {
  if (leader < 0) return;
  const goal = placeOf(state, leader);
  const distance = distanceBetween(state, row, leader);
  groundOf(state, row).settle(goal);
  // It sets off only once the leader is well clear, so that it does not shuffle after each small step.
  const gap = arriveDistanceOf(state, row) * (activityOf(state, row) === Activity.wandering ? 1 : 1.5);
  const near = distance <= gap && isOnStorey(state, row, goal.x, goal.y, goal.z);
  const found = near || setOff(state, row, goal, LOOK_AGAIN);
  if (found) duty.setOffAt = state.values.time;
  const lost = due(state, duty.setOffAt + STUCK_AFTER);
  if (duty.kind === 'follow' && lost) finish(state, row, duty, 'unreachable');
  if (duty.kind === 'follow' && !near) return;
  const catchesUp = !near && creditOf(state, leader) !== NOBODY && (lost || distance > dutyRangeOf(state, row, duty));
  if (catchesUp) {
    const beside = pointAround(goal, state.rows.id[row], radiusOf(state, row) + radiusOf(state, leader));
    state.terrain.slide(goal.x, goal.y, beside, goal.z);
    teleport(state, row, beside, 'leash', 'direct');
    duty.setOffAt = state.values.time;
  }
  if (near || catchesUp) {
    rest(state, row);
    edit(state, row).activityUntil[row] = state.values.time + LOOK_AGAIN;
  }
  if (duty.kind === 'escort' && targetOf(state, leader) >= 0) provoke(state, row, targetOf(state, leader), 0);
}
