import type { Scaling } from '../pack/values.js';

/** Endless waves compound; this keeps every stat finite. */
export const LARGEST_FACTOR = 1e100;

export function multiplyScaling(a: Scaling, b: Scaling): Scaling {
  const product = (stat: keyof Scaling): number => Math.min(LARGEST_FACTOR, a[stat] * b[stat]);
  return { hp: product('hp'), damage: product('damage'), speed: product('speed'), xp: product('xp') };
}

/** `base`, with `factor` applied a whole number of `times`, by repeated squaring. */
export function compoundScaling(base: Scaling, factor: Scaling, times: number): Scaling {
  if (times < 1) return base;
  const rest = times % 2 === 1 ? multiplyScaling(base, factor) : base;
  return compoundScaling(rest, multiplyScaling(factor, factor), Math.floor(times / 2));
}
