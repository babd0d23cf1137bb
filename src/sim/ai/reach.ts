import type { Shockwave, Shot } from '../pack/abilities.js';
import type { Point } from '../pack/values.js';
import { clampToBounds, inBounds } from '../space/shapes.js';
import { distanceTo, isRooted, typeOf, xOf, yOf } from '../state/enemy.js';
import type { PlayerState } from '../state/players.js';
import type { WorldState } from '../state/world-state.js';
import { type Attack, attackNamed, kitOf } from './abilities/kit.js';

const foothold: Point = { x: 0.5, y: 0.5 };

/** True if walls and bounds leave a route to a place from which it can attack this player. */
export function canReach(state: WorldState, row: number, player: PlayerState): boolean {
  const { bounds, walls } = state.terrain;
  // Open ground keeps nothing from one that never moves: its distance alone does, and that does not count.
  if (!walls && isRooted(state, row)) return true;
  const range = inBounds(bounds, player.x, player.y) ? 0 : rangeAgainst(state, row, player);
  return state.terrain.canReach(xOf(state, row), yOf(state, row), player, range);
}

/** True while it crosses open ground toward a player beyond the bounds, and has yet to be held up by them. */
export function isFarFromBounds(state: WorldState, row: number, player: PlayerState): boolean {
  if (state.terrain.walls) return false;
  const { aggroRange, attackRange, keepDistance } = typeOf(state, row);
  foothold.x = player.x;
  foothold.y = player.y;
  clampToBounds(state.terrain.bounds, foothold);
  return distanceTo(state, row, foothold.x, foothold.y) > Math.max(aggroRange, attackRange, keepDistance?.[1] ?? 0);
}

/** The farthest, centre to centre, that it can go on hurting a player from. */
function rangeAgainst(state: WorldState, row: number, player: PlayerState): number {
  const { melee, attackRange, radius } = typeOf(state, row);
  let farthest = melee ? attackRange : radius + player.radius;
  for (const attack of kitOf(state, row)) {
    const { name, spec } = attack;
    if ((name !== 'shot' && name !== 'shockwave') || !repeats(state, row, attack)) continue;
    const flight = name === 'shot' ? (spec as Shot).speed * (spec as Shot).lifetime : 0;
    const touches = flight + (spec as Shot | Shockwave).radius + player.radius;
    farthest = Math.max(farthest, Math.min(touches, spec.range ?? touches));
  }
  return farthest;
}

/** False of an ability that comes once a fight at most. */
function repeats(state: WorldState, row: number, { name, spec }: Attack): boolean {
  const { steering, reactions } = typeOf(state, row);
  if (spec.every !== undefined || steering) return true;
  if (name === 'shot' && attackNamed(state, row, 'blink')?.spec.every !== undefined) return true;
  return reactions.some((reaction) => reaction.do.use === name && reaction.every !== undefined);
}
