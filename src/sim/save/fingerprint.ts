import { spell } from '../pack/plain-data.js';
import type { PackTables } from '../pack/tables.js';
import { Digest } from '../state/digest.js';

/** Equal for packs that say the same. Custom behaviours count by name and version, and types and tiers by order too. */
export function fingerprintOf(pack: PackTables): string {
  const types = pack.types.map(({ id, steering }) => [id, steering?.version]);
  const tiers = pack.waves?.phases.map((phase) => Object.keys(phase.tiers ?? {}));
  return new Digest().addText(spell([pack.stated(), types, tiers])).hex();
}
