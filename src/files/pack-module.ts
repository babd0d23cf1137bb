/** Packs that are JavaScript modules: reading one that a person wrote, and making a compiled one. */
import { statSync } from 'node:fs';
import { dirname, relative, sep } from 'node:path';
import { pathToFileURL } from 'node:url';
import { behaviorsIn } from '../content/behaviors.js';
import { effectsIn } from '../content/custom-effects.js';
import { buildPack, type Pack } from '../content/define-pack.js';
import { PackError, show } from '../content/problems.js';
import { writeCompiledPack } from '../content/write-compiled.js';
import type { Behavior } from '../sim/pack/behavior.js';
import type { CustomEffect } from '../sim/pack/effects.js';
import { fileError } from './errors.js';
import { accessError } from './input.js';

function importModule(file: string, query = ''): Promise<Record<string, unknown>> {
  return import(pathToFileURL(file).href + query).catch((error) => {
    if (error instanceof PackError) throw accessError(file, error);
    // The file exists, so an error code such as ENOENT is about something that the module imports or reads.
    const isTypeScript = error?.code === 'ERR_UNKNOWN_FILE_EXTENSION' && /\.[cm]?ts\b/.test(error.message);
    const advice = isTypeScript ? '; this Node does not run TypeScript, so use Node 22.18 or later, or compile it' : '';
    throw fileError(file, `cannot be loaded: ${error}${advice}`, error);
  });
}

/** Imports a pack from a module. Node caches modules by URL, so pass a new `revision` to load an edited file again. */
export async function importPack(file: string, revision?: number): Promise<Pack> {
  const pack = (await importModule(file, revision === undefined ? '' : `?edit=${revision}`)).default as
    | Pack
    | undefined;
  // It is recognised by its shape, since the module may have its own copy of this package.
  if (Array.isArray(pack?.types) && typeof pack.readSpawn === 'function') return pack;
  throw fileError(file, 'its default export must be a pack: write `export default definePack({ … })`');
}

export interface BehaviorModule {
  readonly file: string;
  readonly behaviors: readonly Behavior[];
  readonly effects: readonly CustomEffect[];
}

export async function importBehaviors(file: string): Promise<BehaviorModule> {
  try {
    statSync(file);
  } catch (error) {
    throw accessError(file, error);
  }
  const exported = await importModule(file);
  const [behaviors, effects] = [behaviorsIn(exported), effectsIn(exported)];
  if (behaviors.length + effects.length > 0) return { file, behaviors, effects };
  throw fileError(file, 'exports no behaviour and no effect: write `export const drift = defineBehavior({ … })`');
}

/** The text of a module, to be saved as `output`, whose default export is this pack already compiled. */
export function compileToModule(pack: Pack, output: string, custom?: BehaviorModule): string {
  const behavior = pack.types.find((type) => type.steering)?.behavior;
  const [effect] = pack.effects;
  if ((behavior !== undefined || effect) && !custom) {
    const needed = behavior === undefined ? `effect ${show(effect.name)}` : `behaviour ${show(behavior)}`;
    throw fileError(output, `the pack needs the ${needed}; name its module with --behaviors`);
  }
  // A pack from a module may have been made by another copy of this package, so this copy compiles it again.
  const rebuilt = buildPack(pack.source, { behaviors: custom?.behaviors, effects: custom?.effects });
  const language = /ts$/i.test(output) ? 'ts' : 'js';
  let path = custom && relative(dirname(output), custom.file).replaceAll(sep, '/');
  // TypeScript imports a module by the name that it has once it is compiled.
  if (language === 'ts') path = path?.replace(/\.([cm]?)ts$/, '.$1js');
  return writeCompiledPack(rebuilt, { language, behaviorsFrom: path?.startsWith('../') ? path : `./${path}` });
}
