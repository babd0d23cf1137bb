/** One spawn point, from a pack or from `addSpawn`. */
import { SPAWN } from '../sim/pack/fields/spawn.js';
import type { SpawnPoint } from '../sim/pack/tables.js';
import { compileValue } from './compile-value.js';
import { refuseProblems } from './problems.js';
import { readValue } from './read.js';
import { checkReferences } from './references.js';

export function compileSpawn(spawn: unknown): SpawnPoint {
  const point = compileValue(SPAWN, spawn);
  return point.patrol?.length === 0 ? { ...point, patrol: undefined } : point;
}

/** Validates and compiles a spawn point. @throws PackError with all of its problems. */
export function readSpawn(given: unknown, typeIds: ReadonlySet<string>): SpawnPoint {
  return compileSpawn(
    refuseProblems((report) => {
      const spawn = readValue(SPAWN, given ?? null, report);
      checkReferences(SPAWN, spawn, { 'enemy type': typeIds }, report);
      return spawn;
    }),
  );
}
