import type { Point } from 'mobwright';
import { distance } from '../../geometry.js';
import type { PickupKind } from './events.js';

export interface Pickup extends Point {
  kind: PickupKind;
  xp: number;
  /** 0 while it lies still. Once the ship attracts it, it accelerates until it is collected. */
  speed: number;
}

const MAX_PICKUPS = 350;
const ACCELERATION = 260;

/** What enemies leave on the ground. */
export class Pickups {
  all: Pickup[] = [];

  drop(kind: PickupKind, { x, y }: Point, xp = 0): void {
    // At the limit, merge the oldest gem into the new one. That bounds the list and loses no XP.
    const oldest = kind === 'gem' && this.all.length >= MAX_PICKUPS ? this.all.findIndex((p) => p.kind === kind) : -1;
    const folded = oldest < 0 ? 0 : this.all.splice(oldest, 1)[0].xp;
    this.all.push({ kind, x, y, xp: xp + folded, speed: 0 });
  }

  attractAllGems(): void {
    for (const pickup of this.all) if (pickup.kind === 'gem') pickup.speed ||= 1;
  }

  /** Moves the pickups that are within `range` or already attracted, and returns those that reached the ship. */
  step(dt: number, ship: Point, range: number): Pickup[] {
    const collected: Pickup[] = [];
    this.all = this.all.filter((pickup) => {
      const gap = distance(pickup, ship);
      if (pickup.speed === 0 && gap > range) return true;
      pickup.speed = Math.max(30, pickup.speed + ACCELERATION * dt);
      const stride = pickup.speed * dt;
      if (gap <= stride + 2) return !collected.push(pickup);
      pickup.x += ((ship.x - pickup.x) / gap) * stride;
      pickup.y += ((ship.y - pickup.y) / gap) * stride;
      return true;
    });
    return collected;
  }
}
