import { checkFinite, checkFunction, checkKeys, checkText, refuse } from '../sim/api/checks.js';
import type { CustomEffect } from '../sim/pack/effects.js';
import { EFFECTS } from '../sim/pack/fields/effects.js';
import type { Mapping } from './mapping.js';
import { show } from './problems.js';

/** What `defineEffect` takes. */
export interface EffectSource<Value = unknown> extends Omit<CustomEffect<Value>, 'version'> {
  /** Raise it when `run` changes, so that old saves count as another pack's. The default is 1. */
  readonly version?: number;
}

/** Custom effects, in a list or an object. Either way, a pack names one by its `name`. */
export type CustomEffects = readonly CustomEffect[] | Readonly<Record<string, CustomEffect>>;

/** Makes an effect of your own, to pass to `definePack` in `effects` and name in any `do`. */
export function defineEffect<Value = unknown>(source: EffectSource<Value>): CustomEffect<Value> {
  const { name, version = 1, run } = checkKeys(source, ['name', 'version', 'run'], 'defineEffect: the effect');
  if (!checkText(name, 'defineEffect: name') || Object.hasOwn(EFFECTS.of, name)) {
    refuse('defineEffect: name', 'a name that is not built in', name);
  }
  checkFunction(run, 'defineEffect: run');
  return Object.freeze({ name, version: checkFinite(version, 'defineEffect: version'), run });
}

export function listEffects(effects: CustomEffects = []): CustomEffect[] {
  if (typeof effects !== 'object' || effects === null || typeof (effects as Mapping).run === 'function') {
    refuse('definePack: effects', 'a list of effects', effects);
  }
  const list = [...new Set(Object.values(effects))].map((effect) => defineEffect(effect));
  const twice = list.find(({ name }, index) => list.findIndex((other) => other.name === name) < index);
  if (twice) throw new TypeError(`definePack: effects: two are named ${show(twice.name)}`);
  return list;
}

/** The custom effects among a module's exports. */
export function effectsIn(exported: object): CustomEffect[] {
  return Object.values(exported).filter((value) => typeof value?.run === 'function' && typeof value.name === 'string');
}
