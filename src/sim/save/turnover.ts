import type { RestoreResult } from '../api/saves.js';
import { isAlive, typeOf } from '../state/enemy.js';
import type { WorldState } from '../state/world-state.js';

interface Living {
  ids: number[];
  types: string[];
}

export function listLiving(state: WorldState): Living {
  const living: Living = { ids: [], types: [] };
  for (let row = 0; row < state.enemies.count; row++) {
    if (!isAlive(state, row)) continue;
    living.ids.push(state.enemies.id[row]);
    living.types.push(typeOf(state, row).id);
  }
  return living;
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
