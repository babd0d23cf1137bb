/** A rough reading of a workbook's XML, many times faster than the library's, that is good enough for counting. */
import { type Cell, columnIndex, isBlank, MOST_COLUMNS, type Row } from './sheet.js';

/** A start tag that bears on a cell's value, with the text after it. */
const SHEET_TAG = /<(?:\w+:)?(row|c|v|t)(?=[\s/>])([^<>]*)>([^<]*)/g;
const STRING_TAG = /<(?:\w+:)?(si|t)(?=[\s/>])[^<>]*>([^<]*)/g;

/** The texts that cells refer to by number. */
export function skimStrings(xml: string): string[] {
  const strings: string[] = [];
  for (const [, tag, text] of xml.matchAll(STRING_TAG)) {
    if (tag === 'si') strings.push('');
    else strings[strings.length - 1] += text;
  }
  return strings;
}

/** The rows that are not empty, with every value as text. */
export function* skimRows(xml: string, strings: readonly string[]): Generator<Row> {
  let cells: Cell[] = [];
  let [number, column, isShared] = [0, -1, false];
  for (const [, tag, attributes, text] of xml.matchAll(SHEET_TAG)) {
    if (tag === 'row') {
      if (!cells.every(isBlank)) yield { number, cells };
      [cells, number, column] = [[], number + 1, -1];
    } else if (tag === 'c') {
      const letters = /\sr=["']([A-Z]{1,3})/.exec(attributes)?.[1];
      column = letters ? columnIndex(letters) : column + 1;
      isShared = /\st=["']s["']/.test(attributes);
    } else if (column < MOST_COLUMNS) {
      while (cells.length < column) cells.push(null);
      cells[column] = ((isShared ? strings[Number(text)] : text) ?? '').trim();
    }
  }
  if (!cells.every(isBlank)) yield { number, cells };
}
