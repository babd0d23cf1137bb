import { inBounds } from '../space/shapes.js';
import { due } from '../state/clock.js';
import { Trait } from '../state/enemies.js';
import { has, xOf, yOf } from '../state/enemy.js';
import type { WorldState } from '../state/world-state.js';
import { despawn } from './life.js';

/** How far a sweeper flies beyond the bounds. */
const SWEEP_MARGIN = 50;

export function expireIfOld(state: WorldState, row: number): void {
  if (has(state, row, Trait.expiring) && due(state, state.enemies.expiresAt[row])) despawn(state, row, 'expired');
}

export function expireIfOutside(state: WorldState, row: number): void {
  if (!inBounds(state.pack.bounds, xOf(state, row), yOf(state, row), SWEEP_MARGIN)) despawn(state, row, 'expired');
}
