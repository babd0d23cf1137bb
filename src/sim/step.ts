import { endDashIfDone } from './ai/abilities/action.js';
import { runEnemyAttacks } from './ai/abilities/attack.js';
import { collectAwake, eachAwake, reschedule, wakeInRange } from './ai/agenda.js';
import { runMinds } from './ai/mind.js';
import { moveEnemies } from './ai/movement.js';
import { retargetHunters } from './ai/targeting.js';
import { dealContactDamage } from './combat/contact.js';
import { runPlayerSwings } from './combat/engagement.js';
import { regeneratePlayers } from './combat/player-health.js';
import { growShockwaves } from './combat/shockwaves.js';
import { flyShots } from './combat/shots.js';
import { runStatuses } from './combat/statuses.js';
import { compactRows } from './population/compaction.js';
import { expireIfOld } from './population/expiry.js';
import { pullLeash } from './population/leash.js';
import { respawnResidents } from './population/residents.js';
import { runWaves } from './population/waves.js';
import type { WorldState } from './state/world-state.js';

/** The only way that time passes. Within each phase, events and random draws go by ascending id. */
export function step(state: WorldState, dt: number): void {
  compactRows(state);
  state.dt = dt;
  state.values.tick++;
  state.values.time += dt;

  retargetHunters(state);
  collectAwake(state);
  runMinds(state);
  moveEnemies(state);
  eachAwake(state, expireIfOld);
  pullLeash(state);
  runPlayerSwings(state);
  flyShots(state);
  growShockwaves(state);
  wakeInRange(state);
  runEnemyAttacks(state);
  dealContactDamage(state);
  eachAwake(state, endDashIfDone);
  eachAwake(state, runStatuses);
  regeneratePlayers(state);
  respawnResidents(state);
  runWaves(state);
  eachAwake(state, reschedule);

  state.dt = 0;
}
