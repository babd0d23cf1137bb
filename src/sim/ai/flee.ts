import { interrupt } from '../bodies/casting.js';
import { isAlive, isPlayer, placeOf, radiusOf, targetOf, typeOf, xOf, yOf, zOf } from '../bodies/combatant.js';
import { edit } from '../bodies/edit.js';
import { nearestFoeOf } from '../bodies/foes.js';
import { groundOf } from '../bodies/footing.js';
import type { WorldState } from '../bodies/world-state.js';
import { selfOr } from '../effects/context.js';
import type { Effect } from '../pack/effects.js';
import type { Point, Spot } from '../pack/values.js';
import { directionOf, FULL_TURN, length, normalize } from '../space/angles.js';
import { shareInBounds } from '../space/shapes.js';
import type { EffectContext } from '../state/rows.js';
import { enableThreatTracking } from './aggro.js';
import { drift } from './steering.js';

/** Seconds of running that it looks ahead for walls and bounds. */
const FORESIGHT = 0.5;
const COMPASS_POINTS = 8;
/** In radii. One that must stay in sight has few ways to go, so it backs right up to a wall. */
const LEAST_MARGIN = 1 / 16;

const away: Point = { x: 0.5, y: 0.5 };
const course: Point = { x: 0.5, y: 0.5 };

const threat: Spot = { x: 0.5, y: 0.5 };

export function flee(state: WorldState, effect: Effect<'flee'>, context: EffectContext): void {
  const row = selfOr(effect, context);
  if (!isAlive(state, row) || isPlayer(state, row)) return;
  enableThreatTracking(state, row);
  const { fleeUntil } = edit(state, row, 'flee');
  interrupt(state, row, 'cancelled');
  fleeUntil[row] = Math.max(fleeUntil[row], state.values.time + effect.seconds);
}

/** Sets a fleeing enemy's velocity. */
export function runAway(state: WorldState, row: number): void {
  // One that never fights has no target, and runs from the nearest foe.
  const target = targetOf(state, row) < 0 ? nearestFoeOf(state, row) : targetOf(state, row);
  if (target < 0 || typeOf(state, row).movement === 'sweep') return;
  runFrom(state, row, target, state.crowd.slots.speed[state.rows.slot[row]]);
}

/**
 * Sets an enemy's velocity straight away from a foe or, with a wall or the bounds there, toward the point of the
 * compass that gains the most ground. One that is cornered stands. With `inSight` it takes no way that hides
 * the foe.
 */
export function runFrom(state: WorldState, row: number, foe: number, speed: number, inSight = false): void {
  placeOf(state, foe, threat);
  const { terrain, dt } = state;
  const x = xOf(state, row);
  const y = yOf(state, row);
  const z = zOf(state, row);
  const ground = groundOf(state, row);
  normalize(x - threat.x, y - threat.y, away);
  // It looks this much farther than it runs, and so stops clear of the wall.
  const margin = radiusOf(state, row) * (inSight ? LEAST_MARGIN : 1);
  const sought = speed * Math.max(FORESIGHT, dt) + margin;
  let best = -1;
  for (let point = -1; point < COMPASS_POINTS; point++) {
    const { x: dx, y: dy } = point < 0 ? away : directionOf((point * FULL_TURN) / COMPASS_POINTS, course);
    if (dx * away.x + dy * away.y < 0) continue;
    const inside = shareInBounds(terrain.bounds, x, y, dx * sought, dy * sought);
    const clear = Math.min(inside, ground.clearShare(x, y, x + dx * sought, y + dy * sought, z));
    const room = Math.max(0, clear * sought - margin);
    const distance = length(x + dx * room - threat.x, y + dy * room - threat.y);
    const pace = clear === 1 ? speed : Math.min(speed, room / dt || 0);
    if (distance <= best) continue;
    if (inSight && terrain.sight(x + dx * pace * dt, y + dy * pace * dt, threat.x, threat.y, z, threat.z) < 1) continue;
    best = distance;
    drift(state, row, dx * pace, dy * pace);
    if (point < 0 && clear === 1) return;
  }
}
