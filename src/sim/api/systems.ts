import type { WorldEvent } from './events.js';

/** What a system knows of the step that is about to run. */
export interface SystemContext {
  /** Seconds in that step. */
  readonly dt: number;
  /** All that has happened since the systems last ran, whoever has drained it. */
  readonly events: readonly WorldEvent[];
  /** The world's own generator: from 0 up to, but not including, 1. It works only while `step` runs. */
  random(): number;
}

/**
 * Rules of a game's own that run inside the world. `Host` is the `World`, which this layer cannot name; use the type
 * `System` from the package's entry.
 */
export interface SystemOf<Host, State> {
  readonly name: string;
  /** Raise it when `step` or the shape of `state` changes, so that old saves are not misread. */
  readonly version: number;
  /** Plain data, which each world starts with a copy of. */
  readonly state: State;
  step(world: Host, state: State, context: SystemContext): void;
}

/** A system, as far as the simulation needs to know it. */
export type AnySystem = SystemOf<never, unknown>;
