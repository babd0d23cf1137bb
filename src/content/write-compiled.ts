/** Writes a pack as JavaScript that rebuilds it without compiling. `compiled.ts` is the other end. */

import type { Behavior } from '../sim/pack/behavior.js';
import type { CustomEffect } from '../sim/pack/effects.js';
import { isPlain } from '../sim/pack/plain-data.js';
import { COMPILER_ID } from './compiler-id.generated.js';
import type { Pack } from './pack.js';
import { formatPath, PackError, type Path } from './problems.js';

const isCode = (value: unknown, code: ReadonlySet<unknown>): value is Behavior | CustomEffect => code.has(value);

/** Text as long as this, such as a navigation mesh, is written once however often it is used. */
const LONG_TEXT = 1000;

/** The objects, and the long texts, that are reached by more than one way. */
function sharedIn(root: object): Set<unknown> {
  const seen = new Set<unknown>();
  const shared = new Set<unknown>();
  const visit = (value: unknown): void => {
    if (typeof value === 'string' && value.length >= LONG_TEXT) shared.add(value);
    if (!isPlain(value)) return;
    if (seen.has(value)) return void shared.add(value);
    seen.add(value);
    for (const part of Object.values(value)) visit(part);
  };
  visit(root);
  return shared;
}

function primitive(value: unknown, path: Path): string {
  if (typeof value === 'string') return JSON.stringify(value);
  if (typeof value === 'bigint') return `${value}n`;
  if (value !== Object(value) && typeof value !== 'symbol') return Object.is(value, -0) ? '-0' : String(value);
  const message = 'is not plain data, so a compiled pack cannot hold it; keep it in your game, by type id';
  throw new PackError([{ path: formatPath(path), message }]);
}

/**
 * The body of a function that returns these values. JSON would not do: it loses `Infinity`, the `undefined` fields that
 * give all types one shape, tables without a prototype, and the fact that two places hold the same `data`.
 */
function functionBody(values: readonly unknown[], behaviors: ReadonlySet<unknown>, constantType: string): string {
  const shared = sharedIn(values);
  const names = new Map<unknown, string>();
  const constants: string[] = [];

  function literal(value: unknown, path: Path): string {
    if (isCode(value, behaviors)) {
      return `${'run' in value ? 'exportedEffect' : 'exportedBehavior'}(behaviors, ${JSON.stringify(value.name)})`;
    }
    if (!isPlain(value)) return primitive(value, path);
    if (Array.isArray(value)) return `[${Array.from(value, (entry, index) => write(entry, [...path, index])).join()}]`;
    // In a literal, `__proto__` sets the prototype unless it is in brackets.
    const fields = Object.entries(value).map(([key, part]) => {
      return `${key === '__proto__' ? '["__proto__"]' : JSON.stringify(key)}:${write(part, [...path, key])}`;
    });
    return `{${Object.getPrototypeOf(value) === null ? '__proto__:null,' : ''}${fields.join()}}`;
  }

  function write(value: unknown, path: Path): string {
    if (!shared.has(value)) return literal(value, path);
    if (!names.has(value)) {
      const text = literal(value, path);
      names.set(value, `shared${names.size}`);
      constants.push(`  const ${names.get(value)}${constantType} = ${text};\n`);
    }
    return names.get(value) as string;
  }

  const results = values.map((value) => `    ${write(value, [])},\n`);
  return `${constants.join('')}  return [\n${results.join('')}  ];\n`;
}

export interface ModuleOptions {
  readonly language: 'js' | 'ts';
  /** How the module imports the pack's custom behaviours and effects, if it has any. */
  readonly behaviorsFrom?: string;
  /** How it imports `compiled.ts`. */
  readonly runtimeFrom?: string;
  /** Exports the pack under this name, with `summary` as its doc comment, instead of as the default. */
  readonly name?: string;
  readonly summary?: string;
}

/**
 * A module that exports the pack.
 * @throws PackError if a type's `data` holds a function or an instance of a class.
 */
export function writeCompiledPack(pack: Pack, options: ModuleOptions): string {
  const { language, behaviorsFrom, runtimeFrom = 'mobwright/compiled', name, summary } = options;
  const { source, stated, readSpawn: _, readEffects: __, terrain: _terrain, ...tables } = pack;
  const behaviors = new Set([...pack.types.flatMap((type) => type.steering ?? []), ...pack.effects]);
  const body = functionBody([source, tables, stated()], behaviors, language === 'ts' ? ': unknown' : '');
  // With its slashes escaped, an id cannot end the comment that it stands in.
  const ids = pack.types.map(({ id }) => JSON.stringify(id).replaceAll('/', '\\/')).join(' | ') || 'never';
  const imports =
    behaviors.size > 0
      ? `import { exportedBehavior, exportedEffect, openCompiledPack } from '${runtimeFrom}';
import * as behaviors from ${JSON.stringify(behaviorsFrom)};`
      : `import { openCompiledPack } from '${runtimeFrom}';`;
  const terrain = pack.navmesh ? 'meshTerrain' : pack.grid ? 'gridTerrain' : undefined;
  const linked = terrain ? `\nimport { ${terrain} } from '${pack.navmesh ? 'mobwright/navmesh' : runtimeFrom}';` : '';
  const constant = name ? `/** ${summary ?? name} */\nexport const ${name}` : 'const pack';
  const declaration =
    language === 'ts'
      ? `${constant} = /* @__PURE__ */ openCompiledPack<${ids}>`
      : `/** @type {import('mobwright').Pack<${ids}>} */\n${constant} = /* @__PURE__ */ openCompiledPack`;
  return `${imports}${linked}\n\n${declaration}('${COMPILER_ID}', () => {\n${body}}${terrain ? `, ${terrain}` : ''});\n${name ? '' : '\nexport default pack;\n'}`;
}
