import { Color } from 'pixi.js';
import type { Tint } from './sprite.js';

/** Colours are 0xRRGGBB. The page's styles hold the same palette. */
export const PALETTE = {
  lime: 0xc9f658,
  mint: 0x5cf2c4,
  sky: 0x62c8ff,
  violet: 0xa78bff,
  rose: 0xff5c7c,
  ember: 0xff8a3d,
  gold: 0xffd75e,
  white: 0xffffff,
  ink: 0x090b16,
} as const;

export const css = (color: number): string => `#${color.toString(16).padStart(6, '0')}`;

/** A bright colour for each index. Consecutive indices get very different hues. */
export function distinctColor(index: number): number {
  return new Color({ h: (index * 137.508 + 350) % 360, s: 85, l: 66 }).toNumber();
}

/** Parses a colour from a pack's free-form `data`. Returns undefined if the value is not a colour. */
export function readColor(value: unknown): number | undefined {
  if (typeof value !== 'string' && typeof value !== 'number') return undefined;
  try {
    return new Color(value).toNumber();
  } catch {
    return undefined;
  }
}

/** The CSS colour that a tint gives in a sprite of this colour. */
export function tintToCss(color: number, [share, white]: Tint): string {
  return `rgb(${[16, 8, 0].map((shift) => Math.min(255, ((color >> shift) & 255) * share + 255 * white)).join(' ')})`;
}
