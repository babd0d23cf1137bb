import type { PlayerId } from '../pack/values.js';
import type { ColumnList, RecordColumn } from './columns.js';
import type { Table } from './table.js';

const PROJECTILE_COLUMNS = {
  id: { kind: 'f64' },
  /** The id of the enemy that fired it, which may since have died. */
  owner: { kind: 'f64' },
  /** The owner's index into `pack.types`. */
  type: { kind: 'u16' },
  x: { kind: 'f64' },
  y: { kind: 'f64' },
  radius: { kind: 'f64' },
  damage: { kind: 'f64' },
  endsAt: { kind: 'f64' },
  /** 1 once it has hit, ended or been removed. */
  spent: { kind: 'u8' },
} as const satisfies ColumnList;

export const SHOT_COLUMNS = {
  ...PROJECTILE_COLUMNS,
  prevX: { kind: 'f64' },
  prevY: { kind: 'f64' },
  /** Units a second. */
  velocityX: { kind: 'f64' },
  velocityY: { kind: 'f64' },
} as const satisfies ColumnList;

export const SHOCKWAVE_COLUMNS = {
  ...PROJECTILE_COLUMNS,
  startedAt: { kind: 'f64' },
  fullRadius: { kind: 'f64' },
  /** The players whom it has passed. */
  reached: { kind: 'record' } as RecordColumn<PlayerId[]>,
} as const satisfies ColumnList;

export type Projectiles = Table<typeof PROJECTILE_COLUMNS>;
export type Shots = Table<typeof SHOT_COLUMNS>;
export type Shockwaves = Table<typeof SHOCKWAVE_COLUMNS>;
