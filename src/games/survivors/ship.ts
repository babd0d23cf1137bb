import type { Player, PlayerId, Point, World } from '../../index.js';
import { addScaled, clampToBounds, length, normalize } from '../../lab/bots/steering.js';

/** The share of top speed that the ship has while turning. Flying straight builds up the afterburner, which adds the rest. */
const WEAVING_SPEED = 0.58;
const AFTERBURNER_SECONDS = 2;
/** The share of the gap to the wanted velocity that closes in a second. */
const RESPONSE = 11;

/** How the player's craft handles. A game moves its players itself, so this is no part of the world. */
export class Ship {
  velocity: Point = { x: 0, y: 0 };
  /** A unit vector. */
  heading: Point = { x: 0, y: -1 };
  /** From 0 to 1. */
  afterburner = 0;

  constructor(
    private readonly world: World,
    private readonly player: PlayerId,
  ) {}

  /** Moves the player for one step. `direction` has a length of at most 1. */
  fly(direction: Point, dt: number): void {
    const { world, heading } = this;
    const me = world.player(this.player) as Player;
    const straight = direction.x * heading.x + direction.y * heading.y > 0.9;
    this.afterburner = Math.min(1, Math.max(0, this.afterburner + (straight ? dt / AFTERBURNER_SECONDS : -dt * 4)));
    const share = WEAVING_SPEED + (1 - WEAVING_SPEED) * this.afterburner * this.afterburner;
    const excess = addScaled(this.velocity, direction, -me.speed * me.speedFactor * share);
    this.velocity = addScaled(this.velocity, excess, -Math.min(1, RESPONSE * dt));
    if (length(direction) > 0 && length(this.velocity) > 0) this.heading = normalize(this.velocity);
    const { x, y } = clampToBounds(addScaled(me, this.velocity, dt), world.pack.bounds);
    world.movePlayer(me.id, x, y);
  }
}
