/** The top level of a pack, in format 1. The rules find its sections on `PackTables`. */
import type { Field } from '../field.js';
import { LIMITS } from '../limits.js';
import { DEFAULT_RING, OVERFLOWS } from '../settings.js';
import { AFFIX, ENEMY } from './enemy.js';
import { LINK, NAVMESH, REGION } from './level.js';
import { RESIST, SKILL, STATUS } from './skills.js';
import { SPAWN } from './spawn.js';
import { WAVES } from './waves.js';

export const PLAYER = {
  type: 'block',
  default: {},
  fields: {
    /** Hit points. Write `"Infinity"` if your game keeps health itself. */
    hp: { type: 'playerHp', default: 100 },
    /** The radius of the body that enemies and shots touch. */
    radius: { type: 'length', positive: true, default: 1 },
    /** How fast the player moves. */
    speed: { type: 'speed', default: 600 },
    /** The damage of a swing. */
    damage: { type: 'amount', default: 1 },
    /** Taken off each swing that hits the player. */
    defense: { type: 'amount', default: 0 },
    /** The reach of a swing, from centre to centre. */
    attackRange: { type: 'length', default: 150 },
    /** The safety that follows a hit by a touch or a missile. */
    immunity: { type: 'duration', default: 0.5 },
    /** Hit points regained a second, after 5 s out of combat. */
    regen: { type: 'amount', default: 0 },
    /** Where a new player stands. */
    start: {
      type: 'block',
      default: {},
      fields: {
        /** The x of the starting point. */
        x: { type: 'coordinate', default: 0 },
        /** The y of the starting point. */
        y: { type: 'coordinate', default: 0 },
        /** Its height. Without a navigation mesh, that is only carried along. */
        z: { type: 'coordinate', default: 0 },
      },
    },
    /** The ids of the player's skills. They fire by themselves, unless they are `manual`. */
    skills: { type: 'list', of: { type: 'name', of: 'skill' }, fallback: [] },
    /** The share of each element's damage that the player ignores. Below 0 it takes more. */
    resist: { ...(RESIST as typeof RESIST), fallback: {} },
    /** The element of the player's swings. */
    element: { type: 'id', fallback: '' },
    /** The side that the player is on. */
    faction: { type: 'name', of: 'faction', builtIn: ['players', 'enemies'], fallback: 'players' },
    /** The time between swings. */
    attackInterval: { type: 'duration', positive: true, fallback: 1 },
    /** Attack speed, in place of `attackInterval`, which becomes (200 − aspd) × 50 ms. It counts up to 195. */
    aspd: { type: 'amount' },
  },
} as const satisfies Field;

export const ITEM = {
  type: 'block',
  fields: {
    /** A category of your own, passed on to clients. */
    type: { type: 'text', default: 'etc' },
    /** The name of the item's picture, passed on to clients. */
    icon: { type: 'text', default: 'default_item' },
    /** The name that players see. Without it, the id. */
    name: { type: 'text' },
  },
} as const satisfies Field;

export const GRID = {
  type: 'block',
  fields: {
    /** The side of a cell. */
    cell: { type: 'length', positive: true, required: true },
    /** The x of the corner where the first row starts. */
    x: { type: 'coordinate', default: 0 },
    /** The y of the corner where the first row starts. */
    y: { type: 'coordinate', default: 0 },
    /** One quoted string a row, all of one length and rising in y: `#` is a wall, `~` a gap that stops only walkers, and `.` ground. */
    rows: { type: 'list', of: { type: 'gridRow' }, max: LIMITS.gridSide, required: true },
  },
} as const satisfies Field;

export const PACK = {
  type: 'block',
  fields: {
    /** Where editors find this schema. Mobwright ignores it. */
    $schema: { type: 'text' },
    /** The version of the pack format. Always 1. */
    format: { type: 'format', required: true },
    /** The pack's name, which is also its zone's when it is served. */
    name: { type: 'text', required: true },
    /** Spreadsheets, maps, rAthena files and other pack files to merge in, by paths relative to this file. */
    include: { type: 'include' },
    /** Simulation steps a second. */
    tickRate: { type: 'amount', positive: true, max: 10_000, default: 60 },
    /** The number that enemy ids count up from. */
    firstId: { type: 'whole', default: 0 },
    /** The play area. */
    bounds: {
      type: 'block',
      default: {},
      fields: {
        /** The lowest x. */
        minX: { type: 'coordinate', default: -1_000_000 },
        /** The lowest y. */
        minY: { type: 'coordinate', default: -1_000_000 },
        /** The highest x. */
        maxX: { type: 'coordinate', default: 1_000_000 },
        /** The highest y. */
        maxY: { type: 'coordinate', default: 1_000_000 },
      },
    },
    /** The cap on transient enemies, and what happens when it is reached. */
    pool: {
      type: 'block',
      default: {},
      fields: {
        /** The most transients alive at once, bosses included. Residents do not count. */
        capacity: { type: 'count', default: 100 },
        /** How a full pool makes room: by evicting the oldest or the farthest, or by refusing the newcomers. */
        overflow: { type: 'choice', of: OVERFLOWS, default: 'evict-oldest' },
      },
    },
    /** Brings back or removes transients that fall far behind. Write `leash: {}` for the defaults. */
    leash: {
      type: 'block',
      fields: {
        /** An enemy this far from every player is a straggler. */
        distance: { type: 'length', positive: true, default: 750 },
        /** How far from a player a straggler reappears. */
        ring: { type: 'length', range: true, default: DEFAULT_RING },
        /** Whether the leash rests while a transient boss lives. */
        pauseForBoss: { type: 'flag', default: true },
      },
    },
    /** How idle residents stroll. */
    wander: {
      type: 'block',
      default: {},
      fields: {
        /** The strolling speed. A type's own speed caps it. */
        speed: { type: 'speed', default: 60 },
        /** The rest between strolls. */
        pause: { type: 'duration', range: true, default: [3, 8] },
        /** The length of a stroll along each axis. */
        offset: { type: 'length', range: true, default: [100, 300] },
        /** How near its goal a stroll ends. */
        arrive: { type: 'length', default: 10 },
      },
    },
    /** How swings vary, and who is paid for a kill. */
    combat: {
      type: 'block',
      default: {},
      fields: {
        /** How far a swing may fall short of full damage. */
        spread: { type: 'share', default: 0 },
        /** How often a swing is critical. */
        critChance: { type: 'share', default: 0 },
        /** The factor on a critical swing. */
        critMultiplier: { type: 'factor', default: 1.4 },
        /** Who gets the loot of a kill. */
        lootOwner: { type: 'choice', of: ['killer', 'first-hit', 'most-damage'], default: 'killer' },
        /** Whether the loot's owner takes all the XP, or attackers split it by damage dealt. */
        xpShare: { type: 'choice', of: ['owner', 'damage'], default: 'owner' },
      },
    },
    /** The stats that a player has unless `addPlayer` gives others. */
    player: PLAYER as typeof PLAYER,
    /** Items by id. Once this is present, drops must name its entries. */
    items: { type: 'table', of: ITEM as typeof ITEM },
    /** Statuses by id, for enemies and players alike. An entry for `slow`, `stun` or `burn` changes the ready-made one. */
    statuses: { type: 'table', of: STATUS as typeof STATUS, max: LIMITS.types },
    /** Skills by id, for types, phases, affixes and players to list. */
    skills: { type: 'table', of: SKILL as typeof SKILL },
    /** Affixes by id: extras that one life of any type can have. */
    affixes: { type: 'table', of: AFFIX as typeof AFFIX, max: LIMITS.affixes },
    /** Sides by id. `players` and `enemies` always exist, and are foes. */
    factions: {
      type: 'table',
      max: LIMITS.factions - 2,
      of: {
        type: 'block',
        fields: {
          /** The sides that it fights, and that fight it. */
          foes: { type: 'list', of: { type: 'name', of: 'faction', builtIn: ['enemies', 'players'] }, default: [] },
        },
      },
    },
    /** Lanes by id: the points that their walkers pass, from first to last. A third number picks the storey. */
    lanes: {
      type: 'table',
      of: { type: 'list', of: { type: 'pair', of: { type: 'coordinate' }, shape: '[x, y]', third: true } },
    },
    /** Fields that every enemy type starts from. */
    enemyDefaults: ENEMY as typeof ENEMY,
    /** Enemy types by id. Each needs only `hp`. */
    enemies: { type: 'table', of: ENEMY as typeof ENEMY, max: LIMITS.types, required: true },
    /** Places where residents live, and return to after they die. */
    spawns: { type: 'list', of: SPAWN as typeof SPAWN, max: LIMITS.enemies, default: [] },
    /** When transient enemies arrive round the players. */
    waves: WAVES as typeof WAVES,
    /** Walls, as square cells. Ground outside the grid is free. */
    grid: GRID as typeof GRID,
    /** A level with storeys, in place of a grid. Including an OBJ or glTF file makes it. */
    navmesh: NAVMESH as typeof NAVMESH,
    /** Jumps, drops and ladders between places on the navigation mesh. */
    links: { type: 'list', of: LINK as typeof LINK, max: 10_000 },
    /** Boxes on the navigation mesh, by name, that `setBlocked` opens and shuts as doors. */
    regions: { type: 'table', of: REGION as typeof REGION, max: 1000 },
    /** How far a served player is told about things. Without it, the whole zone. */
    viewDistance: { type: 'length', positive: true },
    /**
     * For your renderer: the place (x, y) is drawn at (a x + c y + e, b x + d y + f), as by a canvas's `setTransform`.
     * An isometric, staggered or hexagonal map gives it, and the rules ignore it.
     */
    screen: {
      type: 'block',
      fields: {
        /** How far right a unit of x leads. */
        a: { type: 'number', required: true },
        /** How far down a unit of x leads. */
        b: { type: 'number', required: true },
        /** How far right a unit of y leads. */
        c: { type: 'number', required: true },
        /** How far down a unit of y leads. */
        d: { type: 'number', required: true },
        /** How far right (0, 0) is drawn. */
        e: { type: 'number', required: true },
        /** How far down (0, 0) is drawn. */
        f: { type: 'number', required: true },
      },
    },
  },
} as const satisfies Field;
