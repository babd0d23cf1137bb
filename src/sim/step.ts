import { moveEnemies } from './ai/movement.js';
import { runAttack } from './ai/player-attacks.js';
import { usePlayerSkills } from './ai/player-skills.js';
import { collectAwake, eachAwake, schedule, wakeInRange } from './ai/schedule.js';
import { useSkills } from './ai/skills.js';
import { retargetHunters } from './ai/targeting.js';
import { think } from './ai/think.js';
import { endDashIfDone } from './bodies/casting.js';
import { has, hasBody, isAlive, isPlayer } from './bodies/combatant.js';
import { fightOf } from './bodies/enemy.js';
import { regeneratePlayers, runStatuses, trackPlayers } from './bodies/upkeep.js';
import type { WorldState } from './bodies/world-state.js';
import { dealContactDamage } from './effects/contact.js';
import { moveMissiles } from './effects/flight.js';
import { resumeLooseSequences } from './effects/run.js';
import { tidyScripts } from './effects/scripts.js';
import { compactRows } from './population/compaction.js';
import { expireIfOld, expireSweepers } from './population/death.js';
import { activeLeashDistance, pullLeash } from './population/leash.js';
import { respawnResidents } from './population/residents.js';
import { runWaves } from './population/waves.js';
import { resolve } from './resolve.js';
import { due } from './state/clock.js';
import { NOBODY, Trait } from './state/rows.js';

/**
 * The only way that time passes. Within each phase, events and random draws go by ascending id. Deaths, knockback and
 * new statuses wait for the `resolve` that ends a phase, so that acting first in it is no advantage.
 */
export function step(state: WorldState, dt: number): void {
  compactRows(state);
  state.dt = dt;
  state.values.tick++;
  state.values.time += dt;
  tidyScripts(state);
  trackPlayers(state);

  retargetHunters(state);
  resolve(state);
  collectAwake(state);
  runThinking(state);

  moveEnemies(state, activeLeashDistance(state));
  expireSweepers(state);
  eachAwake(state, expireIfOld);
  pullLeash(state);
  resolve(state);

  for (const player of state.players) {
    if (player.attacking === NOBODY) continue;
    runAttack(state, player);
    resolve(state);
  }
  moveMissiles(state);
  resolve(state);

  wakeInRange(state);
  const { awake } = state;
  for (let at = 0; at < awake.count; at++) {
    if (hasBody(state, awake.items[at]) && !isPlayer(state, awake.items[at])) useSkills(state, awake.items[at]);
  }
  for (let at = 0; at < state.players.length; at++) usePlayerSkills(state, state.players[at]);
  resumeLooseSequences(state);
  resolve(state);
  dealContactDamage(state);
  resolve(state);

  eachAwake(state, endDashIfDone);
  eachAwake(state, runStatuses);
  resolve(state);
  regeneratePlayers(state);
  respawnResidents(state);
  runWaves(state);
  resolve(state);
  for (let at = 0; at < awake.count; at++) schedule(state, awake.items[at]);
  state.dt = 0;
}

/**
 * Runs the AI of each enemy whose timer is due. Most woke only to look round or to set off on a walk. They go back to
 * sleep here, while their rows are still in the cache, and the later phases never see them.
 */
function runThinking(state: WorldState): void {
  const { awake } = state;
  let kept = 0;
  for (let at = 0; at < awake.count; at++) {
    const row = awake.items[at];
    if (isAlive(state, row) && has(state, row, Trait.tracksThreat)) {
      think(state, row);
      if (!has(state, row, Trait.edited) && !fightOf(state, row)) schedule(state, row);
      resolve(state);
    }
    if (due(state, state.rows.wakeAt[row])) awake.items[kept++] = row;
  }
  awake.count = kept;
}
