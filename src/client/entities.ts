import type { Position, StatusView } from '../wire/events.js';
import { InterpolationBuffer } from './interpolation-buffer.js';
import type { RemoteBody, RemoteCast } from './types.js';

/** An enemy or another player. */
export class MovingBody implements RemoteBody {
  x: number;
  y: number;
  z: number;
  readonly latest: Position;
  moving = false;
  faceX = 1;
  faceY = 0;
  statuses: readonly StatusView[] = [];
  cast: RemoteCast | undefined;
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
