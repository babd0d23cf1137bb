import { LIMITS } from './limits.js';
import type { Scaling } from './values.js';

export const UNSCALED: Scaling = { hp: 1, damage: 1, speed: 1, xp: 1 };

/** Endless waves compound; this keeps every stat finite. */
export const LARGEST_FACTOR = 1e100;

/** Scaled HP, damage and XP are whole; an unscaled stat stays as the pack gave it. */
export function scaled(stat: number, factor: number): number {
  return factor === 1 ? stat : Math.min(Number.MAX_VALUE, Math.round(stat * factor));
}

export function scaledHp(hp: number, factor: number): number {
  return factor === 1 ? hp : Math.max(1, scaled(hp, factor));
}

/** Endless waves compound; beyond this limit, positions would lose whole units. */
export function scaledSpeed(speed: number, factor: number): number {
  return Math.min(speed * factor, LIMITS.coordinate);
}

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
