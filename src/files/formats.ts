import type { Importer, ImportOptions } from './importer.js';
import type { InputFile } from './input.js';
import { isLdtk, isTiled } from './maps/recognise.js';
import { isDatabase, isScript } from './rathena/recognise.js';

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

const MAP_OPTIONS = ['layer', 'class', 'typeProperty', 'countProperty', 'walls'] as const;

/** The first that recognises a file reads it. Spreadsheets come last, since nearly any text could be one. */
export const FORMATS: readonly Format[] = [
  {
    name: 'an LDtk project',
    recognises: isLdtk,
    options: [...MAP_OPTIONS, 'level'],
    load: async () => (await import('./ldtk/index.js')).importLdtk,
  },
  {
    name: 'a Tiled map',
    recognises: isTiled,
    options: MAP_OPTIONS,
    load: async () => (await import('./tiled/index.js')).importTiled,
  },
  {
    name: 'an rAthena file',
    recognises: (file) => isDatabase(file) || isScript(file),
    options: ['map', 'size', 'cell', 'renewal'],
    together: true,
    load: async () => (await import('./rathena/index.js')).importRathena,
  },
];
