import { fileError } from '../errors.js';
import type { Format } from '../importer.js';
import type { InputFile } from '../input.js';

const startsWith = ({ bytes }: InputFile, hex: string): boolean => bytes.toString('hex', 0, hex.length / 2) === hex;

const ZIP = '504b0304';
/** The container of `.xls` files, and of any workbook with a password. */
const COMPOUND_FILE = 'd0cf11e0';

export const workbook: Format = {
  name: 'a workbook',
  recognises: (file) => startsWith(file, ZIP) || startsWith(file, COMPOUND_FILE),
  options: ['columns'],
  load: async () => {
    const { readWorkbookSheets } = await import('./workbook.js');
    const { importSheets } = await import('./import-sheets.js');
    return async ([file], options) => {
      if (startsWith(file, ZIP)) return importSheets(file, options, (renames) => readWorkbookSheets(file, renames));
      throw fileError(file.name, 'is an old .xls workbook, or has a password; save it as .xlsx or CSV, without one');
    };
  },
};

export const textSheet: Format = {
  name: 'a spreadsheet',
  recognises: () => true,
  options: ['columns'],
  load: async () => {
    const { readTextSheet } = await import('./text-sheet.js');
    const { importSheets } = await import('./import-sheets.js');
    return ([file], options) => importSheets(file, options, (renames) => [readTextSheet(file, renames)]);
  },
};
