import { due } from '../../state/clock.js';
import { isDashing } from '../../state/enemy.js';
import type { WorldState } from '../../state/world-state.js';
import { steer } from '../steering.js';
import { ABILITIES, attackNamed, restartCooldown } from './kit.js';

/** True while it stands still for a wind-up. */
export function isBracing(state: WorldState, row: number): boolean {
  const action = state.enemies.action[row];
  return action?.dashSpeed === 0 && ABILITIES[action.attack].braces === true;
}

/** Ends any wind-up or dash; its cooldown starts over. */
export function cancelAction(state: WorldState, row: number): void {
  const action = state.enemies.action[row];
  if (!action) return;
  state.enemies.action[row] = undefined;
  const attack = attackNamed(state, row, action.attack);
  if (attack) restartCooldown(state, row, attack);
  steer(state, row);
}

/** Runs after contact, so that the last stride of a dash still hits. */
export function endDashIfDone(state: WorldState, row: number): void {
  const action = state.enemies.action[row];
  if (action && isDashing(state, row) && due(state, action.endsAt)) cancelAction(state, row);
}

/** From 0 to 1; 0 when it is not winding up. */
export function windupProgress(state: WorldState, row: number): number {
  const action = state.enemies.action[row];
  if (!action || action.dashSpeed > 0) return 0;
  if (due(state, action.endsAt)) return 1;
  return (state.values.time - action.startedAt) / (action.endsAt - action.startedAt);
}
