import type { Field } from '../field.js';
import { EFFECTS } from './effects.js';

/** A row of a type's `reactions`. */
export const REACTION = {
  type: 'block',
  fields: {
    /** Conditions that must all hold. Without any, the row always applies. */
    when: {
      type: 'block',
      default: {},
      fields: {
        /** Its hit points are below this share. */
        hpBelow: { type: 'share' },
        /** An enemy within `assistRange` is below this share of its hit points. */
        allyHpBelow: { type: 'share' },
        /** At least this many players are attacking it. */
        attackersAtLeast: { type: 'count' },
        /** Its target is farther away than this. */
        targetBeyond: { type: 'length' },
        /** The fight has lasted this long. */
        after: { type: 'duration' },
      },
    },
    /** What it does. */
    do: { ...(EFFECTS as typeof EFFECTS), required: true },
    /** How often the roll succeeds. */
    chance: { type: 'share', default: 1 },
    /** The time between rolls. Without it, the row is rolled once a fight. */
    every: { type: 'duration', positive: true },
  },
} as const satisfies Field;
