// Keeping track of which enemy summoned which.
import { livingRow } from './combatant.js';
import { edit } from './edit.js';
import type { WorldState } from './world-state.js';

const NONE: readonly number[] = [];

/** Puts enemies on a summoner's list, with these bits of `Trait`. */
export function enlistAdds(state: WorldState, summoner: number, adds: readonly number[], traits: number): void {
  for (const add of adds) {
    const rows = edit(state, add, 'summon');
    rows.traits[add] |= traits;
    rows.summoner[add] = rows.id[summoner];
    rows.adds[summoner] ??= [];
    rows.adds[summoner].push(rows.id[add]);
  }
}

/** The rows of an enemy's living adds. */
export function livingAdds(state: WorldState, row: number): readonly number[] {
  const ids = state.rows.adds[row];
  return ids ? ids.map((id) => livingRow(state, id)).filter((add) => add >= 0) : NONE;
}

/** Like `livingAdds`, but it also takes the dead off the list. Reads must not do that, since the list is hashed. */
export function pruneAdds(state: WorldState, row: number): readonly number[] {
  const { rows } = state;
  const adds = livingAdds(state, row);
  rows.adds[row] &&= adds.length > 0 ? adds.map((add) => rows.id[add]) : undefined;
  return adds;
}
