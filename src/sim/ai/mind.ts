import { due } from '../state/clock.js';
import { Activity, Trait } from '../state/enemies.js';
import { has } from '../state/enemy.js';
import { allocateGroup } from '../state/table.js';
import type { WorldState } from '../state/world-state.js';
import { finishReturn, reconsiderFight } from './giving-up.js';
import { mendIfLeftAlone } from './reset.js';
import { lookForPlayers, staggerNoticing } from './targeting.js';
import { chooseTarget } from './threat.js';
import { roam } from './wander.js';

/** Has an enemy keep track of fights and errands, for the rest of this life. */
export function giveMind(state: WorldState, row: number): void {
  if (has(state, row, Trait.minded)) return;
  allocateGroup(state.enemies, 'minded');
  state.enemies.traits[row] |= Trait.minded;
  staggerNoticing(state, row);
}

/** Decides what an enemy is doing in this step: coming home, fighting, or going about its own business. */
export function think(state: WorldState, row: number): void {
  if (!has(state, row, Trait.minded)) return;
  const { enemies } = state;
  if (enemies.activity[row] === Activity.returning) {
    if (due(state, enemies.activityUntil[row])) finishReturn(state, row);
    return;
  }
  if (!enemies.fight[row]) lookForPlayers(state, row);
  const fight = enemies.fight[row];
  if (fight) {
    chooseTarget(state, row, fight);
    reconsiderFight(state, row, fight);
  } else {
    mendIfLeftAlone(state, row);
    roam(state, row);
  }
}
