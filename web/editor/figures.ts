import { FIGURES } from '../art/skins.js';
import { SHOT_FIGURES } from '../draw/projectiles.js';

/** What `figure` may name in the `data` at this path: a type's sprite, or the look of a skill's shots. */
export function figuresFor(path: readonly (string | number)[]): readonly string[] {
  const isTypes = path.length === (path[0] === 'enemies' ? 3 : path[0] === 'enemyDefaults' ? 2 : 0);
  if (isTypes) return FIGURES;
  return path.includes('skills') ? ([...SHOT_FIGURES.keys()] as string[]) : [];
}
