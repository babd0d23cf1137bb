/** An id or a name. `2001` and `'2001'` are the same. */
export type Id<Text> = string | (Text extends string ? number : never);

/** A spawn point of residents: an entry of a pack's `spawns`, or the argument of `addSpawn`. */
export interface SpawnSource<Ref = string | number, Text = string> {
  readonly enemy: Ref;
  readonly x: number;
  readonly y: number;
  readonly z?: number;
  readonly count?: number;
  readonly wanderRadius?: number;
  readonly area?: readonly [halfWidth: number, halfHeight: number];
  readonly respawn?: number | Text;
  readonly respawnVariance?: number | Text;
  readonly patrol?: readonly (readonly [x: number, y: number])[];
  /** Residents that share it start and give up a fight together. */
  readonly link?: Id<Text>;
  readonly rare?: { readonly enemy: Ref; readonly chance: number | Text };
  /** Names its residents across changes of pack. */
  readonly key?: Id<Text>;
}
