import { TextDecoder } from '@exodus/bytes/encoding.js';
import { expected, type Report, show } from '../content/problems.js';
import { readText } from '../content/simple-values.js';
import type { Field } from '../sim/pack/field.js';
import type { ImportOptions } from './importer.js';

const NAME = { type: ['string', 'number'], minLength: 1 };

/** One name or a list of them, which is always read as a list. */
const NAMES = {
  type: 'custom',
  schema: { anyOf: [NAME, { type: 'array', items: NAME }] },
  read: (value: unknown, report: Report) =>
    Array.isArray(value)
      ? value.map((name, index) => readText(name, (message) => report(message, [index])))
      : [readText(value, report)],
} as const;

function readEncoding(value: unknown, report: Report): string | null {
  if (typeof value !== 'string') return report(expected('an encoding such as windows-1252', value));
  try {
    return new TextDecoder(value).encoding;
  } catch {
    return report(`unknown encoding ${show(value)}; give one such as windows-1252, utf-16 or shift_jis`);
  }
}

function readWalls(value: unknown, report: Report): ImportOptions['walls'] | null {
  const written = readText(value, report);
  if (written === null) return null;
  const [, layer, listed] = /^(.+)=([^=]*)$/s.exec(written) ?? [];
  if (layer === undefined) return { layer: written };
  const values = listed.split(',').map((part) => (/^\d+$/.test(part.trim()) ? Number(part) : Number.NaN));
  return values.some(Number.isNaN)
    ? report(expected('a layer, or a layer and whole numbers such as Collisions=1,3', value))
    : { layer, values };
}

const MAP_SIZE = '^([1-9]\\d{0,5})[xX×]([1-9]\\d{0,5})$';

function readMapSize(value: unknown, report: Report): ImportOptions['size'] | null {
  const match = typeof value === 'string' && new RegExp(MAP_SIZE).exec(value);
  return match
    ? [Number(match[1]), Number(match[2])]
    : report(expected('cells as WIDTHxHEIGHT, such as 400x400', value));
}

/** `ImportOptions` as they are written, on the command line and in `include` alike. */
export const importOptionFields = {
  /** The encoding of a text file that is not UTF-8, such as windows-1252. */
  encoding: { type: 'custom', schema: { type: 'string' }, read: readEncoding },
  /** Tiled and LDtk: the layer, or layers, whose objects are spawns. */
  layer: NAMES,
  /** Tiled and LDtk: the class or entity, or a list of them, whose objects are spawns. */
  class: NAMES,
  /** Tiled and LDtk: where the enemy type is. A property, `"@name"`, `"@class"` or `"@layer"`. */
  typeProperty: { type: 'text' },
  /** Tiled and LDtk: the property that holds how many to spawn. */
  countProperty: { type: 'text' },
  /** Tiled and LDtk: the layer whose cells block. `Collisions=1,3` takes only those IntGrid values. */
  walls: { type: 'custom', schema: { type: 'string' }, read: readWalls },
  /** LDtk: the level to read. Without it, the first. */
  level: { type: 'text' },
  /** rAthena: the map whose spawns to take. */
  map: { type: 'text' },
  /** rAthena: the map's size in cells, such as 400x400. */
  size: { type: 'custom', schema: { type: 'string', pattern: MAP_SIZE }, read: readMapSize },
  /** rAthena: the side of a cell in your units. Without it, 50. */
  cell: { type: 'length', positive: true },
  /** rAthena: read the database as a renewal one. */
  renewal: { type: 'flag' },
} as const satisfies Record<keyof ImportOptions, Field>;

export const importOptions = { type: 'block', fields: importOptionFields } as const;

/** An entry of `include` in its long form. */
export const includeEntry = {
  type: 'block',
  fields: {
    /** The path, relative to this file. */
    file: { type: 'text', required: true },
    ...importOptionFields,
  },
} as const satisfies Field;
