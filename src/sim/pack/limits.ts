/** Sizes beyond which input is refused. */
export const LIMITS = {
  enemies: 1_000_000,
  players: 10_000,
  /** Missiles of all kinds. Beyond it, the oldest end early. */
  shots: 1_000_000,
  types: 10_000,
  /** Cells along each side of the wall grid. */
  gridSide: 4096,
  fileBytes: 64 * 1024 * 1024,
  nesting: 64,
  undrainedEvents: 2_000_000,
  /** The size of any coordinate, distance or speed: beyond it, squares and sums lose whole units. */
  coordinate: 1e12,
} as const;
