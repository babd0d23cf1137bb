/** The declarations of a pack's fields as JSON Schema, in draft 7: the newest that editors fully know. */
import { isNumeric } from '../../content/read.js';
import { suffixed, UNITS } from '../../content/units.js';
import { targetOf } from '../../content/walk.js';
import type { BlockField, Field, Fields, NumberField, Unit } from '../../sim/pack/field.js';
import { ENEMY } from '../../sim/pack/fields/enemy.js';
import { PACK } from '../../sim/pack/fields/pack.js';
import { includeEntry } from '../import-options.js';

type Schema = Record<string, unknown>;

/** Gives a field's doc comment. Only the source code has those, so the build reads them from there. */
export type Describe = (fields: Fields, key: string) => string;

/** The sentence that is added to the description of a field in each unit. */
const UNIT_HINTS: Partial<Record<Unit, string>> = {
  angle: 'In radians.',
  speed: 'In units a second.',
  duration: 'Seconds, or text such as 500ms, 10s or 2m.',
  factor: 'A number such as 1.5, or text such as 150%.',
  share: 'From 0 to 1, or text such as 70%.',
};
const RANGE_HINT = 'One value, or [lowest, highest].';

const NAME = { type: ['string', 'number'], minLength: 1 };

const pairOf = (items: Schema): Schema => ({ type: 'array', items, minItems: 2, maxItems: 2 });

function numberSchema(field: NumberField): Schema {
  const unit = UNITS[field.type];
  const plain = {
    type: unit.whole ? 'integer' : 'number',
    ...(field.positive ? { exclusiveMinimum: 0 } : { minimum: field.min ?? unit.min }),
    maximum: field.max ?? unit.max,
  };
  const pattern = unit.text && suffixed(Object.keys(unit.text.suffixes).join('|'));
  const one = pattern ? { anyOf: [plain, { type: 'string', pattern }] } : plain;
  return field.range ? { anyOf: [one, pairOf(one)] } : one;
}

/** It checks each value alone; `mobwright check` also checks how they fit together. */
export function packJsonSchema(describe: Describe, pack: BlockField = PACK): Schema {
  const definitions: Record<string, Schema> = {};

  function reference(name: string, make: () => Schema): Schema {
    if (!(name in definitions)) {
      // The placeholder stops a definition that contains itself from being made again.
      definitions[name] = {};
      definitions[name] = make();
    }
    // Draft 7 ignores a description that stands beside `$ref`.
    return { allOf: [{ $ref: `#/definitions/${name}` }] };
  }

  function propertySchema(fields: Fields, key: string): Schema {
    const field = fields[key];
    const hints = isNumeric(field) ? [UNIT_HINTS[field.type], field.range && RANGE_HINT] : [];
    const description = [describe(fields, key), ...hints].filter(Boolean).join(' ');
    return { description, default: field.default ?? field.fallback, ...schemaOf(field) };
  }

  function blockSchema({ fields, partial }: BlockField): Schema {
    const keys = Object.keys(fields);
    const required = partial ? [] : keys.filter((key) => fields[key].required);
    return {
      type: 'object',
      properties: Object.fromEntries(keys.map((key) => [key, propertySchema(fields, key)])),
      required: required.length > 0 ? required : undefined,
      additionalProperties: false,
    };
  }

  function schemaOf(field: Field): Schema {
    if (isNumeric(field)) return numberSchema(field);
    switch (field.type) {
      case 'text':
      case 'id':
        return NAME;
      case 'name':
        return { ...NAME, $comment: field.of, examples: field.builtIn };
      case 'flag':
        return { type: 'boolean' };
      case 'data':
        return { type: 'object' };
      case 'plain':
        return {};
      case 'choice':
        return { enum: field.of };
      case 'pair':
        return { ...pairOf(numberSchema(field.of)), maxItems: field.third ? 3 : 2 };
      case 'list':
        // YAML reads a list whose entries are all commented out as `null`, which packs take as empty.
        return { type: ['array', 'null'], items: schemaOf(field.of) };
      case 'table': {
        const entry = schemaOf(field.of);
        const additionalProperties = field.of.type === 'block' ? { anyOf: [entry, { type: 'null' }] } : entry;
        return { type: 'object', propertyNames: field.keys && { $comment: field.keys }, additionalProperties };
      }
      case 'block':
        if (field === ENEMY) return reference('enemy', () => blockSchema(field));
        return field.bare ? { anyOf: [schemaOf(field.fields[field.bare]), blockSchema(field)] } : blockSchema(field);
      case 'variants': {
        const mapping = reference(field.tag, () => blockSchema({ type: 'block', fields: field.of }));
        return { anyOf: [mapping, { type: 'array', items: mapping }] };
      }
      case 'either':
        return { anyOf: field.of.map(schemaOf) };
      case 'recursive':
        return reference(field.name, () => schemaOf(targetOf(field)));
      case 'custom':
        return { ...field.schema };
      case 'format':
        return { const: 1 };
      case 'playerHp':
        return { anyOf: [{ type: 'number', exclusiveMinimum: 0 }, { const: 'Infinity' }] };
      case 'gridRow':
        return { type: 'string', pattern: '^[#.~]+$' };
      case 'include': {
        const entry = [{ type: 'string', minLength: 1 }, blockSchema(includeEntry)];
        return { anyOf: [{ type: ['array', 'null'], items: { anyOf: entry } }, ...entry] };
      }
    }
  }

  const { required, ...schema } = blockSchema(pack);
  return {
    title: 'Mobwright pack',
    description: "A game's enemies: their types, where and when they appear, and what they drop.",
    $schema: 'http://json-schema.org/draft-07/schema#',
    ...schema,
    // Included files may give any of the required fields.
    if: { required: ['include'] },
    else: { required },
    definitions,
  };
}
