/** Infers the type of each enemy type's `data` from a source that is written in TypeScript. */
import type { Data } from '../sim/pack/values.js';
import type { EnemySource } from './source.js';

/** A source is intersected with this, to infer each type's own `data` by id, and that of `enemyDefaults`. */
export interface DataSource<Own, Default> {
  readonly enemies: { readonly [Id in keyof Own]: Omit<EnemySource, 'data'> & { readonly data?: Own[Id] } };
  readonly enemyDefaults?: { readonly data?: Default };
}

/** The fields of any member of a union, without index signatures. */
type FieldOf<Each> = Each extends unknown
  ? keyof { [Field in keyof Each as string extends Field ? never : Field]: true }
  : never;

type ValueOf<Each, Field> = Each extends unknown ? (Field extends keyof Each ? Each[Field] : undefined) : never;

type Merged<Each> = [FieldOf<Each>] extends [never]
  ? Data
  : { readonly [Field in FieldOf<Each>]: ValueOf<Each, Field> } & Data;

type Or<Inferred, Otherwise> = unknown extends Inferred ? Otherwise : Inferred;

/** The `data` of any one of the types. A field that only some have may be `undefined`; any other is `unknown`. */
export type DataOf<Own, Default> = Merged<
  { [Id in keyof Own]: Or<Own[Id], Or<Default, Record<never, never>>> }[keyof Own]
>;
