import { Choice, iconButton } from '../ui/controls.js';
import { el, onGameKey } from '../ui/dom.js';
import { icon } from '../ui/icons.js';

const SPEEDS = [
  [0.25, '¼×'],
  [1, '1×'],
  [3, '3×'],
  [8, '8×'],
] as const;

/** Pause, single step, speed and restart. */
export class Transport {
  readonly element: HTMLElement;
  speed = 1;
  #paused = false;
  readonly #pause = iconButton('pause', 'Pause', () => this.setPaused(!this.#paused));

  constructor(actions: { step(): void; restart(): void }, signal: AbortSignal) {
    const step = (): void => {
      this.setPaused(true);
      actions.step();
    };
    const speeds = new Choice<number>('Speed', SPEEDS, (speed) => {
      this.speed = speed;
    });
    this.element = el(
      'div.transport',
      { role: 'toolbar', ariaLabel: 'Time' },
      this.#pause,
      iconButton('step', 'Step', step),
      speeds.show(1).element,
      iconButton('restart', 'Restart', actions.restart),
    );
    onGameKey(signal, ({ key }) => {
      if (key.toLowerCase() === 'p') this.setPaused(!this.#paused);
      if (key === '.') step();
    });
  }

  get paused(): boolean {
    return this.#paused;
  }

  setPaused(paused: boolean): void {
    this.#paused = paused;
    this.#pause.title = this.#pause.ariaLabel = paused ? 'Play' : 'Pause';
    this.#pause.classList.toggle('lit', paused);
    this.#pause.replaceChildren(icon(paused ? 'play' : 'pause'));
  }
}
