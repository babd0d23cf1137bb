/** Sizes beyond which input is refused. */
export const LIMITS = {
  enemies: 1_000_000,
  players: 10_000,
  /** Missiles of all kinds. Beyond it, the oldest end early. */
  shots: 1_000_000,
  types: 10_000,
  /** An enemy's affixes are the bits of one number. */
  affixes: 32,
  factions: 256,
  /** Links in a chain of effects that cause each other, such as a reaction to a reaction, or a shot's shot. */
  chain: 32,
  /** Effects in one step or command, beyond four for each living enemy. The rest are dropped. */
  effects: 250_000,
  /** With this many areas on the ground, a chain lays no more. */
  chainedAreas: 10_000,
  /** Sequences that are waiting to go on: those of one caster, and those that have none. */
  sequences: 64,
  looseSequences: 100_000,
  /** Cells along each side of the wall grid. */
  gridSide: 4096,
  /** A level: its triangles, the cells in which it is sampled, and the polygons of its navigation mesh. */
  levelTriangles: 1_000_000,
  meshCells: 25_000_000,
  meshPolygons: 200_000,
  fileBytes: 64 * 1024 * 1024,
  nesting: 64,
  undrainedEvents: 2_000_000,
  /** The size of any coordinate, distance or speed: beyond it, squares and sums lose whole units. */
  coordinate: 1e12,
} as const;
