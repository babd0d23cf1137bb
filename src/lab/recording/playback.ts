import { ArgumentError, type World, type WorldEvent } from '../../index.js';
import { checkKeys } from '../../sim/api/checks.js';
import { CODE_KEYS, type GameCode, requireCode } from './code.js';
import { asRecording, type Recording, type RecordingSource } from './recording.js';
import { type Difference, type Keyframe, Replayer } from './replayer.js';

export interface PlaybackOptions extends GameCode {
  /** Plays without code that is missing: enemies chase, effects and systems idle, and swings are built-in. Default false. */
  standIns?: boolean;
  /** The memory limit for keyframes. When it is reached, every second keyframe is dropped. Default 128 MiB. */
  keyframeBytes?: number;
}

const MIN_KEYFRAME_SPACING = 30;

/** A recording to watch: it plays step by step, and seeks both ways from keyframes that it makes as it goes. */
export class Playback {
  readonly recording: Recording;
  readonly #options: PlaybackOptions;
  readonly #shown: Replayer;
  /** A second world that `prepare` runs ahead of the shown one, to make keyframes. */
  #lookahead: Replayer | undefined;
  /** One keyframe every `#spacing` steps, from step 0 to the furthest step played. */
  #keyframes: Keyframe[] = [];
  #keyframeBytes = 0;
  #spacing = MIN_KEYFRAME_SPACING;
  #prepared = 0;

  /** @throws RecordingError as `replay` does. */
  constructor(source: RecordingSource, options: PlaybackOptions = {}) {
    checkKeys(options, [...CODE_KEYS, 'standIns', 'keyframeBytes'], 'Playback: options');
    this.recording = asRecording(source);
    if (!options.standIns) requireCode(this.recording.needs, options);
    this.#options = options;
    this.#shown = new Replayer(this.recording, options);
    this.#addKeyframe(this.#shown);
  }

  /** The world being shown. It stays the same object after a seek. Read it freely, but give it no commands. */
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

  /** The furthest step that has been played. A `seek` up to here is quick, because keyframes exist. */
  get prepared(): number {
    return this.#prepared;
  }

  /** The first difference that shows in play, within `prepared`. From there on, this is not what was recorded. */
  get visibleDifference(): Difference | undefined {
    const [shown, ahead] = [this.#shown.visible, this.#lookahead?.visible];
    return ahead && (!shown || ahead.step < shown.step) ? ahead : shown;
  }

  /** Plays one step, if any is left, and returns its events. */
  next(): WorldEvent[] {
    return this.#play(this.#shown);
  }

  /** Goes to a step, or to the nearer end if there is no such step. */
  seek(step: number): void {
    if (typeof step !== 'number' || Number.isNaN(step)) throw new ArgumentError('seek: step must be a number');
    const goal = Math.max(0, Math.min(this.recording.steps, Math.floor(step)));
    this.#jumpNear(this.#shown, goal);
    while (this.#shown.step < goal) this.next();
  }

  /** Makes keyframes for `steps` more steps, without moving the shown world. Returns false once all are made. */
  prepare(steps: number = Number.POSITIVE_INFINITY): boolean {
    const goal = Math.min(this.recording.steps, this.#prepared + steps);
    if (goal > this.#prepared) {
      this.#lookahead ??= new Replayer(this.recording, this.#options);
      this.#jumpNear(this.#lookahead, this.#prepared);
      while (this.#lookahead.step < goal) this.#play(this.#lookahead);
    }
    return this.#prepared < this.recording.steps;
  }

  /** Jumps to the last keyframe at or before `goal`, unless playing on from the current step is quicker. */
  #jumpNear(replayer: Replayer, goal: number): void {
    const keyframe = this.#keyframes[Math.min(this.#keyframes.length - 1, Math.floor(goal / this.#spacing))];
    if (goal < replayer.step || keyframe.step > replayer.step) replayer.jumpTo(keyframe);
  }

  #play(replayer: Replayer): WorldEvent[] {
    const events = replayer.next();
    this.#prepared = Math.max(this.#prepared, replayer.step);
    if (replayer.step === this.#keyframes.length * this.#spacing) this.#addKeyframe(replayer);
    return events;
  }

  #addKeyframe(replayer: Replayer): void {
    const keyframe = replayer.keyframe();
    this.#keyframes.push(keyframe);
    this.#keyframeBytes += keyframe.snapshot.length;
    const { keyframeBytes = 128 * 1024 * 1024 } = this.#options;
    if (this.#keyframeBytes <= keyframeBytes || this.#keyframes.length < 2) return;
    this.#keyframes = this.#keyframes.filter((_, index) => index % 2 === 0);
    this.#keyframeBytes = this.#keyframes.reduce((total, { snapshot }) => total + snapshot.length, 0);
    this.#spacing *= 2;
  }
}
