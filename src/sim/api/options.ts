import type { Moves } from '../pack/level.js';
import type { Data, PlayerId, Point, Range, Scaling, Spot } from '../pack/values.js';
import type { AnySystem } from './systems.js';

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
  /** Only for a type whose `damage` is a range, of which `damage` is then the mean. */
  readonly damageRange?: Range;
  readonly defense: number;
  /** The player's or the enemy type's `data`; empty if it has none. */
  readonly data: Data;
}

/** Decides a swing by either side. An amount of 0 is a miss. Draw only from `random`, or worlds will differ. */
export type DamageFormula = (swing: { attacker: Combatant; defender: Combatant; random(): number }) => {
  amount: number;
  critical?: boolean;
};

/** `auto` is WebAssembly where that can run and is worth its address space, and otherwise JavaScript. */
export type KernelChoice = 'auto' | 'wasm' | 'js';

/** The options of `createWorld`. */
export interface WorldOptions {
  /** Default 0. */
  seed?: number | string;
  /** Whether the pack's waves start on. Default true. */
  waves?: boolean;
  /** Which crowd kernel runs. They give the same results, bit for bit. Default `auto`. */
  kernel?: KernelChoice;
  damageFormula?: DamageFormula;
  /** The game's own rules, from `defineSystem`. They run in this order before each step. */
  systems?: readonly AnySystem[];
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
  /** Ids among the pack's `skills`, in order of priority. */
  skills?: readonly string[];
  /** Time until each of those is ready, by id. */
  cooldowns?: Readonly<Record<string, number>>;
  /** By element, the share of damage that it ignores. It replaces the earlier ones. */
  resist?: Readonly<Record<string, number>>;
  /** That of its swings. */
  element?: string;
  faction?: string;
  data?: Data;
}

/** What `addPlayer` takes. */
export interface NewPlayer extends PlayerStats {
  id: PlayerId;
  /** Default: the pack's `player.start`. */
  x?: number;
  y?: number;
  z?: number;
}

/** One transient of a batch for `spawn`. It needs a place, or a lane. */
export type SpawnRequest<TypeId extends string = string> = SpawnOptions<TypeId> &
  (Point | (Partial<Point> & { lane: string }));

/** What a spawn request may say besides its place. */
export interface SpawnOptions<TypeId extends string = string> {
  type: TypeId;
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
  affixes?: readonly string[];
  faction?: string;
  /** Makes it that player's pet. */
  owner?: PlayerId;
  /** It starts at this lane's first point, and walks it. */
  lane?: string;
  /** Plain data of your own. It is copied and saved. */
  data?: Data;
}

/** What a batch did: the new `ids`, in the order asked for, and the ids of those `evicted` to make room. */
export interface SpawnResult {
  ids: number[];
  evicted: number[];
  /** How many at the end of the batch found no room. */
  refused: number;
}

/** The options of `damage`. Without `by`, a hit makes no threat and no claim on the loot. */
export interface DamageOptions {
  by?: PlayerId;
  /** A shift in world units, less the type's `knockbackResist`. */
  knockback?: Point;
  /** No flash and no `damaged` event. */
  quiet?: boolean;
  critical?: boolean;
  /** Names the weapon: it comes back in `damaged` and `died`. */
  tag?: string;
  /** What the enemy's `resist` is matched against. */
  element?: string;
  /** Seconds for which the enemy is then immune to hits with the same `tag`. */
  cooldown?: number;
}

/** `immune`: no foe of `by`, running home, set `immune`, or within the `cooldown` of its `tag`. `gone`: not alive. */
export type DamageResult = 'hit' | 'killed' | 'immune' | 'gone';
/** The answer to `startAttack`. Anything but `ok` leaves an earlier attack running. */
export type AttackResult = 'ok' | 'unknown-enemy' | 'enemy-dead' | 'player-dead' | 'immune';

/** What `updateEnemy` may change. A lower `maxHp` takes `hp` down with it; a higher one heals nothing. */
export interface EnemyStats {
  speed?: number;
  damage?: number;
  maxHp?: number;
  immune?: boolean;
  /** Puts it on another side, and ends its fight. */
  faction?: string;
}

/**
 * What `applyStatus` takes. What is left out comes from the pack's entry for that `kind`. The ready-made three need
 * `seconds`; `slow` also needs `factor`, of which 0 roots, and `burn` needs `perSecond`.
 */
export interface StatusEffect {
  /** `slow`, `stun`, `burn`, or one of the pack's `statuses`. */
  kind: string;
  seconds?: number;
  /** On speed. */
  factor?: number;
  perSecond?: number;
  stacks?: number;
  /** Who is credited with its damage. */
  by?: PlayerId;
}

/** Narrows a query. All that is given must hold. */
export interface EnemyFilter {
  faction?: string;
  /** A faction or, failing that, a player's id. `{ player }` and `{ enemy }` leave no doubt. */
  foeOf?: PlayerId | { player: PlayerId } | { enemy: number };
  type?: string | readonly string[];
}

/** The options of `farthestAlong`. */
export interface LaneFilter extends EnemyFilter {
  lane?: string;
  /** Only those whose bodies touch this circle. */
  within?: Point & { radius: number };
}

/** The options of `perform`. */
export interface PerformOptions extends Spot {
  /** A point, or radians from +x toward +y. Without it, at the nearest foe. */
  aim?: Spot | number;
  /** The player who is credited, and whose foes are hit. */
  by?: PlayerId;
  /** The side that it acts for. Without it, that of `by`, or else `enemies`. */
  faction?: string;
}

/** Where a player's skill goes: at a point, at an enemy, or at a player. */
export type CastTarget = Spot | { target: number } | { player: PlayerId };

/** The answer to `cast`. `prevented` covers death, a status, another cast under way and a `when` that does not hold. */
export type CastResult = 'ok' | 'cooldown' | 'out-of-range' | 'prevented' | 'unknown-skill';

/** Narrows a query by place. */
export interface PlaceFilter extends EnemyFilter {
  /** On a navigation mesh, only those on the storey that has this height at the query's first point. */
  z?: number;
}

/** The body that `route` finds a way for. By default, a small one that walks. */
export interface RouteOptions {
  moves?: Moves;
  radius?: number;
}

/** The options of `nearest`. */
export interface NearestOptions extends PlaceFilter {
  /** Ids to pass over, such as those that a chain has already hit. */
  exclude?: Iterable<number>;
}
