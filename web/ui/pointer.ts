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

/** Each move of a pressed pointer that has strayed too far to tap, in pixels. */
export function onDrag(target: HTMLElement, signal: AbortSignal, listener: (by: Point) => void): void {
  let last: Point | undefined;
  let dragging = false;
  const press = (event: PointerEvent): void => {
    if (event.isPrimary) [last, dragging] = [placeOf(event), false];
  };
  const move = (event: PointerEvent): void => {
    if (event.buttons === 0) last = undefined;
    if (!last || !event.isPrimary) return;
    const now = placeOf(event);
    dragging ||= distance(last, now) > TAP_SLOP;
    if (!dragging) return;
    listener({ x: now.x - last.x, y: now.y - last.y });
    last = now;
  };
  target.addEventListener('pointerdown', press, { signal });
  target.addEventListener('pointermove', move, { signal });
}
