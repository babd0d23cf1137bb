/** Finds what the pack's JSON Schema says of a place in a pack. */
import schemaText from 'mobwright/pack.schema.json?raw';
import { figuresFor } from './figures.js';

export interface Schema {
  $ref?: string;
  allOf?: Schema[];
  anyOf?: Schema[];
  definitions?: Record<string, Schema>;
  description?: string;
  /** For a name, what it must be the name of, such as `enemy type`. */
  $comment?: string;
  default?: unknown;
  type?: string | string[];
  const?: unknown;
  enum?: unknown[];
  examples?: unknown[];
  required?: string[];
  properties?: Record<string, Schema>;
  additionalProperties?: Schema | boolean;
  propertyNames?: Schema;
  items?: Schema;
}

/** Keys from the top of the pack. Any entry of a list is 0. */
export type Path = readonly (string | 0)[];

const PACK: Schema = JSON.parse(schemaText);

/** The fields of `data` that this page draws by. To the engine they mean nothing. */
function drawnData(path: Path): Schema {
  const color = {
    description: 'The colour in which this page draws it: any CSS colour, in quotes, such as "#ff5c7c".',
  };
  const figure = { description: 'The picture with which this page draws it.', enum: [...figuresFor(path)] };
  return { properties: figure.enum.length > 0 ? { color, figure } : { color } };
}

/** A schema, and every other that it stands for or offers as an alternative. */
export function shapesOf(schema: Schema): Schema[] {
  const shapes = new Set([schema]);
  // A set visits what is added to it meanwhile, and each only once, so a definition may contain itself.
  for (const { $ref, allOf = [], anyOf = [] } of shapes) {
    const target = $ref && PACK.definitions?.[$ref.replace('#/definitions/', '')];
    for (const part of [...allOf, ...anyOf, ...(target ? [target] : [])]) shapes.add(part);
  }
  return [...shapes];
}

function childOf({ items, properties = {}, additionalProperties }: Schema, key: Path[number]): Schema | undefined {
  if (key === 0) return items;
  if (Object.hasOwn(properties, key)) return properties[key];
  return typeof additionalProperties === 'object' ? additionalProperties : undefined;
}

/** Every shape that a value at `path` may take. */
export function shapesAt(path: Path): Schema[] {
  let shapes = shapesOf(PACK);
  for (const [at, key] of path.entries()) {
    shapes = [...new Set(shapes.flatMap((shape) => childOf(shape, key) ?? []).flatMap(shapesOf))];
    if (key === 'data' && shapes.length > 0) shapes.push(drawnData(path.slice(0, at + 1)));
  }
  return shapes;
}

/** The values that the schema lists for these shapes. */
export function listedValues(shapes: readonly Schema[]): string[] {
  const values = shapes.flatMap((shape) => [
    ...(shape.enum ?? shape.examples ?? []),
    ...(shape.type === 'boolean' ? [true, false] : []),
    ...(shape.const === undefined ? [] : [shape.const]),
  ]);
  return [...new Set(values.map(String))];
}
