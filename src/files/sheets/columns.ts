/** The kinds of table, whose columns are taken from the declarations of the pack's fields. */
import type { Field, Fields } from '../../sim/pack/field.js';
import { EFFECTS } from '../../sim/pack/fields/effects.js';
import { AFFIX, DROP, ENEMY } from '../../sim/pack/fields/enemy.js';
import { SKILL, STATUS } from '../../sim/pack/fields/skills.js';
import { SPAWN } from '../../sim/pack/fields/spawn.js';
import type { Cell } from './sheet.js';

export interface Column {
  /** The keys that lead to its field. */
  readonly path: readonly string[];
  readonly name: string;
  /** Absent for a column of `data`, which may hold anything. */
  readonly schema?: Field;
  /** True if its heading names no field, so that it is only kept in `data`. Nothing in it is an error. */
  readonly spare?: true;
}

export interface Kind {
  readonly gives: 'spawns' | 'drops' | 'enemies' | 'skills' | 'statuses' | 'affixes';
  /** The columns that make a sheet this kind. Every row must fill them. */
  readonly needs: readonly string[];
  /**
   * For a kind whose rows have ids, as enemy types do: what a sheet of it is called, and the columns, as `normalizeName`
   * gives them, that no table of monsters has.
   */
  readonly signs?: { readonly title: RegExp; readonly column: RegExp };
  /** Keyed by `normalizeName`. */
  readonly columns: ReadonlyMap<string, Column>;
}

/** Drops case and separators, so that `Attack Range`, `attack_range` and `attackRange` are the same name. */
export function normalizeName(name: string): string {
  return name
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[\s\p{Cf}_.-]+/gu, '');
}

/**
 * A block has a column for each of its fields, such as `shot.speed`, and a skill for each effect's, such as
 * `do.shot.speed`. Where a lone value may stand for a block, the block's name is a heading too: `do.damage`.
 */
function columnsOf(fields: Fields, above: readonly string[] = []): [heading: string, Column][] {
  return Object.entries(fields).flatMap(([key, schema]): [string, Column][] => {
    const path = [...above, key];
    const name = path.join('.');
    if (schema.type !== 'block')
      return [[name, { path, name, schema }], ...(name === 'do' ? columnsOf(EFFECTS.of, path) : [])];
    const inner = columnsOf(schema.fields, path);
    const bare = inner.find(([heading]) => heading === `${name}.${schema.bare}`);
    return bare ? [[name, bare[1]], ...inner] : inner;
  });
}

function kind(gives: Kind['gives'], needs: string[], fields: Fields, signs?: Kind['signs']): Kind {
  const columns = new Map(columnsOf(fields).map(([heading, column]) => [normalizeName(heading), column]));
  return { gives, needs, signs, columns };
}

/** The ids of these tables stand under `id`, or under the table's own word, such as `skill`. */
const keyed = (gives: Kind['gives'], word: string, { id: _, ...fields }: Fields, signs: Kind['signs']): Kind[] =>
  ['id', word].map((key) => kind(gives, [key], { [key]: { type: 'id' }, ...fields }, signs));

export const KINDS: readonly Kind[] = [
  kind('spawns', ['enemy', 'x', 'y'], SPAWN.fields),
  kind('drops', ['enemy', 'item', 'chance'], { enemy: { type: 'id' }, ...DROP }),
  kind('enemies', ['id'], { id: { type: 'id' }, ...ENEMY.fields }),
  ...keyed('skills', 'skill', SKILL.fields, { title: /^skills?$/, column: /^do/ }),
  ...keyed('statuses', 'status', STATUS.fields, { title: /^status(es)?$/, column: /^(seconds|persecond|prevents)$/ }),
  ...keyed('affixes', 'affix', AFFIX.fields, { title: /^affix(es)?$/, column: /^scaling/ }),
];

/** A field with keys of the user's own has a column for any of them: `data.color`, `resist.fire`. */
export function columnOf({ columns }: Kind, heading: Cell): Column | undefined {
  if (typeof heading !== 'string') return undefined;
  const [, prefix = '', key] = /^(\w+)\s*\.\s*(\S.*)$/.exec(heading) ?? [];
  const { name, schema } = columns.get(normalizeName(prefix)) ?? {};
  if (!name || (schema?.type !== 'data' && schema?.type !== 'table')) return columns.get(normalizeName(heading));
  // `data.myKey` keeps the key's case. In `Data.MyKey` or `DATA.KEY` the capitals are only the header's style, so they
  // are undone.
  let own = key;
  if (prefix !== name) own = prefix === name.toUpperCase() ? key.toLowerCase() : key[0].toLowerCase() + key.slice(1);
  return { path: [name, own], name: `${name}.${own}`, ...(schema.type === 'table' && { schema: schema.of }) };
}
