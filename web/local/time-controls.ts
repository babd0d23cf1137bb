import { Choice, iconButton, PauseButton } from '../ui/controls.js';
import { el, onGameKey } from '../ui/dom.js';

const SPEEDS = [
  [0.25, '¼×'],
  [1, '1×'],
  [3, '3×'],
  [8, '8×'],
] as const;

/** Pause, single step, speed and restart. */
export class TimeControls {
  readonly element: HTMLElement;
  speed = 1;
  readonly #pause = new PauseButton(() => this.setPaused(!this.paused));

  constructor(actions: { step(): void; restart(): void }, signal: AbortSignal) {
    const step = (): void => {
      this.setPaused(true);
      actions.step();
    };
    const speeds = new Choice<number>('Speed', SPEEDS, (speed) => {
      this.speed = speed;
    });
    this.element = el(
      'div.time-controls',
      { role: 'toolbar', ariaLabel: 'Time' },
      this.#pause.element,
      iconButton('step', 'Step', step),
      speeds.show(1).element,
      iconButton('restart', 'Restart', actions.restart),
    );
    onGameKey(signal, ({ key }) => {
      if (key.toLowerCase() === 'p') this.setPaused(!this.paused);
      if (key === '.') step();
    });
  }

  get paused(): boolean {
    return this.#pause.paused;
  }

  setPaused(paused: boolean): void {
    this.#pause.paused = paused;
  }
}
