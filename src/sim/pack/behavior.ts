import type { AbilityName } from './abilities.js';
import type { Enemy } from './enemy-view.js';
import type { Data, PlayerId } from './values.js';

/** What a custom behaviour keeps for each enemy: only values that a snapshot holds exactly. */
export type Memory = Record<string, number | boolean | string | null>;

/** `{ fired: false }` starts a field that may later be true. */
type Widened<Value> = Value extends boolean
  ? boolean
  : Value extends number
    ? number
    : Value extends string
      ? string
      : Memory[string];

/** The enemy being steered. The object is reused: keep nothing from it but through `memory`. */
export interface SteeredEnemy<Fields extends Memory = Memory> extends Readonly<Enemy> {
  /** Before slows, which the world applies to `move` itself. */
  readonly speed: number;
  readonly home: { readonly x: number; readonly y: number };
  /** Its type's. */
  readonly data: Data;
  /** Owned and saved by the world, and put back to its initial values with each life. */
  readonly memory: { [Name in keyof Fields]: Widened<Fields[Name]> };
}

/** What `steer` knows of the step, and what it may do. Its functions work only while `steer` runs. */
export interface SteeringContext {
  /** Seconds in this step. */
  readonly dt: number;
  readonly target: { readonly id: PlayerId; readonly x: number; readonly y: number } | undefined;
  /** The world's own generator: from 0 up to, but not including, 1. */
  random(): number;
  /** Sets this step's velocity, in units a second. Without a call, the enemy stands. */
  move(vx: number, vy: number): void;
  /** Uses one of the type's abilities in this step, whatever its cooldown, if the target is within its `range`. */
  use(ability: AbilityName): void;
}

/** A custom movement, as `defineBehavior` returns it. */
export interface Behavior<Name extends string = string, Fields extends Memory = Memory> {
  readonly name: Name;
  /** Raise it when `steer` changes, so that old saves count as another pack's. */
  readonly version: number;
  readonly memory: Readonly<Fields>;
  steer(self: SteeredEnemy<Fields>, context: SteeringContext): void;
}
