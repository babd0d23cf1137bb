/** Turns a valid value into what the rules read, going by its declaration alone. */
import type { BlockField, Field } from '../sim/pack/field.js';
import type { Compiled } from '../sim/pack/field-types.js';
import { type Mapping, mapTable } from './mapping.js';
import { declarationOf, expandBare, mapParts } from './walk.js';

function compile(declared: Field, given: unknown): unknown {
  const value = given ?? declared.default ?? declared.fallback;
  if (value === undefined) return undefined;
  const field = declarationOf(declared, value);
  switch (field.type) {
    case 'block':
      return mapParts(field, expandBare(field, value), compile);
    case 'table':
      return Object.assign(Object.create(null), mapParts(field, value, compile));
    case 'variants':
      return ([value].flat() as Mapping[])
        .flatMap((mapping) => Object.entries(mapping))
        .map(([name, variant]) =>
          Object.hasOwn(field.of, name)
            ? { [field.tag]: name, ...(compile(field.of[name], variant) as Mapping) }
            : { [field.tag]: 'custom', name, with: variant },
        );
    default:
      return 'range' in field && typeof value === 'number' ? [value, value] : mapParts(field, value, compile);
  }
}

/** Fills in defaults, gives each range both ends, expands bare values, and flattens variants into one list. */
export function compileValue<Declared extends Field>(field: Declared, value: unknown): Compiled<Declared> {
  return compile(field, value) as never;
}

/**
 * Compiles a block, with `undefined` for each absent field. All the results then have one shape, which keeps the
 * step's reads of them fast.
 */
export function compileEveryField<Block extends BlockField>(block: Block, value: object): Compiled<Block> {
  return mapTable(block.fields, (field, key) => compile(field, (value as Mapping)[key])) as never;
}
