import { armAbilities, kitOf } from '../ai/abilities/kit.js';
import { steer } from '../ai/steering.js';
import { scaledSpeed } from '../pack/scaling.js';
import { emit } from '../state/emit.js';
import { formOf, scalingOf, typeOf, wake } from '../state/enemy.js';
import type { WorldState } from '../state/world-state.js';

/** HP exactly at a threshold starts the phase, however the division rounds. */
const SHARE_EPSILON = 1e-12;

/** Starts, in order, every phase whose threshold the enemy's HP has reached. */
export function enterPhases(state: WorldState, row: number): void {
  const { enemies } = state;
  const { forms } = typeOf(state, row);
  if (forms.length === 1) return;
  for (let next = enemies.phase[row] + 1; next < forms.length; next++) {
    if (enemies.hp[row] / enemies.maxHp[row] > forms[next].below + SHARE_EPSILON) return;
    setPhase(state, row, next);
  }
}

/** A phase that leaves `speed` alone also leaves alone what `updateEnemy` made of it. */
export function setPhase(state: WorldState, row: number, phase: number): void {
  const { enemies } = state;
  const speedBefore = formOf(state, row).speed;
  const kitBefore = kitOf(state, row);
  enemies.phase[row] = phase;
  const { speed } = formOf(state, row);
  if (speed !== speedBefore) enemies.speed[row] = scaledSpeed(speed, scalingOf(state, row).speed);
  armAbilities(state, row, kitBefore);
  steer(state, row);
  wake(state, row);
  emit(state, 'phaseChanged', { id: enemies.id[row], phase });
}
