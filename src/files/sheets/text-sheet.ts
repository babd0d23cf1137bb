/** CSV and TSV. */

import { CsvError, parse } from 'csv-parse/sync';
import { errorAt, fileError } from '../errors.js';
import type { InputFile } from '../input.js';
import { findHeader, HEADER_ROWS, incompleteHeader, type Renames } from './header.js';
import { isBlank, MAX_CELLS, MAX_COLUMNS, MAX_ROWS, type Row, type Sheet, TOO_MANY_CELLS } from './sheet.js';

const SEPARATORS = [',', ';', '\t', '|'];
/** How much of a file is tried with each separator. */
const SAMPLE_LENGTH = 256 * 1024;

interface TextRow extends Row {
  /** The line on which the row starts. It differs from `number` after any cell that holds a line break. */
  readonly line: number;
}

function occurrences(text: string, character: string): number {
  let count = 0;
  for (let at = text.indexOf(character); at >= 0; at = text.indexOf(character, at + 1)) count++;
  return count;
}

/** Parses at most `to` rows. It stops at the first badly quoted cell, and then also returns the line of that row. */
function split(text: string, separator: string, to?: number): { rows: TextRow[]; badQuoteLine?: number } {
  const rows: TextRow[] = [];
  let [number, line] = [1, 1];
  const keep = (record: string[]): null => {
    const cells = record.map((cell) => cell.trim());
    if (!cells.every(isBlank)) rows.push({ number, line, cells });
    number++;
    line += record.reduce((lines, cell) => lines + occurrences(cell, '\n'), 1);
    return null;
  };
  const lenient = { relax_column_count: true, relax_quotes: true, trim: true };
  try {
    parse(text, { delimiter: separator, record_delimiter: '\n', ...lenient, to, on_record: keep });
    return { rows };
  } catch (error) {
    if (error instanceof CsvError) return { rows, badQuoteLine: line };
    throw error;
  }
}

/** The separator is the one under which a header names the most fields. */
function findSeparator(text: string, renames: Renames): string {
  const sample = text.slice(0, SAMPLE_LENGTH);
  const scores = SEPARATORS.map((separator) => {
    if (!sample.includes(separator)) return 0;
    const { rows } = split(sample, separator, 2 * HEADER_ROWS);
    const header = findHeader(rows, renames);
    if (!header) return incompleteHeader(rows, renames) ? 0.5 : 0;
    // A header that knows only `id` still splits better under the right separator.
    return header.known + (rows[header.index].cells.length > 1 ? 0.5 : 0);
  });
  return SEPARATORS[scores.indexOf(Math.max(...scores))];
}

export function readTextSheet(file: InputFile, renames: Renames): Sheet {
  const text = file.text().replace(/\r\n?/g, '\n');
  const lineCount = occurrences(text, '\n');
  if (lineCount > MAX_ROWS) throw fileError(file.name, TOO_MANY_CELLS);
  const separator = findSeparator(text, renames);
  if (lineCount + occurrences(text, separator) > MAX_CELLS) throw fileError(file.name, TOO_MANY_CELLS);
  const { rows, badQuoteLine } = split(text, separator);
  if (rows.some(({ cells }) => cells.length > MAX_COLUMNS)) throw fileError(file.name, TOO_MANY_CELLS);
  if (badQuoteLine !== undefined) {
    const message = 'a quoted cell in this row does not end with its quote; inside a cell, write a quote twice';
    throw errorAt({ file: file.name, line: badQuoteLine, column: 1 }, message);
  }

  let lines: string[] | undefined;
  const position = (row: Row, cell: number): { line: number; column: number } => {
    lines ??= text.split('\n');
    let { line } = row as TextRow;
    let [at, passed, quoted, fresh] = [0, 0, false, true];
    while (passed < cell) {
      const character = lines[line - 1][at];
      if (character === undefined) {
        if (!quoted || line === lines.length) break;
        [line, at] = [line + 1, 0];
        continue;
      }
      at++;
      if (character === '"' && (quoted || fresh)) quoted = !quoted;
      else if (character === separator && !quoted) [passed, fresh] = [passed + 1, true];
      else if (character !== ' ' && !quoted) fresh = false;
    }
    return { line, column: at + 1 };
  };
  return { file: file.name, separator, rows, position };
}
