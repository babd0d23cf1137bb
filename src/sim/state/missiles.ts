import { type ColumnList, record } from './columns.js';
import type { Table } from './table.js';

/** A missile is `spent` once it has hit, ended or been removed. Snapshots store these numbers. */
export const MissileKind = { spent: 0, shot: 1, shockwave: 2 } as const;

/** Everything that a skill sends out into the world, in id order. */
export const MISSILE_COLUMNS = {
  id: { kind: 'f64' },
  /** A `MissileKind`. */
  kind: { kind: 'u8' },
  /** The id of whoever fired it, who may since have died. */
  owner: { kind: 'f64' },
  /** The owner's index into `pack.types`. */
  type: { kind: 'u16' },
  x: { kind: 'f64' },
  y: { kind: 'f64' },
  prevX: { kind: 'f64' },
  prevY: { kind: 'f64' },
  /** Units a second. */
  velocityX: { kind: 'f64' },
  velocityY: { kind: 'f64' },
  radius: { kind: 'f64' },
  damage: { kind: 'f64' },
  endsAt: { kind: 'f64' },
  startedAt: { kind: 'f64', group: 'growth' },
  fullRadius: { kind: 'f64', group: 'growth' },
  /** The ids of those whom it has passed, and will not hit again. */
  passed: record<number[]>('growth'),
} as const satisfies ColumnList;

export type Missiles = Table<typeof MISSILE_COLUMNS>;
