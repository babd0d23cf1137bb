import type { TeleportCause } from '../api/events.js';
import type { Point } from '../pack/values.js';
import { displace, type Passage } from '../space/displace.js';
import { emit } from '../state/emit.js';
import { isDashing, wake, xOf, yOf } from '../state/enemy.js';
import { pushRow } from '../state/row-list.js';
import type { WorldState } from '../state/world-state.js';
import { cancelAction } from './abilities/action.js';

/** A jump that renderers must not interpolate, announced with both its ends. */
export function jump(state: WorldState, row: number, to: Point, cause: TeleportCause, passage: Passage): void {
  const fromX = xOf(state, row);
  const fromY = yOf(state, row);
  if (isDashing(state, row)) cancelAction(state, row);
  displace(state, row, to.x, to.y, passage);
  const { slots } = state.crowd;
  const slot = state.enemies.slot[row];
  const x = slots.x[slot];
  const y = slots.y[slot];
  slots.prevX[slot] = x;
  slots.prevY[slot] = y;
  slots.lastX[slot] = slots.lastY[slot] = 0;
  wake(state, row);
  pushRow(state.jumped, row);
  emit(state, 'teleported', { id: state.enemies.id[row], fromX, fromY, x, y, cause });
}
