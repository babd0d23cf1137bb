import type { Point } from 'mobwright';
import { lerp } from '../geometry.js';

/** Milliseconds between a server's reports of something that moves. */
const REPORT_MS = 200;
/** Drawing runs this far behind the reports, so that there is usually one on each side. */
const DELAY_MS = 260;

/** The reported places of something remote, and where it is between them. */
export class Track {
  #samples: (Point & { time: number })[] = [];

  constructor(place: Point) {
    this.jump(place);
  }

  /** Forgets the way here, so that nothing slides across the gap. */
  jump({ x, y }: Point): void {
    this.#samples = [{ x, y, time: Number.NEGATIVE_INFINITY }];
  }

  move({ x, y }: Point, time: number): void {
    const last = this.#samples[this.#samples.length - 1];
    // After a rest, it set off one report ago, not when it was last heard of.
    if (time - last.time > REPORT_MS * 2) this.#samples.push({ ...last, time: time - REPORT_MS });
    this.#samples.push({ x, y, time });
    while (this.#samples[1].time < time - DELAY_MS * 2) this.#samples.shift();
  }

  at(now: number): Point {
    const time = now - DELAY_MS;
    const index = Math.max(
      0,
      this.#samples.findLastIndex((sample) => sample.time <= time),
    );
    const [from, to] = this.#samples.slice(index, index + 2);
    if (!to || !Number.isFinite(from.time) || time <= from.time) return { x: from.x, y: from.y };
    const share = (time - from.time) / (to.time - from.time);
    return { x: lerp(from.x, to.x, share), y: lerp(from.y, to.y, share) };
  }
}
