/**
 * The entry `mobwright/compiled`, which only the modules that `mobwright compile` writes import. It leaves out the
 * compiler and the checks of a whole pack, and keeps just enough of the reader for `addSpawn` and `perform`.
 */

import type { Behavior } from '../sim/pack/behavior.js';
import type { CustomEffect } from '../sim/pack/effects.js';
import { behaviorsByName, behaviorsIn } from './behaviors.js';
import { COMPILER_ID } from './compiler-id.generated.js';
import { defineEffect, effectsIn } from './custom-effects.js';
import { assemblePack, type Pack, type Tables } from './pack.js';
import { PackError, show } from './problems.js';
import type { FilledSource } from './source.js';

export { gridTerrain } from '../sim/space/walls/grid-terrain.js';

const stale = (why: string): PackError =>
  new PackError([{ path: '', message: `this compiled pack ${why}; run mobwright compile again` }]);

/**
 * Makes a pack of a compiled module's data. Every release must keep this name and its first parameter, so that a
 * module from any other release gets this error.
 * @throws PackError if another release compiled it, since the rules would misread its tables.
 */
export function openCompiledPack<TypeId extends string>(
  compilerId: string,
  contents: () => unknown,
  terrain?: unknown,
): Pack<TypeId> {
  if (compilerId !== COMPILER_ID) throw stale('was written by another release of Mobwright');
  const [source, tables, stated] = contents() as [FilledSource, Tables, unknown];
  return assemblePack(tables, source, () => stated, terrain) as Pack<TypeId>;
}

/** Finds a compiled pack's custom behaviour among a module's exports. */
export function exportedBehavior(exported: object, name: string): Behavior {
  const behavior = behaviorsByName(behaviorsIn(exported)).get(name);
  if (!behavior) throw stale(`needs the behaviour ${show(name)}, which its module of behaviours no longer exports`);
  return behavior;
}

/** Finds a compiled pack's custom effect among a module's exports. */
export function exportedEffect(exported: object, name: string): CustomEffect {
  const effect = effectsIn(exported).find((other) => other.name === name);
  if (!effect) throw stale(`needs the effect ${show(name)}, which its module of behaviours no longer exports`);
  return defineEffect(effect);
}
