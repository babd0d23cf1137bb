import type { LeashPolicy } from '../pack/enemy-type.js';
import type { EnemyState, StatusView } from '../pack/enemy-view.js';
import type { Link } from '../pack/level.js';
import type { Data, Place, PlayerId, Range, Spot } from '../pack/values.js';
import type { StatusEffect } from './options.js';

export type { Enemy, EnemyState, Order, StatusView } from '../pack/enemy-view.js';

/** One resident, dead or alive, as its spawn point describes it. */
export interface Resident<TypeId extends string = string> {
  id: number;
  key: string;
  /** The spawn point's usual type and its place, which may not be this life's. */
  type: TypeId;
  x: number;
  y: number;
  /** The shortest and the longest time for which it stays dead, in seconds. */
  respawn: Range;
}

/** A copy of one player. */
export interface Player {
  id: PlayerId;
  x: number;
  y: number;
  z: number;
  alive: boolean;
  hp: number;
  maxHp: number;
  level: number;
  radius: number;
  speed: number;
  damage: number;
  defense: number;
  attackRange: number;
  attackInterval: number;
  immunity: number;
  regen: number;
  dropRate: number;
  invulnerable: boolean;
  targetable: boolean;
  /** The enemy that `startAttack` named, while the attack lasts. */
  target: number | undefined;
  /** Seconds until the next swing may land. */
  cooldown: number;
  statuses: StatusView[];
  /** The same with their strengths, as `applyPlayerStatus` takes them, to carry them to another world or visit. */
  statusEffects: StatusEffect[];
  /** What statuses leave of its speed. The game moves its players, so it must multiply by this. */
  speedFactor: number;
  skills: string[];
  /** Seconds until each of its skills is ready, by id. */
  cooldowns: Record<string, number>;
  resist: Readonly<Record<string, number>>;
  /** That of its swings, or an empty string. */
  element: string;
  /** Its own side. A charm does not show here. */
  faction: string;
  stance: string | undefined;
  data: Data | undefined;
}

/** One corner of a route. */
export interface RouteCorner extends Place {
  /** If the way here from the corner before is a link, its kind. */
  link?: Link['kind'];
}

/** How long a hit's flash lasts: `columns.flash` counts down from here. */
export const FLASH_SECONDS = 0.12;

/** Bits of `columns.flags`. */
export const EnemyFlag = {
  resident: 1,
  protected: 2,
  boss: 4,
  /** It changed place in the last step. */
  moving: 8,
  fighting: 16,
  returning: 32,
  immune: 64,
  slowed: 128,
  stunned: 256,
  burning: 512,
  dashing: 1024,
  fleeing: 2048,
  enraged: 4096,
  /** Set from the step in which a wind-up starts, when `windup` is still 0. */
  windingUp: 8192,
  /** It is on the players' side. */
  friendly: 16384,
  /** A status absorbs damage for it. */
  shielded: 32768,
} as const;

/** The living enemies, in the first `count` entries of each array, in no particular order. */
export interface EnemyColumns {
  readonly count: number;
  readonly id: Float64Array;
  /** Index into `pack.types`. */
  readonly type: Uint16Array;
  readonly x: Float64Array;
  readonly y: Float64Array;
  /** These two are 0 without a navigation mesh. */
  readonly z: Float64Array;
  readonly prevZ: Float64Array;
  /** Where the last step began; the present place after a spawn or a jump. */
  readonly prevX: Float64Array;
  readonly prevY: Float64Array;
  /** A unit vector. */
  readonly faceX: Float32Array;
  readonly faceY: Float32Array;
  readonly radius: Float64Array;
  readonly hp: Float64Array;
  readonly maxHp: Float64Array;
  /** Seconds of hit flash left. */
  readonly flash: Float64Array;
  /** Progress of a telegraph or a swing's wind-up, from 0 to 1. */
  readonly windup: Float32Array;
  /** Bits of `EnemyFlag`. */
  readonly flags: Uint32Array;
  /** Seconds since this life began, for animation. */
  readonly age: Float64Array;
  /** Bit `n` stands for `pack.affixes[n]`. */
  readonly affixes: Uint32Array;
  /** Bit `n` stands for the `n`th key of `pack.statuses`, for the first 32. */
  readonly statuses: Uint32Array;
  /** Index into `pack.factions`. */
  readonly faction: Uint16Array;
}

/** In the `type` column of a missile that a player, or `perform`, made. */
export const NO_TYPE = 65535;

/** The shockwaves, in the first `count` entries of each array. `radius` is how far each has grown. */
export interface ShockwaveColumns {
  readonly count: number;
  readonly id: Float64Array;
  /** The owner's index into `pack.types`, or `NO_TYPE` if no enemy made it. */
  readonly type: Uint16Array;
  /** The id of that enemy, who may since have died, or a number below 0. */
  readonly owner: Float64Array;
  /** Index into `pack.skills`, or -1 after `perform`. */
  readonly skill: Int32Array;
  /** Index into `pack.factions`. */
  readonly faction: Uint16Array;
  /** Seconds until it ends, if nothing stops it first. */
  readonly seconds: Float64Array;
  readonly x: Float64Array;
  readonly y: Float64Array;
  /** On a navigation mesh, the height of the feet of a body that it is level with. Otherwise 0. */
  readonly z: Float64Array;
  readonly radius: Float64Array;
  readonly damage: Float64Array;
}

/** The shots in flight, with where their last step began. */
export interface ShotColumns extends ShockwaveColumns {
  readonly prevX: Float64Array;
  readonly prevY: Float64Array;
  readonly prevZ: Float64Array;
  /** Units a second. */
  readonly velocityX: Float64Array;
  readonly velocityY: Float64Array;
}

/** The kinds of shape, in the order of the areas' `shape` column. */
export const SHAPES = ['circle', 'ring', 'cone', 'line'] as const;

/** The areas that stay for a time. The columns mean what the fields of a `Shape` do. */
export interface AreaColumns extends Omit<ShockwaveColumns, 'damage'> {
  readonly prevX: Float64Array;
  readonly prevY: Float64Array;
  readonly prevZ: Float64Array;
  /** Index into `SHAPES`. */
  readonly shape: Uint16Array;
  readonly innerRadius: Float64Array;
  readonly angle: Float64Array;
  readonly width: Float64Array;
  readonly directionX: Float64Array;
  readonly directionY: Float64Array;
}

/** How the waves' director stands. */
export interface DirectorState {
  credits: number;
  /** The total so far. */
  spent: number;
  /** Credits a second, as of now. */
  income: number;
  /** The share of their HP that the players have lately lost, as a share of `easeAt`. At 1 it eases off. */
  intensity: number;
  easing: boolean;
}

/** What stands between an enemy and one of its skills. */
export type SkillState =
  | 'ready'
  | 'casting'
  | 'cooldown'
  | 'on-demand'
  | 'prevented'
  | 'busy'
  | 'no-target'
  | 'condition'
  | 'out-of-range'
  | 'too-close'
  | 'out-of-sight';

/** Why a skill is, or is not, being used. */
export interface SkillExplanation {
  id: string;
  state: SkillState;
  /** Until its cooldown or its wind-up ends. */
  seconds: number;
  /** The same as a sentence. */
  reason: string;
}

/** How full the pool is. It holds only transients: residents take no room in it. */
export interface PoolUsage {
  capacity: number;
  /** Living transients. */
  used: number;
  /** Those of them that are never evicted. */
  protected: number;
  /** Totals since the world began. A scheduled wave that waits for room is not refused. */
  evicted: number;
  refused: number;
}

/** Why an enemy does what it does. Times are seconds from now. */
export interface Explanation<TypeId extends string = string> {
  id: number;
  /** `dead` is a resident that will respawn; `gone` died or left for good; `unknown` was never an id here. */
  state: EnemyState | 'dead' | 'gone' | 'unknown';
  /** The rest in one sentence, for a tooltip or a log. */
  summary: string;
  type?: TypeId;
  key?: string;
  home?: Spot;
  goal?: Spot;
  /** The corners still ahead on its way round walls. */
  route: Spot[];
  target?: PlayerId;
  targetEnemy?: number;
  /** Highest first. */
  threat: { player: PlayerId; threat: number; reachable: boolean }[];
  enemyThreat: { enemy: number; threat: number; reachable: boolean }[];
  /** Its swing, abilities and skills, in order of priority. */
  skills: SkillExplanation[];
  /** By name: each ability's cooldown, `windup`, `slow`, `stun`, `burn`, `idle`, `respawn` and so on. */
  timers: Record<string, number>;
  protected: boolean;
  immune: boolean;
  leash: LeashPolicy;
  /** How many would be evicted before it under the present policy; missing if it cannot be evicted. */
  evictionRank?: number;
  wanderRadius: number;
  aggroRange: number;
  chaseRange: number;
}
