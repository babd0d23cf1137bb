import { Vector3 } from 'three';

const held = new Set<string>();
const course = new Vector3();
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

/** Where the player wants to go, on the ground; of any length. */
export function readCourse(): Vector3 {
  if (pointer) return course.set(pointer.clientX - innerWidth / 2, 0, pointer.clientY - innerHeight / 2);
  const x = any('KeyD', 'ArrowRight') - any('KeyA', 'ArrowLeft');
  return course.set(x, 0, any('KeyS', 'ArrowDown') - any('KeyW', 'ArrowUp'));
}
