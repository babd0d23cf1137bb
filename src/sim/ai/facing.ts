import type { Point } from '../pack/values.js';
import { length, normalize } from '../space/angles.js';
import { isDashing, isFleeing, targetOf, typeOf, xOf, yOf } from '../state/enemy.js';
import type { WorldState } from '../state/world-state.js';

/** Turns an enemy toward a point, for when it has neither a target nor a step to face. Sweepers keep their course. */
export function face(state: WorldState, row: number, point: Point): void {
  const dx = point.x - xOf(state, row);
  const dy = point.y - yOf(state, row);
  const distance = length(dx, dy);
  if (distance === 0 || typeOf(state, row).movement === 'sweep') return;
  state.enemies.headingX[row] = dx / distance;
  state.enemies.headingY[row] = dy / distance;
}

/** Sets `out` to the unit vector that an enemy faces: its aim, else its target, else its last step. */
export function facingOf(state: WorldState, row: number, out: Point): void {
  const { enemies } = state;
  const { slots } = state.crowd;
  const slot = enemies.slot[row];
  const { movement } = typeOf(state, row);
  const looksAhead = movement === 'custom' || isFleeing(state, row) || isDashing(state, row);
  const focus = looksAhead ? undefined : (enemies.action[row] ?? targetOf(state, row));
  const dx = focus ? focus.x - slots.x[slot] : slots.x[slot] - slots.prevX[slot];
  const dy = focus ? focus.y - slots.y[slot] : slots.y[slot] - slots.prevY[slot];
  if (movement !== 'sweep' && (dx !== 0 || dy !== 0)) {
    normalize(dx, dy, out);
  } else {
    out.x = enemies.headingX[row];
    out.y = enemies.headingY[row];
  }
}
