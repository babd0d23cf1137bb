import { due } from '../state/clock.js';
import { Activity, Trait } from '../state/enemies.js';
import { has, isAlive } from '../state/enemy.js';
import { allocateGroup } from '../state/table.js';
import type { WorldState } from '../state/world-state.js';
import { reschedule } from './agenda.js';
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
  state.bystanders = undefined;
}

/**
 * Has the awake think, in id order. Most woke only to look round or to set off on a walk: they go back to sleep here,
 * while their rows are still in the cache, and the later phases never see them.
 */
export function runMinds(state: WorldState): void {
  const { awake, enemies } = state;
  let kept = 0;
  for (let at = 0; at < awake.count; at++) {
    const row = awake.rows[at];
    if (isAlive(state, row) && has(state, row, Trait.minded)) {
      think(state, row);
      if (!enemies.fight[row]) reschedule(state, row);
    }
    if (due(state, enemies.wakeAt[row])) awake.rows[kept++] = row;
  }
  awake.count = kept;
}

/** Decides what an enemy is doing in this step: coming home, fighting, or going about its own business. */
function think(state: WorldState, row: number): void {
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
