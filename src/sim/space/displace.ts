import type { Point } from '../pack/values.js';
import { isRooted, typeOf, xOf, yOf } from '../state/enemy.js';
import type { WorldState } from '../state/world-state.js';
import { GHOST } from './crowd/slots.js';
import { clampToBounds, inBounds } from './shapes.js';

/** `overland` stops at the first wall on the way; `direct` lands in the nearest free place to the end. */
export type Passage = 'overland' | 'direct';

const destination: Point = { x: 0, y: 0 };

/** Every move but the kernel's own comes through here, and so keeps to the bounds and out of walls. */
export function displace(state: WorldState, row: number, x: number, y: number, passage: Passage): void {
  const { slots } = state.crowd;
  const { bounds } = state.pack;
  const slot = state.enemies.slot[row];
  destination.x = x;
  destination.y = y;
  if (slots.flags[slot] & GHOST) {
    // A sweeper that has left the bounds by itself is not pulled back by a shove.
    if (passage === 'direct' || inBounds(bounds, slots.x[slot], slots.y[slot])) clampToBounds(bounds, destination);
  } else if (passage === 'direct') state.terrain.settle(destination);
  else state.terrain.slide(slots.x[slot], slots.y[slot], destination);
  slots.x[slot] = destination.x;
  slots.y[slot] = destination.y;
  state.enemyIndex.refile(slot);
}

/** Knockback: a shift that renderers interpolate, less what the type resists. */
export function shove(state: WorldState, row: number, dx: number, dy: number): void {
  if (isRooted(state, row)) return;
  const share = 1 - typeOf(state, row).knockbackResist;
  displace(state, row, xOf(state, row) + dx * share, yOf(state, row) + dy * share, 'overland');
}
