import type { PackTables } from '../pack/tables.js';
import { openTerrain } from './open-terrain.js';
import type { Terrain, TerrainFactory, TerrainHost } from './terrain.js';

/** Makes the kind of terrain whose code the pack carries. */
export function createTerrain(pack: PackTables, host: TerrainHost): Terrain {
  return (pack.terrain as TerrainFactory | undefined)?.(pack, host) ?? openTerrain(pack.bounds);
}
