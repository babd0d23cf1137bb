import { Trait } from './enemies.js';
import type { Census, WorldState } from './world-state.js';

export function emptyCensus(typeCount: number): Census {
  return {
    living: 0,
    transients: 0,
    protectedTransients: 0,
    transientBosses: 0,
    residents: 0,
    orbiters: 0,
    goneRows: 0,
    byType: new Int32Array(typeCount),
    oldestEvictable: 0,
  };
}

/** Counts a life in (`change` 1) or out (-1). */
export function countLife(state: WorldState, row: number, change: 1 | -1): void {
  const { census, enemies } = state;
  const traits = enemies.traits[row];
  census.living += change;
  census.byType[enemies.type[row]] += change;
  if (state.types[enemies.type[row]].movement === 'orbit') census.orbiters += change;
  if (traits & Trait.resident) return;
  census.transients += change;
  if (traits & Trait.protected) census.protectedTransients += change;
  if (state.types[enemies.type[row]].boss) census.transientBosses += change;
}

export function recount(state: WorldState): void {
  const { census, enemies } = state;
  Object.assign(census, emptyCensus(state.types.length));
  for (let row = 0; row < enemies.count; row++) {
    if (enemies.slot[row] >= 0) countLife(state, row, 1);
    if (enemies.traits[row] & Trait.gone) census.goneRows++;
    if (enemies.traits[row] & Trait.resident) census.residents++;
  }
}
