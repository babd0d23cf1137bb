import type { Point } from 'mobwright';
import { along, bearing, clamp, distance } from '../geometry.js';
import { SWORD_REACH, type Zone } from '../zone.js';
import type { Mirror } from './mirror.js';
import type { Actor } from './model.js';

/** The share of the pack's speed to walk at, leaving the server's limit room for late packets. */
const PACE = 0.6;
/** In the zone's `unit`s a second: the default speed would cross a room of small tiles in a blink. */
const FASTEST_AMONG_WALLS = 16;
const REST_SECONDS = 0.7;
const DEAD_SECONDS = 4;

/** Walks the tab's character: to a place, to its target, or from one prey to the next. */
export class Walker {
  destination: Point | undefined;
  #rest = 0;
  #lain = 0;
  readonly #outOfReach = new WeakSet<Actor>();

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

  step(seconds: number, hunting: boolean): void {
    const { self, actors, target, link } = this.mirror;
    if (link !== 'online' || self.health <= 0) {
      this.destination = undefined;
      if (link === 'online' && hunting) this.#rise(seconds);
      return;
    }
    const prey = target === undefined ? undefined : actors.get(target);
    const goal = prey ? this.#placeToStrike(prey) : this.destination;
    if (!goal) {
      if (hunting) this.#hunt(seconds);
      return;
    }
    this.#rest = REST_SECONDS;
    if (goal === self || seconds === 0 || this.#stride(goal, seconds)) return;
    this.destination = undefined;
    if (prey && hunting) {
      this.#outOfReach.add(prey);
      this.mirror.stopAttack();
    }
  }

  /** Beside its prey, where neither hides the other; with a long range or no room, wherever it sees it. */
  #placeToStrike(prey: Actor): Point {
    const { self } = this.mirror;
    const { plan, unit, player } = this.zone;
    const range = player.attackRange;
    const side = { x: prey.x + (self.x < prey.x ? -0.7 : 0.7) * range, y: prey.y };
    const flanking = range <= unit * SWORD_REACH && plan.isClear(side, prey) && plan.isClear(self, side);
    const level = !flanking || Math.abs(prey.y - self.y) < range * 0.3;
    if (level && distance(self, prey) < range * 0.8 && plan.isClear(self, prey)) return self;
    return flanking ? side : prey;
  }

  /** Round walls if there is a way, and otherwise along them. False once it gets no further. */
  #stride(goal: Point, seconds: number): boolean {
    const { self } = this.mirror;
    const { plan, unit, player } = this.zone;
    const speed = Math.min(player.speed * PACE, plan.rows > 0 ? unit * FASTEST_AMONG_WALLS : Infinity);
    const next = plan.waypoint(self, goal);
    const stride = Math.min(distance(self, next), speed * seconds);
    const end = plan.slide(self, along(self, bearing(self, next), stride));
    const moved = distance(self, end) > (speed * seconds) / 50;
    Object.assign(self, end);
    return moved;
  }

  /** The autopilot does not stay dead. */
  #rise(seconds: number): void {
    this.#lain += seconds;
    if (this.#lain < DEAD_SECONDS) return;
    this.#lain = 0;
    this.mirror.respawn();
  }

  #hunt(seconds: number): void {
    const { self, actors } = this.mirror;
    this.#rest -= seconds;
    if (this.#rest > 0) return;
    const cost = (enemy: Actor): number => (enemy.target === self.id ? 0 : distance(self, enemy));
    const nearest = [...actors.values()]
      .filter((actor) => actor.type !== undefined && (actor.target === self.id || !this.#outOfReach.has(actor)))
      .sort((a, b) => cost(a) - cost(b))
      .slice(0, 5);
    const prey = nearest.find((enemy) => this.zone.plan.isClear(self, enemy)) ?? nearest[0];
    // When hurt, it only defends itself until it has mended.
    if (prey && (prey.target === self.id || self.health > self.maxHealth * 0.6)) this.attack(prey.id);
    this.#rest = REST_SECONDS;
  }
}
