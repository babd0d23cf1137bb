import type { Field } from '../field.js';

import { AFFIX_CHANCES } from './spawn.js';

export const SCALING = {
  type: 'block',
  fallback: {},
  fields: {
    /** The factor on hit points. */
    hp: { type: 'factor', fallback: 1 },
    /** The factor on damage, skills included. */
    damage: { type: 'factor', fallback: 1 },
    /** The factor on speed. */
    speed: { type: 'factor', fallback: 1 },
    /** The factor on the experience that a kill pays. */
    xp: { type: 'factor', fallback: 1 },
  },
} as const satisfies Field;

const ARRIVING = {
  /** The chance of each affix for each arrival, such as `{ volatile: 10% }`. */
  affixes: AFFIX_CHANCES as typeof AFFIX_CHANCES,
  /** The lane that they start on and walk, in place of the ring. From a list, each pick takes one by chance. */
  lane: {
    type: 'either',
    of: [
      { type: 'name', of: 'lane' },
      { type: 'list', of: { type: 'name', of: 'lane' } },
    ],
  },
  /** The side that they are on, in place of their type's. */
  faction: { type: 'name', of: 'faction', builtIn: ['enemies', 'players'] },
} as const;

export const WAVE_PHASE = {
  type: 'block',
  fields: {
    /** The name that its `wavePhase` event carries. */
    name: { type: 'text' },
    /** When it starts, on the wave clock. */
    at: { type: 'duration', default: 0 },
    /** Picks in each draw, for each living player. */
    count: { type: 'count', range: true, default: 1 },
    /** Factors on the stats of the enemies that arrive. */
    scaling: SCALING,
    /** The time between draws. */
    every: { type: 'duration', positive: true, default: 1 },
    /** Odds by tier, such as `{ FODDER: 0.7, ELITE: 0.3 }`. Without it, all types with a weight take part. */
    tiers: { type: 'table', keys: 'tier', of: { type: 'factor' } },
    /** The crowd is topped up to this size. */
    minimum: { type: 'count', default: 0 },
    /** The types that it draws and their weights, such as `{ wolf: 3, bear: 1 }`, in place of each type's `weight`. */
    roster: { type: 'table', keys: 'enemy type', of: { type: 'amount' } },
    /** `cleared` holds the wave clock, just before this phase, until the players' foes among the transients are gone. */
    until: { type: 'choice', of: ['cleared'] },
    ...ARRIVING,
  },
} as const satisfies Field;

export const SCHEDULED_WAVE = {
  type: 'block',
  fields: {
    /** The id of the type that arrives. */
    enemy: { type: 'name', of: 'enemy type', required: true },
    /** When it first arrives, on the wave clock. */
    at: { type: 'duration', default: 0 },
    /** How many arrive. */
    count: { type: 'count', range: true, default: 1 },
    /** Factors on the stats of the enemies that arrive. */
    scaling: SCALING,
    /** The time until it comes again. Without it, it comes once. */
    every: { type: 'duration', positive: true },
    /** The shape that they arrive in. Without it, each comes at a place of its own. */
    formation: { type: 'choice', of: ['ring', 'line', 'cluster'] },
    ...ARRIVING,
  },
} as const satisfies Field;

export const WAVES = {
  type: 'block',
  fields: {
    /** How far from a player enemies arrive. Without it, `leash.ring`. */
    ring: { type: 'length', range: true },
    /** The stages of a run. The one that started last draws enemies. */
    phases: { type: 'list', of: WAVE_PHASE, default: [] },
    /** Set pieces, such as a boss at five minutes. */
    scheduled: { type: 'list', of: SCHEDULED_WAVE, default: [] },
    /** How long before each arrival a `spawning` event gives its place. */
    warning: { type: 'duration' },
    /** Replaces the phases' `count` with a budget, which eases off when the players are hurt. Write `director: {}` for the defaults. */
    director: {
      type: 'block',
      fields: {
        /** The credits that it earns in a second, for each living player. */
        credits: { type: 'amount', default: 1 },
        /** The share of that by which its income grows in each minute. */
        growth: { type: 'factor', default: 0 },
        /** It eases off once the players have lately lost this share of their hit points. */
        easeAt: { type: 'factor', positive: true, default: 0.3 },
        /** For how long it then earns and spends nothing. */
        easeFor: { type: 'duration', default: 10 },
        /** The time in which a wound of `easeAt` is forgotten. */
        memory: { type: 'duration', positive: true, default: 20 },
        /** The factor on its income while the players are unhurt. It falls to 1 on the way to `easeAt`. */
        press: { type: 'factor', default: 1 },
        /** In a phase with no `affixes`, how often it adds each affix that has a `cost`. */
        affixChance: { type: 'share', default: 0.1 },
      },
    },
    /** Loops the phases, harder each time. */
    repeat: {
      type: 'block',
      fields: {
        /** The time that the phases loop back to. */
        from: { type: 'duration', default: 0 },
        /** The time at which they loop. Without it, the last phase lasts as long as the one before. */
        until: { type: 'duration', positive: true },
        /** Factors that apply once more with each loop. */
        scaling: SCALING,
      },
    },
  },
} as const satisfies Field;
