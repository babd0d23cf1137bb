import type { Compiled, Written } from './field-types.js';
import type { EFFECTS } from './fields/effects.js';
import type { Data, PlayerId } from './values.js';

type AnyEffect =
  | Compiled<typeof EFFECTS>[number]
  // Only the compiler writes these, as it expands a type's short forms.
  | { readonly effect: 'swing' }
  | { readonly effect: 'phase'; readonly phase: number };

export type EffectKind = AnyEffect['effect'];

/** One small thing that a skill does. `Effect<'shot'>` is the effect of one kind. */
export type Effect<Kind extends EffectKind = EffectKind> = Extract<AnyEffect, { effect: Kind }>;

/** Effects as a pack writes them: one mapping, or a list. */
export type EffectsSource<Ref = string | number> = Written<typeof EFFECTS, Ref>;

/** An enemy or a player, as a custom effect sees it. */
export interface Participant {
  readonly kind: 'player' | 'enemy';
  readonly id: PlayerId;
  readonly x: number;
  readonly y: number;
  readonly hp: number;
  readonly maxHp: number;
  readonly data: Data;
}

/** What a custom effect knows, and what it may do. Its functions work only while `run` runs. */
export interface CustomEffectContext {
  /** Each is `undefined` if there is none, or if it has died since. */
  readonly caster: Participant | undefined;
  readonly target: Participant | undefined;
  readonly attacker: Participant | undefined;
  /** The place that the effect comes from. */
  readonly x: number;
  readonly y: number;
  /** The world's own generator: from 0 up to, but not including, 1. */
  random(): number;
  /** Runs these effects in the custom one's place, once `run` has returned. */
  perform(effects: EffectsSource): void;
}

/** An effect of a game's own, as `defineEffect` returns it. */
export interface CustomEffect<Value = never> {
  readonly name: string;
  /** Raise it when `run` changes, so that old saves count as another pack's. */
  readonly version: number;
  /** `value` is what the pack wrote after the effect's name. */
  run(context: CustomEffectContext, value: Value): void;
}

/** The lists of effects inside this one that run as part of its own sequence. */
export function branchesOf(effect: Effect): (readonly Effect[])[] {
  if (effect.effect === 'repeat') return [effect.do];
  return effect.effect === 'pick' ? effect.from.map((choice) => choice.do) : [];
}

/** These effects, and those that their `repeat` and `pick` run, in order. */
export function unfold(effects: readonly Effect[]): Effect[] {
  return effects.flatMap((effect) => [effect, ...branchesOf(effect).flatMap(unfold)]);
}
