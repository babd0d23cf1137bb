/** The TypeScript types of a declared field: as an author writes it, and as the rules read it. */
import type { Unit } from './field.js';
import type { Data, Range } from './values.js';

/** An id or a name. `2001` and `'2001'` are the same. */
export type Id<Text> = string | (Text extends string ? number : never);

/** The keys of the fields whose declarations have the shape `Shape`. */
export type KeysWith<Fields, Shape> = { [Key in keyof Fields]: Fields[Key] extends Shape ? Key : never }[keyof Fields];

type OneOrRange<Field, Value> = Field extends { range: true } ? Value | readonly [Value, Value] : Value;

interface WrittenSimple<Text> {
  text: string;
  id: Id<Text>;
  flag: boolean;
  data: Data;
  plain: unknown;
  format: 1;
  include: never;
  playerHp: number | 'Infinity';
  gridRow: string;
}

type WrittenName<Field, Ref, Text> = Field extends { of: 'enemy type' }
  ? Ref
  : Field extends { builtIn: readonly (infer Name)[] }
    ? Name | (string & Record<never, never>)
    : Id<Text>;

/** With no field needed, the first half is left out: an empty type there would let a number or a list pass. */
type WrittenFields<Fields, Needed, Ref, Text> = ([Needed] extends [never]
  ? unknown
  : { readonly [Key in keyof Fields as Key extends Needed ? Key : never]: Written<Fields[Key], Ref, Text> }) & {
  readonly [Key in keyof Fields as Key extends Needed ? never : Key]?: Written<Fields[Key], Ref, Text>;
};

type WrittenBlock<Block, Fields, Ref, Text> =
  | WrittenFields<Fields, Block extends { partial: true } ? never : KeysWith<Fields, { required: true }>, Ref, Text>
  | (Block extends { bare: infer Key extends keyof Fields } ? Written<Fields[Key], Ref, Text> : never);

/**
 * A field as its author writes it. `Ref` is what may name an enemy type. `Text` is what may stand for a duration
 * (`'500ms'`) or a share (`'70%'`), and is `never` once those have been converted to numbers.
 */
export type Written<Field, Ref = string | number, Text = string> = Field extends { type: Unit }
  ? OneOrRange<Field, Field extends { type: 'duration' | 'factor' | 'share' } ? number | Text : number>
  : Field extends { type: infer Type extends keyof WrittenSimple<Text> }
    ? WrittenSimple<Text>[Type]
    : Field extends { type: 'block'; fields: infer Fields }
      ? WrittenBlock<Field, Fields, Ref, Text>
      : Field extends { type: 'recursive'; get: () => infer Inner }
        ? Written<Inner, Ref, Text>
        : Field extends { type: infer Type extends keyof WrittenOf<never, never, never, never>; of: infer Of }
          ? WrittenOf<Field, Of, Ref, Text>[Type]
          : unknown;

type Pair<Field> = Field extends { third: true } ? readonly [number, number, number?] : readonly [number, number];

type Member<List> = List extends readonly (infer Entry)[] ? Entry : never;

/** The types of field that have an `of`. */
interface WrittenOf<Field, Of, Ref, Text> {
  choice: Member<Of>;
  name: WrittenName<Field, Ref, Text>;
  pair: Pair<Field>;
  list: readonly Written<Of, Ref, Text>[];
  table: { readonly [id: string]: Written<Of, Ref, Text> };
  either: Written<Member<Of>, Ref, Text>;
  variants: WrittenFields<Of, never, Ref, Text> | readonly WrittenFields<Of, never, Ref, Text>[];
}

type Present = { required: true } | { default: unknown } | { fallback: unknown };

/** A block's fields as the rules read them. */
export type CompiledFields<Fields> = {
  readonly [Key in keyof Fields as Fields[Key] extends Present ? Key : never]: Compiled<Fields[Key]>;
} & {
  readonly [Key in keyof Fields as Fields[Key] extends Present ? never : Key]?: Compiled<Fields[Key]>;
};

/** A field as the rules read it: in seconds and fractions, with its defaults, and with both ends of each range. */
export type Compiled<Field> = Field extends { range: true }
  ? Range
  : Field extends { type: Unit | 'playerHp' }
    ? number
    : Field extends { type: infer Type extends keyof WrittenSimple<never> }
      ? WrittenSimple<never>[Type]
      : Field extends { type: 'block'; fields: infer Fields }
        ? CompiledFields<Fields>
        : Field extends { type: 'recursive'; get: () => infer Inner }
          ? Compiled<Inner>
          : Field extends { type: infer Type extends keyof CompiledOf<never, never>; of: infer Of }
            ? CompiledOf<Field, Of>[Type]
            : unknown;

type Variant<Of, Tag extends string> = {
  [Name in keyof Of]: { readonly [Key in Tag]: Name } & Compiled<Of[Name]>;
}[keyof Of];

interface CompiledOf<Field, Of> {
  choice: Member<Of>;
  name: string;
  pair: Pair<Field>;
  list: readonly Compiled<Of>[];
  /** It has no prototype, so any id is safe to look up. */
  table: { readonly [id: string]: Compiled<Of> };
  either: Compiled<Member<Of>>;
  variants: readonly Variant<Of, Field extends { tag: infer Tag extends string } ? Tag : never>[];
}
