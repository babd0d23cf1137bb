import type { WorldEvent } from 'mobwright';
import type { Playback } from 'mobwright/recording';
import { clamp } from '../geometry.js';

/** Milliseconds that one frame may spend on steps. Beyond it play slows down, and the page stays responsive. */
const STEP_BUDGET = 100;
/** Milliseconds of making keyframes between two turns of the page. */
const PREPARING_SLICE = 12;

export interface Audience {
  beforeStep(): void;
  afterStep(events: WorldEvent[]): void;
  afterJump(): void;
}

/** Runs a playback by the clock, and makes its keyframes in the background. */
export class Projector {
  /** A step that was asked for, until the keyframes reach it. */
  goal: number | undefined;
  /** Recorded seconds on show: somewhere within the last step. */
  #clock = 0;
  #lastDt = 0;

  constructor(
    readonly playback: Playback,
    private readonly audience: Audience,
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

  /** The world's time at that point. */
  get time(): number {
    return this.playback.world.time - (1 - this.alpha) * this.#lastDt;
  }

  seek(step: number): void {
    this.goal = clamp(step, 0, this.playback.recording.steps);
  }

  /** A step on shows its events, which a jump does not. */
  nudge(steps: 1 | -1): void {
    if (steps < 0 || this.goal !== undefined) this.seek((this.goal ?? this.playback.step) + steps);
    else {
      this.#step();
      this.#clock = this.playback.seconds;
    }
  }

  advance(seconds: number): void {
    const { playback, goal } = this;
    if (goal === undefined) {
      const until = performance.now() + STEP_BUDGET;
      this.#clock += seconds;
      while (playback.seconds < this.#clock && !this.ended && performance.now() < until) this.#step();
      this.#clock = Math.min(this.#clock, playback.seconds);
    } else if (goal <= playback.prepared) {
      playback.seek(goal);
      this.goal = undefined;
      this.#clock = playback.seconds;
      this.audience.afterJump();
    }
  }

  #step(): void {
    const before = this.playback.seconds;
    this.audience.beforeStep();
    const events = this.playback.next();
    this.#lastDt = this.playback.seconds - before;
    this.audience.afterStep(events);
  }
}
