/** What the declared fields of the abilities mean for a pack's source. */
import type { AbilityName } from '../../sim/pack/abilities.js';
import { ABILITY_FIELDS, type AbilityField, type AbilityFields, type ValuesOf } from '../../sim/pack/ability-fields.js';
import { partial } from './nodes.js';
import { amount, count, duration, flag, length, period, range, size, text, whole } from './units.js';

const MOST_SHOTS = 10_000;
const UNITS = {
  length,
  size,
  amount,
  period,
  count,
  volley: whole(1, MOST_SHOTS),
  counts: range(count),
  flag,
  type: text,
};
const TIMING = { every: period, range: length, telegraph: duration };

export const ABILITY_NAMES = Object.keys(ABILITY_FIELDS) as AbilityName[];

export function fieldsOf(name: AbilityName): [key: string, field: AbilityField][] {
  return Object.entries(ABILITY_FIELDS[name]);
}

export function byAbility<Value>(make: (name: AbilityName) => Value): Record<AbilityName, Value> {
  return Object.fromEntries(ABILITY_NAMES.map((name) => [name, make(name)])) as Record<AbilityName, Value>;
}

type ShapeOf<Name extends AbilityName> = typeof TIMING & ValuesOf<AbilityFields[Name], typeof UNITS>;

export const abilities = byAbility((name) =>
  partial({ ...TIMING, ...Object.fromEntries(fieldsOf(name).map(([key, { unit }]) => [key, UNITS[unit]])) }),
) as unknown as { [Name in AbilityName]: ReturnType<typeof partial<ShapeOf<Name>>> };

export const ABILITY_DEFAULTS = byAbility((name) =>
  Object.fromEntries(fieldsOf(name).flatMap(([key, field]) => ('default' in field ? [[key, field.default]] : []))),
);

export const REQUIRED_FIELDS = byAbility((name) =>
  fieldsOf(name).flatMap(([key, field]) => ('default' in field || field.optional ? [] : [key])),
);
