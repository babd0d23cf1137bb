import { spell } from '../pack/plain-data.js';
import type { PackTables } from '../pack/tables.js';
import { Digest } from '../state/digest.js';

/** Equal for packs that say the same. Custom behaviours count by name and version, and types and tiers by order too. */
export function fingerprintOf(pack: PackTables): string {
  const types = pack.types.map(({ id, steering }) => [id, steering?.version]);
  const tiers = pack.waves?.phases.map((phase) => Object.keys(phase.tiers ?? {}));
  // Saves hold indices into these lists. A pack that has none of its own is spelt as it always was.
  const { effects, affixes, factions, skills, sharedSkills } = pack;
  const lists = [
    effects.map(({ name, version }) => `${name} ${version}`).sort(),
    ...[affixes, factions.slice(2), skills.slice(0, sharedSkills)].map((list) => list.map(({ id }) => id)),
  ];
  return new Digest().addText(spell([pack.stated(), types, tiers, lists.flat().length > 0 ? lists : undefined])).hex();
}
