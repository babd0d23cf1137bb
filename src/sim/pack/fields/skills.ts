/** Skills, reactions and statuses. */
import type { Field } from '../field.js';
import { NESTED } from './effects.js';

export const WHEN = {
  type: 'block',
  fields: {
    /** Its hit points are below this share. */
    hpBelow: { type: 'share' },
    /** An ally within `assistRange` is below this share of its hit points. */
    allyHpBelow: { type: 'share' },
    /** How far `allyHpBelow` and `ally-death` look, in place of `assistRange`. */
    allyWithin: { type: 'length' },
    /** At least this many foes are attacking it. */
    attackersAtLeast: { type: 'count' },
    /** Its target is farther away than this. */
    targetBeyond: { type: 'length' },
    /** The fight has lasted this long. */
    after: { type: 'duration' },
    /** Its hit points are above this share. */
    hpAbove: { type: 'share' },
    /** Its target is no farther away than this. */
    targetWithin: { type: 'length' },
    /** Its target's hit points are below this share. */
    targetHpBelow: { type: 'share' },
    /** It has this status. */
    status: { type: 'name', of: 'status' },
    /** It does not have this status. */
    noStatus: { type: 'name', of: 'status' },
    /** Its target has this status. */
    targetStatus: { type: 'name', of: 'status' },
    /** Its target does not have this status. */
    targetNoStatus: { type: 'name', of: 'status' },
    /** It is in this stance. */
    stance: { type: 'id' },
    /** It is not in this stance. */
    noStance: { type: 'id' },
    /** Its target is in this stance. */
    targetStance: { type: 'id' },
    /** It has fewer living adds than this. */
    addsBelow: { type: 'count' },
    /** It has at least this many living adds. */
    addsAtLeast: { type: 'count' },
    /** The hit that set off the reaction had this element. */
    element: { type: 'id' },
    /** That hit had this tag, or came from the skill of this id. */
    tag: { type: 'id' },
    /** That hit came from farther away than this. */
    hitBeyond: { type: 'length' },
    /** That hit came from no farther away than this. */
    hitWithin: { type: 'length' },
  },
} as const satisfies Field;

export const SKILL = {
  type: 'block',
  fields: {
    /** The name of a skill that is written inline, for its events and for `use`. In `skills`, its key is its id. */
    id: { type: 'id' },
    /** The cooldown. Without it, only `use` or `cast` fires the skill. */
    every: { type: 'duration', positive: true },
    /** How near its target must be, from centre to centre. Without it, any distance will do. */
    range: { type: 'length' },
    /** How far away its target must be at least. */
    minRange: { type: 'length' },
    /** The wind-up between choosing the aim point and acting. */
    telegraph: { type: 'duration' },
    /** Whether damage breaks the wind-up. A stun always does. */
    interruptible: { type: 'flag' },
    /** Whether the caster goes on moving while it winds up. */
    moving: { type: 'flag' },
    /** Conditions that must all hold. */
    when: WHEN as typeof WHEN,
    /** How often it is used when it could be. A failed roll starts the cooldown over. */
    chance: { type: 'share', default: 1 },
    /** Whom it is used on. `leading-foe` is the one that is farthest along a lane. */
    target: {
      type: 'choice',
      of: ['target', 'self', 'random-foe', 'farthest-foe', 'leading-foe', 'weakest-ally', 'owner'],
      default: 'target',
    },
    /** Whether a player's skill waits for `cast`, and does not fire by itself. */
    manual: { type: 'flag' },
    /** What it does. */
    do: { ...NESTED, required: true },
    /** Fields of your own, such as the colour of its shots, handed back untouched. */
    data: { type: 'data' },
  },
} as const satisfies Field;

/** A type's, a phase's or an affix's `skills`. */
export const SKILL_LIST = {
  type: 'list',
  of: { type: 'either', of: [{ type: 'name', of: 'skill' }, SKILL as typeof SKILL] },
} as const satisfies Field;

/** A row of a type's or an affix's `reactions`. */
export const REACTION = {
  type: 'block',
  fields: {
    /** What sets it off. Without it, the row is tried in each step of a fight. */
    on: {
      type: 'choice',
      of: ['spawn', 'idle', 'aggro', 'hit', 'strike', 'kill', 'ally-death', 'unreachable', 'evade', 'death'],
    },
    /** Conditions that must all hold. Without any, the row always applies. */
    when: { ...(WHEN as typeof WHEN), default: {} },
    /** What it does. */
    do: { ...NESTED, required: true },
    /** How often the roll succeeds. */
    chance: { type: 'share', default: 1 },
    /** The least time between rolls. Without it, the row is rolled at each trigger or, with no `on`, once a fight. */
    every: { type: 'duration', positive: true },
    /** The wait after a roll that fails. Without it, none for a row that an event sets off, and otherwise `every`. */
    retry: { type: 'duration', positive: true },
  },
} as const satisfies Field;

export const RESIST = {
  type: 'table',
  partial: true,
  of: { type: 'factor', min: -1000, max: 1 },
} as const satisfies Field;

export const STATUS = {
  type: 'block',
  fields: {
    /** How long it lasts. Without it, until it is cleansed. */
    seconds: { type: 'duration' },
    /** The factor on speed. */
    speed: { type: 'factor', fallback: 1 },
    /** The factor on how fast swings and cooldowns come round. */
    attackSpeed: { type: 'factor', positive: true, fallback: 1 },
    /** The factor on the damage that its bearer deals. */
    damage: { type: 'factor', fallback: 1 },
    /** The factor on the damage that its bearer takes. */
    damageTaken: { type: 'factor', fallback: 1 },
    /** The factor on the healing that its bearer gets. */
    healing: { type: 'factor', fallback: 1 },
    /** Added to its bearer's resistances. */
    resist: RESIST as typeof RESIST,
    /** Added to the share of a knockback that its bearer ignores. */
    knockbackResist: { type: 'share', fallback: 0 },
    /** Added to defence. */
    defense: { type: 'number', fallback: 0 },
    /** Damage a second. Below 0 it heals. */
    perSecond: { type: 'number', fallback: 0 },
    /** The time between the ticks in which that is dealt. */
    every: { type: 'duration', fallback: 0.25 },
    /** The element of that damage. */
    element: { type: 'id' },
    /** Damage that it soaks up. It ends when that is spent. */
    absorb: { type: 'amount', fallback: 0 },
    /** The share of each hit that goes back to the attacker. That is never reflected again. */
    reflect: { type: 'factor', fallback: 0 },
    /** What its bearer cannot do. `attack` covers swings and touch. */
    prevents: { type: 'list', of: { type: 'choice', of: ['move', 'attack', 'skills'] }, fallback: [] },
    /** The most stacks, each of which has the full effect. Without it, the strongest application counts. */
    stacks: { type: 'whole', min: 1, max: 10_000, fallback: 1 },
    /** Whether damage ends it, as it does a sleep. */
    endsOnHit: { type: 'flag' },
    /** Makes it shorter each time that it is applied again soon. */
    diminishing: {
      type: 'block',
      bare: 'factor',
      fields: {
        /** The factor on its length each time. */
        factor: { type: 'share', default: 0.5 },
        /** After this many in a row, the bearer is immune. */
        times: { type: 'whole', min: 1, default: 3 },
        /** The count starts over this long after the last one ended. */
        reset: { type: 'duration', default: 15 },
      },
    },
    /** The side that its bearer is on meanwhile: a charm. */
    faction: { type: 'name', of: 'faction' },
    /** Fields of your own, handed back untouched. */
    data: { type: 'data' },
  },
} as const satisfies Field;
