import type { ColumnList, ColumnsOf, ReadonlyColumns } from './columns.js';

/**
 * What the kernel needs to move a body, and all that a renderer needs to draw it. These columns lie in the kernel's
 * memory, where neighbours on the ground are neighbours in the arrays. That order is part of the state.
 */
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
  radius: { kind: 'f64' },
  /** Of two bodies that overlap, the lighter gives way more. It is negative for a body that cannot move. */
  mass: { kind: 'f32' },
  /** The last displacement, which a body in contact averages with the next so that it does not shiver. */
  lastX: { kind: 'f32' },
  lastY: { kind: 'f32' },
  /** The body is reported while its target is nearer than this. */
  watch: { kind: 'f32' },
  /** The slot of its target, or -1. */
  target: { kind: 'i32', initial: -1 },
  /** The bits in `space/crowd/flags.ts`. */
  flags: { kind: 'i32' },
  row: { kind: 'i32' },

  // The kernel keeps the rest in order without reading them.
  id: { kind: 'f64' },
  type: { kind: 'u16' },
  /** An index into `pack.factions`, charms included. */
  faction: { kind: 'u16' },
  affixes: { kind: 'i32' },
  statuses: { kind: 'i32' },
  hp: { kind: 'f64' },
  maxHp: { kind: 'f64' },
  bornAt: { kind: 'f64' },
  flashUntil: { kind: 'f64' },
  /** Bits of `EnemyFlag`. */
  shown: { kind: 'i32' },
  /** From 0 to 1. */
  windup: { kind: 'f32' },
  /** A unit vector: where it faces when it has neither a target nor a step to face. */
  headingX: { kind: 'f32', initial: 1 },
  headingY: { kind: 'f32' },

  // These have memory only on a navigation mesh.
  z: { kind: 'f64', group: 'mesh' },
  prevZ: { kind: 'f64', group: 'mesh' },
  /** The height of the goal of a `WALK`, for a body that flies there. */
  aimZ: { kind: 'f64', group: 'mesh' },
  /** The polygon that it stands on, or -1 if that must be looked up. */
  polygon: { kind: 'i32', initial: -1, group: 'mesh' },
  /** The index of the link that it is crossing, or -1; the share of that behind it; and the share it adds a second. */
  link: { kind: 'i32', initial: -1, group: 'mesh' },
  crossed: { kind: 'f64', group: 'mesh' },
  crossingRate: { kind: 'f64', group: 'mesh' },
} as const satisfies ColumnList;

export type Slots = ColumnsOf<typeof SLOT_COLUMNS>;
export type ReadonlySlots = ReadonlyColumns<typeof SLOT_COLUMNS>;

export const SLOT_NAMES = Object.keys(SLOT_COLUMNS) as (keyof Slots)[];
