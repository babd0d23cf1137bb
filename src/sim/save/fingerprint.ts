import { LIMITS } from '../pack/limits.js';
import type { PackTables } from '../pack/tables.js';
import { Digest } from '../state/digest.js';
import { isPlain } from './plain.js';

/** Text that is the same for equal data, whatever the order of its keys. A mesh or a function in `data` is passed over. */
function spell(value: unknown, within: readonly unknown[]): string {
  if (typeof value === 'string') return JSON.stringify(value);
  if (!isPlain(value)) return Object(value) === value ? '' : String(value);
  if (within.includes(value) || within.length > 2 * LIMITS.nesting) return '';
  const inside = [...within, value];
  const names = Object.keys(value).filter((name) => value[name] !== undefined);
  return `{${names.sort().map((name) => `${JSON.stringify(name)}:${spell(value[name], inside)}`)}}`;
}

/** Equal for packs that say the same. Custom behaviours count by name and version, and types and tiers by order too. */
export function fingerprintOf(pack: PackTables): string {
  const types = pack.types.map(({ id, steering }) => [id, steering?.version]);
  const tiers = pack.waves?.phases.map((phase) => Object.keys(phase.tiers ?? {}));
  return new Digest().addText(spell([pack.stated(), types, tiers], [])).hex();
}
