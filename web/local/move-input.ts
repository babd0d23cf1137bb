import type { Point } from 'mobwright';
import { distance } from '../geometry.js';
import { el, onGameKey, setVariable } from '../ui/dom.js';
import { pointerPosition, TAP_SLOP } from '../ui/pointer.js';

/** Keys are matched by physical position, so that WASD becomes ZQSD on an AZERTY keyboard. */
const KEYS = new Map<string, [number, number]>([
  ['KeyW', [0, -1]],
  ['KeyA', [-1, 0]],
  ['KeyS', [0, 1]],
  ['KeyD', [1, 0]],
  ['ArrowUp', [0, -1]],
  ['ArrowLeft', [-1, 0]],
  ['ArrowDown', [0, 1]],
  ['ArrowRight', [1, 0]],
]);
const STICK_PIXELS = 44;

/** Movement input from the keyboard, and from a virtual joystick that appears wherever a drag begins. */
export class MoveInput {
  readonly element = el('div.stick', { hidden: true });
  readonly #held = new Set<string>();
  #anchor: Point | undefined;
  #tilt: Point = { x: 0, y: 0 };

  constructor(canvas: HTMLElement, signal: AbortSignal, onSteer: () => void) {
    onGameKey(signal, (event) => {
      if (!KEYS.has(event.code)) return;
      event.preventDefault();
      this.#held.add(event.code);
      onSteer();
    });
    addEventListener('keyup', ({ code }) => this.#held.delete(code), { signal });
    addEventListener('blur', () => this.#held.clear(), { signal });
    const press = (event: PointerEvent): void => {
      if (!event.isPrimary || event.button !== 0) return;
      this.#anchor = pointerPosition(event);
      canvas.setPointerCapture(event.pointerId);
    };
    canvas.addEventListener('pointerdown', press, { signal });
    canvas.addEventListener(
      'pointermove',
      (event) => event.isPrimary && this.#drag(pointerPosition(event)) && onSteer(),
      {
        signal,
      },
    );
    for (const end of ['pointerup', 'pointercancel'] as const) {
      canvas.addEventListener(end, (event) => event.isPrimary && this.#release(), { signal });
    }
  }

  /** The direction to move in, with a length of at most 1. */
  get direction(): Point {
    let { x, y } = this.#tilt;
    for (const [code, [dx, dy]] of KEYS) if (this.#held.has(code)) [x, y] = [x + dx, y + dy];
    const length = Math.max(1, Math.hypot(x, y));
    return { x: x / length, y: y / length };
  }

  #drag(at: Point): boolean {
    const anchor = this.#anchor;
    if (!anchor || (this.element.hidden && distance(anchor, at) <= TAP_SLOP)) return false;
    const length = Math.max(STICK_PIXELS, distance(anchor, at));
    this.#tilt = { x: (at.x - anchor.x) / length, y: (at.y - anchor.y) / length };
    const pixels = { x: anchor.x, y: anchor.y, dx: this.#tilt.x * STICK_PIXELS, dy: this.#tilt.y * STICK_PIXELS };
    for (const [name, value] of Object.entries(pixels)) setVariable(this.element, name, `${value}px`);
    this.element.hidden = false;
    return true;
  }

  #release(): void {
    this.#anchor = undefined;
    this.#tilt = { x: 0, y: 0 };
    this.element.hidden = true;
  }
}
