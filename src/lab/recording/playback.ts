import { ArgumentError, type World, type WorldEvent } from '../../index.js';
import { checkKeys } from '../../sim/commands/checks.js';
import { CODE_KEYS, type GameCode, insistOnCode } from './code.js';
import { asRecording, type Recording, type RecordingSource } from './recording.js';
import { type Difference, type Keyframe, Rerun } from './rerun.js';

export interface PlaybackOptions extends GameCode {
  /** Plays without code that is missing: such enemies chase, and swings use the built-in formula. Default false. */
  standIns?: boolean;
  /** Memory for keyframes. When it is full, every other one goes. Default 128 MiB. */
  keyframeBytes?: number;
}

const CLOSEST_KEYFRAMES = 30;

/** A recording to watch: it plays step by step, and seeks both ways from keyframes that it makes as it goes. */
export class Playback {
  readonly recording: Recording;
  readonly #options: PlaybackOptions;
  readonly #shown: Rerun;
  /** Runs ahead of the shown world, for `prepare`. */
  #scout: Rerun | undefined;
  /** One every `#spacing` steps from 0, as far as play has been. */
  #keyframes: Keyframe[] = [];
  #keyframeBytes = 0;
  #spacing = CLOSEST_KEYFRAMES;
  #prepared = 0;

  /** @throws RecordingError as `replay` does. */
  constructor(source: RecordingSource, options: PlaybackOptions = {}) {
    checkKeys(options, [...CODE_KEYS, 'standIns', 'keyframeBytes'], 'Playback: options');
    this.recording = asRecording(source);
    if (!options.standIns) insistOnCode(this.recording.needs, options);
    this.#options = options;
    this.#shown = new Rerun(this.recording, options);
    this.#keep(this.#shown);
  }

  /** One object throughout. Read it freely, but give it no command. */
  get world(): World {
    return this.#shown.world;
  }

  /** From 0 to `recording.steps`. */
  get step(): number {
    return this.#shown.step;
  }

  /** From 0 to `recording.seconds`. */
  get seconds(): number {
    return this.#shown.seconds;
  }

  /** How far play has been, and so how far `seek` is quick. */
  get prepared(): number {
    return this.#prepared;
  }

  /** The first difference that shows in play, within `prepared`. From there on, this is not what was recorded. */
  get visibleDifference(): Difference | undefined {
    const [shown, scouted] = [this.#shown.visible, this.#scout?.visible];
    return scouted && (!shown || scouted.step < shown.step) ? scouted : shown;
  }

  /** Plays one step, if any is left, and returns its events. */
  next(): WorldEvent[] {
    return this.#play(this.#shown);
  }

  /** Goes to a step, or to the nearer end if there is no such step. */
  seek(step: number): void {
    if (typeof step !== 'number' || Number.isNaN(step)) throw new ArgumentError('seek: step must be a number');
    const goal = Math.max(0, Math.min(this.recording.steps, Math.floor(step)));
    this.#approach(this.#shown, goal);
    while (this.#shown.step < goal) this.next();
  }

  /** Makes keyframes for `steps` more steps, in a world of its own. Returns false once none is left to make. */
  prepare(steps: number = Number.POSITIVE_INFINITY): boolean {
    const goal = Math.min(this.recording.steps, this.#prepared + steps);
    if (goal > this.#prepared) {
      this.#scout ??= new Rerun(this.recording, this.#options);
      this.#approach(this.#scout, this.#prepared);
      while (this.#scout.step < goal) this.#play(this.#scout);
    }
    return this.#prepared < this.recording.steps;
  }

  #approach(rerun: Rerun, goal: number): void {
    const keyframe = this.#keyframes[Math.min(this.#keyframes.length - 1, Math.floor(goal / this.#spacing))];
    if (goal < rerun.step || keyframe.step > rerun.step) rerun.jumpTo(keyframe);
  }

  #play(rerun: Rerun): WorldEvent[] {
    const events = rerun.next();
    this.#prepared = Math.max(this.#prepared, rerun.step);
    if (rerun.step === this.#keyframes.length * this.#spacing) this.#keep(rerun);
    return events;
  }

  #keep(rerun: Rerun): void {
    const keyframe = rerun.keyframe();
    this.#keyframes.push(keyframe);
    this.#keyframeBytes += keyframe.snapshot.length;
    const { keyframeBytes = 128 * 1024 * 1024 } = this.#options;
    if (this.#keyframeBytes <= keyframeBytes || this.#keyframes.length < 2) return;
    this.#keyframes = this.#keyframes.filter((_, index) => index % 2 === 0);
    this.#keyframeBytes = this.#keyframes.reduce((total, { snapshot }) => total + snapshot.length, 0);
    this.#spacing *= 2;
  }
}
