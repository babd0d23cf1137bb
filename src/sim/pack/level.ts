import type { Compiled } from './field-types.js';
import type { AGENT, LINK, NAVMESH } from './fields/level.js';

/** How a body gets about: on the ground, over gaps and walkers, or through everything. */
export type Moves = 'walk' | 'fly' | 'phase';

/** The body that a navigation mesh was built for. */
export interface Agent extends Compiled<typeof AGENT> {}

export interface NavMesh extends Compiled<typeof NAVMESH> {}

/** A jump, a drop or a ladder between two places on a navigation mesh. */
export interface Link extends Compiled<typeof LINK> {}

/** A fault that only the shape of a level shows, such as a spawn point in mid-air. */
export interface LevelProblem {
  readonly path: readonly (string | number)[];
  readonly message: string;
}
