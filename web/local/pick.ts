import type { EnemyColumns, Point } from 'mobwright';
import type { Skin } from '../art/skins.js';
import type { Camera } from '../draw/camera.js';
import { distance } from '../geometry.js';

const PICK_PIXELS = 36;

/** The index in `columns` of the enemy whose sprite is under a click, or -1. Upright sprites stand above their place. */
export function pickEnemy(columns: EnemyColumns, skins: readonly Skin[], place: Point, camera: Camera): number {
  const { count, type, x, y, radius } = columns;
  let [found, least] = [-1, PICK_PIXELS * camera.pixel];
  for (let at = 0; at < count; at++) {
    const lift = skins[type[at]].upright ? radius[at] * 1.3 : 0;
    const miss = distance(place, { x: x[at], y: y[at] - lift }) - radius[at];
    if (miss < least) [found, least] = [at, miss];
  }
  return found;
}
