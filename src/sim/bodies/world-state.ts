import type { DamageFormula } from '../api/options.js';
import type { AnySystem } from '../api/systems.js';
import type { Effect, EffectKind } from '../pack/effects.js';
import type { PackTables } from '../pack/tables.js';
import type { PlayerId } from '../pack/values.js';
import type { Space } from '../space/queries.js';
import type { Terrain } from '../space/terrain.js';
import type { List } from '../state/list.js';
import type { PlayerState } from '../state/players.js';
import type { EffectContext } from '../state/rows.js';
import type { DeclaredState } from '../state/state.js';
import type { KittedType, Rules } from './kits.js';
import type { PlayerIndex } from './player-index.js';

/** Totals over the enemies. `recount` rebuilds them. */
export interface Census {
  living: number;
  transients: number;
  protectedTransients: number;
  /** Living enemies that react to an ally's death. */
  mourners: number;
  transientBosses: number;
  residents: number;
  /** Living enemies that circle their targets, and those that can hurt by touch. */
  orbiters: number;
  touchers: number;
  goneRows: number;
  /** Living enemies of each type. */
  byType: Int32Array;
  byFaction: Int32Array;
  transientsByFaction: Int32Array;
  /** No row before this one can be evicted. */
  oldestEvictable: number;
}

/** What each kind of effect does. One may return `false` to say that it did nothing. */
export type EffectTable = {
  readonly [Kind in Exclude<EffectKind, 'wait' | 'repeat' | 'pick'>]: (
    state: WorldState,
    effect: Effect<Kind>,
    context: EffectContext,
  ) => unknown;
};

/** Everything that the rules read and write. */
export interface WorldState extends DeclaredState, Space {
  readonly damageFormula: DamageFormula | undefined;
  readonly systems: readonly AnySystem[];
  readonly effects: EffectTable;
  readonly terrain: Terrain;

  // These follow from the pack. Their arrays are not frozen, and so read faster.
  readonly types: readonly KittedType[];
  readonly rules: Rules;
  readonly spawns: PackTables['spawns'];
  readonly wander: PackTables['wander'];
  readonly typeIndex: ReadonlyMap<string, number>;
  readonly largestRadius: number;
  /** A frozen array keeps its number boxed, so handing that to each step allocates nothing. */
  readonly tickSeconds: readonly [number];

  // These follow from the saved state, and can be rebuilt at any time.
  readonly census: Census;
  readonly playerById: Map<PlayerId, PlayerState>;
  /** By row. A row whose player has left is free for the next. */
  readonly playerByRow: (PlayerState | undefined)[];
  readonly playerIndex: PlayerIndex;
  /** The values that `cached` holds. */
  readonly caches: unknown[];
  /** True when the players have changed since the hunters last chose the nearest. */
  huntersStale: boolean;
  /** No row wakes before this. */
  readonly earliestWake: Float64Array;
  /** Rises whenever a reader may see something new, so that copies know when they are out of date. */
  version: number;

  // These have a meaning only within a step or a command.
  /** The rows that this step attends to, in id order. */
  readonly awake: List;
  /** The rows that `edit` has marked since the last sync. */
  readonly edited: List;
  /** The rows that have teleported since the crowd last moved. */
  readonly jumped: List;
  /** How many more effects this step or command may run. */
  budget: number;
  /** True while a `strike` reaction runs, so that its own hits set off no more. */
  striking: boolean;
  /** True while the game's own `steer`, `damageFormula` or effect runs. */
  inCallback: boolean;
  /** True while the game's systems run. */
  inSystem: boolean;
  /** What those threw. The step finishes first, so that the world stays whole. */
  readonly failures: unknown[];
}

let cacheCount = 0;

/** Lets any layer keep a derived value in each world. It is built at first need, and again after a restore. */
export function cached<Value>(build: (state: WorldState) => Value): (state: WorldState) => Value {
  const key = cacheCount++;
  return (state) => {
    state.caches[key] ??= build(state);
    return state.caches[key] as Value;
  };
}
