import type { Position } from '../wire/events.js';

interface Sample extends Position {
  /** Milliseconds, as `performance.now()` counts them. */
  at: number;
  /** True if the body teleported here, so that it must not be drawn in between. */
  jump: boolean;
}

/** Limits the buffer's size while nothing reads it, as in a hidden browser tab. */
const MAX_SAMPLES = 64;
/** After a longer gap between samples, the body is assumed to have stood still and then moved at its usual speed. */
const MAX_GAP_MS = 400;
const USUAL_GAP_MS = 200;

/** A body's recent positions, from which its position at the time being drawn is interpolated. */
export class InterpolationBuffer {
  /** Oldest first, and never empty. */
  readonly #samples: Sample[];

  constructor(at: number, { x, y, z }: Position) {
    this.#samples = [{ at, x, y, z, jump: false }];
  }

  add(at: number, x: number, y: number, z: number, jump: boolean): void {
    const samples = this.#samples;
    const last = samples[samples.length - 1];
    if (at - last.at > MAX_GAP_MS) samples.push({ ...last, at: at - USUAL_GAP_MS, jump: false });
    samples.push({ at: Math.max(at, last.at), x, y, z, jump });
    if (samples.length > MAX_SAMPLES) samples.splice(0, samples.length - MAX_SAMPLES);
  }

  /**
   * Writes the position at time `at` to `into`, and discards older samples. After the newest sample, the body stands
   * still.
   */
  read(at: number, into: Position): void {
    const samples = this.#samples;
    while (samples.length > 1 && samples[1].at <= at) samples.shift();
    const from = samples[0];
    const to = samples[1] ?? from;
    const share = to === from || to.jump || at <= from.at ? 0 : (at - from.at) / (to.at - from.at);
    into.x = from.x + (to.x - from.x) * share;
    into.y = from.y + (to.y - from.y) * share;
    into.z = from.z + (to.z - from.z) * share;
  }
}
