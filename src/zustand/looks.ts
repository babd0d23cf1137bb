import type { EnemyType } from '../index.js';
import type { StoreEnemy } from './types.js';

export function colorOf({ data }: EnemyType): string {
  return (data.color as string | undefined) ?? '#ffffff';
}

/** One number in the pack stands for all three axes. */
export function meshScaleOf({ data, radius }: EnemyType): StoreEnemy['meshScale'] {
  const scale = (data.meshScale as StoreEnemy['meshScale'] | number | undefined) ?? 2 * radius;
  return typeof scale === 'number' ? [scale, scale, scale] : scale;
}
