import type { $ZodType, $ZodTypes } from 'zod/v4/core';
import { ENEMY_DEFAULTS, mapTable } from './fill.js';
import { ABILITY_DEFAULTS } from './schema/abilities.js';
import { readValue } from './schema/nodes.js';
import { packSchema } from './schema/pack.js';
import type { FilledSource } from './source.js';

type Fields = Record<string, unknown>;

const FILLED_IN: Fields = { ...ENEMY_DEFAULTS, ...ABILITY_DEFAULTS, onDeath: ABILITY_DEFAULTS };

/** `filled` holds the defaults that `fillSource` adds to this block, beyond the schema's own. */
function strip(schema: $ZodType, value: unknown, filled?: unknown): unknown {
  const { def } = (schema as $ZodTypes)._zod;
  if (value === undefined || value === filled) return undefined;
  if (def.type === 'prefault' && JSON.stringify(value) === JSON.stringify(readValue(schema, undefined, () => null))) {
    return undefined;
  }
  if (def.type === 'prefault' || def.type === 'optional') return strip(def.innerType, value, filled);
  if (def.type === 'array') return (value as unknown[]).map((entry) => strip(def.element, entry));
  if (def.type === 'record') return mapTable(value as Fields, (entry) => strip(def.valueType, entry, filled));
  if (def.type !== 'object') return value;
  return mapTable(value as Fields, (field, key) =>
    strip(def.shape[key], field, key === 'enemies' ? FILLED_IN : (filled as Fields | undefined)?.[key]),
  );
}

/**
 * A source with `undefined` in place of every default. Saves recognise their pack by this, so a release that adds a
 * field with a default leaves every pack the same pack.
 */
export function statedFields(source: FilledSource): unknown {
  return strip(packSchema, source);
}
