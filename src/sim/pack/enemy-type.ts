import type { Abilities, DeathAbilities, Form, Reaction } from './abilities.js';
import type { Behavior } from './behavior.js';
import type { Data, Range } from './values.js';

/**
 * How a type moves when it has a target. `approach` walks at it, and `orbit` circles it, as near as their form's
 * `standOff`; `custom` asks the type's `steering`.
 */
export type Movement = 'approach' | 'orbit' | 'sweep' | 'fixed' | 'custom';
/** Whom a type fights: the nearest anywhere, whoever it sees in `aggroRange`, whoever hurts it, or nobody. */
export type Aggro = 'always' | 'aggressive' | 'passive' | 'never';
/**
 * What ends a chase. Beyond the pack's leash, `teleport` brings an enemy back to a player and `despawn` removes it.
 * Beyond its `chaseRange`, `return` heals it and sends it home, and `give-up` has it forget the fight where it stands.
 */
export type LeashPolicy = 'none' | 'teleport' | 'despawn' | 'return' | 'give-up';

/** `chance` is a share, which the loot owner's `dropRate` multiplies. */
export interface Drop {
  readonly item: string;
  readonly chance: number;
  readonly quantity: Range;
}

/** Each row is rolled on its own. `oneOf` rolls its drops in order, and stops at the first success. */
export type DropRow = Drop | { readonly oneOf: readonly Drop[] };

/** One enemy type with every default resolved. Times are seconds and shares run from 0 to 1. */
export interface EnemyType<TypeId extends string = string> extends Abilities {
  readonly id: TypeId;
  readonly name: string;
  readonly level: number;
  readonly tier?: string;
  /** The name that the pack gave. The rules read only the fields that it implies, from `movement` to `boss`. */
  readonly behavior: string;
  readonly movement: Movement;
  readonly steering?: Behavior;
  /** True if it swings within `attackRange`; false if it deals `damage` on contact. */
  readonly melee: boolean;
  readonly protected: boolean;
  readonly leash: LeashPolicy;
  /** The policy of residents and of enemies spawned as protected, whom the default teleport leaves alone. */
  readonly anchoredLeash: LeashPolicy;
  /** A transient of this type pauses the leash while it lives. */
  readonly boss: boolean;

  readonly hp: number;
  readonly speed: number;
  readonly radius: number;
  /** In a crowd, the lighter of two bodies gives way more. */
  readonly mass: number;
  readonly damage: number;
  readonly defense: number;
  readonly xp: number;
  readonly knockbackResist: number;
  readonly statusImmune: boolean;

  readonly weight: number;
  readonly maxAlive?: number;
  readonly spawnRing?: Range;
  readonly group?: { readonly size: Range; readonly spacing: number };
  /** Seconds until a transient expires. Always set for sweepers. */
  readonly lifetime?: Range;
  /** A sweeper's default direction, in radians. */
  readonly heading?: number;
  readonly keepDistance?: Range;

  readonly aggro: Aggro;
  readonly aggroRange: number;
  readonly assistRange: number;
  readonly attackRange: number;
  readonly attackInterval: number;
  readonly windup: number;
  /** Without it: the enemy's `wanderRadius` plus twice `aggroRange`. */
  readonly chaseRange?: number;
  readonly leashGrace: number;
  readonly heals: boolean;
  readonly wanderSpeed?: number;
  readonly respawn: number;

  /** Indexed by an enemy's `phase`: the type as it spawns, then one form for each of its `phases`. */
  readonly forms: readonly Form[];
  readonly onDeath?: DeathAbilities;
  readonly reactions: readonly Reaction[];
  readonly drops: readonly DropRow[];
  readonly data: Data;
}
