import { checkKeys } from '../sim/api/checks.js';
import { PACK } from '../sim/pack/fields/pack.js';
import type { Data } from '../sim/pack/values.js';
import { type Behaviors, behaviorsByName } from './behaviors.js';
import { checkPack } from './check.js';
import { compileTables } from './compile.js';
import type { CustomEffects } from './custom-effects.js';
import { listEffects } from './custom-effects.js';
import { fillSource } from './fill.js';
import { isMapping } from './mapping.js';
import { assemblePack, type Pack } from './pack.js';
import { type Locate, refuseProblems } from './problems.js';
import { type Damaged, type Parsed, readValue } from './read.js';
import type { PackSource } from './source.js';
import { statedFields } from './stated.js';
import { terrainOf } from './terrains.js';
import type { DataOf, DataSource } from './typed-data.js';

export type { Pack };

/** What a pack needs that cannot be written as data. */
export interface PackOptions {
  /** The custom behaviours that types name. */
  readonly behaviors?: Behaviors;
  /** The custom effects that its skills and reactions name. */
  readonly effects?: CustomEffects;
}

/** `definePack` for a source that came from a file, in which `locate` finds each problem. */
export function buildPack(input: unknown, options?: PackOptions, locate?: Locate): Pack {
  const behaviors = behaviorsByName(options?.behaviors);
  const effects = listEffects(options?.effects);
  // YAML reads a section whose entries are all commented out as `null`.
  const sections = isMapping(input) ? Object.fromEntries(Object.entries(input).filter(([, v]) => v !== null)) : input;
  const parsed = refuseProblems((report) => {
    // Without the included files, any other problem may be a false one.
    if (isMapping(sections) && sections.include !== undefined) {
      return readValue(PACK.fields.include, sections.include, report, ['include']);
    }
    const pack = readValue(PACK, sections ?? null, report) as Damaged<Parsed<typeof PACK>>;
    if (pack)
      checkPack(
        pack,
        behaviors.keys(),
        effects.map(({ name }) => name),
        report,
      );
    return pack;
  }, locate);
  const source = fillSource(parsed as Parsed<typeof PACK>);
  const tables = compileTables(source, behaviors, effects);
  const terrain = refuseProblems((report) => terrainOf(tables, report), locate);
  return assemblePack(tables, source, () => statedFields(PACK, source), terrain);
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
  return buildPack(source, checkKeys(options ?? {}, ['behaviors', 'effects'], 'definePack: options'));
}
