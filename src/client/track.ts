import type { Place } from '../wire/events.js';

interface Sample extends Place {
  /** Milliseconds, as `performance.now()` counts them. */
  at: number;
  /** It came here by a jump, so nothing is drawn on the way. */
  jump: boolean;
}

/** A bound for a track that nobody reads, such as in a hidden tab. */
const MOST_SAMPLES = 64;
/** Milliseconds. A longer silence was spent standing still, not creeping toward the next place. */
const LONGEST_STRIDE = 400;
const USUAL_STRIDE = 200;

/** Where something has been, from which to tell where to draw it. */
export class Track {
  /** Oldest first, and never empty. */
  readonly #samples: Sample[];

  constructor(at: number, { x, y, z }: Place) {
    this.#samples = [{ at, x, y, z, jump: false }];
  }

  add(at: number, x: number, y: number, z: number, jump: boolean): void {
    const samples = this.#samples;
    const last = samples[samples.length - 1];
    if (at - last.at > LONGEST_STRIDE) samples.push({ ...last, at: at - USUAL_STRIDE, jump: false });
    samples.push({ at: Math.max(at, last.at), x, y, z, jump });
    if (samples.length > MOST_SAMPLES) samples.splice(0, samples.length - MOST_SAMPLES);
  }

  /** Continues its last stride until a time. */
  extend(at: number): void {
    const last = this.#samples[this.#samples.length - 1];
    const before = this.#samples.findLast((sample) => sample.at < last.at);
    if (!before) return;
    const share = (at - last.at) / (last.at - before.at);
    const onward = (axis: keyof Place) => last[axis] + (last[axis] - before[axis]) * share;
    this.add(at, onward('x'), onward('y'), onward('z'), false);
  }

  /** Writes the place at a time, and forgets what lies before it. Past the newest place, it waits there. */
  read(at: number, into: Place): void {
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
