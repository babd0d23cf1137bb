import type { Field } from '../field.js';
import { ABILITY_NAMES } from './abilities.js';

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
    do: {
      type: 'block',
      required: true,
      fields: {
        /** Runs away for this long. */
        flee: { type: 'duration' },
        /** Regains this share of its hit points. */
        heal: { type: 'share' },
        /** Gives a hurt ally this share of its hit points. */
        healAlly: { type: 'share' },
        /** Calls others within this distance into the fight. */
        callHelp: { type: 'length' },
        /** Uses one of its abilities at once. */
        use: { type: 'choice', of: ABILITY_NAMES },
        /** Becomes faster or stronger until it resets. */
        enrage: {
          type: 'block',
          fields: {
            /** The factor on its speed. */
            speed: { type: 'factor', default: 1 },
            /** The factor on its damage. */
            damage: { type: 'factor', default: 1 },
          },
        },
        /** Sends your game a `signalled` event with this name. */
        signal: { type: 'id' },
      },
    },
    /** How often the roll succeeds. */
    chance: { type: 'share', default: 1 },
    /** The time between rolls. Without it, the row is rolled once a fight. */
    every: { type: 'duration', positive: true },
  },
} as const satisfies Field;
