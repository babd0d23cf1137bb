import type { Place } from '../errors.js';

/** Text is trimmed, and a blank cell is `null` or empty text. Only a workbook has other values than text. */
export type Cell = string | number | boolean | Date | null;

export interface Row {
  /** As the spreadsheet shows it, from 1. */
  readonly number: number;
  readonly cells: readonly Cell[];
}

export interface Sheet {
  readonly file: string;
  /** The sheet's name. Only a workbook has one. */
  readonly name?: string;
  /** The character between cells. Only a CSV or TSV file has one. */
  readonly separator?: string;
  /** The rows that are not empty. */
  readonly rows: readonly Row[];
  /** Where a cell starts in a text file. */
  readonly position?: (row: Row, column: number) => { line: number; column: number };
}

/** The limits of a sheet in Excel. */
export const MAX_ROWS = 1_048_576;
export const MAX_COLUMNS = 16_384;
export const MAX_CELL_LENGTH = 32_767;
/** The most cells in one file, blank ones included. */
export const MAX_CELLS = 5_000_000;
export const TOO_MANY_CELLS = `is too large; the limit is ${MAX_ROWS} rows, ${MAX_COLUMNS} columns and ${MAX_CELLS} cells, blank ones included`;

export const isBlank = (cell: Cell | undefined): cell is null | undefined | '' => cell == null || cell === '';

/** A, B, … Z, AA for 0, 1, … 25, 26. */
export function columnLetters(index: number): string {
  return (index < 26 ? '' : columnLetters(Math.floor(index / 26) - 1)) + String.fromCharCode(65 + (index % 26));
}

export function columnIndex(letters: string): number {
  return [...letters].reduce((sum, letter) => sum * 26 + letter.charCodeAt(0) - 64, 0) - 1;
}

/** What notes call a sheet. */
export function sheetTitle({ file, name }: Sheet): string {
  return name === undefined ? file : `${file}: sheet ${JSON.stringify(name)}`;
}

export function cellPlace(sheet: Sheet, row: Row, column: number, heading?: string): Place {
  const letters = columnLetters(column);
  const cell = `cell ${letters}${row.number} (row ${row.number}, column ${heading ?? letters})`;
  const part = sheet.name === undefined ? cell : `sheet ${JSON.stringify(sheet.name)}, ${cell}`;
  return { file: sheet.file, ...sheet.position?.(row, column), part };
}
