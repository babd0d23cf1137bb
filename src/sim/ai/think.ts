import { edit } from '../bodies/edit.js';
import { dutyOf, isFleeing, isReturning } from '../bodies/enemy.js';
import type { WorldState } from '../bodies/world-state.js';
import { due } from '../state/clock.js';
import { lookForFoes } from './aggro.js';
import { finishReturn, reconsiderFight } from './giving-up.js';
import { carryOut, reconsiderDuty, reviewDuty } from './orders.js';
import { recoverIfLeftAlone } from './reset.js';
import { chooseTarget } from './targeting.js';
import { roam } from './wander.js';

/** Decides what an enemy that tracks threat is doing in this step: coming home, fighting, or going about its own business. */
export function think(state: WorldState, row: number): void {
  const { rows } = state;
  if (isReturning(state, row)) {
    if (due(state, rows.activityUntil[row])) finishReturn(state, row);
    return;
  }
  const given = dutyOf(state, row);
  if (given) reviewDuty(state, row, given);
  if (isFleeing(state, row) && due(state, rows.fleeUntil[row])) edit(state, row).fleeUntil[row] = 0;
  if (!rows.fight[row]) lookForFoes(state, row);
  const fight = rows.fight[row];
  const duty = dutyOf(state, row);
  if (fight) {
    chooseTarget(state, row, fight);
    if (duty) reconsiderDuty(state, row, duty, fight);
    else reconsiderFight(state, row, fight);
    return;
  }
  recoverIfLeftAlone(state, row);
  if (!duty) roam(state, row);
  else if (due(state, rows.activityUntil[row])) carryOut(state, row, duty);
}
