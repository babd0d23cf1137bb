import type { EventFields, EventKind, WorldEvent } from '../api/events.js';
import type { PackTables } from '../pack/tables.js';
import type { PlayerId } from '../pack/values.js';
import type { Clock } from './clock.js';
import type { Missiles } from './missiles.js';
import type { PlayerState } from './players.js';
import type { Streams } from './random.js';
import type { Rows } from './rows.js';
import type { Values } from './values.js';

/**
 * Something that has happened to the combatant in `row`, left by a basic layer for a later one to act on. The queue is
 * emptied before a step or a command returns.
 */
export type Fact = { readonly row: number } & (
  | { readonly kind: 'hit'; readonly attacker: number }
  | { readonly kind: 'pushed'; readonly dx: number; readonly dy: number }
  | { readonly kind: 'died'; readonly source: number; readonly by?: PlayerId; readonly tag?: string }
  | { readonly kind: 'reset' }
);

/** The data of a world, apart from what lies in the crowd's memory. */
export interface DeclaredState extends Clock {
  readonly pack: PackTables;
  readonly values: Values;
  readonly streams: Streams;
  readonly rows: Rows;
  readonly missiles: Missiles;
  /** In id order. */
  readonly players: PlayerState[];
  /** Seconds that `advance` has not yet stepped. It is saved, but not hashed. */
  remainder: number;
  /** These two are never saved. */
  events: WorldEvent[];
  readonly facts: Fact[];
}

export function emit<Kind extends EventKind>(state: DeclaredState, kind: Kind, fields: EventFields[Kind]): void {
  state.events.push({ kind, tick: state.values.tick, ...fields } as unknown as WorldEvent);
}
