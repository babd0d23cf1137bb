import type { Importer, ImportOptions } from './importer.js';
import type { InputFile } from './input.js';

export interface Format {
  /** What messages call a file of it. */
  readonly name: string;
  /** Goes by content, never by the file's name. A companion file counts, so that the importer can say what to give. */
  readonly recognises: (file: InputFile) => boolean;
  /** The options that bear on it, besides `encoding`. */
  readonly options: readonly (keyof ImportOptions)[];
  /** True if all its files go to one call of the importer, as a database and its scripts do. */
  readonly together?: boolean;
  readonly load: () => Promise<Importer>;
}

/** The first that recognises a file reads it. Spreadsheets come last, since nearly any text could be one. */
export const FORMATS: readonly Format[] = [];
