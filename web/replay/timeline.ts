import { Choice, iconButton, PauseButton } from '../ui/controls.js';
import { el, onGameKey, setText, setVariable } from '../ui/dom.js';
import { clock, whole } from '../ui/format.js';
import type { PlaybackClock } from './playback-clock.js';

const SPEEDS = [
  [0.25, '¼×'],
  [1, '1×'],
  [4, '4×'],
  [16, '16×'],
] as const;
const SKIP_SECONDS = 5;

/** The scrubber, with pause, single steps and speed. */
export class Timeline {
  readonly element: HTMLElement;
  speed = 1;
  readonly #pause = new PauseButton(() => this.#toggle());
  readonly #slider = el('input', { type: 'range', ariaLabel: 'Position', min: '0' });
  readonly #mark = el('i', { title: 'The first difference', hidden: true });
  readonly #track = el('div.track', {}, this.#mark, this.#slider);
  readonly #time = el('output', { ariaLabel: 'Time', ariaLive: 'off' });
  readonly #tick = el('output', { ariaLabel: 'Tick', ariaLive: 'off' });

  constructor(
    private readonly playbackClock: PlaybackClock,
    signal: AbortSignal,
  ) {
    const { steps, seconds } = playbackClock.playback.recording;
    const stepBy = (by: 1 | -1): void => {
      this.setPaused(true);
      playbackClock.stepBy(by);
    };
    const skip = (by: 1 | -1): void =>
      playbackClock.seek(this.#slider.valueAsNumber + by * Math.ceil((SKIP_SECONDS * steps) / (seconds || 1)));
    const speeds = new Choice<number>('Speed', SPEEDS, (speed) => {
      this.speed = speed;
    });
    this.#slider.max = `${steps}`;
    this.#slider.oninput = () => playbackClock.seek(this.#slider.valueAsNumber);
    // Pause while the slider is held, so that playback does not move it.
    this.#slider.onpointerdown = () => {
      const { paused } = this;
      this.setPaused(true);
      this.#slider.onpointerup = this.#slider.onpointercancel = () => this.setPaused(paused);
    };
    const buttons = [
      iconButton('back', 'Step back', () => stepBy(-1)),
      this.#pause.element,
      iconButton('step', 'Step', () => stepBy(1)),
    ];
    this.element = el(
      'div.timeline.card',
      { role: 'toolbar', ariaLabel: 'Timeline' },
      el('p', {}, this.#time, el('span', {}, 'tick ', this.#tick)),
      this.#track,
      el('div.buttons', {}, ...buttons),
      speeds.show(1).element,
    );
    onGameKey(signal, (event) => {
      const { key, target } = event;
      if (key.toLowerCase() === 'p' || (key === ' ' && !(target instanceof HTMLButtonElement))) this.#toggle();
      if (key === '.' || key === ',') stepBy(key === '.' ? 1 : -1);
      if (key !== 'ArrowRight' && key !== 'ArrowLeft') return;
      // The slider, if it has the focus, would also move by a step.
      event.preventDefault();
      skip(key === 'ArrowRight' ? 1 : -1);
    });
  }

  get paused(): boolean {
    return this.#pause.paused;
  }

  setPaused(paused: boolean): void {
    this.#pause.paused = paused;
  }

  update(): void {
    const { playback, seekTarget, ended } = this.playbackClock;
    const { recording, visibleDifference } = playback;
    const share = (step: number): string => (step / (recording.steps || 1)).toFixed(4);
    if (ended && seekTarget === undefined && !this.paused) this.setPaused(true);
    this.#slider.valueAsNumber = seekTarget ?? playback.step;
    setVariable(this.#track, 'played', share(seekTarget ?? playback.step));
    setVariable(this.#track, 'prepared', share(playback.prepared));
    setVariable(this.#mark, 'at', share(visibleDifference?.step ?? 0)).hidden = !visibleDifference;
    const waiting = seekTarget !== undefined && seekTarget > playback.prepared;
    setText(
      this.#time,
      waiting ? 'Seeking…' : `${clock(playback.seconds + 1e-6)} / ${clock(recording.seconds + 1e-6)}`,
    );
    setText(this.#tick, whole(playback.world.tick));
  }

  #toggle(): void {
    if (this.paused && this.playbackClock.ended && this.playbackClock.seekTarget === undefined)
      this.playbackClock.seek(0);
    this.setPaused(!this.paused);
  }
}
