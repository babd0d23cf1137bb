import { Vector3 } from 'three';

const held = new Set<string>();
const direction = new Vector3();
let pointer: PointerEvent | undefined;

addEventListener('keydown', (event) => held.add(event.code));
addEventListener('keyup', (event) => held.delete(event.code));
addEventListener('blur', () => held.clear());
for (const name of ['pointerdown', 'pointermove', 'pointerup', 'pointercancel'] as const) {
  addEventListener(name, (event) => {
    pointer = event.buttons > 0 && event.target instanceof HTMLCanvasElement ? event : undefined;
  });
}

const any = (...codes: string[]): number => Number(codes.some((code) => held.has(code)));

/** The direction on the ground in which the player wants to go. It is not normalised. */
export function readDirection(): Vector3 {
  if (pointer) return direction.set(pointer.clientX - innerWidth / 2, 0, pointer.clientY - innerHeight / 2);
  const x = any('KeyD', 'ArrowRight') - any('KeyA', 'ArrowLeft');
  return direction.set(x, 0, any('KeyS', 'ArrowDown') - any('KeyW', 'ArrowUp'));
}
