/**
 * A pack as its author writes it. `Ref` is what may name an enemy type, and `Text` what may stand for a duration
 * (`'500ms'`) or a share (`'70%'`): `never` once they are converted to seconds and fractions.
 */
import type { KeysWith, Written } from '../sim/pack/field-types.js';
import type { DROP, ENEMY } from '../sim/pack/fields/enemy.js';
import type { PACK } from '../sim/pack/fields/pack.js';
import type { SpawnSource } from '../sim/pack/spawn-source.js';
import type { Data } from '../sim/pack/values.js';

export type { SpawnSource };

type DropSource<Text> = Written<{ type: 'block'; fields: typeof DROP }, never, Text>;

/** An enemy type. It needs only `hp`, which may come from `enemyDefaults`. */
export interface EnemySource<Ref = string | number, Text = string> extends Written<typeof ENEMY, Ref, Text> {
  readonly drops?: readonly (DropSource<Text> | { readonly oneOf: readonly DropSource<Text>[] })[];
}

interface Sections<Ref, Text> extends Omit<Written<typeof PACK, Ref, Text>, 'include' | 'enemies'> {
  readonly enemyDefaults?: EnemySource<Ref, Text>;
}

/** A type id read from a `pack.source`. It may be spread into a pack with other types, and is checked when that runs. */
export type CheckedId = string & { readonly checked: true };

type Reference<TypeId> = NoInfer<TypeId> | number | CheckedId;

/** What `definePack` takes. The keys of `enemies` are the type ids. */
export interface PackSource<TypeId extends string = string> extends Sections<Reference<TypeId>, string> {
  readonly enemies: { readonly [Id in TypeId]: EnemySource<Reference<TypeId>> };
}

type Filled<Source, Keys extends keyof Source> = Source & { readonly [Key in Keys]-?: NonNullable<Source[Key]> };

type Defaulted<Block extends { fields: object }> = KeysWith<Block['fields'], { default: unknown }>;

export type FilledEnemy = Filled<EnemySource<CheckedId, never>, Defaulted<typeof ENEMY> | 'name' | 'hp' | 'drops'>;

/** `pack.source`: seconds and shares as numbers, with `enemyDefaults` and constant defaults filled in. */
export type FilledSource<TypeId extends string = string, TypeData extends Data = Data> = Filled<
  Sections<CheckedId, never>,
  Defaulted<typeof PACK>
> & { readonly enemies: { readonly [Id in TypeId]: Omit<FilledEnemy, 'data'> & { readonly data?: TypeData } } };
