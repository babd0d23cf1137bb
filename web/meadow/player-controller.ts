import type { Point } from 'mobwright';
import { angleTo, clamp, distance, pointAt } from '../geometry.js';
import { SWORD_REACH, type Zone } from '../zone.js';
import type { Actor } from './model.js';
import type { RemoteZone } from './remote-zone.js';

/** The fraction of the pack's speed to walk at. It leaves room under the server's speed limit for late packets. */
const PACE = 0.6;
/**
 * The top speed on a map with walls, in the zone's `unit`s a second. The default speed is far too fast for small tiles.
 */
const FASTEST_AMONG_WALLS = 16;
const REST_SECONDS = 0.7;
const DEAD_SECONDS = 4;

/** Moves this tab's character: to a clicked place, to its target or, on autopilot, from one enemy to the next. */
export class PlayerController {
  destination: Point | undefined;
  #rest = 0;
  #deadSeconds = 0;
  readonly #outOfReach = new WeakSet<Actor>();

  constructor(
    private readonly remote: RemoteZone,
    private readonly zone: Zone,
  ) {}

  walkTo({ x, y }: Point): void {
    const { minX, minY, maxX, maxY } = this.zone.bounds;
    this.remote.stopAttack();
    this.destination = { x: clamp(x, minX, maxX), y: clamp(y, minY, maxY) };
  }

  attack(id: number): void {
    this.destination = undefined;
    this.remote.attack(id);
  }

  step(seconds: number, autopilot: boolean): void {
    const { self, actors, target, connection } = this.remote;
    if (connection !== 'online' || self.health <= 0) {
      this.destination = undefined;
      if (connection === 'online' && autopilot) this.#respawnWhenDue(seconds);
      return;
    }
    const targetEnemy = target === undefined ? undefined : actors.get(target);
    const goal = targetEnemy ? this.#placeToStrike(targetEnemy) : this.destination;
    if (!goal) {
      if (autopilot) this.#pickTarget(seconds);
      return;
    }
    this.#rest = REST_SECONDS;
    if (goal === self || seconds === 0 || this.#walkToward(goal, seconds)) return;
    this.destination = undefined;
    if (targetEnemy && autopilot) {
      this.#outOfReach.add(targetEnemy);
      this.remote.stopAttack();
    }
  }

  /**
   * Where to stand to attack an enemy. In melee that is beside it, so that neither sprite covers the other. With a long
   * range, or no room, it is anywhere in range and in sight.
   */
  #placeToStrike(targetEnemy: Actor): Point {
    const { self } = this.remote;
    const { plan, unit, player } = this.zone;
    const range = player.attackRange;
    const side = { x: targetEnemy.x + (self.x < targetEnemy.x ? -0.7 : 0.7) * range, y: targetEnemy.y };
    const flanking = range <= unit * SWORD_REACH && plan.isClear(side, targetEnemy) && plan.isClear(self, side);
    const level = !flanking || Math.abs(targetEnemy.y - self.y) < range * 0.3;
    if (level && distance(self, targetEnemy) < range * 0.8 && plan.isClear(self, targetEnemy)) return self;
    return flanking ? side : targetEnemy;
  }

  /** Walks toward `goal` for one frame, round walls if there is a path. Returns false if it gets no further. */
  #walkToward(goal: Point, seconds: number): boolean {
    const { self } = this.remote;
    const { plan, unit, player } = this.zone;
    const speed = Math.min(player.speed * PACE, plan.rows > 0 ? unit * FASTEST_AMONG_WALLS : Infinity);
    const next = plan.waypoint(self, goal);
    const stride = Math.min(distance(self, next), speed * seconds);
    const end = plan.slide(self, pointAt(self, angleTo(self, next), stride));
    const moved = distance(self, end) > (speed * seconds) / 50;
    Object.assign(self, end);
    return moved;
  }

  /** Respawns the autopilot's character after a short wait. */
  #respawnWhenDue(seconds: number): void {
    this.#deadSeconds += seconds;
    if (this.#deadSeconds < DEAD_SECONDS) return;
    this.#deadSeconds = 0;
    this.remote.respawn();
  }

  #pickTarget(seconds: number): void {
    const { self, actors } = this.remote;
    this.#rest -= seconds;
    if (this.#rest > 0) return;
    const cost = (enemy: Actor): number => (enemy.target === self.id ? 0 : distance(self, enemy));
    const nearest = [...actors.values()]
      .filter((actor) => actor.type !== undefined && (actor.target === self.id || !this.#outOfReach.has(actor)))
      .sort((a, b) => cost(a) - cost(b))
      .slice(0, 5);
    const targetEnemy = nearest.find((enemy) => this.zone.plan.isClear(self, enemy)) ?? nearest[0];
    // When it is hurt, it only defends itself until it has regained health.
    if (targetEnemy && (targetEnemy.target === self.id || self.health > self.maxHealth * 0.6))
      this.attack(targetEnemy.id);
    this.#rest = REST_SECONDS;
  }
}
