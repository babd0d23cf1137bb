import type { Data, PlayerId, Point, Scaling } from '../pack/values.js';

/** One side of a swing. */
export interface Combatant {
  readonly kind: 'player' | 'enemy';
  readonly id: PlayerId;
  /** An enemy's type. */
  readonly type?: string;
  readonly level: number;
  readonly hp: number;
  readonly maxHp: number;
  readonly damage: number;
  readonly defense: number;
  /** The player's or the enemy type's `data`; empty if it has none. */
  readonly data: Data;
}

/** Decides a swing by either side. An amount of 0 is a miss. Draw only from `random`, or worlds will differ. */
export type DamageFormula = (swing: { attacker: Combatant; defender: Combatant; random(): number }) => {
  amount: number;
  critical?: boolean;
};

export interface WorldOptions {
  /** Default 0. */
  seed?: number | string;
  /** Whether the pack's waves start on. Default true. */
  waves?: boolean;
  /** Which crowd kernel runs. They give the same results, bit for bit. Default `auto`. */
  kernel?: 'auto' | 'wasm' | 'js';
  damageFormula?: DamageFormula;
  /** Residents that start dead: seconds until each respawns, by key. Keys that name nobody are ignored. */
  dead?: Readonly<Record<string, number>>;
}

/** Times are seconds. What is left out comes from the pack's `player`, or stays as it is. */
export interface PlayerStats {
  /** 0 kills. `Infinity`, which raises `maxHp` with it, suits a game that keeps health itself. */
  hp?: number;
  maxHp?: number;
  level?: number;
  radius?: number;
  speed?: number;
  damage?: number;
  defense?: number;
  attackRange?: number;
  attackInterval?: number;
  /** In place of `attackInterval`. */
  aspd?: number;
  immunity?: number;
  regen?: number;
  /** A factor on the chance of each drop that goes to this player. */
  dropRate?: number;
  /** Hits pass through it and start no immunity. */
  invulnerable?: boolean;
  /** If false, enemies, waves and the leash ignore it, as they do the dead. */
  targetable?: boolean;
  /** Time until its next swing may land. */
  cooldown?: number;
  data?: Data;
}

export interface NewPlayer extends PlayerStats {
  id: PlayerId;
  /** Default: the pack's `player.start`. */
  x?: number;
  y?: number;
  z?: number;
}

export interface SpawnRequest<TypeId extends string = string> {
  type: TypeId;
  x: number;
  y: number;
  z?: number;
  /** Starts it wounded or, above its type's HP, raises `maxHp` to match. Not scaled. */
  hp?: number;
  maxHp?: number;
  scaling?: Partial<Scaling>;
  /** The factor for each stat that `scaling` leaves out. */
  difficulty?: number;
  /** A sweeper's course: radians from +x toward +y, or a vector. */
  heading?: number | Point;
  wanderRadius?: number;
  protected?: boolean;
  /** If false, its death pays no XP or loot. */
  rewards?: boolean;
}

export interface SpawnResult {
  ids: number[];
  evicted: number[];
  /** How many at the end of the batch found no room. */
  refused: number;
}

export interface DamageOptions {
  by?: PlayerId;
  /** A shift in world units, less the type's `knockbackResist`. */
  knockback?: Point;
  /** No flash and no `damaged` event. */
  quiet?: boolean;
  critical?: boolean;
  /** Names the weapon: it comes back in `damaged` and `died`. */
  tag?: string;
  /** Seconds for which the enemy is then immune to hits with the same `tag`. */
  cooldown?: number;
}

export type DamageResult = 'hit' | 'killed' | 'immune' | 'gone';
export type AttackResult = 'ok' | 'unknown-enemy' | 'enemy-dead' | 'player-dead' | 'immune';

export interface EnemyStats {
  speed?: number;
  damage?: number;
  maxHp?: number;
  immune?: boolean;
}

export type StatusEffect =
  | { kind: 'slow'; factor: number; seconds: number }
  | { kind: 'stun'; seconds: number }
  | { kind: 'burn'; perSecond: number; seconds: number; by?: PlayerId };

export interface NearestOptions {
  /** Ids to pass over, such as those that a chain has already hit. */
  exclude?: Iterable<number>;
}
