/** Finds a sheet's header, and the kind of table that it starts. */
import { diagnose } from '../../content/nearest-name.js';
import { fileError } from '../errors.js';
import type { ImportOptions } from '../importer.js';
import { columnOf, KINDS, type Kind, normalizeName } from './columns.js';
import type { Cell, Row } from './sheet.js';

/** The field that each of the user's own headings stands for, keyed by `normalizeName`. */
export type Renames = ReadonlyMap<string, string>;

export interface Header {
  /** Its index among the rows. */
  readonly index: number;
  readonly kind: Kind;
  /** Its cells, with the user's own headings replaced by the fields that they stand for. */
  readonly names: readonly Cell[];
  /** How many of its cells name a field. */
  readonly known: number;
}

/** The header is among this many rows from the top, empty ones aside. */
export const HEADER_ROWS = 100;

export const HEADER_WANTED = 'id (for enemy types); enemy, x and y (for spawns); or enemy, item and chance (for drops)';

/** @throws PackError if a heading is said to stand for something that is no field. */
export function renamesOf(file: string, { columns = {} }: ImportOptions): Renames {
  for (const [theirs, ours] of Object.entries(columns)) {
    if (KINDS.some((kind) => columnOf(kind, ours))) continue;
    const fields = KINDS.flatMap((kind) => [...kind.columns.values()].map(({ name }) => name));
    throw fileError(file, `column ${theirs}: ${diagnose('field', ours, fields).message}`);
  }
  return new Map(Object.entries(columns).map(([theirs, ours]) => [normalizeName(theirs), ours]));
}

const keyOf = (cell: Cell): string => (cell === null ? '' : normalizeName(`${cell}`));

function renamed({ cells }: Row, renames: Renames): readonly Cell[] {
  if (renames.size === 0) return cells;
  const taken = new Set(cells.flatMap((cell) => renames.get(keyOf(cell)) ?? []).map(normalizeName));
  // With `--column Name=id`, the sheet's own `ID` gives way, and is kept as data.
  return cells.map((cell) => renames.get(keyOf(cell)) ?? (taken.has(keyOf(cell)) ? `data.${cell}` : cell));
}

/**
 * Reads a row as a header. Returns undefined if it lacks the required columns of every kind of table. `title` is the
 * name of the sheet or file.
 */
export function asHeader(row: Row, renames: Renames, title = ''): Omit<Header, 'index'> | undefined {
  const names = renamed(row, renames);
  const keys = new Set(names.map(keyOf));
  const headers = KINDS.filter(({ needs }) => needs.every((name) => keys.has(name))).map((kind) => ({
    kind,
    names,
    known: names.filter((cell) => columnOf(kind, cell)).length,
  }));
  const isMarked = ({ kind }: (typeof headers)[number]): boolean =>
    kind.signs?.title.test(normalizeName(title)) ||
    names.some((cell) => kind.signs?.column.test(keyOf(cell)) && columnOf(kind, cell));
  const plain = headers.find(({ kind }) => !kind.signs);
  // A table of monsters may well have a column called `Skill` or `Status`, and any list of tasks has the latter.
  if (!plain) return headers.find(({ known }) => known > 1);
  return (plain.kind.gives === 'enemies' && !keys.has('hp') && headers.find(isMarked)) || plain;
}

/** Says which column is missing from the first of these rows that is nearly a header of spawns or drops. */
export function incompleteHeader(rows: readonly Row[], renames: Renames): { row: Row; shortfall: string } | undefined {
  for (const row of rows.slice(0, HEADER_ROWS)) {
    const keys = new Set(renamed(row, renames).map(keyOf));
    for (const { gives, needs } of KINDS) {
      const given = needs.filter((name) => keys.has(name));
      const missing = needs.find((name) => !keys.has(name));
      if (given.length !== 2 || !missing) continue;
      return { row, shortfall: `has the columns ${given.join(' and ')}, but ${gives} also need one called ${missing}` };
    }
  }
  return undefined;
}

/** Finds the row that names the most fields, so that a title above it may say anything. */
export function findHeader(rows: readonly Row[], renames: Renames, title = ''): Header | undefined {
  let best: Header | undefined;
  for (const [index, row] of rows.slice(0, HEADER_ROWS).entries()) {
    const header = asHeader(row, renames, title);
    if (!header) continue;
    // Stop at the first convincing header, so that a second table further down is not chosen instead.
    if (best && best.known > 1) break;
    if (!best || header.known > best.known) best = { index, ...header };
  }
  return best;
}
