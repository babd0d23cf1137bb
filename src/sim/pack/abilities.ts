import type { AbilityFields, CompiledUnits, OptionalIn, ValuesOf } from './ability-fields.js';
import type { Range } from './values.js';

/** What all abilities share. Times are seconds. */
export interface AbilityTiming {
  /** The cooldown. Without it, the ability fires only when something uses it: a reaction, a behaviour, a blink. */
  readonly every?: number;
  /** How near the target must be, centre to centre. Without it, any distance will do. */
  readonly range?: number;
  /** The wind-up between announcing the aim point and firing there. */
  readonly telegraph?: number;
}

/** The key of an ability in an enemy type. */
export type AbilityName = keyof AbilityFields;

/** An ability with its defaults filled in. */
export type AbilitySpec<Name extends AbilityName> = AbilityTiming &
  Omit<ValuesOf<AbilityFields[Name], CompiledUnits>, OptionalIn<AbilityFields[Name]>> &
  Partial<ValuesOf<AbilityFields[Name], CompiledUnits>>;

/** A fan of projectiles, centred on the aim point. */
export type Shot = AbilitySpec<'shot'>;
/** A disc that grows from where it began, and hits each player once. */
export type Shockwave = AbilitySpec<'shockwave'>;
/** A jump of up to `distance`, in a random direction. */
export type Blink = AbilitySpec<'blink'>;
/** A dash in a straight line, through the aim point. */
export type Charge = AbilitySpec<'charge'>;
/** Adds, which leave when their summoner resets. */
export type Summon = AbilitySpec<'summon'>;

/** The abilities that a type can carry, by their names in a pack. */
export type Abilities = { readonly [Name in AbilityName]?: AbilitySpec<Name> };

/** What a type does as it dies. Never on eviction or despawn. */
export type DeathAbilities = Pick<Abilities, 'summon' | 'shockwave' | 'shot'>;

/** A type's speed and abilities in one phase of a fight, with all earlier overrides applied. */
export interface Form extends Abilities {
  /** The share of `maxHp` at which this form starts; 1 for the first. */
  readonly below: number;
  readonly speed: number;
  /** The distances from its target between which it stays. One that approaches stops at the second. */
  readonly standOff: Range;
}

/** A row of a type's `reactions`: `do` this, by `chance`, `when` all of that holds. Once a fight, without `every`. */
export interface Reaction {
  readonly when: {
    readonly hpBelow?: number;
    readonly allyHpBelow?: number;
    readonly attackersAtLeast?: number;
    readonly targetBeyond?: number;
    readonly after?: number;
  };
  readonly do: {
    readonly flee?: number;
    readonly heal?: number;
    readonly healAlly?: number;
    readonly callHelp?: number;
    readonly use?: AbilityName;
    /** Factors. */
    readonly enrage?: { readonly speed: number; readonly damage: number };
    readonly signal?: string;
  };
  readonly chance: number;
  readonly every?: number;
}
