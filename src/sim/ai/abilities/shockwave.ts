import { launch, roomFor } from '../../combat/projectiles.js';
import type { Shockwave } from '../../pack/abilities.js';
import { emit } from '../../state/emit.js';
import type { WorldState } from '../../state/world-state.js';
import type { Ability } from './ability.js';

/** A disc that grows from where the enemy stands. */
export const shockwave: Ability<Shockwave> = {
  aimed: false,
  braces: true,
  fire(state: WorldState, row: number, spec: Shockwave): void {
    const { shockwaves } = state;
    if (roomFor(state, shockwaves, 1) === 0) return;
    const at = launch(state, shockwaves, row, spec.damage, spec.duration);
    shockwaves.startedAt[at] = state.values.time;
    shockwaves.fullRadius[at] = spec.radius;
    emit(state, 'fired', { id: state.enemies.id[row], ability: 'shockwave', x: shockwaves.x[at], y: shockwaves.y[at] });
  },
};
