import type { Position } from '../wire/events.js';
import type { MissileKind } from '../wire/missiles.js';
import { InterpolationBuffer } from './interpolation-buffer.js';
import type { RemoteBody, RemoteProjectile } from './types.js';

/** An enemy or another player. */
export class MovingBody implements RemoteBody {
  x: number;
  y: number;
  z: number;
  readonly latest: Position;
  moving = false;
  faceX = 1;
  faceY = 0;
  readonly #buffer: InterpolationBuffer;

  constructor(at: number, { x, y, z }: Position) {
    this.x = x;
    this.y = y;
    this.z = z;
    this.latest = { x, y, z };
    this.#buffer = new InterpolationBuffer(at, this.latest);
  }

  addSample(at: number, x: number, y: number, z: number, jump: boolean): void {
    const { latest } = this;
    if (!jump) this.face(x, y);
    latest.x = x;
    latest.y = y;
    latest.z = z;
    this.#buffer.add(at, x, y, z, jump);
  }

  face(x: number, y: number): void {
    const dx = x - this.latest.x;
    const dy = y - this.latest.y;
    const length = Math.sqrt(dx * dx + dy * dy);
    // The length is NaN if a game's own event has left out the position.
    if (!(length > 0)) return;
    this.faceX = dx / length;
    this.faceY = dy / length;
  }

  interpolate(at: number): void {
    const { x, y } = this;
    this.#buffer.read(at, this);
    this.moving = x !== this.x || y !== this.y || x !== this.latest.x || y !== this.latest.y;
  }
}

/**
 * A missile of any kind. Missiles are so short-lived that each appears and disappears at the delayed time that is being
 * drawn (`from` and `until`), rather than when its frame arrives.
 */
export class Missile implements RemoteProjectile {
  x: number;
  y: number;
  radius: number;
  until = Number.POSITIVE_INFINITY;
  readonly #buffer: InterpolationBuffer;
  readonly #drawn: Position;

  constructor(
    readonly id: number,
    readonly kind: MissileKind,
    readonly type: string,
    readonly from: number,
    x: number,
    y: number,
    radius: number,
  ) {
    this.x = x;
    this.y = y;
    this.radius = radius;
    this.#drawn = { x, y, z: radius };
    this.#buffer = new InterpolationBuffer(from, this.#drawn);
  }

  addSample(at: number, x: number, y: number, radius: number): void {
    this.#buffer.add(at, x, y, radius, false);
  }

  /** Ends the missile at that time. Until then it keeps its last velocity. */
  end(at: number): void {
    this.until = at;
    this.#buffer.extend(at);
  }

  interpolate(at: number): void {
    this.#buffer.read(at, this.#drawn);
    ({ x: this.x, y: this.y, z: this.radius } = this.#drawn);
  }
}
