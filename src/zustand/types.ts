import type { StoreApi } from 'zustand/vanilla';
import type { PackTables, PlayerStats, RestoreOptions, Scaling, World, WorldEvent, WorldOptions } from '../index.js';

/** One living enemy. It keeps this object for life; the store updates it in place. */
export interface StoreEnemy<TypeId extends string = string> {
  /** `enemy_` and its `numericId`, unless it came through `setState` with an id of its own. */
  id: string;
  /** Its id in `world`. */
  numericId: number;
  typeId: TypeId;
  /** Writing `x`, `z`, `hp`, `maxHp`, `speed` or `damage` changes the enemy, by the next `tick`. */
  x: number;
  z: number;
  hp: number;
  maxHp: number;
  speed: number;
  damage: number;
  /** Where its last step began. After `advance`, draw it `world.alpha` of the way from there to `x` and `z`. */
  prevX: number;
  prevZ: number;
  /** Its type's `data.hitRadius`, or that of its body. */
  radius: number;
  behavior: string;
  /** Its type's `data.color`, or white. */
  color: string;
  /** Its type's `data.meshScale`, or its diameter along each axis. */
  meshScale: readonly [number, number, number];
  xpReward: number;
  /** The side that it is on now, and whether that is the player's: a pet, a turret or a charmed enemy. */
  faction: string;
  friendly: boolean;
  /** The `clockMs` of the last hit; `-Infinity` before the first. */
  lastHitTime: number;
  /** Seconds of hit flash left. */
  hitFlashTimer: number;
  attackState: 'idle' | 'telegraph';
  /** Seconds until the telegraphed attack; 0 when idle. */
  telegraphTimer: number;
  /** A sweeper's direction of travel. It is fixed when the enemy spawns, so writing it has no effect. */
  sweepDirection?: { x: number; z: number };
}

/** A shot or a shockwave that can hurt the player, updated in place like an enemy. */
export interface StoreProjectile {
  id: number;
  x: number;
  z: number;
  /** Where its last step began. */
  prevX: number;
  prevZ: number;
  radius: number;
  damage: number;
  /** Its skill's `data.color`, or for a shot its owner's `data.projectileColor`, or else its owner's colour. */
  color: string;
  /** False once it has ended. Writing `false` removes it. */
  active: boolean;
}

/** One enemy of a batch for `spawnEnemies`. */
export interface SpawnInstruction<TypeId extends string = string> {
  typeId: TypeId;
  x: number;
  z: number;
  /** Factors on its stats. `xpReward` is another name for `xp`. */
  scaling?: Partial<Scaling> & { xpReward?: number };
  /** The factor for each stat that `scaling` leaves out. */
  difficultyMult?: number;
  /** A sweeper's direction of travel. The default is its type's `heading`, or else straight at the player. */
  sweepDirection?: { x: number; z: number };
}

/** The options of `tick` and `advance`. */
export interface TickOptions {
  /** Default true. */
  leashEnabled?: boolean;
}

/** Both ends of a blink, or of the leash's jump. */
export interface TeleportEvent {
  oldX: number;
  oldZ: number;
  newX: number;
  newZ: number;
}

/** An enemy's `id`, or its `numericId`, which is what the world's queries and events give. */
export type EnemyId = string | number;

/** One hit of a batch for `damageEnemiesBatch`. */
export interface EnemyHit {
  enemyId: EnemyId;
  damage: number;
}

/** What a hit did. */
export interface HitResult<TypeId extends string = string> {
  killed: boolean;
  /** Null for an unknown id. After a kill, it still says where the enemy fell and what it pays. */
  enemy: StoreEnemy<TypeId> | null;
}

/** The options of `createEnemyStore`. */
export interface EnemyStoreOptions<TypeId extends string = string> extends WorldOptions {
  /** Default: `arena`. */
  pack?: PackTables<TypeId>;
  /** Whether the pack's waves run. Default false. */
  waves?: boolean;
}

/** What `reset` starts over with. */
export interface ResetOptions<TypeId extends string = string> extends Pick<RestoreOptions, 'allowPackChange'> {
  /** The seed and the pack stay for later resets. */
  seed?: WorldOptions['seed'];
  pack?: PackTables<TypeId>;
  /** From `world.snapshot()`: the new world goes on from there. */
  snapshot?: Uint8Array;
}

/** The store's lists and its actions. */
export interface EnemyStoreState<TypeId extends string = string> {
  /** Oldest first. Each of the three lists is replaced when its members change, and only then. */
  enemies: StoreEnemy<TypeId>[];
  enemyProjectiles: StoreProjectile[];
  shockwaves: StoreProjectile[];
  nextId: number;
  /** For queries, statuses and all else. Its y is the store's z, and its player has id 1. `reset` replaces it. */
  world: World<TypeId>;

  /** Spawns one batch, evicting as the pool needs. Unknown types are skipped. It first puts the player at `[x, y, z]`, if given. */
  spawnEnemies(instructions: readonly SpawnInstruction<TypeId>[], playerPosition?: ArrayLike<number>): void;
  /** Does nothing when the pool is full. */
  spawnEnemy(typeId: TypeId, x: number, z: number): void;
  /** Sends out a hostile disc that grows to `radius` in half a second. */
  spawnShockwave(x: number, z: number, radius: number, damage: number, color?: string): void;
  /** Fires a hostile shot with a velocity in units a second. It flies for five seconds. */
  spawnEnemyProjectile(x: number, z: number, vx: number, vz: number, damage: number, color?: string): void;
  /** Puts the player at `[x, y, z]` and runs one step of `delta` seconds. */
  tick(delta: number, playerPosition: ArrayLike<number>, options?: TickOptions): void;
  /**
   * In place of `tick`, for a game that plays the same at any frame rate: runs the fixed steps that fit in a frame, and
   * returns how many ran. `onStep` runs before each and returns the player's `[x, y, z]`, or `false` to end the frame.
   */
  advance(seconds: number, onStep: (dt: number) => ArrayLike<number> | false, options?: TickOptions): number;
  /** For game loops that call it: `tick` has already done the work. */
  tickShockwaves(delta?: number): void;
  /** For game loops that call it: `tick` has already done the work. */
  tickEnemyProjectiles(delta?: number): void;
  /** `clockMs` becomes the enemy's `lastHitTime`. Its default is the world's time, in milliseconds. */
  damageEnemy(id: EnemyId, amount: number, clockMs?: number): HitResult<TypeId>;
  /** Sums each enemy's hits, and gives one result for each enemy that it knows. */
  damageEnemiesBatch(
    hits: readonly EnemyHit[],
    clockMs?: number,
  ): (HitResult<TypeId> & { enemy: StoreEnemy<TypeId> })[];
  /** Removes an enemy with no death, XP or loot. */
  killEnemy(id: EnemyId): void;
  /** The player cannot die, so `hp` and `maxHp` are ignored. The stats stay for later resets. */
  setPlayer(stats: Omit<PlayerStats, 'hp' | 'maxHp'>): void;
  /** The leash's jumps and the blinks since the last call. */
  consumeTeleportEvents(): TeleportEvent[];
  /** The world's events since the last call, in its terms: numeric ids, and y for z. */
  consumeEvents(): WorldEvent<TypeId>[];
  /** Starts over with a new world, and the stats that `setPlayer` has set. A snapshot brings its own player. */
  reset(options?: ResetOptions<TypeId>): void;
}

/** A vanilla Zustand store. In React, read it with `useStore(store, selector)`. */
export type EnemyStore<TypeId extends string = string> = StoreApi<EnemyStoreState<TypeId>>;
