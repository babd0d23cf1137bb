import type { Point } from 'mobwright';
import { distance } from '../geometry.js';

/** Pixels that a pointer may stray and still tap. */
export const TAP_SLOP = 8;

export const placeOf = ({ offsetX, offsetY }: PointerEvent): Point => ({ x: offsetX, y: offsetY });

/** A click or a touch that was no drag. */
export function onTap(target: HTMLElement, signal: AbortSignal, listener: (at: Point) => void): void {
  let pressed: Point | undefined;
  const press = (event: PointerEvent): void => {
    pressed = event.button === 0 ? placeOf(event) : undefined;
  };
  const move = (event: PointerEvent): void => {
    if (pressed && distance(pressed, placeOf(event)) > TAP_SLOP) pressed = undefined;
  };
  const release = (): void => {
    if (pressed) listener(pressed);
    pressed = undefined;
  };
  target.addEventListener('pointerdown', press, { signal });
  target.addEventListener('pointermove', move, { signal });
  target.addEventListener('pointerup', release, { signal });
}
