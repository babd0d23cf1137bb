/** Says what each column under a header holds. */
import { show } from '../../content/problems.js';
import { listed } from '../wording.js';
import { type Column, columnOf } from './columns.js';
import type { Header } from './header.js';
import { hintFor } from './hints.js';
import type { SheetMessages } from './messages.js';
import { cellPlace, columnLetters, isBlank, type Sheet } from './sheet.js';

/** The columns that are read, by their index. Those that name no field go to `data`, if the table's rows have any. */
export function readHeadings(
  sheet: Sheet,
  { index, kind, names }: Header,
  messages: SheetMessages,
): Map<number, Column> {
  const header = sheet.rows[index];
  const columns = new Map<number, Column>();
  const firsts = new Map<string, number>();
  const notes: string[] = [];
  for (const [at, name] of names.entries()) {
    const column = columnOf(kind, name);
    if (!column) continue;
    const first = firsts.get(column.name);
    if (first !== undefined) {
      const message = `column ${columnLetters(first)} is ${column.name} too; rename or remove one of them`;
      messages.refuse(cellPlace(sheet, header, at, column.name), message);
      continue;
    }
    firsts.set(column.name, at);
    columns.set(at, column);
    if (!column.schema && header.cells[at] !== column.name)
      notes.push(`read column ${columnLetters(at)} as ${column.name}`);
  }
  if (firsts.has('data') && [...firsts.keys()].some((name) => name.startsWith('data.'))) {
    const place = cellPlace(sheet, header, firsts.get('data') as number, 'data');
    messages.refuse(place, 'give data as one column or as data.… columns, not both');
    columns.delete(firsts.get('data') as number);
  }

  const filled = new Set<number>();
  for (const { cells } of sheet.rows.slice(index + 1)) {
    for (const [at, cell] of cells.entries()) if (!isBlank(cell)) filled.add(at);
  }
  const taken = new Set(firsts.keys());
  const plain: string[] = [];
  for (const [at, cell] of header.cells.entries()) {
    if (columnOf(kind, names[at])) continue;
    const letters = columnLetters(at);
    if (isBlank(cell)) {
      if (filled.has(at)) notes.push(`left out column ${letters}, which has no heading`);
      continue;
    }
    const heading = `${cell}`.normalize('NFC');
    const [name, title, hint] = [
      `data.${heading}`,
      `column ${letters}, ${show(heading)}`,
      hintFor(heading, kind, taken),
    ];
    if (!kind.columns.has('data')) notes.push(`left out ${title}, which is no field${hint}`);
    else if (taken.has(name)) notes.push(`left out ${title}, since another column is ${name}`);
    else {
      taken.add(name);
      columns.set(at, { path: ['data', heading], name, spare: true });
      if (hint) notes.push(`kept ${title}, in data, since it is no field${hint}`);
      else plain.push(show(heading));
    }
  }
  messages.note(sheet, notes);
  if (plain.length > 0) messages.note(sheet, [`kept in data the columns that are no fields: ${listed(plain)}`]);
  return columns;
}
