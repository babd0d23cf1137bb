import { checkKeys } from '../sim/api/checks.js';
import type { Behavior, Memory } from '../sim/pack/behavior.js';
import type { Movement } from '../sim/pack/enemy-type.js';
import type { BUILT_IN_BEHAVIORS } from '../sim/pack/fields/enemy.js';
import { isMemoryValue, MEMORY_VALUES } from '../sim/pack/plain-data.js';
import { isMapping } from './mapping.js';
import { expected, show } from './problems.js';

export type BuiltInBehavior = (typeof BUILT_IN_BEHAVIORS)[number];

export const MOVEMENTS: Readonly<Record<BuiltInBehavior, Movement>> = {
  chase: 'approach',
  shockwave: 'approach',
  teleport: 'approach',
  sweep: 'sweep',
  sniper_mobile: 'orbit',
  sniper_fixed: 'fixed',
  boss: 'approach',
  melee: 'approach',
};

/** What `defineBehavior` takes. */
export interface BehaviorSource<Name extends string = string, Fields extends Memory = Memory>
  extends Pick<Behavior<Name, Fields>, 'name' | 'base' | 'steer' | 'steerAll'> {
  /** Raise it when `steer` changes, so that old saves count as another pack's. The default is 1. */
  readonly version?: number;
  /** The fields kept for each enemy, with their values at the start of a life. */
  readonly memory?: Fields;
}

/** Custom behaviours, in a list or an object. Either way, a type names one by its `name`. */
export type Behaviors = readonly Behavior[] | Readonly<Record<string, Behavior>>;

/** Makes a custom movement, to pass to `definePack` and name in a type's `behavior`. */
export function defineBehavior<Name extends string, Fields extends Memory = Record<never, number>>(
  source: BehaviorSource<Name, Fields>,
): Behavior<Name, Fields> {
  const insist = (holds: boolean, argument: string, what: string, value: unknown): void => {
    if (!holds) throw new TypeError(`defineBehavior: ${argument}: ${expected(what, value)}`);
  };
  insist(isMapping(source), 'behavior', '{ name, steer }', source);
  checkKeys(source, ['name', 'version', 'memory', 'base', 'steer', 'steerAll'], 'defineBehavior: the behaviour');
  const { name, version = 1, memory = {} as Fields, base, steer, steerAll } = source;
  insist(typeof name === 'string' && name !== '', 'name', 'a name', name);
  insist(!Object.hasOwn(MOVEMENTS, name), 'name', 'a name that is not built in', name);
  insist(base === undefined || Object.hasOwn(MOVEMENTS, base), 'base', 'the name of a built-in behaviour', base);
  insist(Number.isFinite(version), 'version', 'a number', version);
  if (steerAll === undefined) insist(typeof steer === 'function', 'steer', 'a function', steer);
  else insist(typeof steerAll === 'function', 'steerAll', 'a function', steerAll);
  insist(!steer || !steerAll, 'steer', 'nothing, since there is a steerAll', steer);
  insist(isMapping(memory), 'memory', 'a mapping of initial values', memory);
  for (const [key, value] of Object.entries(memory)) {
    insist(isMemoryValue(value), `memory.${key}`, MEMORY_VALUES, value);
  }
  return Object.freeze({
    name,
    version,
    memory: Object.freeze({ ...memory }),
    ...(base && { base }),
    ...(steerAll ? { steerAll } : { steer }),
  });
}

export function behaviorsByName(behaviors: Behaviors = []): Map<string, Behavior> {
  const byName = new Map<string, Behavior>();
  if (
    !Array.isArray(behaviors) &&
    !(isMapping(behaviors) && typeof (behaviors.steer ?? behaviors.steerAll) !== 'function')
  ) {
    throw new TypeError(`definePack: behaviors: ${expected('a list of behaviours', behaviors)}`);
  }
  for (const given of new Set<Behavior>(Object.values(behaviors))) {
    const behavior = defineBehavior(given);
    if (byName.has(behavior.name)) throw new TypeError(`definePack: behaviors: two are named ${show(behavior.name)}`);
    byName.set(behavior.name, behavior);
  }
  return byName;
}

/** The behaviours among a module's exports. */
export function behaviorsIn(exported: object): Behavior[] {
  return Object.values(exported).filter((value) => typeof (value?.steer ?? value?.steerAll) === 'function');
}
