import type { PackTables, SpawnPoint } from '../sim/pack/tables.js';
import type { Data } from '../sim/pack/values.js';
import { type Behaviors, behaviorsByName } from './behaviors.js';
import { checkPack, checkSpawn, lookup } from './check.js';
import { compileSpawn, compileTables } from './compile.js';
import type { PackType } from './compile-enemy.js';
import { fillSource } from './fill.js';
import { type Finding, type Locate, refuse } from './problems.js';
import { block, type Damaged, type Field, isMapping, type Report, readValue } from './schema/nodes.js';
import { include, packSchema, spawn } from './schema/pack.js';
import type { FilledSource, PackSource } from './source.js';
import { statedFields } from './stated.js';
import type { DataOf, DataSource } from './typed-data.js';

/** A game's enemy content, validated and frozen. */
export interface Pack<TypeId extends string = string, TypeData extends Data = Data> extends PackTables<TypeId> {
  readonly types: readonly PackType<TypeId, TypeData>[];
  /** The pack as plain data, with units converted and constant defaults filled in. It is valid input again. */
  readonly source: FilledSource<TypeId, TypeData>;
}

/** What a pack needs that cannot be written as data. */
export interface PackOptions {
  /** The custom behaviours that types name. */
  readonly behaviors?: Behaviors;
}

/** Reads a value and checks it further, then throws all the problems of both passes together. */
function validate<Value>(
  schema: Field<Value>,
  input: unknown,
  check: (value: NonNullable<Damaged<Value>>, report: Report) => void,
  locate?: Locate,
): Value {
  const findings: Finding[] = [];
  const report: Report = (message, path = [], onKey) => {
    findings.push({ path, message, onKey });
    return null;
  };
  const value = readValue(schema, input ?? null, report);
  if (value) check(value, report);
  refuse(findings, locate);
  return value as Value;
}

function freezeDeeply<Value>(value: Value, spared?: ReadonlySet<unknown>): Value {
  if (typeof value === 'object' && value !== null && !spared?.has(value) && !Object.isFrozen(value)) {
    for (const part of Object.values(Object.freeze(value))) freezeDeeply(part, spared);
  }
  return value;
}

/** `definePack` for a source that came from a file, in which `locate` finds each problem. */
export function buildPack(input: unknown, options?: PackOptions, locate?: Locate): Pack {
  const behaviors = behaviorsByName(options?.behaviors);
  // YAML reads a section whose entries are all commented out as `null`.
  const sections = isMapping(input) ? Object.fromEntries(Object.entries(input).filter(([, v]) => v !== null)) : input;
  // Without the included files, any other problem may be a false one.
  if (isMapping(sections) && sections.include !== undefined) {
    validate(block({ include }), { include: sections.include }, () => {}, locate);
  }
  const parsed = validate(packSchema, sections, (pack, report) => checkPack(pack, behaviors.keys(), report), locate);
  const source = fillSource(parsed);
  const tables = compileTables(parsed, source, behaviors);

  const ids = new Set(Object.keys(source.enemies));
  const readSpawn = (given: unknown): SpawnPoint => {
    const point = validate(spawn, given, (value, report) => checkSpawn(value, [], lookup('enemy type', ids, report)));
    return freezeDeeply(compileSpawn(point));
  };
  const stated = (): unknown => statedFields(source);
  return freezeDeeply({ ...tables, source, readSpawn, stated }, new Set(tables.types.map((type) => type.data)));
}

/** `Source` if its type is too loose to check (parsed or imported JSON), and `never` if it is written out in full. */
type Unchecked<Source> = Source extends { readonly format: infer Format }
  ? number extends Format
    ? Source
    : never
  : Source extends { readonly enemies: object }
    ? never
    : Source;

type IdsOf<Source> = Source extends { readonly enemies: infer Enemies extends object }
  ? `${keyof Enemies & (string | number)}`
  : string;

/**
 * Validates data of any shape, such as parsed JSON, and compiles it.
 * @throws PackError with all of its problems.
 */
export function definePack<const Source>(
  source: Source & Unchecked<Source>,
  options?: PackOptions,
): Pack<IdsOf<Source>>;
/**
 * Validates a pack and compiles it. The keys of `enemies` become its type ids, and the types' `data` keeps its fields.
 * @throws PackError with all of its problems.
 */
export function definePack<TypeId extends string, Own = Record<TypeId, Data>, Default = unknown>(
  source: PackSource<TypeId> & DataSource<Own, Default>,
  options?: PackOptions,
): Pack<TypeId, DataOf<Own, Default>>;
export function definePack(source: unknown, options?: PackOptions): Pack {
  return buildPack(source, options);
}
