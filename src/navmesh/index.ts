/**
 * The entry `mobwright/navmesh`. Importing it lets packs have a `navmesh`, so a game without one ships none of this.
 */
import { checkKeys, refuse } from '../sim/api/checks.js';
import type { BuildOptions, NavMeshSource } from './build.js';
import './link.js';

export { meshTerrain } from '../sim/space/mesh/mesh-terrain.js';
export type { BuildOptions, NavMeshSource };

/** Triangles with y up, as Three.js holds them. Without `indices`, each three positions are a triangle. */
export interface Geometry {
  readonly positions: ArrayLike<number>;
  readonly indices?: ArrayLike<number> | null;
}

/**
 * Builds a pack's `navmesh` from a level that the game makes itself. The builder is loaded at the first call.
 * @throws PackError if an option is bad, or the level has no walkable surface or is too large.
 */
export async function buildNavMesh(geometry: Geometry, options: BuildOptions = {}): Promise<NavMeshSource> {
  const { positions, indices } = checkKeys(geometry, ['positions', 'indices'], 'buildNavMesh: geometry');
  if (!(positions?.length % 3 === 0)) refuse('buildNavMesh: positions', 'an x, y and z for each vertex', positions);
  const count = indices?.length ?? positions.length / 3;
  if (count % 3 !== 0) refuse('buildNavMesh: geometry', 'three corners for each triangle', count);
  const corners = Float64Array.from({ length: 3 * count }, (_, at) => {
    const corner = Math.floor(at / 3);
    return positions[3 * (indices ? indices[corner] : corner) + (at % 3)];
  });
  return (await import('./build.js')).build(corners, options).navmesh;
}
