import type { Point } from '../pack/values.js';
import { length, normalize } from '../space/angles.js';
import type { Slots } from '../space/crowd/slots.js';
import { isDashing, isFleeing, typeOf, xOf, yOf } from '../state/enemy.js';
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

/** Columns that hold an enemy's place and where its last step began: the crowd's, or a copy of them. */
export type Strides = Pick<Slots, 'x' | 'y' | 'prevX' | 'prevY'>;

/** Sets `out` to the unit vector that an enemy faces: its aim, else its target, else its last step. */
export function facingOf(
  state: WorldState,
  row: number,
  target: Point | undefined,
  strides: Strides,
  at: number,
  out: Point,
): void {
  const { enemies } = state;
  const { movement } = typeOf(state, row);
  const action = enemies.action[row];
  const looksAhead = movement === 'custom' || (action && isDashing(state, row)) || isFleeing(state, row);
  const focus = looksAhead ? undefined : (action ?? target);
  const dx = focus ? focus.x - strides.x[at] : strides.x[at] - strides.prevX[at];
  const dy = focus ? focus.y - strides.y[at] : strides.y[at] - strides.prevY[at];
  if (movement !== 'sweep' && (dx !== 0 || dy !== 0)) {
    normalize(dx, dy, out);
  } else {
    out.x = enemies.headingX[row];
    out.y = enemies.headingY[row];
  }
}
