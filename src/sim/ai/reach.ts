import { abilityReach, rangedReach } from '../pack/reach.js';
import type { Point } from '../pack/values.js';
import { length } from '../space/angles.js';
import { clampToBounds, inBounds } from '../space/shapes.js';
import {
  chaseRangeOf,
  damageOf,
  distanceTo,
  formOf,
  hasChaseRange,
  isRooted,
  leashOf,
  sees,
  speedOf,
  typeOf,
  xOf,
  yOf,
} from '../state/enemy.js';
import type { PlayerState } from '../state/players.js';
import type { WorldState } from '../state/world-state.js';

/** Seconds. An enemy that would need longer to get in range is as good as stuck. */
const LONGEST_APPROACH = 60;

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
  const type = typeOf(state, row);
  const close = type.melee ? type.attackRange : type.radius + player.radius;
  return Math.max(close, rangedReach(type, formOf(state, row), player.radius));
}

/** Units a second at which it closes on a target. Slows and stuns do not count: holding a monster is fair play. */
function closingSpeed(state: WorldState, row: number): number {
  return typeOf(state, row).movement === 'fixed' ? 0 : speedOf(state, row);
}

/** True if its leash lets it fight a player who stays where they are. `anchor` is what a `return` leash is tied to. */
export function isWithinChase(state: WorldState, row: number, anchor: Point, player: PlayerState): boolean {
  if (!hasChaseRange(state, row)) return true;
  const range = chaseRangeOf(state, row);
  const standOff = closingSpeed(state, row) > 0 ? formOf(state, row).standOff[1] : rangeAgainst(state, row, player);
  if (leashOf(state, row) === 'give-up') return distanceTo(state, row, player.x, player.y) <= Math.max(range, standOff);
  return length(player.x - anchor.x, player.y - anchor.y) <= range + standOff;
}

/** True if it can hurt this player from where it stands, or its leash and its legs will soon get it to where it can. */
export function canAnswer(state: WorldState, row: number, anchor: Point, player: PlayerState): boolean {
  const abilities = abilityReach(typeOf(state, row), formOf(state, row), player.radius);
  const gap = distanceTo(state, row, player.x, player.y) - Math.max(abilities, rangeAgainst(state, row, player));
  if (gap <= 0 && sees(state, row, player)) return true;
  const arrives = Math.max(0, gap) < closingSpeed(state, row) * LONGEST_APPROACH;
  return arrives && isWithinChase(state, row, anchor, player) && canReach(state, row, player);
}

/** False of a target dummy, and of a hazard that only hurts whoever touches it and keeps no fights. */
export function isArmed(state: WorldState, row: number): boolean {
  const type = typeOf(state, row);
  if (type.melee || abilityReach(type, formOf(state, row), 0) > 0) return true;
  return damageOf(state, row) > 0 && (closingSpeed(state, row) > 0 || hasChaseRange(state, row));
}
