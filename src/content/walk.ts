/** Follows a value and its declaration together. Reading, defaults, references and compiling all use it. */
import type { BlockField, EitherField, Field, RecursiveField, VariantsField } from '../sim/pack/field.js';
import { isMapping, type Mapping, mapTable } from './mapping.js';

/** A field that can be written in several forms. */
type Alternatives = EitherField | RecursiveField | VariantsField;

export const targetOf = (field: RecursiveField): Field => field.get() as unknown as Field;

/** Whether a field is written in the way that this value is: as a mapping, a list, a flag or a word. */
function hasShapeOf(field: Field, value: unknown): boolean {
  const form = formOf(field, value);
  if (isMapping(value)) return form.type === 'block' || form.type === 'table' || form.type === 'data';
  if (Array.isArray(value)) return form.type === 'list' || form.type === 'pair' || 'range' in form;
  if (typeof value === 'boolean' || form.type === 'flag') return typeof value === 'boolean' && form.type === 'flag';
  if (form.type === 'choice') return typeof value === 'string';
  return !['block', 'table', 'data', 'list', 'pair'].includes(form.type);
}

/** Of the forms that a field may take, the one in which this value is written. */
export function formOf(field: Field, value: unknown): Exclude<Field, Alternatives> {
  switch (field.type) {
    case 'recursive':
      return formOf(targetOf(field), value);
    case 'either':
      return formOf(optionOf(field, value), value);
    case 'variants': {
      if (Array.isArray(value) && !field.single) return { type: 'list', of: { ...field, single: true } };
      const others = customKeys(field, value).map((key) => [key, { type: 'plain' }]);
      return { type: 'block', fields: others.length > 0 ? { ...field.of, ...Object.fromEntries(others) } : field.of };
    }
    case 'block':
      return field.bare && !isMapping(value) ? formOf(field.fields[field.bare], value) : field;
    default:
      return field;
  }
}

/** If no option has the value's shape, the first one says what is wrong with it. */
export function optionOf({ of }: EitherField, value: unknown): Field {
  return of.find((option) => hasShapeOf(option, value)) ?? of[0];
}

/** The declaration that applies to this value. Unlike `formOf`, it stops at variants and at a block with a bare value. */
export function declarationOf(field: Field, value: unknown): Exclude<Field, EitherField | RecursiveField> {
  if (field.type === 'recursive') return declarationOf(targetOf(field), value);
  return field.type === 'either' ? declarationOf(optionOf(field, value), value) : field;
}

/** A block's value as a mapping, even if it was written as a bare value. */
export function expandBare({ bare }: BlockField, value: unknown): Mapping {
  return bare && !isMapping(value) ? { [bare]: value } : (value as Mapping);
}

/**
 * A copy of a list, table or block in which each part has been converted. Any other value is returned as it is.
 * A block's fields are visited in their declared order, absent ones too, and those that end up absent are left out.
 */
export function mapParts(
  field: Field,
  value: unknown,
  convert: (part: Field, value: unknown, key: string | number) => unknown,
): unknown {
  if (value === undefined || value === null) return value;
  const form = formOf(field, value);
  if (form.type === 'list') return (value as unknown[]).map((entry, index) => convert(form.of, entry, index));
  if (form.type === 'table') return mapTable(value as Mapping, (entry, id) => convert(form.of, entry, id));
  if (form.type !== 'block') return value;
  const block: Mapping = {};
  for (const key in form.fields) {
    const part = convert(form.fields[key], (value as Mapping)[key], key);
    if (part !== undefined) block[key] = part;
  }
  return block;
}

/** The keys of a mapping of variants that are not declared, and so must name something of the game's own. */
export function customKeys({ of, custom }: VariantsField, value: unknown): string[] {
  return custom && isMapping(value) ? Object.keys(value).filter((key) => !Object.hasOwn(of, key)) : [];
}
