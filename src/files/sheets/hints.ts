/** Suggests the field that an unknown heading may mean. A wrong hint is worse than none, so these are sparing. */
import { show } from '../../content/problems.js';
import { type Kind, normalizeName } from './columns.js';

/** What other games' tables commonly call our fields, as `normalizeName` gives it. */
const SYNONYMS: Readonly<Record<string, RegExp>> = {
  hp: /^((max|base)?(hp|health|life|hitpoints)|(hp|health|life)max)$/,
  damage: /^(base)?(attack|atk|dmg|attackpower|attackdamage|strength)$/,
  defense: /^(base)?def$/,
  speed: /^(move|movement)speed$/,
  attackRange: /^(att|atk|attack)(range|dist|distance)$/,
  xp: /^(base)?(exp|experience)$/,
  level: /^(lv|lvl)$/,
};

/** A name shorter than this is one letter away from too many other words: `mp` is no misspelt `hp`. */
const SHORTEST_MISSPELT = 4;

/** True if one letter was added, dropped, changed or swapped with the next, other than the first. */
function isMisspelling(written: string, name: string): boolean {
  if (written.replace(/(\D)\1/, '$1') === name) return true;
  if (written.length < SHORTEST_MISSPELT || /\d/.test(written)) return false;
  let at = 0;
  while (at < written.length && written[at] === name[at]) at++;
  const agree = (a: number, b: number): boolean => written.slice(at + a) === name.slice(at + b);
  const swapped = written[at] === name[at + 1] && written[at + 1] === name[at] && agree(2, 2);
  return at > 0 && (agree(1, 0) || agree(0, 1) || agree(1, 1) || swapped);
}

/** The end of a note on an unknown heading. `taken` are the fields that the sheet already has columns for. */
export function hintFor(heading: string, { columns }: Kind, taken: ReadonlySet<string>): string {
  const key = normalizeName(heading);
  const free = [...columns].filter(([, { name }]) => !taken.has(name) && name !== 'data');
  const misspelt = free.find(([name]) => isMisspelling(key, name));
  if (misspelt) return `; did you mean ${show(misspelt[1].name)}?`;
  const synonym = free.find(([, { name }]) => Object.hasOwn(SYNONYMS, name) && SYNONYMS[name].test(key));
  return synonym ? `; if it is ${synonym[1].name}, say so with --column` : '';
}
