import { PACK } from '../sim/pack/fields/pack.js';
import { fileError } from './errors.js';
import { foreignBinary, foreignText } from './foreign.js';
import type { Format } from './importer.js';
import type { InputFile } from './input.js';
import { withoutJsonComments } from './json-comments.js';
import { isLevel } from './levels/recognise.js';
import { isLdtk, isTiled } from './maps/recognise.js';
import { isDatabase, isMapCache, isScript, isSkillList } from './rathena/recognise.js';
import { textSheet, workbook } from './sheets/formats.js';

/** Only this much of the start of a file is read to decide whether it is a pack. */
const OPENING_BYTES = 64 * 1024;

/** Part of a pack, in YAML or JSON. `include` reads it itself, since it may include more. */
export const packFormat: Format = {
  name: 'a pack file',
  recognises: ({ name, bytes }) => {
    const lines = withoutJsonComments(bytes.toString('utf8', 0, OPENING_BYTES)).split(/[\r\n]+/, 1000);
    const first = lines.map((line) => line.trim()).find((line) => !/^(#|---|%YAML|$)/.test(line)) ?? '';
    const key = /^["']?([$\w]+)["']?:(\s|$)/.exec(first)?.[1] ?? '';
    // The extension counts too, so that a pack with a typo in its first line gets a YAML error. The other formats have
    // been ruled out by now.
    return /^\{\s*("|$|\w+:)/.test(first) || Object.hasOwn(PACK.fields, key) || /\.(ya?ml|jsonc?)$/i.test(name);
  },
  options: [],
  load:
    async () =>
    ([file]) => {
      throw fileError(file.name, 'is no spreadsheet, map or monster database; if it is a pack, use mobwright check');
    },
};

const MAP_OPTIONS = ['layer', 'class', 'name', 'typeProperty', 'countProperty', 'walls', 'gaps', 'cell'] as const;

/**
 * A file is read by the first format that recognises it. Spreadsheets come last, since nearly any text could be one.
 */
const FORMATS: readonly Format[] = [
  {
    name: 'a level',
    recognises: isLevel,
    options: ['agent', 'up', 'scale', 'baked', 'cell'],
    load: async () => (await import('./levels/index.js')).importLevel,
  },
  workbook,
  foreignBinary,
  {
    name: 'an LDtk project',
    recognises: isLdtk,
    options: [...MAP_OPTIONS, 'level'],
    stage: 2,
    load: async () => (await import('./ldtk/index.js')).importLdtk,
  },
  {
    name: 'a Tiled map',
    recognises: isTiled,
    options: MAP_OPTIONS,
    stage: 2,
    load: async () => (await import('./tiled/index.js')).importTiled,
  },
  {
    name: 'an rAthena file',
    recognises: (file) => isDatabase(file) || isSkillList(file) || isScript(file),
    recognisesBytes: isMapCache,
    options: ['map', 'size', 'cell', 'renewal'],
    together: true,
    stage: 1,
    load: async () => (await import('./rathena/index.js')).importRathena,
  },
  foreignText,
  packFormat,
  textSheet,
];

export function formatOf(file: InputFile): Format {
  const binary = FORMATS.find(({ recognisesBytes }) => recognisesBytes?.(file));
  return binary ?? FORMATS.find(({ recognises }) => recognises(file)) ?? textSheet;
}
