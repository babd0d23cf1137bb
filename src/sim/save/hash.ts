import type { WorldState } from '../bodies/world-state.js';
import { spell } from '../pack/plain-data.js';
import { Digest } from '../state/digest.js';
import { exactJson } from './exact-json.js';
import { savedState } from './saved.js';

/** Goes by sorted names, so the order in which state is declared does not matter. */
export function hashState(state: WorldState): string {
  const { arrays, plain } = savedState(state);
  const digest = new Digest();
  for (const name of Object.keys(arrays).sort()) digest.addText(name).addBytes(arrays[name]);
  for (const name of Object.keys(plain).sort()) digest.addText(name).addText(exactJson(plain[name]));
  for (const { row, data } of state.players) {
    // No data counts as empty data, as it does for a `damageFormula`.
    digest.addText(`${row}${spell(data) || '{}'}`);
  }
  return digest.hex();
}
