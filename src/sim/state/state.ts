import type { DespawnReason, EventFields, EventKind, HitCause, WorldEvent } from '../api/events.js';
import type { DamageOptions } from '../api/options.js';
import type { Trigger } from '../pack/skills.js';
import type { PackTables } from '../pack/tables.js';
import type { Clock } from './clock.js';
import type { Missiles } from './missiles.js';
import type { PlayerState } from './players.js';
import type { Streams } from './random.js';
import type { Blame, Rows } from './rows.js';
import type { Values } from './values.js';

/**
 * Something that has happened to the combatant in `row`, left by a basic layer for a later one to act on. The queue is
 * emptied before a step or a command returns.
 */
export type Fact = { readonly row: number; readonly depth: number } & (
  | { readonly kind: 'hit'; readonly attacker: number; readonly blow: Blow; readonly dealt: number }
  | { readonly kind: 'pushed'; readonly dx: number; readonly dy: number }
  | { readonly kind: 'died'; readonly blow: Blow }
  | { readonly kind: 'trigger'; readonly on: Trigger; readonly other: number; readonly blow?: Blow }
  | { readonly kind: 'left'; readonly reason: DespawnReason }
  | { readonly kind: 'reset' }
);

/** All there is to say of a hit, besides its victim and its amount. `command` is the game's own damage. */
export interface Blow extends Blame, DamageOptions {
  readonly cause: HitCause | 'command';
  /** The status that deals it. */
  readonly status?: string;
  /** True if `defense` counts against it, though it is no swing. */
  readonly defended?: boolean;
}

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
  /** How many links the chain of effects that is running now has. It is 0 between steps and commands. */
  depth: number;
}

export function emit<Kind extends EventKind>(state: DeclaredState, kind: Kind, fields: EventFields[Kind]): void {
  state.events.push({ kind, tick: state.values.tick, ...fields } as unknown as WorldEvent);
}
