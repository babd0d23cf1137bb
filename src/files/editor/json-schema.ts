import { toJSONSchema } from 'zod/mini';
import type { $ZodType } from 'zod/v4/core';
import { MOVEMENTS } from '../../content/behaviors.js';
import { ENEMY_DEFAULTS } from '../../content/fill.js';
import { ABILITY_DEFAULTS } from '../../content/schema/abilities.js';
import type { Written } from '../../content/schema/nodes.js';
import { packSchema } from '../../content/schema/pack.js';
import { includeEntry } from '../include.js';
import { DESCRIPTIONS } from './descriptions.js';

/** Draft 7 is the newest that the YAML and JSON support of editors fully knows. */
const exported = (schema: $ZodType): Written => toJSONSchema(schema, { io: 'input', target: 'draft-7' }) as Written;

/** The group of `DESCRIPTIONS` that a field's own fields are in, where that is not simply its name. */
const GROUPS: Readonly<Record<string, string>> = {
  'pack.enemies': 'enemy',
  'pack.enemyDefaults': 'enemy',
  'waves.phases': 'wavePhases',
  'drops.oneOf': 'drops',
};

const DEFAULTS: Readonly<Record<string, object | undefined>> = { enemy: ENEMY_DEFAULTS, ...ABILITY_DEFAULTS };

/** Gives each field under `node` its description, and the default that is filled in after validation. */
function annotate(node: Written, group: string): Written {
  const inner = (part: unknown): Written => annotate(part as Written, group);
  // Keys are always text, so there is nothing to say about them.
  const { propertyNames: _, ...own } = node;
  const { properties, items, additionalProperties, anyOf } = own;
  const fields = Object.entries(properties ?? {}).map(([name, field]) => [
    name,
    {
      description: DESCRIPTIONS[group]?.[name],
      default: (DEFAULTS[group] as Record<string, unknown> | undefined)?.[name],
      ...annotate(field as Written, GROUPS[`${group}.${name}`] ?? name),
    },
  ]);
  return {
    ...own,
    ...(properties && { properties: Object.fromEntries(fields) }),
    // YAML reads a list whose entries are all commented out as `null`, which packs take as empty.
    ...(items && { items: inner(items), ...(node.minItems === undefined && { type: ['array', 'null'] as never }) }),
    ...(typeof additionalProperties === 'object' && { additionalProperties: inner(additionalProperties) }),
    ...(anyOf && { anyOf: anyOf.map(inner) }),
  };
}

const property = (holder: Written, name: string): Written => holder.properties?.[name] as Written;

/** The pack format as JSON Schema. It checks each value alone; `mobwright check` also checks how they fit together. */
export function packJsonSchema(): Written {
  const { required, ...pack } = exported(packSchema);
  const { $schema: _, ...longEntry } = exported(includeEntry);
  const entry: Written[] = [{ type: 'string', minLength: 1 }, longEntry];
  const include = { anyOf: [{ type: 'array', items: { anyOf: entry } }, ...entry] } as Written;
  const schema = annotate({ ...pack, properties: { ...pack.properties, include } }, 'pack');

  // The two places that hold an enemy type share one definition.
  const { description, ...enemy } = property(schema, 'enemyDefaults');
  const reference = { $ref: '#/definitions/enemy' };
  // Custom behaviours have names of their own, so the built-in ones are only offered.
  property(enemy, 'behavior').examples = Object.keys(MOVEMENTS);
  const enemies = { ...property(schema, 'enemies'), additionalProperties: { anyOf: [reference, { type: 'null' }] } };
  const properties = { ...schema.properties, enemies, enemyDefaults: { description, allOf: [reference] } };
  return {
    title: 'Mobwright pack',
    description: "A game's enemies: their types, where and when they appear, and what they drop.",
    ...schema,
    properties: properties as Written['properties'],
    // Included files may give any of the required fields.
    if: { required: ['include'] },
    else: { required },
    definitions: { enemy },
  };
}
