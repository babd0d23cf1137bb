import type { Point } from 'mobwright';
import { along, bearing, clamp, distance } from '../geometry.js';
import type { Mirror } from './mirror.js';
import type { Actor } from './model.js';
import type { Zone } from './zone.js';

/** The share of the pack's speed to walk at, leaving the server's limit room for late packets. */
const PACE = 0.6;
const REST_SECONDS = 0.7;

/** Walks the tab's character: to a place, to its target, or from one prey to the next. */
export class Walker {
  hunting = false;
  destination: Point | undefined;
  #rest = 0;

  constructor(
    private readonly mirror: Mirror,
    private readonly zone: Zone,
  ) {}

  walkTo({ x, y }: Point): void {
    const { minX, minY, maxX, maxY } = this.zone.bounds;
    this.mirror.stopAttack();
    this.destination = { x: clamp(x, minX, maxX), y: clamp(y, minY, maxY) };
  }

  attack(id: number): void {
    this.destination = undefined;
    this.mirror.attack(id);
  }

  step(seconds: number): void {
    const { self, actors, target, link } = this.mirror;
    if (link !== 'online' || self.health <= 0) {
      this.destination = undefined;
      return;
    }
    const prey = target === undefined ? undefined : actors.get(target);
    const { speed, attackRange } = this.zone.player;
    // Beside its prey, where neither hides the other.
    const goal = prey ? { x: prey.x + (self.x < prey.x ? -0.7 : 0.7) * attackRange, y: prey.y } : this.destination;
    if (!goal) {
      if (this.hunting) this.#hunt(seconds);
      return;
    }
    const inPlace = prey && distance(self, prey) < attackRange * 0.8 && Math.abs(prey.y - self.y) < attackRange * 0.3;
    const gap = inPlace ? 0 : distance(self, goal);
    const stride = speed * PACE * seconds;
    if (gap > 0) Object.assign(self, along(self, bearing(self, goal), Math.min(gap, stride)));
    if (gap <= stride) this.destination = undefined;
    this.#rest = REST_SECONDS;
  }

  #hunt(seconds: number): void {
    const { self, actors } = this.mirror;
    this.#rest -= seconds;
    if (this.#rest > 0) return;
    const cost = (enemy: Actor): number => (enemy.target === self.id ? 0 : distance(self, enemy));
    const [prey] = [...actors.values()].filter(({ type }) => type !== undefined).sort((a, b) => cost(a) - cost(b));
    // When hurt, it only defends itself until it has mended.
    if (prey && (prey.target === self.id || self.health > self.maxHealth * 0.6)) this.attack(prey.id);
    this.#rest = REST_SECONDS;
  }
}
