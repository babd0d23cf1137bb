import type { Field } from '../field.js';

export const AFFIX_CHANCES = { type: 'table', keys: 'affix', of: { type: 'share' } } as const satisfies Field;

/** An entry of a pack's `spawns`, or the argument of `addSpawn`. */
export const SPAWN = {
  type: 'block',
  fields: {
    /** The id of the type that lives here. */
    enemy: { type: 'name', of: 'enemy type', required: true },
    /** The x of its home. */
    x: { type: 'coordinate', required: true },
    /** The y of its home. */
    y: { type: 'coordinate', required: true },
    /** Its height, which picks the storey. Without a navigation mesh, it is only carried along. */
    z: { type: 'coordinate', default: 0 },
    /** How many live here. A range is rolled once, as the world is made. */
    count: { type: 'count', range: true, default: 1 },
    /** How far from home they stroll. */
    wanderRadius: { type: 'length', default: 0 },
    /** Half the width and half the height of a rectangle over which their homes are scattered. */
    area: { type: 'pair', of: { type: 'length' }, shape: '[halfWidth, halfHeight]' },
    /** How long one stays dead, in place of its type's `respawn`. */
    respawn: { type: 'duration' },
    /** The most that chance adds to the wait. */
    respawnVariance: { type: 'duration', fallback: 0 },
    /** Points that it walks in a loop instead of strolling. A third number picks the storey. */
    patrol: { type: 'list', of: { type: 'pair', of: { type: 'coordinate' }, shape: '[x, y]', third: true } },
    /** Spawns that share this name start and give up a fight together. */
    link: { type: 'id' },
    /** Another type that sometimes takes a life here. */
    rare: {
      type: 'block',
      fields: {
        /** The id of the rare type. */
        enemy: { type: 'name', of: 'enemy type', required: true },
        /** How often a life is of that type. */
        chance: { type: 'share', required: true },
      },
    },
    /** The chance of each affix for each life, such as `{ volatile: 10% }`. */
    affixes: AFFIX_CHANCES as typeof AFFIX_CHANCES,
    /** The side that they are on, in place of their type's. */
    faction: { type: 'name', of: 'faction', builtIn: ['enemies', 'players'] },
    /** A unique name by which saves know this spawn, even after it has been moved. */
    key: { type: 'id' },
  },
} as const satisfies Field;
