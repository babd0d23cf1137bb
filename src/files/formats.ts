import { PACK } from '../sim/pack/fields/pack.js';
import { fileError } from './faults.js';
import type { Format } from './importer.js';
import { isLdtk, isTiled } from './maps/recognise.js';
import { isDatabase, isScript } from './rathena/recognise.js';
import { textSheet, workbook } from './sheets/formats.js';

/** How much of a file says whether it is YAML. */
const OPENING_BYTES = 64 * 1024;

/** Part of a pack, in YAML or JSON. `include` reads it itself, since it may include more. */
export const packFormat: Format = {
  name: 'a pack file',
  recognises: ({ name, bytes }) => {
    const lines = bytes.toString('utf8', 0, OPENING_BYTES).split(/[\r\n]+/, 1000);
    const first = lines.map((line) => line.trim()).find((line) => !/^(#|---|%YAML|$)/.test(line)) ?? '';
    const key = /^["']?([$\w]+)["']?:(\s|$)/.exec(first)?.[1] ?? '';
    // The name only decides for a file whose content is in no other format, so that a slip gets YAML's message.
    return /^\{\s*("|$|\w+:)/.test(first) || Object.hasOwn(PACK.fields, key) || /\.(ya?ml|json)$/i.test(name);
  },
  options: [],
  load:
    async () =>
    ([file]) => {
      throw fileError(file.name, 'is no spreadsheet, map or monster database; if it is a pack, use mobwright check');
    },
};

const MAP_OPTIONS = ['layer', 'class', 'typeProperty', 'countProperty', 'walls'] as const;

/** The first that recognises a file reads it. Spreadsheets come last, since nearly any text could be one. */
export const FORMATS: readonly Format[] = [
  workbook,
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
  packFormat,
  textSheet,
];
