import { isPlain } from '../pack/plain-data.js';
import type { PackTables } from '../pack/tables.js';
import { Digest } from '../state/digest.js';

/** Text that is the same for equal data, whatever the order of its keys. Empty for a mesh or a function in `data`. */
function spell(value: unknown, within: readonly unknown[] = []): string {
  if (typeof value === 'string') return JSON.stringify(value);
  if (value !== Object(value)) return value === undefined ? '' : String(value);
  if (!isPlain(value) || within.includes(value)) return '';
  const inside = [...within, value];
  let fields = '';
  for (const name of Object.keys(value).sort()) {
    const field = spell(value[name], inside);
    if (field) fields += `${JSON.stringify(name)}:${field},`;
  }
  return `{${fields}}`;
}

/** Equal for packs that say the same. Custom behaviours count by name and version, and types and tiers by order too. */
export function fingerprintOf(pack: PackTables): string {
  const types = pack.types.map(({ id, steering }) => [id, steering?.version]);
  const tiers = pack.waves?.phases.map((phase) => Object.keys(phase.tiers ?? {}));
  return new Digest().addText(spell([pack.stated(), types, tiers])).hex();
}
