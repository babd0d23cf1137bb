import type { Enemy } from './enemy-view.js';
import type { BUILT_IN_BEHAVIORS } from './fields/enemy.js';
import type { PlayerId } from './values.js';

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
  /** Owned and saved by the world, and put back to its initial values with each life. */
  readonly memory: { [Name in keyof Fields]: Widened<Fields[Name]> };
}

/** What `steer` knows of the step, and what it may do. Its functions work only while `steer` runs. */
export interface SteeringContext {
  /** Seconds in this step. */
  readonly dt: number;
  /** `id` is a player's, unless `enemy` is true. */
  readonly target: { readonly id: PlayerId; readonly x: number; readonly y: number; readonly enemy?: true } | undefined;
  /** The world's own generator: from 0 up to, but not including, 1. */
  random(): number;
  /** Sets this step's velocity, in units a second. Without this or `walkTo`, the enemy stands or its `base` acts. */
  move(vx: number, vy: number): void;
  /** Walks toward a place in this step, at full speed and round walls. False if there is no way. */
  walkTo(x: number, y: number, z?: number): boolean;
  /** Uses a skill or an ability in this step, whatever its cooldown, if the target is within its `range`. */
  use(skill: string): void;
}

/**
 * All the enemies of one behaviour, in the first `count` entries of each array, in no set order. Each array is filled
 * when it is first read, and lasts only while `steerAll` runs.
 */
export interface SteeredBodies<Fields extends Memory = Memory> {
  readonly count: number;
  readonly id: Float64Array;
  /** An index into `pack.types`. */
  readonly type: Uint16Array;
  readonly x: Float64Array;
  readonly y: Float64Array;
  readonly radius: Float64Array;
  readonly hp: Float64Array;
  readonly maxHp: Float64Array;
  /** Before slows, which the world applies to the velocity itself. */
  readonly speed: Float64Array;
  /** Seconds since this life began. */
  readonly age: Float64Array;
  /** Where each one's target is. One without a target has its own place here, and 0 in `hasTarget`. */
  readonly targetX: Float64Array;
  readonly targetY: Float64Array;
  readonly hasTarget: Uint16Array;
  /** Write this step's velocity here, in units a second. It starts at 0. */
  readonly vx: Float64Array;
  readonly vy: Float64Array;
  /** The memory of the enemy at an index. */
  memory(index: number): SteeredEnemy<Fields>['memory'];
}

/** What `steerAll` knows of the step, and what it may do. Its functions work only while `steerAll` runs. */
export interface SteerAllContext extends Pick<SteeringContext, 'dt' | 'random'> {
  /** Has the enemy at an index use a skill in this step, as `use` in `steer` does. */
  use(index: number, skill: string): void;
}

/** A custom movement, as `defineBehavior` returns it. It has one of `steer` and `steerAll`. */
export interface Behavior<Name extends string = string, Fields extends Memory = Memory> {
  readonly name: Name;
  /** Raise it when the steering changes, so that old saves count as another pack's. */
  readonly version: number;
  readonly memory: Readonly<Fields>;
  /** A built-in behaviour that acts in each step in which this one sets no velocity. Its swings and defaults apply too. */
  readonly base?: (typeof BUILT_IN_BEHAVIORS)[number];
  /** Called for each enemy in each step, in id order. */
  steer?(self: SteeredEnemy<Fields>, context: SteeringContext): void;
  /** Called once a step, for all the behaviour's enemies. */
  steerAll?(bodies: SteeredBodies<Fields>, context: SteerAllContext): void;
}
