/** How a type builds on `enemyDefaults`, and a phase on the one before. It also works on values with bad parts. */

import type { BlockField, Field } from '../sim/pack/field.js';
import { ENEMY } from '../sim/pack/fields/enemy.js';
import type { Mapping } from './mapping.js';
import { mapParts } from './walk.js';

function merge(field: Field, inherited: unknown, own: unknown): unknown {
  if (own === undefined) return inherited;
  if (!own || inherited === undefined || !('partial' in field)) return own;
  if (inherited === null) return null;
  return field.type === 'block' ? inherit(field, inherited, own) : { ...inherited, ...own };
}

/**
 * `own` laid over `base`. A partial block or table merges with the inherited one, and anything else replaces it. The
 * fields come in their declared order, so that equal packs give equal JSON.
 */
export function inherit<Value extends object>(block: BlockField, base: object, own: Value): Value {
  return mapParts(block, own, (field, value, key) => merge(field, (base as Mapping)[key], value)) as Value;
}

/** The phases in the order that they start, each with its index as written. */
export function inStartingOrder<Phase extends { readonly below: number | null } | null>(
  phases: readonly Phase[],
): [index: number, phase: Phase][] {
  return [...phases.entries()].sort(([, a], [, b]) => (b?.below ?? 0) - (a?.below ?? 0));
}

type Extending = { readonly extends?: string | null };

/**
 * Each type laid over the one that it `extends`, and so on up. `prepare` converts each as it is written. One whose
 * line of parents is broken is `null`, and `onCircle` hears of those that lead back to themselves.
 */
export function resolveExtends<Type extends Extending>(
  types: Readonly<Record<string, Type | null>>,
  prepare: (type: Type) => Type,
  onCircle?: (ids: string[]) => void,
): Map<string, Type | null> {
  const resolved = new Map<string, Type | null>();
  for (const first of Object.keys(types)) {
    const line = new Set<string>();
    let id: string | null | undefined = first;
    for (; id && !resolved.has(id) && !line.has(id) && Object.hasOwn(types, id); id = types[id]?.extends) line.add(id);
    if (id && line.has(id)) onCircle?.([...line].slice([...line].indexOf(id)));
    let base = id === undefined ? undefined : (resolved.get(id as string) ?? null);
    for (const each of [...line].reverse()) {
      const own = types[each];
      base = own && base !== null ? inherit(ENEMY, base ?? {}, prepare(own)) : null;
      resolved.set(each, base);
    }
  }
  return resolved;
}
