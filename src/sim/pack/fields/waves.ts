import type { Field } from '../field.js';

const SCALING = {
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
