import type { Behavior } from './behavior.js';
import type { Compiled, CompiledFields } from './field-types.js';
import type { AFFIX, DROP, ENEMY, PHASE } from './fields/enemy.js';
import type { SkillReach } from './skills.js';
import type { Data, Range } from './values.js';

/**
 * How a type moves when it has a target. `approach` walks at it, and `orbit` circles it, as near as their form's
 * `standOff`; `custom` asks the type's `steering`.
 */
export type Movement = 'approach' | 'orbit' | 'sweep' | 'fixed' | 'custom';
/** Whom a type fights: the nearest anywhere, whoever it sees in `aggroRange`, whoever hurts it, or nobody. */
export type Aggro = Compiled<typeof ENEMY.fields.aggro>;
/**
 * What ends a chase. Beyond the pack's leash, `teleport` brings an enemy back to a player and `despawn` removes it.
 * Beyond its `chaseRange`, `return` heals it and sends it home, and `give-up` has it forget the fight where it stands.
 */
export type LeashPolicy = Compiled<typeof ENEMY.fields.leash>;

/** An item that an enemy may drop. */
export interface Drop extends CompiledFields<typeof DROP> {}

/** Each row is rolled on its own. `oneOf` rolls its drops in order, and stops at the first success. */
export type DropRow = Drop | { readonly oneOf: readonly Drop[] };

/** A type's speed and abilities in one phase of a fight, with all earlier overrides applied. */
export interface Form extends Omit<Compiled<typeof PHASE>, 'skills'> {
  readonly speed: number;
  /** The distances from its target between which it stays. One that approaches stops at the second. */
  readonly standOff: Range;
  /** All that it does in this form, as indices into `pack.skills`. The rules read these, and never the short forms. */
  readonly skills: readonly number[];
  readonly reaches: readonly SkillReach[];
}

/**
 * One enemy type, with every default resolved. Times are seconds and shares run from 0 to 1. It has the fields that
 * `fields/enemy.ts` declares, and those below, which the compiler works out.
 */
export interface EnemyType<TypeId extends string = string>
  extends Omit<Compiled<typeof ENEMY>, 'aspd' | 'phases' | 'drops' | 'damage' | 'skills' | 'extends'> {
  readonly id: TypeId;
  /** The mean, if the pack gave a range. */
  readonly damage: number;
  readonly damageRange: Range | undefined;
  /** How far it notices foes while it has an order, or a lane to walk. */
  readonly guardRange: number;
  readonly movement: Movement;
  readonly steering?: Behavior;
  /** True if it swings within `attackRange`; false if it deals `damage` on contact. */
  readonly melee: boolean;
  /** The policy of residents and of enemies spawned as protected, whom the default teleport leaves alone. */
  readonly anchoredLeash: LeashPolicy;
  /** A transient of this type pauses the leash while it lives. */
  readonly boss: boolean;
  /** Indexed by an enemy's `phase`: the type as it spawns, then one form for each of its `phases`. */
  readonly forms: readonly Form[];
  readonly drops: readonly DropRow[];

  // These are optional in a pack, and their defaults depend on other fields.
  readonly name: string;
  readonly protected: boolean;
  readonly leash: LeashPolicy;
  readonly mass: number;
  readonly group?: { readonly size: Range; readonly spacing: number };
  readonly aggro: Aggro;
  readonly aggroRange: number;
  readonly data: Data;
}

/** Something extra for one life of any type. */
export interface Affix extends Omit<Compiled<typeof AFFIX>, 'skills' | 'reactions' | 'drops'> {
  readonly id: string;
  /** Its skills and reactions, as indices into `pack.skills`. */
  readonly skills: readonly number[];
  readonly reaches: readonly SkillReach[];
  readonly drops: readonly DropRow[];
}
