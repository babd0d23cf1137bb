/** A uniform random range, lowest first. One value has both ends equal. */
export type Range = readonly [number, number];

/** The game's own name for a player. `1` and `'1'` are two players. */
export type PlayerId = number | string;

/** Free-form data that the engine hands back untouched. */
export type Data = Readonly<Record<string, unknown>>;

/** A place, or a vector, on the ground. */
export interface Point {
  x: number;
  y: number;
}

/** A point and its height. */
export interface Place extends Point {
  z: number;
}

/** A point, with the height that says which storey is meant where there is a navigation mesh. */
export interface Spot extends Point {
  z?: number;
}

/** The play area. It holds enemies, sweepers aside, but not players. */
export interface Bounds {
  readonly minX: number;
  readonly minY: number;
  readonly maxX: number;
  readonly maxY: number;
}

/** Factors on an enemy's stats. */
export interface Scaling {
  readonly hp: number;
  readonly damage: number;
  readonly speed: number;
  readonly xp: number;
}
