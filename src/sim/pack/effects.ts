import type { AbilityName, AbilitySpec } from './abilities.js';
import type { Compiled } from './field-types.js';
import type { EFFECTS } from './fields/effects.js';

type AnyEffect =
  | Compiled<typeof EFFECTS>[number]
  // Only the compiler writes these, as it expands a type's short forms.
  | { [Name in AbilityName]: { readonly effect: Name } & AbilitySpec<Name> }[AbilityName]
  | { readonly effect: 'swing' }
  | { readonly effect: 'phase'; readonly phase: number };

export type EffectKind = AnyEffect['effect'];

/** One small thing that a skill does. `Effect<'shot'>` is the effect of one kind. */
export type Effect<Kind extends EffectKind = EffectKind> = Extract<AnyEffect, { effect: Kind }>;
