/** The kinds of table, whose columns are taken from the declarations of the pack's fields. */
import type { Field, Fields } from '../../sim/pack/field.js';
import { DROP, ENEMY } from '../../sim/pack/fields/enemy.js';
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
  readonly gives: 'spawns' | 'drops' | 'enemies';
  /** The columns that make a sheet this kind. Every row must fill them. */
  readonly needs: readonly string[];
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

/** A block has a column for each of its fields, such as `shot.speed`. */
function columnsOf(fields: Fields, above: readonly string[] = []): Column[] {
  return Object.entries(fields).flatMap(([key, schema]) => {
    const path = [...above, key];
    return schema.type === 'block' ? columnsOf(schema.fields, path) : [{ path, name: path.join('.'), schema }];
  });
}

function kind(gives: Kind['gives'], needs: string[], fields: Fields): Kind {
  return { gives, needs, columns: new Map(columnsOf(fields).map((column) => [normalizeName(column.name), column])) };
}

export const KINDS: readonly Kind[] = [
  kind('spawns', ['enemy', 'x', 'y'], SPAWN.fields),
  kind('drops', ['enemy', 'item', 'chance'], { enemy: { type: 'id' }, ...DROP }),
  kind('enemies', ['id'], { id: { type: 'id' }, ...ENEMY.fields }),
];

export function columnOf({ gives, columns }: Kind, heading: Cell): Column | undefined {
  if (typeof heading !== 'string') return undefined;
  const [, prefix, key] = (gives === 'enemies' && /^(data)\s*\.\s*(\S.*)$/i.exec(heading)) || [];
  if (!key) return columns.get(normalizeName(heading));
  // `data.myKey` keeps the key's case. In `Data.MyKey` or `DATA.KEY` the capitals are only the header's style, so they
  // are undone.
  let own = key;
  if (prefix !== 'data') own = prefix === 'DATA' ? key.toLowerCase() : key[0].toLowerCase() + key.slice(1);
  return { path: ['data', own], name: `data.${own}` };
}
