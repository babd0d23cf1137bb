import { Choice } from './controls.js';
import { type Child, el } from './dom.js';

const PILOTS = [
  [false, 'You'],
  [true, 'Autopilot'],
] as const;

export const wasdKeys = (): HTMLElement[] => [...'WASD'].map((key) => el('kbd', {}, key));

/** Says how to take the controls. The page's styles show `byKeys` or `byTouch`, whichever suits the device. */
export function controlsHint(byKeys: Child[], byTouch: string, ending: string): HTMLElement {
  return el('p.hint', {}, el('span.by-keys', {}, ...byKeys), el('span.by-touch', {}, byTouch), ending);
}

/** Chooses between the visitor and the autopilot, which plays unless the address says `pilot=you`. */
export class PilotSwitch {
  autopilot = true;
  readonly #choice = new Choice<boolean>('Pilot', PILOTS, (autopilot) => this.set(autopilot));
  readonly element = this.#choice.element;

  constructor(settings: URLSearchParams) {
    this.set(settings.get('pilot') !== 'you');
  }

  set(autopilot: boolean): void {
    this.autopilot = autopilot;
    this.#choice.show(autopilot);
  }
}
