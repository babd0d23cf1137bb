/** The five abilities that a type, a phase or a death can carry. `enemy.ts` describes each where it is used. */
import type { Fields } from '../field.js';

export const TIMING = {
  /** The cooldown. Without it, only a reaction or a custom behaviour uses the ability. */
  every: { type: 'duration', positive: true },
  /** How near the target must be, from centre to centre. Without it, any distance will do. */
  range: { type: 'length' },
  /** The warning between choosing the aim point and acting. */
  telegraph: { type: 'duration' },
} as const satisfies Fields;

export const ABILITY_NAMES = ['blink', 'shot', 'shockwave', 'charge', 'summon'] as const;

export const SHOT = {
  /** Shots in one volley. */
  count: { type: 'whole', min: 1, max: 10_000, default: 1 },
  /** The angle between neighbouring shots. */
  spread: { type: 'angle', min: 0, default: 0 },
  /** A shot's speed. */
  speed: { type: 'speed', required: true },
  /** The damage of each shot. */
  damage: { type: 'amount', required: true },
  /** A shot's radius. */
  radius: { type: 'length', positive: true, default: 0.5 },
  /** How long a shot flies. */
  lifetime: { type: 'duration', positive: true, default: 5 },
} as const satisfies Fields;

export const SHOCKWAVE = {
  /** The radius that the disc grows to. */
  radius: { type: 'length', positive: true, required: true },
  /** The damage to each foe that it reaches. */
  damage: { type: 'amount', required: true },
  /** How long it takes to grow. */
  duration: { type: 'duration', positive: true, default: 0.5 },
} as const satisfies Fields;

export const CHARGE = {
  /** The speed of the dash. */
  speed: { type: 'speed', positive: true, required: true },
  /** The length of the dash. */
  distance: { type: 'length', required: true },
} as const satisfies Fields;

export const SUMMON = {
  /** The id of the type that is called up. */
  enemy: { type: 'name', of: 'enemy type', required: true },
  /** How many come each time. */
  count: { type: 'count', range: true, default: 1 },
  /** The most that one summoner has alive at once. */
  max: { type: 'count' },
  /** Whether they pay XP and loot. In `onDeath` they do unless told otherwise. */
  rewards: { type: 'flag', default: false },
  /** Whether they stay by their summoner as an escort. */
  follow: { type: 'flag' },
  /** Whether they die when their summoner does. Without it, those that `follow` do. */
  dieWithSummoner: { type: 'flag' },
} as const satisfies Fields;

export const ABILITIES = {
  blink: {
    type: 'block',
    partial: true,
    fields: {
      ...TIMING,
      /** The longest jump. */
      distance: { type: 'length', required: true },
    },
  },
  shot: { type: 'block', partial: true, fields: { ...TIMING, ...SHOT } },
  shockwave: { type: 'block', partial: true, fields: { ...TIMING, ...SHOCKWAVE } },
  charge: { type: 'block', partial: true, fields: { ...TIMING, ...CHARGE } },
  summon: { type: 'block', partial: true, fields: { ...TIMING, ...SUMMON } },
} as const satisfies Fields & Record<(typeof ABILITY_NAMES)[number], unknown>;
