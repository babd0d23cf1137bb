// A game's own rules, run inside the world so that they are saved, hashed and replayed with it.
import { checkFinite, checkFunction, checkKeys, checkObject, checkText, refuse } from './api/checks.js';
import type { SystemOf } from './api/systems.js';
import { copyPlain } from './save/plain.js';
import type { World } from './world.js';

/** Makes a system, to pass to `createWorld` in `systems`. `state` is plain data, which `step` may change as it likes. */
export function defineSystem<State = Record<string, never>, TypeId extends string = string>(
  source: SystemSource<State, TypeId>,
): System<State, TypeId> {
  const keys = ['name', 'version', 'state', 'step'];
  const { name, version = 1, state = {} as State, step } = checkKeys(source, keys, 'defineSystem: the system');
  if (!checkText(name, 'defineSystem: name')) refuse('defineSystem: name', 'a name', name);
  checkFunction(step, 'defineSystem: step');
  const initial = copyPlain(checkObject(state, 'defineSystem: state'), 'defineSystem: state');
  return Object.freeze({ name, version: checkFinite(version, 'defineSystem: version'), state: initial, step });
}

/** Rules of a game's own, as `defineSystem` returns them. */
export type System<State = unknown, TypeId extends string = string> = SystemOf<World<TypeId>, State>;

/** What `defineSystem` takes. `version` is 1 unless it is given. */
export interface SystemSource<State, TypeId extends string = string>
  extends Omit<System<State, TypeId>, 'version' | 'state'> {
  readonly version?: number;
  readonly state?: State;
}
