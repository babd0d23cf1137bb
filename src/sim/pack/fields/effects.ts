import type { Field } from '../field.js';
import { ABILITY_NAMES } from './abilities.js';

/** The effects that a pack can name. Several keys in one mapping run in the order in which they stand here. */
export const EFFECTS = {
  type: 'variants',
  tag: 'effect',
  of: {
    /** Sends your game a `signalled` event. */
    signal: {
      type: 'block',
      bare: 'name',
      fields: {
        /** The name that the event carries. */
        name: { type: 'id', required: true },
      },
    },
    /** Regains hit points. */
    heal: {
      type: 'block',
      bare: 'share',
      fields: {
        /** The share of its maximum. */
        share: { type: 'share', required: true },
      },
    },
    /** Heals the weakest ally within `assistRange`. */
    healAlly: {
      type: 'block',
      bare: 'share',
      fields: {
        /** The share of that ally's maximum. */
        share: { type: 'share', required: true },
      },
    },
    /** Calls others into the fight. */
    callHelp: {
      type: 'block',
      bare: 'range',
      fields: {
        /** How far the call carries. */
        range: { type: 'length', required: true },
      },
    },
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
    /** Runs away from its target. */
    flee: {
      type: 'block',
      bare: 'seconds',
      fields: {
        /** For how long. */
        seconds: { type: 'duration', required: true },
      },
    },
    /** Uses one of its abilities at once. */
    use: {
      type: 'block',
      bare: 'skill',
      fields: {
        /** The ability's name. */
        skill: { type: 'choice', of: ABILITY_NAMES, required: true },
      },
    },
  },
} as const satisfies Field;
