/** Links to a pack the code of its terrain. A compiled pack names its own, and never comes here. */
import type { LevelProblem } from '../sim/pack/level.js';
import type { TerrainFactory } from '../sim/space/terrain.js';
import { gridTerrain } from '../sim/space/walls/grid-terrain.js';
import type { Tables } from './pack.js';
import type { Report } from './problems.js';

/** `mobwright/navmesh` fills this in as it is imported. */
export const meshCode: { linked?: { check(tables: Tables): LevelProblem[]; terrain: TerrainFactory } } = {};

/** `undefined` for open ground. It reports what only the shape of a level can show to be wrong. */
export function terrainOf(tables: Tables, report: Report): TerrainFactory | undefined {
  if (!tables.navmesh) return tables.grid && gridTerrain;
  const { linked } = meshCode;
  if (!linked)
    report("needs the code for meshes: write import 'mobwright/navmesh' before this pack is made", ['navmesh']);
  for (const { message, path } of linked?.check(tables) ?? []) report(message, path);
  return linked?.terrain;
}
