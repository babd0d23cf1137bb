// Every move of an enemy but the kernel's own comes through here, and so keeps to the bounds and out of walls.

import type { TeleportCause } from '../api/events.js';
import type { Spot } from '../pack/values.js';
import { length, ReusedPlace } from '../space/angles.js';
import { clampToBounds, inBounds } from '../space/shapes.js';
import { append } from '../state/list.js';
import { emit } from '../state/state.js';
import { endCast } from './casting.js';
import { typeOf, xOf, yOf, zOf } from './combatant.js';
import { isDashing } from './enemy.js';
import { groundOf, isCrossing, spotAt } from './footing.js';
import { isAnchored } from './stats.js';
import { statusSum } from './statuses.js';
import type { WorldState } from './world-state.js';

/** `overland` stops at the first wall on the way; `direct` lands in the nearest free place to the end. */
type Passage = 'overland' | 'direct';

const destination = new ReusedPlace();

function displace(state: WorldState, row: number, x: number, y: number, z: number, passage: Passage): void {
  const { bounds } = state.pack;
  destination.x = x;
  destination.y = y;
  destination.z = z;
  if (typeOf(state, row).movement === 'sweep') {
    // A sweeper that has left the bounds by itself is not pulled back by a shove.
    if (passage === 'direct' || inBounds(bounds, xOf(state, row), yOf(state, row))) clampToBounds(bounds, destination);
  } else if (passage === 'direct') groundOf(state, row).settle(destination);
  else groundOf(state, row).slide(xOf(state, row), yOf(state, row), destination, zOf(state, row));
  state.crowd.place(state.rows.slot[row], destination.x, destination.y, destination.z);
}

/** A shift that renderers interpolate, less what the type resists. */
export function knockBack(state: WorldState, row: number, dx: number, dy: number): void {
  if (isAnchored(state, row) || isCrossing(state, row)) return;
  const share = Math.max(0, 1 - typeOf(state, row).knockbackResist - statusSum(state, row, 'knockbackResist'));
  displace(state, row, xOf(state, row) + dx * share, yOf(state, row) + dy * share, zOf(state, row), 'overland');
}

/** A jump that renderers must not interpolate, announced with both its ends. */
export function teleport(state: WorldState, row: number, to: Spot, cause: TeleportCause, passage: Passage): void {
  const fromX = xOf(state, row);
  const fromY = yOf(state, row);
  if (isDashing(state, row)) endCast(state, row);
  displace(state, row, to.x, to.y, to.z ?? zOf(state, row), passage);
  const slot = state.rows.slot[row];
  const slots = state.crowd.edit(slot);
  const { x, y, z } = destination;
  slots.prevX[slot] = x;
  slots.prevY[slot] = y;
  if (state.terrain.level) slots.prevZ[slot] = z;
  slots.lastX[slot] = slots.lastY[slot] = 0;
  append(state.jumped, row);
  emit(state, 'teleported', { id: state.rows.id[row], fromX, fromY, ...spotAt(state, x, y, z), cause });
}

/** Turns an enemy toward a point, for when it has neither a target nor a step to face. Sweepers keep their course. */
export function face(state: WorldState, row: number, x: number, y: number): void {
  const dx = x - xOf(state, row);
  const dy = y - yOf(state, row);
  const distance = length(dx, dy);
  if (distance === 0 || typeOf(state, row).movement === 'sweep') return;
  const slot = state.rows.slot[row];
  const slots = state.crowd.edit(slot);
  slots.headingX[slot] = dx / distance;
  slots.headingY[slot] = dy / distance;
}
