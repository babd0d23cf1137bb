import type { Bounds, Point } from 'mobwright';
import { clamp, dampFactor } from '../../geometry.js';

export const PLAYER = 1;
/**
 * The fraction of top speed that the ship has while turning. Flying straight builds up the afterburner, which adds the
 * rest.
 */
const WEAVING_SPEED = 0.58;
const AFTERBURNER_SECONDS = 2;

/** The player's craft. The game moves it, and tells the world where it is. */
export class Ship {
  x: number;
  y: number;
  prevX: number;
  prevY: number;
  vx = 0;
  vy = 0;
  angle = -Math.PI / 2;
  /** From 0 to 1. */
  afterburner = 0;

  constructor({ x, y }: Point) {
    this.x = this.prevX = x;
    this.y = this.prevY = y;
  }

  /** Moves the ship for one step. `direction` has a length of at most 1. */
  fly(dt: number, direction: Point, topSpeed: number, bounds: Bounds): void {
    const straight = direction.x * Math.cos(this.angle) + direction.y * Math.sin(this.angle) > 0.9;
    this.afterburner = clamp(this.afterburner + (straight ? dt / AFTERBURNER_SECONDS : -dt * 4), 0, 1);
    const speed = topSpeed * (WEAVING_SPEED + (1 - WEAVING_SPEED) * this.afterburner ** 2);
    this.vx += (direction.x * speed - this.vx) * dampFactor(12, dt);
    this.vy += (direction.y * speed - this.vy) * dampFactor(12, dt);
    if (direction.x !== 0 || direction.y !== 0) this.angle = Math.atan2(this.vy, this.vx);
    this.prevX = this.x;
    this.prevY = this.y;
    this.x = clamp(this.x + this.vx * dt, bounds.minX, bounds.maxX);
    this.y = clamp(this.y + this.vy * dt, bounds.minY, bounds.maxY);
  }
}
