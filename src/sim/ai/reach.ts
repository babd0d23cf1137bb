// Whether an enemy can get at a foe.

import {
  crowdedAt,
  distanceBetween,
  distanceTo,
  isPrevented,
  placeOf,
  radiusOf,
  sees,
  typeOf,
  xOf,
  yOf,
  zOf,
} from '../bodies/combatant.js';
import { chaseRangeOf, dutyOf, hasChaseRange, kitOf, leashOf } from '../bodies/enemy.js';
import { groundOf } from '../bodies/footing.js';
import { damageOf, isAnchored, speedOf } from '../bodies/stats.js';
import { speedFactorOf } from '../bodies/statuses.js';
import { anchorOf } from '../bodies/threat.js';
import type { WorldState } from '../bodies/world-state.js';
import { farthestReach } from '../pack/skills.js';
import { Prevent } from '../pack/statuses.js';
import type { Point } from '../pack/values.js';
import { clampToBounds, inBounds } from '../space/shapes.js';

/** Seconds. An enemy that would need longer to get in range is as good as stuck. */
const LONGEST_APPROACH = 60;

const place: Point = { x: 0.5, y: 0.5 };

/** True of a turret, of one whose speed is 0, and of one that is rooted or stunned. */
export function cannotMove(state: WorldState, row: number): boolean {
  return isPrevented(state, row, Prevent.move) || closingSpeed(state, row) * speedFactorOf(state, row) === 0;
}

/** True if walls and bounds leave a route to a place from which it can attack this foe. */
export function canReach(state: WorldState, row: number, foe: number): boolean {
  const ground = groundOf(state, row);
  placeOf(state, foe, place);
  const inside = inBounds(ground.bounds, place.x, place.y);
  // On open ground, only distance keeps one that never moves from its foe, and distance does not count here.
  if (!ground.obstructed && (inside || isAnchored(state, row))) return true;
  // Where there are no gaps, whatever sees a place within the bounds has a route to it, and so range adds nothing.
  const range = inside && !state.terrain.hasGaps ? 0 : rangeAgainst(state, row, foe);
  return ground.canReach(xOf(state, row), yOf(state, row), place, range, zOf(state, row));
}

/** True while it crosses open ground toward a foe beyond the bounds, and has yet to be held up by them. */
export function isFarFromBounds(state: WorldState, row: number, foe: number): boolean {
  if (groundOf(state, row).obstructed) return false;
  const { aggroRange, attackRange, keepDistance } = typeOf(state, row);
  clampToBounds(state.terrain.bounds, placeOf(state, foe, place));
  return distanceTo(state, row, place.x, place.y) > Math.max(aggroRange, attackRange, keepDistance?.[1] ?? 0);
}

/** The farthest, centre to centre, from which it can go on hurting a foe. */
function rangeAgainst(state: WorldState, row: number, foe: number): number {
  const { melee, attackRange } = typeOf(state, row);
  const close = melee ? attackRange : radiusOf(state, row) + radiusOf(state, foe);
  return Math.max(
    close,
    crowdedAt(state, row, foe),
    farthestReach(kitOf(state, row).reaches, radiusOf(state, foe), true),
  );
}

/** Units a second at which it closes on a target. Slows and stuns do not count, since holding a monster is fair play. */
function closingSpeed(state: WorldState, row: number): number {
  return typeOf(state, row).movement === 'fixed' || dutyOf(state, row)?.kind === 'hold' ? 0 : speedOf(state, row);
}

/** True if its leash lets it fight a foe who stays where they are. */
export function isWithinChase(state: WorldState, row: number, foe: number): boolean {
  if (!hasChaseRange(state, row)) return true;
  const range = chaseRangeOf(state, row);
  const standOff = closingSpeed(state, row) > 0 ? kitOf(state, row).standOff[1] : rangeAgainst(state, row, foe);
  if (leashOf(state, row) === 'give-up') return distanceBetween(state, row, foe) <= Math.max(range, standOff);
  const anchor = anchorOf(state, row);
  return distanceTo(state, foe, anchor.x, anchor.y) <= range + standOff;
}

/** True if it can hurt this foe from where it stands, or if its leash and its legs will soon get it to where it can. */
export function canAnswer(state: WorldState, row: number, foe: number): boolean {
  const distance = distanceBetween(state, row, foe);
  const gap = distance - rangeAgainst(state, row, foe);
  if (gap <= 0 && sees(state, row, foe)) return true;
  const charges = distance <= farthestReach(kitOf(state, row).reaches, 0, false);
  const arrives = charges || Math.max(0, gap) < closingSpeed(state, row) * LONGEST_APPROACH;
  return arrives && isWithinChase(state, row, foe) && canReach(state, row, foe);
}

/** False of a target dummy, and of a hazard that only hurts whoever touches it and keeps no fights. */
export function isArmed(state: WorldState, row: number): boolean {
  if (typeOf(state, row).melee || kitOf(state, row).reaches.length > 0) return true;
  return damageOf(state, row) > 0 && (closingSpeed(state, row) > 0 || hasChaseRange(state, row));
}
