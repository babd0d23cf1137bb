import type { ColumnList, ColumnsOf } from '../../state/columns.js';

/** The hot state of each living enemy, in the kernel's memory. Slots are in cell order, and that order is state. */
export const SLOT_COLUMNS = {
  x: { kind: 'f64' },
  y: { kind: 'f64' },
  prevX: { kind: 'f64' },
  prevY: { kind: 'f64' },
  /** The goal of a `WALK`, or the velocity of a `DRIFT` in units a second. */
  aimX: { kind: 'f64' },
  aimY: { kind: 'f64' },
  /** Units a second, slows included, for `CHASE` and `WALK`. */
  speed: { kind: 'f64' },
  /** A `CHASE` stops this far from its target. A `WALK` is reported once it is this near its goal. */
  stopAt: { kind: 'f64' },
  radius: { kind: 'f32' },
  /** Of two bodies that overlap, the lighter gives way more. It is negative for a body that cannot move. */
  mass: { kind: 'f32' },
  /** The last displacement, which a body in contact averages with the next so that it does not shiver. */
  lastX: { kind: 'f32' },
  lastY: { kind: 'f32' },
  /** If above 0, it is reported while its target is this near. */
  watch: { kind: 'f32' },
  /** Index of the hunted player, or -1. */
  target: { kind: 'i32', initial: -1 },
  flags: { kind: 'i32' },
  /** The enemy's row in the cold table. Rows are in id order. */
  row: { kind: 'i32' },
} as const satisfies ColumnList;

export type Slots = ColumnsOf<typeof SLOT_COLUMNS>;

/** The low bits of `flags` say how a slot wants to move. */
export const MODE_MASK = 3;
export const STAND = 0;
/** Straight at the player `target`, never nearer than `stopAt`. Stands if there is none. */
export const CHASE = 1;
/** Straight to the point `aim`, never past it. */
export const WALK = 2;
/** At the velocity `aim`. */
export const DRIFT = 3;

/** Clear on a tombstone, which takes no part in anything and goes at the next sort. */
export const LIVE = 1 << 2;
/** It pushes others, but the crowd neither pushes nor brakes it: turrets, dashes, the run home. */
export const UNYIELDING = 1 << 3;
/** It passes through crowds, bounds and walls. */
export const GHOST = 1 << 4;
/** Report it when it is beyond the leash from its target. */
export const LEASHED = 1 << 5;
/** Report it when it may touch a player. */
export const TOUCHES = 1 << 6;
/** Its `target` is the nearest player, so one distance rules out contact with all of them. */
export const NEAREST = 1 << 7;

// The kernel carries the remaining bits without reading them.
/** It is after its target, so its course is worked out again before each move. */
export const PURSUING = 1 << 8;
/** While pursuing, it circles at a distance. */
export const ORBITS = 1 << 9;
/** No rule reads it, but hashes include it. */
export const STUNNED = 1 << 10;
