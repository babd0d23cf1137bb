import { isReturning } from '../bodies/enemy.js';
import type { WorldState } from '../bodies/world-state.js';
import { due } from '../state/clock.js';
import { lookForFoes } from './aggro.js';
import { finishReturn, reconsiderFight } from './giving-up.js';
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
  if (!rows.fight[row]) lookForFoes(state, row);
  const fight = rows.fight[row];
  if (fight) {
    chooseTarget(state, row, fight);
    reconsiderFight(state, row, fight);
  } else {
    recoverIfLeftAlone(state, row);
    roam(state, row);
  }
}
