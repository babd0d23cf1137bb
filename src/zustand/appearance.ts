import type { Data, Enemy, EnemyType, PackTables } from '../index.js';
import type { StoreEnemy } from './types.js';

const WHITE = '#ffffff';

/** The fields of a store enemy that come from its type, its affixes and the `data` of its spawn request. */
export function looksOf(type: EnemyType, { data, radius }: Enemy): Pick<StoreEnemy, 'radius' | 'color' | 'meshScale'> {
  const size = radius / type.radius;
  // A game's own hit tests may use a larger radius than the body that keeps a crowd apart.
  const hitRadius = (data.hitRadius as number | undefined) ?? type.radius;
  const scale = (data.meshScale as StoreEnemy['meshScale'] | number | undefined) ?? 2 * hitRadius;
  const [x, y, z] = typeof scale === 'number' ? [scale, scale, scale] : scale;
  const meshScale = size === 1 && typeof scale !== 'number' ? scale : ([x * size, y * size, z * size] as const);
  return { radius: hitRadius * size, color: (data.color as string | undefined) ?? WHITE, meshScale };
}

/** A missile has its skill's colour, or else the one that its owner's `data` has in `field`, or else its owner's own. */
export function missileColor({ skills, types }: PackTables, skill: number, type: number, field: string): string {
  const owner: Data | undefined = types[type]?.data;
  return (skills[skill]?.data?.color ?? owner?.[field] ?? owner?.color ?? WHITE) as string;
}
