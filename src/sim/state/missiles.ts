import { type ColumnList, record } from './columns.js';
import type { Table } from './table.js';

/** A missile is `spent` once it has hit, ended or been removed. Snapshots store these numbers. */
export const MissileKind = { spent: 0, shot: 1, shockwave: 2, area: 3 } as const;

export const Course = { turns: 1, accelerates: 2, homes: 4, orbits: 8 } as const;

/** Everything that a skill sends out into the world, in id order. */
export const MISSILE_COLUMNS = {
  id: { kind: 'f64' },
  /** A `MissileKind`. */
  kind: { kind: 'u8' },
  /** The id of whoever fired it, who may since have died. */
  owner: { kind: 'f64' },
  /** These are as in an `Actor`. */
  type: { kind: 'u16' },
  skill: { kind: 'i32', initial: -1 },
  faction: { kind: 'u16' },
  credit: { kind: 'i32', initial: -1 },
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
  /** On a navigation mesh: the height of the feet of a body that it would hit at eye level, and its rise for each unit flown. */
  z: { kind: 'f64', group: 'mesh' },
  prevZ: { kind: 'f64', group: 'mesh' },
  climb: { kind: 'f64', group: 'mesh' },
  startedAt: { kind: 'f64', group: 'growth' },
  fullRadius: { kind: 'f64', group: 'growth' },
  /** The ids of those whom it has passed, and will not hit again. */
  passed: record<number[]>('passed'),

  /** The effect that made it, as an index into `values.scripts`. It is -1 for one that only deals its damage. */
  script: { kind: 'i32', initial: -1, group: 'script' },
  /** The actor's `power` and `damage`, and how long the chain of effects that made it is. */
  power: { kind: 'f64', group: 'script' },
  ownerDamage: { kind: 'f64', group: 'script' },
  depth: { kind: 'u8', group: 'script' },
  /** How many more foes it passes through, and how many more times it bounces. */
  pierce: { kind: 'f64', group: 'script' },
  bounce: { kind: 'f64', group: 'script' },

  /** Bits of `Course`. A shot with any has its velocity worked out anew in each step, from the columns below. */
  course: { kind: 'u8', group: 'course' },
  /** A unit vector: the way that it flies or points or, for one in orbit, the way out from its centre. */
  directionX: { kind: 'f64', group: 'course' },
  directionY: { kind: 'f64', group: 'course' },
  speed: { kind: 'f64', group: 'course' },
  /** Radians a second. */
  turn: { kind: 'f64', group: 'course' },
  /** Units a second that it gains in a second, until it reaches `finalSpeed`. */
  accelerate: { kind: 'f64', group: 'course' },
  finalSpeed: { kind: 'f64', group: 'course' },
  /** Radians a second, or for one in orbit its distance from the centre. */
  homing: { kind: 'f64', group: 'course' },
  /** The id of whom it homes on, circles or follows. */
  anchor: { kind: 'f64', initial: -1, group: 'course' },

  /** These are as in a `Shape`. `shape` is an index into `SHAPES`. */
  shape: { kind: 'u16', group: 'area' },
  innerRadius: { kind: 'f64', group: 'area' },
  angle: { kind: 'f64', group: 'area' },
  width: { kind: 'f64', group: 'area' },
  pulseAt: { kind: 'f64', group: 'area' },
} as const satisfies ColumnList;

export type Missiles = Table<typeof MISSILE_COLUMNS>;
