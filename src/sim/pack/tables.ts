import type { EnemyType } from './enemy-type.js';
import type { Bounds, Range, Scaling } from './values.js';

/** Who makes room for a batch in a full pool. The protected never do. */
export type Overflow = 'evict-oldest' | 'evict-farthest' | 'refuse';
/** How a scheduled wave arrives: all round a player, abreast, or in one knot. */
export type Formation = 'ring' | 'line' | 'cluster';

/** Something that enemies drop. The rules read only its id. */
export interface Item {
  readonly id: string;
  readonly name: string;
  readonly type: string;
  readonly icon: string;
}

/** Where `count` residents live and respawn, with its defaults filled in. */
export interface SpawnPoint {
  readonly enemy: string;
  readonly x: number;
  readonly y: number;
  readonly z: number;
  readonly count: number;
  readonly wanderRadius: number;
  /** Half the width and half the height. */
  readonly area?: readonly [number, number];
  /** Without it, the type's. */
  readonly respawn?: number;
  readonly respawnVariance: number;
  readonly patrol?: readonly (readonly [number, number])[];
  readonly link?: string;
  readonly rare?: { readonly enemy: string; readonly chance: number };
  readonly key?: string;
}

/** A stretch of the wave clock, from `at`, that spawns picks each `every` and keeps at least `minimum` alive. */
export interface WavePhase {
  readonly at: number;
  readonly name: string;
  readonly every: number;
  /** Picks for each living player. */
  readonly count: Range;
  readonly tiers?: Readonly<Record<string, number>>;
  readonly scaling: Scaling;
  readonly minimum: number;
}

/** Enemies that arrive at `at` on the wave clock, and then each `every`. They wait for room in the pool. */
export interface ScheduledWave {
  readonly at: number;
  readonly every?: number;
  readonly enemy: string;
  readonly count: Range;
  /** Without it, each arrives at a place of its own. */
  readonly formation?: Formation;
  readonly scaling: Scaling;
}

/** A pack's waves. They arrive on `ring`, round a living player. */
export interface Waves {
  readonly ring: Range;
  /** In rising order of `at`. */
  readonly phases: readonly WavePhase[];
  readonly scheduled: readonly ScheduledWave[];
  /** When the phases reach `end` they go back to `start`, and `scaling` applies once more. `start` < `end`. */
  readonly repeat?: { readonly start: number; readonly end: number; readonly scaling: Scaling };
}

/** The walls: squares `cell` wide, from the corner (x, y). Ground outside the grid is free. */
export interface Grid {
  readonly cell: number;
  readonly x: number;
  readonly y: number;
  /** Of equal length, rising in y: `#` blocks and `.` is free. */
  readonly rows: readonly string[];
}

/** What `addPlayer` takes for the stats that it is not given. */
export interface PlayerDefaults {
  readonly hp: number;
  readonly radius: number;
  readonly speed: number;
  readonly damage: number;
  readonly defense: number;
  readonly attackRange: number;
  readonly attackInterval: number;
  readonly immunity: number;
  readonly regen: number;
  readonly start: { readonly x: number; readonly y: number; readonly z: number };
}

/** The ids of a pack's enemy types, as in `World<TypeIdOf<typeof pack>>`. */
export type TypeIdOf<Pack extends PackTables> = Pack['types'][number]['id'];

/** A validated pack as the simulation reads it. Times are seconds and shares run from 0 to 1. */
export interface PackTables<TypeId extends string = string> {
  readonly name: string;
  readonly tickRate: number;
  readonly firstId: number;
  readonly bounds: Bounds;
  readonly pool: { readonly capacity: number; readonly overflow: Overflow };
  readonly leash?: { readonly distance: number; readonly ring: Range; readonly pauseForBoss: boolean };
  readonly wander: { readonly speed: number; readonly pause: Range; readonly offset: Range; readonly arrive: number };
  readonly combat: {
    readonly spread: number;
    readonly critChance: number;
    readonly critMultiplier: number;
    readonly lootOwner: 'killer' | 'first-hit' | 'most-damage';
    readonly xpShare: 'owner' | 'damage';
  };
  readonly player: PlayerDefaults;
  readonly types: readonly EnemyType<TypeId>[];
  /** By id, with no prototype. Has an entry for every item that anything drops. */
  readonly items: Readonly<Record<string, Item>>;
  readonly spawns: readonly SpawnPoint[];
  readonly waves?: Waves;
  readonly grid?: Grid;
  readonly viewDistance?: number;
  /** Validates one more entry of `spawns`, written as in a pack. Throws if it is bad. */
  readSpawn(source: unknown): SpawnPoint;
  /** @internal The source without its defaults, by which a snapshot knows its pack. */
  stated(): unknown;
}
