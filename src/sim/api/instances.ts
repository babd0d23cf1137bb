import type { Bounds } from '../pack/values.js';
import type { EnemyColumns, ShotColumns } from './views.js';

/** A column's name. `x`, `y` and `z` are interpolated. A missile has only its own columns. */
export type InstanceField = Exclude<keyof EnemyColumns | keyof ShotColumns, 'count'>;

/** A column-major 4×4 matrix, as Three.js's `InstancedMesh` takes it. */
export interface InstanceMatrix {
  /**
   * The ground's plane. With `xz`, the default, our (x, y, z) is your (x, z, y), and a model that faces +z is turned
   * to face where the enemy does. With `xy`, places stay as they are, and the model faces +x.
   */
  readonly plane?: 'xz' | 'xy';
  /** The model is scaled by the radius times this, so make it of radius 1. Default 1. */
  readonly scale?: number;
  /** Raises the model by this many radii. 1 stands a sphere on the ground. Default 0. */
  readonly lift?: number;
  /** False leaves every model unturned. */
  readonly turn?: boolean;
}

/** What `writeInstances` writes for each one: the matrix, if any, and then the `fields`. */
export interface InstanceLayout {
  /** Default `enemies`. */
  readonly of?: 'enemies' | 'shots';
  readonly matrix?: boolean | InstanceMatrix;
  readonly fields?: readonly InstanceField[];
  /** Leaves out those whose bodies lie wholly outside this rectangle. */
  readonly within?: Bounds;
  /** Puts those of each type together, in the order of `pack.types`. */
  readonly groupByType?: boolean;
  /** From 0, where the last step began, to 1, where it ended. Default `world.alpha`. */
  readonly alpha?: number;
}

export interface InstanceResult {
  readonly count: number;
  /** The numbers written for each. */
  readonly stride: number;
  /** With `groupByType`, those of the type `t` are the instances from `starts[t]` up to `starts[t + 1]`. */
  readonly starts: Int32Array;
}
