// Reading an enemy's duty. `ai/orders.ts` carries it out.

import { length } from '../space/angles.js';
import type { Duty } from '../state/rows.js';
import { NOBODY } from '../state/rows.js';
import { distanceBetween, distanceTo, radiusOf, rowOf, typeOf } from './combatant.js';
import { dutyOf, fightOf } from './enemy.js';
import type { WorldState } from './world-state.js';
import { cached } from './world-state.js';

/** An escort strays from its leader for at most this many seconds of running or, if that is less, this many radii. */
const ESCORT_SECONDS = 5;
const ESCORT_RADII = 30;

/** The combatant that it follows, or `NOBODY`. */
export function leaderOf(state: WorldState, { kind, target }: Duty): number {
  return kind === 'follow' || kind === 'escort' ? rowOf(state, target) : NOBODY;
}

/** How far a fight may take it from its leader, or from where it left its way. */
export function dutyRangeOf(state: WorldState, row: number, duty: Duty): number {
  const { chaseRange, guardRange, speed, radius } = typeOf(state, row);
  const led = duty.target === NOBODY ? 0 : Math.max(ESCORT_SECONDS * speed, ESCORT_RADII * radius);
  return chaseRange ?? Math.max(2 * guardRange, led);
}

/** True unless fighting this foe would take it too far from its duty. */
export function isWithinDuty(state: WorldState, row: number, foe: number): boolean {
  const duty = dutyOf(state, row);
  if (!duty || duty.kind === 'hold') return true;
  if (duty.kind === 'attack') return state.rows.id[foe] === duty.target;
  const leader = leaderOf(state, duty);
  const fight = leader < 0 ? fightOf(state, row) : undefined;
  const distance = fight
    ? distanceTo(state, foe, fight.anchorX, fight.anchorY)
    : distanceBetween(state, foe, leader < 0 ? row : leader);
  return distance - radiusOf(state, foe) <= dutyRangeOf(state, row, duty);
}

/** For each lane, the length that is left from each of its points. */
const lengthsLeft = cached(({ pack }) => {
  const entries = Object.entries(pack.lanes ?? {}).map(([id, points]): [string, number[]] => {
    const left = points.map(() => 0);
    for (let at = points.length - 2; at >= 0; at--) {
      left[at] = left[at + 1] + length(points[at + 1][0] - points[at][0], points[at + 1][1] - points[at][1]);
    }
    return [id, left];
  });
  return new Map(entries);
});

/** How far it has still to go along its lane, in straight lines. Infinite if it walks none. */
export function laneLeft(state: WorldState, row: number): number {
  const duty = dutyOf(state, row);
  if (duty?.kind !== 'lane') return Number.POSITIVE_INFINITY;
  return distanceTo(state, row, duty.x, duty.y) + (lengthsLeft(state).get(duty.lane) as number[])[duty.point];
}
