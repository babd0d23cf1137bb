import {
  checkAmount,
  checkBoolean,
  checkChoice,
  checkFunction,
  checkKeys,
  checkObject,
  checkPack,
  naming,
  optional,
  refuse,
} from './api/checks.js';
import type { WorldOptions } from './api/options.js';
import type { RestoreOptions, SnapshotBytes } from './api/saves.js';
import { createState } from './create-state.js';
import type { PackTables } from './pack/tables.js';
import { populate } from './population/residents.js';
import { resolve } from './resolve.js';
import { adoptSystems, checkSystems, keepForSystems } from './run-systems.js';
import { decode } from './save/format.js';
import { loadSnapshot } from './save/snapshot.js';
import { World } from './world.js';

function checkOptions(options: WorldOptions, call: string, ...ownKeys: string[]): void {
  // `restoreWorld` takes the options that the world was created with, though the snapshot overrides three of them.
  const known = ['seed', 'waves', 'dead', 'kernel', 'damageFormula', 'systems', ...ownKeys];
  const { seed, waves, kernel, damageFormula, dead } = checkKeys(options, known, `${call}: options`);
  if (seed !== undefined && typeof seed !== 'string' && !Number.isFinite(seed)) {
    refuse(`${call}: seed`, 'a finite number or a string', seed);
  }
  if (kernel !== undefined) checkChoice(kernel, `${call}: kernel`, ['auto', 'wasm', 'js']);
  optional(options.systems, `${call}: systems`, checkSystems);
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
  checkPack(pack, 'createWorld: pack');
  checkOptions(options, 'createWorld');
  const state = createState(pack, options);
  state.values.wavesEnabled = options.waves ?? true;
  populate(state, options.dead ?? {});
  resolve(state);
  adoptSystems(state);
  keepForSystems(state, 0);
  return new World(state);
}

/**
 * A new world that goes on exactly as the one that took the snapshot. Pass the same `damageFormula` and `systems`, if it had any.
 * @throws SnapshotError if the bytes are damaged, from a newer release, or another pack's.
 */
export function restoreWorld<Pack extends PackTables>(
  pack: Pack,
  bytes: SnapshotBytes,
  options: RestoreOptions = {},
): World<Pack['types'][number]['id']> {
  checkPack(pack, 'restoreWorld: pack');
  checkOptions(options, 'restoreWorld', 'allowPackChange');
  const allowPackChange = optional(options.allowPackChange, 'restoreWorld: allowPackChange', checkBoolean) ?? false;
  const state = createState(pack, options);
  naming(
    () => 'restoreWorld: ',
    () => loadSnapshot(state, decode(bytes), allowPackChange, '{ allowPackChange: true }'),
  );
  return new World(state);
}
