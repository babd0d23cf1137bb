import type { RestoreResult } from '../api/saves.js';
import { typeOf } from '../bodies/combatant.js';
import type { WorldState } from '../bodies/world-state.js';
import { livingRows } from '../read/views.js';

interface Living {
  ids: number[];
  types: string[];
}

export function listLiving(state: WorldState): Living {
  const rows = livingRows(state);
  return { ids: rows.map((row) => state.rows.id[row]), types: rows.map((row) => typeOf(state, row).id) };
}

function missingFrom(other: Living, { ids, types }: Living): number[] {
  let at = 0;
  return ids.filter((id, index) => {
    while (other.ids[at] < id) at++;
    return other.ids[at] !== id || other.types[at] !== types[index];
  });
}

export function changesSince(before: Living, state: WorldState): RestoreResult {
  const after = listLiving(state);
  return { added: missingFrom(before, after), removed: missingFrom(after, before) };
}
