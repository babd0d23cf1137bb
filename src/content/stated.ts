import type { Field } from '../sim/pack/field.js';
import { isMapping, type Mapping } from './mapping.js';
import { declarationOf, expandBare, formOf, mapParts } from './walk.js';

/** Whether a value, with the defaults inside it already removed, is the field's default. */
function isDefault(field: Field, stated: unknown): boolean {
  return 'default' in field && JSON.stringify(stated) === JSON.stringify(field.default);
}

/** `overriding` is true under a phase, where a partial block's value overrides an earlier one even if it is the default. */
function strip(declared: Field, value: unknown, overriding: boolean): unknown {
  if (value === undefined) return undefined;
  const field = declarationOf(declared, value);
  const whole = field.type === 'block' ? expandBare(field, value) : value;
  const form = formOf(field, whole);
  const keepsDefaults = overriding && 'partial' in form;
  const stated = mapParts(form, whole, (part, partValue) => {
    const inner = strip(part, partValue, overriding || 'overrides' in form);
    return form.type === 'block' && !keepsDefaults && isDefault(part, inner) ? undefined : inner;
  });
  // `damage: { amount: 5 }` says the same as `damage: 5`.
  const isBare = field.type === 'block' && isMapping(stated) && Object.keys(stated).join() === field.bare;
  return isBare ? (stated as Mapping)[field.bare] : stated;
}

/**
 * A source without its defaults. Saves recognise their pack by this, so a release that adds a field with a default
 * leaves every pack the same pack. Its result for an existing pack must never change.
 */
export function statedFields(field: Field, source: unknown): unknown {
  return strip(field, source, false);
}
