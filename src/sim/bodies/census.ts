import type { PackTables } from '../pack/tables.js';
import { Trait } from '../state/rows.js';
import { typeOf } from './combatant.js';
import { factionOf, isFriendly, isProtected } from './factions.js';
import type { Census, WorldState } from './world-state.js';

export function emptyCensus({ types, factions }: PackTables): Census {
  return {
    living: 0,
    transients: 0,
    protectedTransients: 0,
    mourners: 0,
    transientBosses: 0,
    residents: 0,
    orbiters: 0,
    touchers: 0,
    goneRows: 0,
    byType: new Int32Array(types.length),
    byFaction: new Int32Array(factions.length),
    transientsByFaction: new Int32Array(factions.length),
    oldestEvictable: 0,
  };
}

/** Counts a life in (`change` 1) or out (-1). */
export function countLife(state: WorldState, row: number, change: 1 | -1): void {
  const { census, rows } = state;
  const traits = rows.traits[row];
  const type = typeOf(state, row);
  census.living += change;
  census.byType[rows.type[row]] += change;
  census.byFaction[factionOf(state, row)] += change;
  if (type.kits[0].on['ally-death'].length > 0) census.mourners += change;
  if (type.movement === 'orbit') census.orbiters += change;
  if (!type.melee) census.touchers += change;
  if (traits & Trait.resident) return;
  census.transients += change;
  census.transientsByFaction[factionOf(state, row)] += change;
  if (isProtected(state, row)) census.protectedTransients += change;
  else if (row < census.oldestEvictable) census.oldestEvictable = row;
  if (type.boss && !isFriendly(state, row)) census.transientBosses += change;
}

export function recount(state: WorldState): void {
  const { census, rows } = state;
  Object.assign(census, emptyCensus(state.pack));
  for (let row = state.values.playerRows; row < rows.count; row++) {
    if (rows.slot[row] >= 0) countLife(state, row, 1);
    if (rows.traits[row] & Trait.gone) census.goneRows++;
    if (rows.traits[row] & Trait.resident) census.residents++;
  }
}
