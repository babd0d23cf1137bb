/** How a type builds on `enemyDefaults`, and a phase on the one before. It works on damaged values too. */
import type { $ZodObject } from 'zod/v4/core';
import { ABILITY_NAMES, abilities } from './schema/abilities.js';
import { enemy } from './schema/enemy.js';

type Fields = Record<string, unknown>;

/** `top`'s fields over `base`'s, always in the schema's order, so that equal packs give equal JSON. */
export function overlay<Value extends object>(schema: $ZodObject, base: object, top: Value): Value {
  const merged: Fields = {};
  for (const key of Object.keys(schema._zod.def.shape)) {
    const own = (top as Fields)[key];
    const value = own === undefined ? (base as Fields)[key] : own;
    if (value !== undefined) merged[key] = value;
  }
  return merged as Value;
}

/** `top` over `base`. Abilities merge field by field; anything else is replaced whole. */
export function inherit<Value extends object>(base: object, top: Value): Value {
  const merged = overlay(enemy, base, top) as Fields;
  for (const name of ABILITY_NAMES) {
    const [inherited, own] = [(base as Fields)[name], (top as Fields)[name]];
    if (own && inherited !== undefined) merged[name] = inherited && overlay(abilities[name], inherited, own);
  }
  return merged as Value;
}

/** Phases with their places as written, in the order that they start. */
export function inStartingOrder<Phase extends { readonly below: number | null } | null>(
  phases: readonly Phase[],
): [index: number, phase: Phase][] {
  return [...phases.entries()].sort(([, a], [, b]) => (b?.below ?? 0) - (a?.below ?? 0));
}
