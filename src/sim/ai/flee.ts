import type { Point } from '../pack/values.js';
import { normalize } from '../space/angles.js';
import { targetOf, typeOf, xOf, yOf } from '../state/enemy.js';
import type { WorldState } from '../state/world-state.js';

import { drift } from './steering.js';

const away: Point = { x: 0, y: 0 };

/** Sets a fleeing enemy's velocity: straight away from its target. */
export function flee(state: WorldState, row: number): void {
  const target = targetOf(state, row);
  if (!target || typeOf(state, row).movement === 'sweep') return;
  const { slots } = state.crowd;
  const slot = state.enemies.slot[row];
  normalize(xOf(state, row) - target.x, yOf(state, row) - target.y, away);
  drift(state, row, away.x * slots.speed[slot], away.y * slots.speed[slot]);
}
