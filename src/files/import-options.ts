import { TextDecoder } from '@exodus/bytes/encoding.js';
import { isMapping } from '../content/mapping.js';
import { expected, type Report, show } from '../content/problems.js';
import { readText } from '../content/simple-values.js';
import { levelOptionFields } from '../navmesh/options.js';
import type { Field } from '../sim/pack/field.js';
import type { ImportOptions, LayerChoice } from './importer.js';

const NAME = { type: ['string', 'number'], minLength: 1 };

/** One value or a list of them, which is always read as a list. */
function listOf<Value>(readOne: (value: unknown, report: Report) => Value) {
  return {
    type: 'custom',
    schema: { anyOf: [NAME, { type: 'array', items: NAME }] },
    read: (value: unknown, report: Report): Value[] =>
      Array.isArray(value)
        ? value.map((item, index) => readOne(item, (message) => report(message, [index])))
        : [readOne(value, report)],
  } as const;
}

const NAMES = listOf(readText);

function readEncoding(value: unknown, report: Report): string | null {
  if (typeof value !== 'string') return report(expected('an encoding such as windows-1252', value));
  try {
    return new TextDecoder(value).encoding;
  } catch {
    return report(`unknown encoding ${show(value)}; give one such as windows-1252, utf-16 or shift_jis`);
  }
}

function readLayer(value: unknown, report: Report): LayerChoice | null {
  const written = readText(value, report);
  if (written === null) return null;
  const [, layer, listed] = /^(.+)=([^=]*)$/s.exec(written) ?? [];
  if (layer === undefined) return { layer: written };
  const values = listed.split(',').map((part) => (/^\d+$/.test(part.trim()) ? Number(part) : Number.NaN));
  return values.some(Number.isNaN)
    ? report(expected('a layer, or a layer and whole numbers such as Collisions=1,3', value))
    : { layer, values };
}

function readColumn(value: unknown, report: Report): [theirs: string, ours: string] | null {
  const [, theirs, ours] =
    /^(.*[^=\s])\s*=\s*([^=\s][^=]*)$/s.exec(typeof value === 'string' ? value.trim() : '') ?? [];
  return ours ? [theirs, ours] : report(expected('a heading and a field, such as hp_max=hp', value));
}

/** Reads a mapping from headings to fields, or `THEIRS=ours` as the command line gives it. */
function readColumns(value: unknown, report: Report): ImportOptions['columns'] {
  const pairs = isMapping(value)
    ? Object.entries(value).map(([theirs, ours]) => [theirs, readText(ours, (message) => report(message, [theirs]))])
    : listOf(readColumn).read(value, report);
  const columns = pairs.filter((pair) => pair !== null);
  const repeated = columns.find(([theirs], at) => columns.findIndex(([other]) => other === theirs) < at);
  if (repeated) report(`the heading ${show(repeated[0])} is given twice, but a column holds one field`);
  return Object.fromEntries(columns);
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
  /** Spreadsheets: their own headings, each with the field that it stands for, such as `{ hp_max: hp }`. */
  columns: {
    type: 'custom',
    schema: { anyOf: [{ type: 'object', additionalProperties: { type: 'string' } }, NAMES.schema] },
    read: readColumns,
  },
  /** Tiled and LDtk: the layer, or layers, whose objects are spawns. */
  layer: NAMES,
  /** Tiled and LDtk: the class or entity, or a list of them, whose objects are spawns. */
  class: NAMES,
  /** Tiled and LDtk: the name, or a list of names, of the objects that are spawns. `*` stands for any text. */
  name: NAMES,
  /** Tiled and LDtk: where the enemy type is. A property, `"@name"`, `"@class"` or `"@layer"`. */
  typeProperty: { type: 'text' },
  /** Tiled and LDtk: the property that holds how many to spawn: a number, or a range such as 3-5. */
  countProperty: { type: 'text' },
  /**
   * Tiled and LDtk: the layer of cells or objects that blocks, or a list of them. `Collisions=1,3` takes only those
   * values, and `"@collision"` the collision shapes of tiles.
   */
  walls: listOf(readLayer),
  /** Tiled and LDtk: as `walls`, for what stops walkers but not sight, missiles or fliers. */
  gaps: listOf(readLayer),
  /** LDtk: the level to read. Without it, the first. */
  level: { type: 'text' },
  /** rAthena: the map whose spawns, walls and monsters to take. */
  map: { type: 'text' },
  /** rAthena: the map's size in cells, such as 400x400, if there is no map_cache.dat. */
  size: { type: 'custom', schema: { type: 'string', pattern: MAP_SIZE }, read: readMapSize },
  /**
   * Tiled and LDtk: the side of the grid's cells; without it, a tile's. rAthena: a cell in your units; without it, 50.
   * OBJ and glTF: how finely to sample the geometry.
   */
  cell: { type: 'length', positive: true },
  /** rAthena: whether the database is a renewal one. It is needed only if the file does not show it. */
  renewal: { type: 'flag' },
  ...(levelOptionFields as typeof levelOptionFields),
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
