import type { Point } from '../../index.js';
import { length, vectorBetween } from '../../lab/bots/steering.js';

/** Something that an enemy has left on the ground. */
export interface Pickup extends Point {
  kind: 'gem' | 'repair' | 'magnet';
  xp: number;
  /** 0 while it lies still. Once the ship attracts it, it accelerates until it is collected. */
  speed: number;
}

const MAX_PICKUPS = 350;
const ACCELERATION = 260;

export function drop(pickups: Pickup[], kind: Pickup['kind'], x: number, y: number, xp = 0): void {
  // At the limit, a new gem takes in the oldest. That bounds the list and loses no XP.
  const oldest = kind === 'gem' && pickups.length >= MAX_PICKUPS ? pickups.findIndex((each) => each.kind === kind) : -1;
  const folded = oldest < 0 ? 0 : pickups.splice(oldest, 1)[0].xp;
  pickups.push({ kind, x, y, xp: xp + folded, speed: 0 });
}

/** Moves the pickups that are within `range` or already attracted, and takes out those that reach the ship. */
export function gather(pickups: Pickup[], ship: Point, range: number, dt: number): Pickup[] {
  const collected: Pickup[] = [];
  for (let at = pickups.length - 1; at >= 0; at--) {
    const pickup = pickups[at];
    const gap = length(vectorBetween(pickup, ship));
    if (pickup.speed === 0 && gap > range) continue;
    pickup.speed = Math.max(30, pickup.speed + ACCELERATION * dt);
    const stride = pickup.speed * dt;
    if (gap <= stride + 2) collected.push(...pickups.splice(at, 1));
    else {
      pickup.x += ((ship.x - pickup.x) / gap) * stride;
      pickup.y += ((ship.y - pickup.y) / gap) * stride;
    }
  }
  return collected;
}
