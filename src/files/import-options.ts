import { TextDecoder } from '@exodus/bytes/encoding.js';
import { optional } from 'zod/mini';
import { expected, show } from '../content/problems.js';
import { block, field, list, readValue } from '../content/schema/nodes.js';
import { flag, size, text, writtenAs } from '../content/schema/units.js';
import type { ImportOptions } from './importer.js';

const NAME = writtenAs(text);

const names = field<string[]>({ anyOf: [NAME, { type: 'array', items: NAME }] }, (value, report) =>
  Array.isArray(value)
    ? (readValue(list(text), value, report) as string[])
    : [readValue(text, value, report) as string],
);

const encoding = field<string>({ type: 'string' }, (value, report) => {
  if (typeof value !== 'string') return report(expected('an encoding such as windows-1252', value));
  try {
    return new TextDecoder(value).encoding;
  } catch {
    return report(`unknown encoding ${show(value)}; give one such as windows-1252, utf-16 or shift_jis`);
  }
});

const walls = field<NonNullable<ImportOptions['walls']>>({ type: 'string' }, (value, report) => {
  const written = readValue(text, value, report);
  if (written === null) return null;
  const [, layer, listed] = /^(.+)=([^=]*)$/s.exec(written) ?? [];
  if (layer === undefined) return { layer: written };
  const values = listed.split(',').map((part) => (/^\d+$/.test(part.trim()) ? Number(part) : Number.NaN));
  return values.some(Number.isNaN)
    ? report(expected('a layer, or a layer and whole numbers such as Collisions=1,3', value))
    : { layer, values };
});

const MAP_SIZE = '^([1-9]\\d{0,5})[xX×]([1-9]\\d{0,5})$';

const mapSize = field<[number, number]>({ type: 'string', pattern: MAP_SIZE }, (value, report) => {
  const match = typeof value === 'string' && new RegExp(MAP_SIZE).exec(value);
  return match
    ? [Number(match[1]), Number(match[2])]
    : report(expected('cells as WIDTHxHEIGHT, such as 400x400', value));
});

/** `ImportOptions` as they are written, on the command line and in `include` alike. */
export const importOptionFields = {
  encoding: optional(encoding),
  layer: optional(names),
  class: optional(names),
  typeProperty: optional(text),
  countProperty: optional(text),
  walls: optional(walls),
  level: optional(text),
  map: optional(text),
  size: optional(mapSize),
  cell: optional(size),
  renewal: optional(flag),
} satisfies Record<keyof ImportOptions, unknown>;

export const importOptions = block(importOptionFields);
