import type { Kit } from '../ai/abilities/kit.js';
import type { Bystanders } from '../ai/assist.js';
import type { WorldEvent } from '../api/events.js';
import type { DamageFormula } from '../api/options.js';
import type { AbilityName } from '../pack/abilities.js';
import type { EnemyType } from '../pack/enemy-type.js';
import type { PackTables } from '../pack/tables.js';
import type { PlayerId, Range } from '../pack/values.js';
import type { FarthestFirst } from '../population/eviction.js';
import type { KeyRegister } from '../population/keys.js';
import type { ColumnCopies } from '../read/columns.js';
import type { Crowd } from '../space/crowd/crowd.js';
import type { EnemyIndex } from '../space/enemy-index.js';
import type { PlayerIndex } from '../space/player-index.js';
import type { Terrain } from '../space/terrain.js';
import type { Enemies } from './enemies.js';
import type { PlayerState } from './players.js';
import type { Shockwaves, Shots } from './projectiles.js';
import type { Streams } from './random.js';
import type { Rows } from './row-list.js';
import type { Values } from './values.js';

/** Totals over the enemy table. Derived: `recount` rebuilds them. */
export interface Census {
  living: number;
  transients: number;
  protectedTransients: number;
  transientBosses: number;
  residents: number;
  /** Living enemies that keep a distance from their targets. */
  orbiters: number;
  goneRows: number;
  /** Living enemies of each type. */
  byType: Int32Array;
  /** No row before this one can be evicted. */
  oldestEvictable: number;
}

/** The residents that share a `link`. */
export interface Link {
  /** Their ids, ascending. */
  readonly members: Set<number>;
  /** Players who are on the threat list of every member that can fight. It spares each hit a visit to them all. */
  readonly called: Set<PlayerId>;
}

/** Everything that the rules read and write. */
export interface WorldState {
  // Given.
  readonly pack: PackTables;
  readonly damageFormula: DamageFormula | undefined;
  /** These three are the pack's, in arrays that are not frozen and so read faster. */
  readonly types: readonly EnemyType[];
  readonly spawns: PackTables['spawns'];
  readonly wander: PackTables['wander'];
  /** A frozen array keeps its number boxed, so handing that to each step allocates nothing. */
  readonly tickSeconds: readonly [number];
  readonly typeIndex: ReadonlyMap<string, number>;
  /** By type, then by phase. */
  readonly kits: readonly (readonly Kit[])[];
  /** Holds every type's `keepDistance`. */
  readonly widestBand: Range;
  readonly largestRadius: number;

  // Saved and hashed: see `saved.ts`.
  readonly values: Values;
  readonly streams: Streams;
  readonly enemies: Enemies;
  readonly crowd: Crowd;
  readonly shots: Shots;
  readonly shockwaves: Shockwaves;
  /** In id order. */
  readonly players: PlayerState[];
  readonly terrain: Terrain;

  /** Seconds that `advance` has not yet stepped. Saved, but not hashed. */
  remainder: number;
  events: WorldEvent[];

  // Derived from the saved state, and free to rebuild at any time.
  readonly census: Census;
  readonly playerById: Map<PlayerId, PlayerState>;
  readonly playerIndex: PlayerIndex;
  readonly enemyIndex: EnemyIndex;
  readonly copies: ColumnCopies;
  readonly links: Map<string, Link>;
  /** The id of each living add's summoner, by the add's id. */
  readonly summoners: Map<number, number>;
  /** Searches that are kept for the next call, while they hold. */
  bystanders: Bystanders | undefined;
  farthest: FarthestFirst | undefined;
  /** The residents' keys, once `addSpawn` has needed them. */
  keys: KeyRegister | undefined;
  /** True when the players have changed since hunters last chose the nearest. */
  huntersStale: boolean;

  // Meaningful only within a step or a command.
  /** Seconds in this step; 0 between steps. */
  dt: number;
  /** The rows that this step attends to, in id order. */
  readonly awake: Rows;
  /** Rows that jumped in this step, after the kernel listed who touches a player. */
  readonly jumped: Rows;
  /** The abilities that custom behaviours asked for in this step, by row. */
  readonly requested: Map<number, AbilityName[]>;
  /** True while the game's own `steer` or `damageFormula` runs. */
  inCallback: boolean;
  /** What those threw. The step finishes first, so that the world stays whole. */
  readonly failures: unknown[];
}
