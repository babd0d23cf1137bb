import type { Compiled, CompiledFields } from './field-types.js';
import type { ABILITIES, TIMING } from './fields/abilities.js';
import type { REACTION } from './fields/skills.js';

/** What all abilities share. Times are seconds. */
export interface AbilityTiming extends CompiledFields<typeof TIMING> {}

/** The key of an ability in an enemy type. */
export type AbilityName = keyof typeof ABILITIES;

/** An ability with its defaults filled in. */
export type AbilitySpec<Name extends AbilityName> = AbilityTiming & Compiled<(typeof ABILITIES)[Name]>;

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

/** A row of a type's `reactions`: `do` this, by `chance`, `when` all of that holds. Once a fight, without `every`. */
export interface Reaction extends Compiled<typeof REACTION> {}
