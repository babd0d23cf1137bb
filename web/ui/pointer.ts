import type { Point } from 'mobwright';
import { distance } from '../geometry.js';

/** How many pixels a pressed pointer may move and still count as a tap. */
export const TAP_SLOP = 8;

export const pointerPosition = ({ offsetX, offsetY }: PointerEvent): Point => ({ x: offsetX, y: offsetY });

/** A click or a touch that was no drag. */
export function onTap(target: HTMLElement, signal: AbortSignal, listener: (at: Point) => void): void {
  let pressed: Point | undefined;
  const press = (event: PointerEvent): void => {
    pressed = event.button === 0 ? pointerPosition(event) : undefined;
  };
  const move = (event: PointerEvent): void => {
    if (pressed && distance(pressed, pointerPosition(event)) > TAP_SLOP) pressed = undefined;
  };
  const release = (): void => {
    if (pressed) listener(pressed);
    pressed = undefined;
  };
  target.addEventListener('pointerdown', press, { signal });
  target.addEventListener('pointermove', move, { signal });
  target.addEventListener('pointerup', release, { signal });
}

/** Calls `listener` with each movement, in pixels, of a pressed pointer that has moved too far to be a tap. */
export function onDrag(target: HTMLElement, signal: AbortSignal, listener: (by: Point) => void): void {
  let last: Point | undefined;
  let dragging = false;
  const press = (event: PointerEvent): void => {
    if (event.isPrimary) [last, dragging] = [pointerPosition(event), false];
  };
  const move = (event: PointerEvent): void => {
    if (event.buttons === 0) last = undefined;
    if (!last || !event.isPrimary) return;
    const now = pointerPosition(event);
    dragging ||= distance(last, now) > TAP_SLOP;
    if (!dragging) return;
    listener({ x: now.x - last.x, y: now.y - last.y });
    last = now;
  };
  target.addEventListener('pointerdown', press, { signal });
  target.addEventListener('pointermove', move, { signal });
}
