import { activityOf, dutyOf, isDashing, isFleeing } from '../bodies/enemy.js';
import { isCrossing } from '../bodies/footing.js';
import { runShove } from '../bodies/upkeep.js';
import type { WorldState } from '../bodies/world-state.js';
import type { MoveOrders } from '../space/crowd/crowd.js';
import { PHASES } from '../space/crowd/flags.js';
import { sortUnique } from '../state/list.js';
import { Activity } from '../state/rows.js';
import { runBehaviors } from './custom/behaviors.js';
import { runAway } from './flee.js';
import { finishReturn } from './giving-up.js';
import { steerOrbiters } from './orbit.js';
import { carryOut } from './orders.js';
import { eachAwake } from './schedule.js';
import { syncEdited } from './sync.js';
import { startNextLeg } from './walk.js';
import { finishWalk, holdWanderers } from './wander.js';
import { findWays } from './wayfinding.js';

const orders: MoveOrders = { dt: 0.5, tickRate: 0.5, leashDistance: 0.5, listsJostled: false };

/** Works out the velocities that the kernel cannot, moves the crowd, and sees to those who have arrived. */
export function moveEnemies(state: WorldState, leashDistance: number): void {
  const { crowd } = state;
  if (state.rows.shove.length > 0) eachAwake(state, runShove);
  syncEdited(state);
  eachAwake(state, runIfFleeing);
  runBehaviors(state);
  steerOrbiters(state);
  findWays(state);
  syncEdited(state);
  orders.dt = state.dt;
  orders.tickRate = state.pack.tickRate;
  orders.leashDistance = leashDistance;
  orders.listsJostled = state.rows.activity.length > 0;
  crowd.move(orders, state.rows.slot);
  holdWanderers(state);
  state.jumped.count = 0;
  const { arrived } = crowd.report;
  sortUnique(arrived);
  for (let at = 0; at < arrived.count; at++) arrive(state, arrived.items[at]);
}

function runIfFleeing(state: WorldState, row: number): void {
  if (isFleeing(state, row)) runAway(state, row);
}

/** The kernel judges arrivals on the map, where one that phases may still have a floor to rise or sink through. */
function isBetweenFloors({ terrain, crowd, rows }: WorldState, row: number): boolean {
  const { flags, z, aimZ, stopAt } = crowd.slots;
  const slot = rows.slot[row];
  return terrain.level !== undefined && (flags[slot] & PHASES) !== 0 && Math.abs(aimZ[slot] - z[slot]) > stopAt[slot];
}

function arrive(state: WorldState, row: number): void {
  const activity = activityOf(state, row);
  if (isDashing(state, row) || isCrossing(state, row) || isBetweenFloors(state, row)) return;
  if (state.rows.corner[row]) startNextLeg(state, row);
  else if (activity === Activity.returning) finishReturn(state, row);
  else if (activity === Activity.wandering) {
    const duty = dutyOf(state, row);
    if (duty) carryOut(state, row, duty);
    else finishWalk(state, row);
  }
}
