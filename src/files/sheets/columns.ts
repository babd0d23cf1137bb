/** The three kinds of table, whose columns are taken from the declarations of the pack's fields. */
import type { Field, Fields } from '../../sim/pack/field.js';
import { DROP, ENEMY } from '../../sim/pack/fields/enemy.js';
import { SPAWN } from '../../sim/pack/fields/spawn.js';
import type { Cell, Row } from './sheet.js';

export interface Column {
  /** The keys that lead to its field. */
  readonly path: readonly string[];
  readonly name: string;
  /** Absent for a column of `data`, which may hold anything. */
  readonly schema?: Field;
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

const KINDS = [
  kind('spawns', ['enemy', 'x', 'y'], SPAWN.fields),
  kind('drops', ['enemy', 'item', 'chance'], { enemy: { type: 'id' }, ...DROP }),
  kind('enemies', ['id'], { id: { type: 'id' }, ...ENEMY.fields }),
];

export const HEADER_WANTED = 'id (for enemy types); enemy, x and y (for spawns); or enemy, item and chance (for drops)';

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

export interface Header {
  /** Its index among the rows. */
  readonly index: number;
  readonly kind: Kind;
  /** How many of its cells name a field. */
  readonly known: number;
}

/** The header is among this many rows from the top, empty ones aside. */
export const HEADER_ROWS = 100;

const namesIn = ({ cells }: Row): Set<string> =>
  new Set(cells.map((cell) => (typeof cell === 'string' ? normalizeName(cell) : '')));

/** Reads a row as a header. Returns undefined if it lacks the required columns of every kind of table. */
export function asHeader(row: Row): Omit<Header, 'index'> | undefined {
  const names = namesIn(row);
  const kind = KINDS.find(({ needs }) => needs.every((name) => names.has(name)));
  return kind && { kind, known: row.cells.filter((cell) => columnOf(kind, cell)).length };
}

/** Says which column is missing from the first of these rows that is nearly a header of spawns or drops. */
export function incompleteHeader(rows: readonly Row[]): { row: Row; shortfall: string } | undefined {
  for (const row of rows.slice(0, HEADER_ROWS)) {
    const names = namesIn(row);
    for (const { gives, needs } of KINDS) {
      const given = needs.filter((name) => names.has(name));
      if (given.length !== 2) continue;
      const missing = needs.find((name) => !names.has(name));
      return { row, shortfall: `has the columns ${given.join(' and ')}, but ${gives} also need one called ${missing}` };
    }
  }
  return undefined;
}

/** Finds the row that names the most fields, so that a title above it may say anything. */
export function findHeader(rows: readonly Row[]): Header | undefined {
  let best: Header | undefined;
  for (const [index, row] of rows.slice(0, HEADER_ROWS).entries()) {
    const header = asHeader(row);
    if (!header) continue;
    // Stop at the first convincing header, so that a second table further down is not chosen instead.
    if (best && best.known > 1) break;
    if (!best || header.known > best.known) best = { index, ...header };
  }
  return best;
}
