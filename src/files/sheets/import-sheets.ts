import { parse } from 'node:path';
import { isMapping } from '../../content/mapping.js';
import { type Locate, PackError, type Path, type Problem, show } from '../../content/problems.js';
import { LIMITS } from '../../sim/pack/limits.js';
import { fileError } from '../errors.js';
import type { Imported, ImportOptions } from '../importer.js';
import type { InputFile } from '../input.js';
import { merge, type Part } from '../merge.js';
import { counted, listed } from '../wording.js';
import { normalizeName } from './columns.js';
import { findHeader, HEADER_WANTED, incompleteHeader, type Renames, renamesOf } from './header.js';
import { SheetMessages } from './messages.js';
import { cellPlace, type Row, type Sheet } from './sheet.js';
import { checkSize } from './size.js';
import { type Fields, readTable, type Table } from './table.js';

/** The rows that have given each id of one kind its fields so far, in the sheets of one file. */
type Definitions = Map<string, { table: Table; row: Row; fields: Fields }[]>;

function spawnsOf({ entries, place }: Table, file: string): Part {
  const locate: Locate = ({ path: [, index, ...field] }) =>
    typeof index === 'number' ? place(entries[index].row, field) : { file };
  return { fragment: { spawns: entries.map(({ fields }) => fields) }, locate };
}

function dropsOf({ entries, place }: Table, file: string): Part {
  const byEnemy = new Map<string, { rows: Row[]; drops: Fields[] }>();
  for (const { row, fields } of entries) {
    const { enemy, ...drop } = fields;
    const own = byEnemy.get(enemy as string) ?? { rows: [], drops: [] };
    byEnemy.set(enemy as string, own);
    own.rows.push(row);
    own.drops.push(drop);
  }
  const locate: Locate = ({ path: [, id, , index, ...field] }) => {
    const row = byEnemy.get(id as string)?.rows[typeof index === 'number' ? index : 0];
    return row ? place(row, field) : { file };
  };
  const enemies = Object.fromEntries([...byEnemy].map(([id, { drops }]) => [id, { drops }]));
  return { fragment: { enemies }, locate, dropsOnly: new Set(byEnemy.keys()) };
}

/** The path of a field that both give. */
function conflictingField(ours: Fields, theirs: Fields): Path | undefined {
  for (const [key, value] of Object.entries(ours)) {
    if (!Object.hasOwn(theirs, key)) continue;
    const other = theirs[key];
    const inner =
      key !== 'do' && isMapping(value) && isMapping(other)
        ? conflictingField(value, other)
        : other === value
          ? undefined
          : [];
    if (inner) return [key, ...inner];
  }
  return undefined;
}

/** Reads enemy types, skills, statuses or affixes. Sheets may each give some fields of one, but none gives it twice and no two disagree. */
function definitionsIn(table: Table, file: string, definitions: Definitions, messages: SheetMessages): Part {
  const { gives, needs } = table.kind;
  const types = new Map<string, { row: Row; fields: Fields }>();
  const spareData = new Set<string>();
  for (const { row, fields: all, spare } of table.entries) {
    const { [needs[0]]: key, ...fields } = all;
    const id = key as string;
    const first = types.get(id);
    if (first) {
      messages.refuse(table.place(row, []), `the id ${show(id)} is repeated: row ${first.row.number} has it too`);
      continue;
    }
    const earlier = definitions.get(id) ?? [];
    for (const other of earlier) {
      const path = conflictingField(fields, other.fields);
      if (!path) continue;
      const elsewhere = other.table.place(other.row, path).part;
      messages.refuse(table.place(row, path), `the id ${show(id)} is repeated, with another value in ${elsewhere}`);
    }
    definitions.set(id, [...earlier, { table, row, fields }]);
    const hasSpare = Object.keys(spare).length > 0;
    if (hasSpare && !fields.data && gives === 'enemies') spareData.add(id);
    types.set(id, { row, fields: hasSpare ? { ...fields, data: { ...spare, ...(fields.data as Fields) } } : fields });
  }
  const locate: Locate = ({ path: [, id, ...field] }) => {
    const type = types.get(id as string);
    return type ? table.place(type.row, field) : { file };
  };
  return {
    fragment: { [gives]: Object.fromEntries([...types].map(([id, { fields }]) => [id, fields])) },
    locate,
    spareData,
  };
}

/** Makes one fragment of a file's sheets. */
export async function importSheets(
  { name: file }: InputFile,
  options: ImportOptions,
  read: (renames: Renames) => Sheet[] | Promise<Sheet[]>,
): Promise<Imported> {
  const renames = renamesOf(file, options);
  const sheets = await read(renames);
  const headings = new Set<string>();
  const messages = new SheetMessages();
  const definitions = new Map<string, Definitions>();
  const parts: Part[] = [];
  const incompleteHeaders: Problem[] = [];
  for (const sheet of sheets) {
    const header = findHeader(sheet.rows, renames, sheet.name ?? parse(file).name);
    if (!header) {
      const near = incompleteHeader(sheet.rows, renames);
      if (near)
        incompleteHeaders.push({ path: '', message: `this row ${near.shortfall}`, ...cellPlace(sheet, near.row, 0) });
      const reason = near ? `row ${near.row.number} ${near.shortfall}` : 'it has no header';
      messages.note(sheet, [`left out, since ${sheet.rows.length > 0 ? reason : 'it is empty'}`]);
      continue;
    }
    const { gives } = header.kind;
    const near = gives === 'enemies' && incompleteHeader([sheet.rows[header.index]], renames);
    if (near) messages.note(sheet, [`took its rows for enemy types: it ${near.shortfall}`]);
    checkSize(file, header, sheet.rows);
    for (const cell of sheet.rows[header.index].cells) headings.add(normalizeName(`${cell}`));
    const table = readTable(sheet, header, renames, messages);
    messages.note(sheet, [`read ${counted(table.entries.length, 'row')} of ${gives}`]);
    if (gives === 'spawns' || gives === 'drops') parts.push((gives === 'spawns' ? spawnsOf : dropsOf)(table, file));
    else {
      const earlier: Definitions = definitions.get(gives) ?? new Map();
      definitions.set(gives, earlier);
      parts.push(definitionsIn(table, file, earlier, messages));
    }
  }
  const types = definitions.get('enemies')?.size ?? 0;
  if (types > LIMITS.types) messages.refuse({ file }, `has ${types} enemy types; the limit is ${LIMITS.types}`);
  if (messages.problems.length > 0) throw new PackError(messages.problems);
  if (parts.length === 0) {
    if (incompleteHeaders.length > 0) throw new PackError(incompleteHeaders);
    const empty = sheets.every(({ rows }) => rows.length === 0);
    const reason = empty ? 'is empty' : 'is no map, monster database or pack, and has no header row';
    throw fileError(
      file,
      `${reason}; a spreadsheet needs the columns ${HEADER_WANTED}, and --column names them if it has headings of its own`,
    );
  }
  const absent = Object.keys(options.columns ?? {}).filter((heading) => !headings.has(normalizeName(heading)));
  if (absent.length > 0)
    messages.notes.push(`${file}: has no column ${listed(absent.map(show))}, which --column names`);
  return { ...merge(parts), notes: messages.notes };
}
