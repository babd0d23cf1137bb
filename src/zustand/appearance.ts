import type { EnemyType } from '../index.js';
import type { StoreEnemy } from './types.js';

export function colorOf({ data }: EnemyType): string {
  return (data.color as string | undefined) ?? '#ffffff';
}

/** The scale of a type's mesh. A single number in the pack applies to all three axes. */
export function meshScaleOf(type: EnemyType): StoreEnemy['meshScale'] {
  const scale = (type.data.meshScale as StoreEnemy['meshScale'] | number | undefined) ?? 2 * hitRadiusOf(type);
  return typeof scale === 'number' ? [scale, scale, scale] : scale;
}

export function shotColorOf(type: EnemyType): string {
  return (type.data.projectileColor as string | undefined) ?? colorOf(type);
}

/** The radius for a game's own hit tests, which may be larger than the body that keeps a crowd apart. */
export function hitRadiusOf({ data, radius }: EnemyType): number {
  return (data.hitRadius as number | undefined) ?? radius;
}
