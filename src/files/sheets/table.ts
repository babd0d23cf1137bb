/** Reads the rows under a sheet's header into fields. */

import { formatPath, type Path, show } from '../../content/problems.js';
import type { Place } from '../errors.js';
import { cellReader, holdsNumbers } from './cells.js';
import { type Column, type Kind, normalizeName } from './columns.js';
import { asHeader, HEADER_ROWS, type Header, type Renames } from './header.js';
import { readHeadings } from './headings.js';
import { labelRows } from './labels.js';
import type { SheetMessages } from './messages.js';
import { decimalMarks, type Notation } from './numerals.js';
import { type Cell, cellPlace, isBlank, type Row, type Sheet } from './sheet.js';

const SUMMARY = /^((grand|sub) ?)?(totals?|sum|summe|average|avg|mean|median):?$/i;

export type Fields = Record<string, unknown>;

export interface Table {
  readonly kind: Kind;
  /** `spare` holds the cells of the columns that name no field, by their headings. */
  readonly entries: readonly { readonly row: Row; readonly fields: Fields; readonly spare: Fields }[];
  /** The position of the cell that holds the field at `path`. Without one, it is the cell with the row's id. */
  place(row: Row, path: Path): Place;
}

function notationOf({ separator }: Sheet, body: readonly Row[], columns: ReadonlyMap<number, Column>): Notation {
  const marks = new Set<string>();
  const numeric = new Set([...columns].filter(([, column]) => holdsNumbers(column)).map(([at]) => at));
  for (const { cells } of body) {
    for (const at of numeric) {
      const cell = cells[at];
      if (typeof cell === 'string' && /[.,]/.test(cell)) for (const mark of decimalMarks(cell)) marks.add(mark);
    }
  }
  return { decimalComma: marks.has(','), decimalPoint: marks.has('.'), separator };
}

const firstOf = ({ cells }: Row): string => `${cells.find((cell) => !isBlank(cell))}`;
export const isComment = (row: Row): boolean => /^(#(\s|$)|\/\/|```)/.test(firstOf(row));
export const isTotalRow = (row: Row, key: number): boolean =>
  SUMMARY.test(isBlank(row.cells[key]) ? firstOf(row) : `${row.cells[key]}`);

/** Returns the reason to skip a row that repeats the header or is a comment, and undefined for any other row. */
function reasonToSkip(row: Row, header: Row, key: number): string | undefined {
  const normalized = (cell: Cell | undefined): string => normalizeName(`${cell ?? ''}`);
  const same = (heading: Cell, at: number): boolean => normalized(heading) === normalized(row.cells[at]);
  if (same(header.cells[key], key) && header.cells.every(same)) return 'repeats the header';
  return isComment(row) ? 'is a comment' : undefined;
}

/** Returns the rows that hold data, and adds a note to `skipped` for each of the others. */
function bodyOf(
  sheet: Sheet,
  {
    index,
    columns,
    key,
    renames,
  }: { index: number; columns: ReadonlyMap<number, Column>; key: number; renames: Renames },
  skipped: string[],
  messages: SheetMessages,
): Row[] {
  const body: Row[] = [];
  const below = sheet.rows.slice(index + 1);
  const reasonFor = (row: Row): string | undefined => reasonToSkip(row, sheet.rows[index], key);
  const top = below.slice(0, HEADER_ROWS).filter((row) => !reasonFor(row));
  const labels = new Map(labelRows(top, columns, key).map((what, at) => [top[at], `holds the columns' ${what}`]));
  for (const row of below) {
    const reason = labels.get(row) ?? reasonFor(row);
    if (reason) skipped.push(`left out row ${row.number}, which ${reason}`);
    else if ((asHeader(row, renames)?.known ?? 0) > 1) {
      // Its rows would be read under the first table's headings.
      const advice = 'move it to a sheet or file of its own';
      messages.refuse(cellPlace(sheet, row, 0), `a second table starts here, with other columns; ${advice}`);
      break;
    } else body.push(row);
  }
  const end =
    Math.max(
      0,
      body.findLastIndex((row) => !isTotalRow(row, key)),
    ) + 1;
  for (const { number } of body.splice(end)) skipped.push(`left out row ${number}, which sums up the others`);
  return body;
}

/**
 * Detects a stray separator or quote in a CSV row, which moves cells into the wrong columns. Returns the column and a
 * message.
 */
function findShift(
  { separator }: Sheet,
  { cells }: Row,
  width: number,
  shortest: number,
): [number, string] | undefined {
  if (separator === undefined) return undefined;
  // A blank cell too many is harmless if every row has it, or if no decimal comma can have caused it.
  const surplus = cells.slice(width).some((cell) => !isBlank(cell));
  if (surplus || (separator === ',' && cells.length > Math.max(width, shortest))) {
    const advice = `put quotes round a cell that holds ${show(separator)}`;
    return [width, `this row has ${cells.length} cells, but the header has ${width}; ${advice}`];
  }
  const holdsNextRow = (cell: Cell): boolean => `${cell}`.includes('\n') && `${cell}`.split(separator).length >= width;
  const at = width > 1 ? cells.findIndex((cell) => holdsNextRow(cell) && !/^[[{]/.test(`${cell}`)) : -1;
  return at < 0 ? undefined : [at, 'a quote opens here and takes in the next row; close it, or remove it'];
}

/** Returns notes on rows that were accepted but may be mistakes, such as a heading or a differently spelt id. */
function suspiciousRows({ needs: [key], signs }: Kind, entries: Table['entries'], columnCount: number): string[] {
  const noun = signs ? 'row of its table' : 'type';
  const spellings = new Map<string, unknown>();
  return entries.flatMap(({ row, fields }) => {
    const id = fields[key] as string;
    const first = spellings.get(normalizeName(id)) ?? id;
    spellings.set(normalizeName(id), first);
    if (first !== id) return `took ${show(id)} in row ${row.number} for another ${noun} than ${show(first)}`;
    if (SUMMARY.test(id))
      return `took ${show(id)} in row ${row.number} for a ${noun}; if it is a sum, start it with "# "`;
    const isBare = columnCount > 1 && Object.keys(fields).length === 1;
    return isBare ? `took ${show(id)} in row ${row.number} for a ${noun}; if it is a heading, start it with "# "` : [];
  });
}

/** Returns a note for each column of `data` that holds both numbers and text. */
function textAmongNumbers(entries: Table['entries']): string[] {
  const headings = new Set(entries.flatMap(({ spare }) => Object.keys(spare)));
  return [...headings].flatMap((heading) => {
    const filled = entries.filter(({ spare }) => Object.hasOwn(spare, heading));
    const texts = filled.filter(({ spare }) => typeof spare[heading] === 'string');
    if (texts.length === 0 || !filled.some(({ spare }) => typeof spare[heading] === 'number')) return [];
    const [{ row, spare }] = texts;
    const others = texts.length > 1 ? `, and ${texts.length - 1} more,` : '';
    return `kept ${show(spare[heading])} in row ${row.number}${others} as text, although column ${show(heading)} has numbers`;
  });
}

const asWritten = (cell: Cell): string => (cell instanceof Date ? cell.toJSON() : `${cell}`);

function put(fields: Fields, path: readonly string[], value: unknown): void {
  let holder = fields;
  for (const key of path.slice(0, -1)) {
    holder[key] ??= {};
    holder = holder[key] as Fields;
  }
  const key = path[path.length - 1];
  // A column of `data` may have any name.
  if (key === '__proto__') Object.defineProperty(holder, key, { value, enumerable: true });
  else holder[key] = value;
}

export function readTable(sheet: Sheet, found: Header, renames: Renames, messages: SheetMessages): Table {
  const { kind } = found;
  const header = sheet.rows[found.index];
  const columns = readHeadings(sheet, found, messages);
  const indexOf = new Map([...columns].map(([at, { name }]) => [name, at]));
  const key = indexOf.get(kind.needs[0]) as number;
  const placeAt = (row: Row, at: number): Place => cellPlace(sheet, row, at, columns.get(at)?.name);

  const skipped = found.index > 0 ? [`left out what is above the header in row ${header.number}`] : [];
  const body = bodyOf(sheet, { index: found.index, columns, key, renames }, skipped, messages);

  const notation = notationOf(sheet, body, columns);
  const readers = new Map([...columns].map(([at, column]) => [at, cellReader(column, notation)]));
  /** For a column such as `do.damage`, the one that gives all of `do`. */
  const wholeOf = ({ path }: Column): number | undefined => (path.length > 1 ? indexOf.get(path[0]) : undefined);
  const shortest = body.length > 1 ? body.reduce((least, { cells }) => Math.min(least, cells.length), Infinity) : 0;
  const entries = body.flatMap((row) => {
    const shift = findShift(sheet, row, header.cells.length, shortest);
    if (shift) return messages.refuse(placeAt(row, shift[0]), shift[1]) ?? [];
    const before = messages.problems.length;
    const [fields, spare]: Fields[] = [{}, {}];
    for (const [at, cell] of row.cells.entries()) {
      const [column, read] = [columns.get(at), readers.get(at)];
      if (!column || !read || isBlank(cell)) continue;
      const report = (message: string, path: Path = []): null => {
        const inner = path.length > 1 ? `${formatPath(path)}: ` : '';
        return messages.refuse(placeAt(row, at), inner + message);
      };
      if (column.spare) put(spare, column.path.slice(1), read(cell, () => null) ?? asWritten(cell));
      else if (!isBlank(row.cells[wholeOf(column) ?? -1]))
        report(`this row gives all of ${column.path[0]} too; fill in one or the other`);
      else put(fields, column.path, read(cell, report));
    }
    const given = Object.keys(fields).length;
    if (given === 0) skipped.push(`left out row ${row.number}, which fills no field`);
    else if (row.cells.length < header.cells.length) {
      skipped.push(
        `row ${row.number} ends after ${row.cells.length} of ${header.cells.length} cells; the rest are blank`,
      );
    }
    for (const name of given > 0 ? kind.needs : []) {
      if (!(name in fields))
        messages.refuse(placeAt(row, indexOf.get(name) as number), 'is blank; fill it in, or delete the row');
    }
    return given > 0 && messages.problems.length === before ? [{ row, fields, spare }] : [];
  });
  messages.note(sheet, skipped);
  messages.note(sheet, textAmongNumbers(entries));
  messages.note(sheet, suspiciousRows(kind, entries, [...columns.values()].filter(({ spare }) => !spare).length));

  const place = (row: Row, path: Path): Place => {
    for (let depth = path.length; depth > 0; depth--) {
      const at = indexOf.get(path.slice(0, depth).join('.'));
      if (at !== undefined) return placeAt(row, at);
    }
    return placeAt(row, key);
  };
  return { kind, entries, place };
}
