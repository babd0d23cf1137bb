/** The fields of an enemy type. The rules find each of them on `EnemyType`. */
import type { Field, Fields } from '../field.js';
import { ABILITIES } from './abilities.js';
import { REACTION, RESIST, SKILL_LIST } from './skills.js';
import { SCALING } from './waves.js';

export const BUILT_IN_BEHAVIORS = [
  'chase',
  'shockwave',
  'teleport',
  'sweep',
  'sniper_mobile',
  'sniper_fixed',
  'boss',
  'melee',
] as const;

export const DROP = {
  /** The item's id. */
  item: { type: 'name', of: 'item', required: true },
  /** How often it drops. The loot owner's `dropRate` multiplies it. */
  chance: { type: 'share', required: true },
  /** How many drop. */
  quantity: { type: 'whole', range: true, fallback: 1 },
} as const satisfies Fields;

const DROPS = {
  type: 'list',
  fallback: [],
  of: {
    type: 'block',
    partial: true,
    fields: {
      ...DROP,
      /** Rows that are rolled in order, up to the first success. It stands in place of the other fields. */
      oneOf: { type: 'list', of: { type: 'block', partial: true, fields: DROP } },
    },
  },
} as const satisfies Field;

/** The abilities that a type or a phase carries. */
const CARRIED = {
  /** A sudden jump in a random direction. */
  blink: ABILITIES.blink as typeof ABILITIES.blink,
  /** Fires a fan of projectiles at the target. */
  shot: ABILITIES.shot as typeof ABILITIES.shot,
  /** A growing disc that hits each foe once. */
  shockwave: ABILITIES.shockwave as typeof ABILITIES.shockwave,
  /** A dash in a straight line. */
  charge: ABILITIES.charge as typeof ABILITIES.charge,
  /** Calls up other enemies. */
  summon: ABILITIES.summon as typeof ABILITIES.summon,
} as const;

/** A field that an enemy type also has starts at the type's value, and the rules find it on each `Form`. */
export const PHASE = {
  type: 'block',
  overrides: true,
  fields: {
    /** The share of its hit points at which this phase starts. */
    below: { type: 'share', required: true },
    /** Its speed from this phase on. */
    speed: { type: 'speed' },
    ...CARRIED,
    /** Its skills from this phase on, in place of the earlier list. */
    skills: SKILL_LIST as typeof SKILL_LIST,
  },
} as const satisfies Field;

export const ENEMY = {
  type: 'block',
  partial: true,
  fields: {
    /** Another type whose fields this one starts from. */
    extends: { type: 'name', of: 'enemy type' },
    /** The name that players see. Without it, the id. */
    name: { type: 'text' },
    /** Shown to players, and given to a custom damage formula. */
    level: { type: 'whole', default: 1 },
    /** A name that wave phases draw by. `ELITE` is protected from eviction. */
    tier: { type: 'id' },
    /** How it moves: a built-in behaviour, or the name of a custom one. */
    behavior: { type: 'name', of: 'behavior', builtIn: BUILT_IN_BEHAVIORS, default: 'chase' },
    /** Hit points. Every type needs them, here, in `enemyDefaults` or in an included file. */
    hp: { type: 'amount', positive: true, required: true },
    /** How fast it moves. */
    speed: { type: 'speed', default: 0 },
    /** The radius of its body. */
    radius: { type: 'length', positive: true, default: 1 },
    /**
     * In a crowd, the lighter of two bodies gives way, so the heavy shoulder through. Without it, `radius`, times 8 for
     * the tier `ELITE` and times 32 for a boss.
     */
    mass: { type: 'amount', positive: true },
    /** How it gets about: on the ground, by flying over gaps and walkers but not through walls, or through everything. */
    moves: { type: 'choice', of: ['walk', 'fly', 'phase'], default: 'walk' },
    /** The damage of a swing for `melee`, and of a touch for all other behaviours. */
    damage: { type: 'amount', range: true, default: 0 },
    /** The element of that damage. */
    element: { type: 'id' },
    /** The share of each element's damage that it ignores, such as `{ fire: 50% }`. Below 0 it takes more. */
    resist: RESIST as typeof RESIST,
    /** The side that it is on. Without it, `enemies`. */
    faction: { type: 'name', of: 'faction', builtIn: ['enemies', 'players'] },
    /** Taken off each swing that hits it. */
    defense: { type: 'amount', default: 0 },
    /** A share that is taken off the same hits, before `defense`. */
    armor: { type: 'share', fallback: 0 },
    /** The experience that a kill pays. */
    xp: { type: 'amount', default: 0 },
    /** How much of a knockback it ignores. */
    knockbackResist: { type: 'share', default: 0 },
    /** The statuses that miss it. `true` is all that come from foes or from the game. */
    statusImmune: {
      type: 'either',
      of: [{ type: 'flag' }, { type: 'list', of: { type: 'name', of: 'status' } }],
      default: false,
    },
    /** Whether a full pool must never evict it. Bosses and the tier `ELITE` are protected unless told otherwise. */
    protected: { type: 'flag' },
    /** What it does when a fight drifts away: reappear nearby, vanish, run home, lose interest, or nothing. */
    leash: { type: 'choice', of: ['teleport', 'despawn', 'return', 'give-up', 'none'] },

    /** Its odds in a wave's draw. At 0, waves never draw it. */
    weight: { type: 'amount', default: 0 },
    /** The credits that the waves' director pays for one. Without it, 1. */
    cost: { type: 'amount', positive: true, fallback: 1 },
    /** Waves pass it over while this many live. */
    maxAlive: { type: 'count' },
    /** How far from a player it arrives, in place of the waves' ring. */
    spawnRing: { type: 'length', range: true },
    /** Makes it arrive as a line abreast. */
    group: {
      type: 'block',
      fields: {
        /** How many arrive together. */
        size: { type: 'count', min: 1, range: true, required: true },
        /** The distance between neighbours. Without it, the type's diameter. */
        spacing: { type: 'length' },
      },
    },
    /** How long a transient lasts. Without it, 10 to 15 s for `sweep`, and for ever otherwise. */
    lifetime: { type: 'duration', positive: true, range: true },
    /** A sweeper's direction, from +x toward +y. Without it, at the nearest player. */
    heading: { type: 'angle' },
    /** The nearest and the farthest that `sniper_mobile` and `boss` stay from their target. */
    keepDistance: { type: 'length', range: true },

    /** Whom it fights: always the nearest foe, those it sees (`aggressive`), those who hurt it (`passive`), or nobody. */
    aggro: { type: 'choice', of: ['always', 'aggressive', 'passive', 'never'] },
    /** How far it notices foes. Without it, 4 × `attackRange`. */
    aggroRange: { type: 'length' },
    /** How far others of its type come to help when it is hit. */
    assistRange: { type: 'length', default: 0 },
    /** The reach of a swing, from centre to centre. */
    attackRange: { type: 'length', default: 80 },
    /** The time between swings. */
    attackInterval: { type: 'duration', positive: true, default: 1 },
    /** Attack speed, in place of `attackInterval`, which becomes (200 − aspd) × 50 ms. It counts up to 195. */
    aspd: { type: 'amount' },
    /** The warning before each swing. */
    windup: { type: 'duration', default: 0 },
    /**
     * How far it chases: from home for `return`, from its target for `give-up`. Without it, its `wanderRadius` plus
     * twice `aggroRange`.
     */
    chaseRange: { type: 'length' },
    /** How long after the last damage it waits before it returns. */
    leashGrace: { type: 'duration', default: 0 },
    /** Whether a resident that is left alone for 10 s recovers fully. */
    heals: { type: 'flag', default: true },
    /** Its strolling speed, in place of `wander.speed`. */
    wanderSpeed: { type: 'speed' },
    /** How long a resident stays dead. */
    respawn: { type: 'duration', default: 10 },

    ...CARRIED,
    /** What it casts, by id or written out, in order of priority. */
    skills: SKILL_LIST as typeof SKILL_LIST,
    /** Changes of speed and abilities that start as its hit points fall. */
    phases: { type: 'list', of: PHASE as typeof PHASE, max: 255 }, // An enemy's phase is stored in one byte.
    /** Abilities that fire when it is killed, but not when it is evicted or removed. */
    onDeath: {
      type: 'block',
      fields: {
        /** Splits into other enemies. */
        summon: ABILITIES.summon as typeof ABILITIES.summon,
        /** Explodes in a growing disc that hits each foe once. */
        shockwave: ABILITIES.shockwave as typeof ABILITIES.shockwave,
        /** Fires a last fan of projectiles. */
        shot: ABILITIES.shot as typeof ABILITIES.shot,
      },
    },
    /** Rows that script it, tried in order: a trigger, conditions, a chance and effects. */
    reactions: { type: 'list', of: REACTION as typeof REACTION, fallback: [] },
    /** Loot. Each row is rolled on its own. */
    drops: DROPS as typeof DROPS,
    /** Fields of your own, such as colours or meshes, handed back untouched. */
    data: { type: 'data' },
  },
} as const satisfies Field;

/** Something extra for one life of any type. */
export const AFFIX = {
  type: 'block',
  fields: {
    /** Factors on its stats. */
    scaling: SCALING as typeof SCALING,
    /** The factor on its radius and its mass. */
    size: { type: 'factor', positive: true, max: 1000, default: 1 },
    /** Added to its type's resistances. */
    resist: RESIST as typeof RESIST,
    /** Skills that it has after its type's. */
    skills: SKILL_LIST as typeof SKILL_LIST,
    /** Reactions that it has after its type's. */
    reactions: { type: 'list', of: REACTION as typeof REACTION, fallback: [] },
    /** Loot besides its type's. */
    drops: DROPS as typeof DROPS,
    /** The credits that the waves' director pays for it. The director adds by itself only affixes that have a cost. */
    cost: { type: 'amount' },
    /** Fields of your own, laid over its type's `data`. */
    data: { type: 'data' },
  },
} as const satisfies Field;
