import { expireIfOutside } from '../population/expiry.js';
import { activeLeashDistance } from '../population/leash.js';
import type { MoveOrders } from '../space/crowd/crowd.js';
import { GHOST } from '../space/crowd/slots.js';
import { Activity } from '../state/enemies.js';
import { activityOf, isDashing, isFleeing, typeOf } from '../state/enemy.js';
import { sortRows } from '../state/row-list.js';
import type { WorldState } from '../state/world-state.js';
import { eachAwake } from './agenda.js';
import { steerByBehavior } from './custom.js';
import { flee } from './flee.js';
import { finishReturn } from './giving-up.js';
import { steerOrbiters } from './orbit.js';
import { startNextLeg } from './walk.js';
import { finishWalk, holdWanderers } from './wander.js';
import { findWays } from './wayfinding.js';

const orders: MoveOrders = { dt: 0, tickRate: 0, leashDistance: 0, playerRadius: 0, listsJostled: false };

/** Works out the velocities that the kernel cannot, moves the crowd, and sees to those who arrived. */
export function moveEnemies(state: WorldState): void {
  const { crowd, players } = state;
  // A custom behaviour may read the columns.
  state.copies.invalidate(true);
  eachAwake(state, setOwnCourse);
  steerOrbiters(state);
  findWays(state);
  for (let index = 0; index < players.length; index++) crowd.placePlayer(index, players[index]);
  orders.dt = state.dt;
  orders.tickRate = state.pack.tickRate;
  orders.leashDistance = activeLeashDistance(state);
  orders.playerRadius = state.playerIndex.largestRadius;
  orders.listsJostled = state.enemies.wanderRadius.length > 0;
  crowd.move(orders, state.enemies.slot);
  holdWanderers(state);
  state.enemyIndex.discard();
  state.jumped.count = 0;
  const { arrived } = crowd;
  sortRows(arrived);
  for (let at = 0; at < arrived.count; at++) arrive(state, arrived.rows[at]);
}

function setOwnCourse(state: WorldState, row: number): void {
  if (isFleeing(state, row)) flee(state, row);
  else if (typeOf(state, row).steering) steerByBehavior(state, row);
}

function arrive(state: WorldState, row: number): void {
  const activity = activityOf(state, row);
  if (state.crowd.slots.flags[state.enemies.slot[row]] & GHOST) expireIfOutside(state, row);
  else if (isDashing(state, row)) return;
  else if (state.enemies.route[row]) startNextLeg(state, row);
  else if (activity === Activity.returning) finishReturn(state, row);
  else if (activity === Activity.wandering) finishWalk(state, row);
}
