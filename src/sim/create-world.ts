import type { WorldOptions } from './api/options.js';
import {
  checkAmount,
  checkBoolean,
  checkChoice,
  checkFunction,
  checkObject,
  optional,
  refuse,
} from './commands/checks.js';
import type { PackTables } from './pack/tables.js';
import { populate } from './population/residents.js';
import { createState } from './state/create-state.js';
import { World } from './world.js';

export function checkPack(pack: PackTables, call: string): void {
  if (typeof pack?.readSpawn !== 'function') refuse(`${call}: pack`, 'the result of definePack or loadPack', pack);
}

export function checkOptions(options: WorldOptions, call: string): void {
  const { seed, waves, kernel, damageFormula, dead } = checkObject(options, `${call}: options`);
  if (seed !== undefined && typeof seed !== 'string' && !Number.isFinite(seed)) {
    refuse(`${call}: seed`, 'a finite number or a string', seed);
  }
  if (kernel !== undefined) checkChoice(kernel, `${call}: kernel`, ['auto', 'wasm', 'js']);
  optional(waves, `${call}: waves`, checkBoolean);
  optional(damageFormula, `${call}: damageFormula`, checkFunction);
  for (const [key, seconds] of Object.entries(optional(dead, `${call}: dead`, checkObject) ?? {})) {
    checkAmount(seconds, `${call}: dead[${JSON.stringify(key)}]`);
  }
}

/** A new world, with the pack's residents in it and no players. */
export function createWorld<Pack extends PackTables>(
  pack: Pack,
  options: WorldOptions = {},
): World<Pack['types'][number]['id']> {
  checkPack(pack, 'createWorld');
  checkOptions(options, 'createWorld');
  const state = createState(pack, options);
  state.values.wavesEnabled = options.waves ?? true;
  populate(state, options.dead ?? {});
  return new World(state);
}
