import type { WorldEvent } from 'mobwright';
import type { Playback } from 'mobwright/recording';
import { clamp } from '../geometry.js';

/** Milliseconds that one frame may spend on steps. Beyond it play slows down, and the page stays responsive. */
const STEP_BUDGET = 100;
/** Milliseconds spent making keyframes before yielding to the browser. */
const PREPARING_SLICE = 12;

export interface PlaybackListener {
  beforeStep(): void;
  afterStep(events: WorldEvent[]): void;
  afterSeek(): void;
}

/** Advances a `Playback` in real time, and makes its keyframes in the background. */
export class PlaybackClock {
  /** The step of a pending seek. The seek happens once keyframes have been made that far. */
  seekTarget: number | undefined;
  /** The time being shown, in seconds from the start of the recording. It lies within the last step played. */
  #clock = 0;
  #lastDt = 0;

  constructor(
    readonly playback: Playback,
    private readonly listener: PlaybackListener,
    signal: AbortSignal,
  ) {
    const prepare = (): void => {
      if (signal.aborted) return;
      const until = performance.now() + PREPARING_SLICE;
      while (playback.prepare(1)) if (performance.now() > until) return void setTimeout(prepare);
    };
    setTimeout(prepare);
  }

  get ended(): boolean {
    return this.playback.step === this.playback.recording.steps;
  }

  /** How far to draw between the last two steps. */
  get alpha(): number {
    return this.#lastDt > 0 ? clamp(1 - (this.playback.seconds - this.#clock) / this.#lastDt, 0, 1) : 1;
  }

  /** The world time being shown, interpolated by `alpha`. */
  get time(): number {
    return this.playback.world.time - (1 - this.alpha) * this.#lastDt;
  }

  seek(step: number): void {
    this.seekTarget = clamp(step, 0, this.playback.recording.steps);
  }

  /** Moves one step. A step forward is played, so that its events are shown. A step back is a seek. */
  stepBy(steps: 1 | -1): void {
    if (steps < 0 || this.seekTarget !== undefined) this.seek((this.seekTarget ?? this.playback.step) + steps);
    else {
      this.#step();
      this.#clock = this.playback.seconds;
    }
  }

  advance(seconds: number): void {
    const { playback, seekTarget } = this;
    if (seekTarget === undefined) {
      const until = performance.now() + STEP_BUDGET;
      this.#clock += seconds;
      while (playback.seconds < this.#clock && !this.ended && performance.now() < until) this.#step();
      this.#clock = Math.min(this.#clock, playback.seconds);
    } else if (seekTarget <= playback.prepared) {
      playback.seek(seekTarget);
      this.seekTarget = undefined;
      this.#clock = playback.seconds;
      this.listener.afterSeek();
    }
  }

  #step(): void {
    const before = this.playback.seconds;
    this.listener.beforeStep();
    const events = this.playback.next();
    this.#lastDt = this.playback.seconds - before;
    this.listener.afterStep(events);
  }
}
