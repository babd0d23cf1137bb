/**
 * The zod nodes that the format is built from. Unlike zod's own, they give a result even when parts are bad, with
 * `null` in place of each bad part, so that references can be checked in the same run. They also keep an id such as
 * `__proto__`, and spare a browser zod's string formats and locales.
 */
import { never, optional } from 'zod/mini';
import {
  $constructor,
  $ZodObject,
  type $ZodObjectDef,
  type $ZodOptional,
  type $ZodRawIssue,
  type $ZodShape,
  $ZodType,
  type $ZodTypeDef,
  type JSONSchema,
  type ParsePayload,
} from 'zod/v4/core';
import { diagnoser } from '../nearest-name.js';
import { expected, type Finding, type Path } from '../problems.js';

export type Field<Value> = $ZodType<Value, unknown>;

/** What a value looks like in a file, for the JSON Schema. */
export type Written = JSONSchema.BaseSchema;

/** A value that was read with problems: any part may be `null`. */
export type Damaged<Value> = null | (Value extends object ? { [Key in keyof Value]: Damaged<Value[Key]> } : Value);

/** Reports a problem at or under the value being read, and returns its stand-in. */
export type Report = (message: string, path?: Path, onKey?: boolean) => null;

type Read = (value: unknown, report: Report) => unknown;

/** zod passes issues as arguments, which overflows the stack for a huge list: so one issue holds all of a node's. */
interface Issue {
  path?: Path;
  findings: Finding[];
}

function parser(read: Read): (payload: ParsePayload) => ParsePayload {
  return (payload) => {
    const findings: Finding[] = [];
    payload.value = read(payload.value, (message, path = [], onKey) => {
      findings.push({ path, message, onKey });
      return null;
    });
    if (findings.length > 0) payload.issues.push({ findings } as unknown as $ZodRawIssue);
    return payload;
  };
}

function collect({ value, issues }: ParsePayload, at: Path, report: Report): unknown {
  for (const { path = [], findings } of issues as unknown as Issue[]) {
    for (const finding of findings) report(finding.message, [...at, ...path, ...finding.path], finding.onKey);
  }
  return value;
}

/** Reads a value, reporting each of its problems under `at`. */
export function readValue<Value>(schema: Field<Value>, value: unknown, report: Report, at: Path = []): Damaged<Value> {
  return collect(schema._zod.run({ value, issues: [] }, {}) as ParsePayload, at, report) as Damaged<Value>;
}

export function isMapping(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !(Symbol.iterator in value);
}

const Node = /* @__PURE__ */ $constructor<$ZodType, $ZodTypeDef & { read: Read }>('PackNode', (node, def) => {
  $ZodType.init(node, def);
  node._zod.parse = parser(def.read);
});

const Block = /* @__PURE__ */ $constructor<$ZodObject, $ZodObjectDef>('PackBlock', (node, def) => {
  $ZodObject.init(node, def);
  const parseFields = node._zod.parse;
  const keys = Object.keys(def.shape);
  node._zod.parse = parser((value, report) => {
    if (!isMapping(value)) return report(expected('a mapping of fields', value));
    const given: Record<string, unknown> = {};
    const strays: string[] = [];
    for (const key of Object.keys(value)) {
      if (value[key] === undefined) continue;
      if (keys.includes(key)) given[key] = value[key];
      else strays.push(key);
    }
    const fields = collect(parseFields({ value: given, issues: [] }, {}) as ParsePayload, [], report) as typeof given;
    if (strays.length === 0) return fields;
    const diagnose = diagnoser('key', keys);
    for (const key of strays) {
      const { message, meant } = diagnose(key);
      report(message, [key], true);
      // A misspelt field counts as given, so that it is not reported as missing by all who inherit it.
      if (meant) fields[meant] ??= null;
    }
    return fields;
  });
});

/** A single value, which `read` checks and converts. */
export function field<Value>(written: Written, read: (value: unknown, report: Report) => Value | null): Field<Value> {
  const node = new Node({ type: 'custom', read });
  node._zod.toJSONSchema = () => ({ ...written });
  return node as Field<Value>;
}

/** A mapping with fixed keys. A key whose value is `undefined` counts as absent. */
export function block<Shape extends $ZodShape>(shape: Shape): $ZodObject<Shape> {
  return new Block({ type: 'object', shape, catchall: never() }) as unknown as $ZodObject<Shape>;
}

/** A list. YAML reads one whose entries are all commented out as `null`, which counts as empty. */
export function list<Value>(element: Field<Value>, most = Infinity): Field<Value[]> {
  const read: Read = (value, report) => {
    if (value === null) return [];
    if (!Array.isArray(value)) return report(expected('a list', value));
    if (value.length > most) return report(`has ${value.length} entries; the limit is ${most}`);
    return Array.from(value, (entry, index) => readValue(element, entry ?? null, report, [index]));
  };
  const def = { type: 'array', element, read } as const;
  return new Node(def) as Field<Value[]>;
}

/** A mapping from the user's own ids. */
export function table<Value>(keyType: Field<string>, valueType: Field<Value>, most = Infinity) {
  const read: Read = (value, report) => {
    if (!isMapping(value)) return report(expected('a mapping from ids', value));
    const entries = Object.entries(value).filter(([, entry]) => entry !== undefined);
    if (entries.length > most) return report(`has ${entries.length} entries; the limit is ${most}`);
    return Object.fromEntries(
      entries.map(([id, entry]) => {
        readValue(keyType, id, report, [id]);
        return [id, readValue(valueType, entry ?? {}, report, [id])];
      }),
    );
  };
  const def = { type: 'record', keyType, valueType, read } as const;
  return new Node(def) as Field<Record<string, Value>>;
}

type Optional<Shape extends $ZodShape> = { [Key in keyof Shape]: $ZodOptional<Shape[Key]> };

export function optionals<Shape extends $ZodShape>(shape: Shape): Optional<Shape> {
  return Object.fromEntries(
    Object.entries(shape).map(([key, value]) => [key, optional(value)]),
  ) as unknown as Optional<Shape>;
}

/** A block that may leave any field to `enemyDefaults` or an earlier phase. What is required is checked once merged. */
export const partial = <Shape extends $ZodShape>(shape: Shape) => block(optionals(shape));
