/**
 * The language in which a pack's fields are declared, in `fields/`. A declaration is plain data, and the doc comment
 * above it is the field's description. Validation, defaults, types, the editors' schema, the columns of a spreadsheet
 * and the manual's tables are all derived from it.
 *
 * To use a declaration from another file, write `SPAWN as typeof SPAWN`. Otherwise TypeScript copies its type into the
 * `.d.ts` file without the comments, and users lose the descriptions on hover.
 */

/** What any field may say besides its `type`. With none of these, it is optional and stays absent. */
interface Presence {
  readonly required?: true;
  /** What an absent field is, in seconds and fractions. It appears in `pack.source`, and saves ignore it. */
  readonly default?: unknown;
  /** A default that only the compiled pack gets. Released fields that worked this way keep it; new ones use `default`. */
  readonly fallback?: unknown;
}

/**
 * - `number` and `angle` (radians) may be negative, as may a `coordinate`. The others start at 0.
 * - `length` is a distance and `speed` a distance a second, in the game's own units.
 * - `count` is a whole number of enemies, and `whole` any whole number.
 * - `duration` is seconds, or text such as `500ms`. `factor` and `share` (at most 1) may be text such as `70%`.
 */
export type Unit =
  | 'number'
  | 'amount'
  | 'angle'
  | 'coordinate'
  | 'length'
  | 'speed'
  | 'count'
  | 'whole'
  | 'duration'
  | 'factor'
  | 'share';

export interface NumberField extends Presence {
  readonly type: Unit;
  /** Refuses 0. */
  readonly positive?: true;
  /** Limits in place of the unit's own. */
  readonly min?: number;
  readonly max?: number;
  /** Also takes `[lowest, highest]`. The rules always get both ends. */
  readonly range?: true;
}

/**
 * An `id` is `text` that TypeScript also lets be a number, `data` is a mapping of the user's own, and `plain` any
 * value that JSON can hold. The last four
 * each serve the one field that they are named for.
 */
export interface SimpleField extends Presence {
  readonly type: 'text' | 'id' | 'flag' | 'data' | 'plain' | 'format' | 'include' | 'playerHp' | 'gridRow';
}

export interface ChoiceField extends Presence {
  readonly type: 'choice';
  readonly of: readonly string[];
}

/** What a name can refer to, as messages call it. `content/check.ts` says which names of each kind a pack has. */
export type NameKind =
  'enemy type' | 'item' | 'behavior' | 'tier' | 'status' | 'skill' | 'affix' | 'faction' | 'lane' | 'effect';

/** A reference to something that the pack defines. An unknown name is an error, with a suggestion. */
export interface NameField extends Presence {
  readonly type: 'name';
  readonly of: NameKind;
  /** The names that every pack has, which editors offer. */
  readonly builtIn?: readonly string[];
}

export interface PairField extends Presence {
  readonly type: 'pair';
  readonly of: NumberField;
  /** How messages show it, such as `[x, y]`. */
  readonly shape: string;
  /** Also takes a third number: the height of a place. */
  readonly third?: true;
}

export interface ListField extends Presence {
  readonly type: 'list';
  readonly of: Field;
  readonly max?: number;
}

/** A mapping from the user's own ids. */
export interface TableField extends Presence {
  readonly type: 'table';
  readonly of: Field;
  readonly max?: number;
  /** What the keys must name. Without it, any key will do. */
  readonly keys?: NameKind;
  /** Merges key by key with the table that it inherits. */
  readonly partial?: true;
}

/** A mapping with fixed keys. */
export interface BlockField extends Presence {
  readonly type: 'block';
  readonly fields: Fields;
  /** The field that a lone value stands for, so that `damage: 5` means `damage: { amount: 5 }`. */
  readonly bare?: string;
  /** Merges field by field with the block that it inherits. Its defaults and required fields apply after that. */
  readonly partial?: true;
  /** Holds changes to an earlier block, so the partial blocks in it get no defaults of their own. */
  readonly overrides?: true;
}

/**
 * A sequence of actions, such as effects. It is written as a mapping from the names in `of`, or a list of such
 * mappings. The rules get one flat list, in which each entry has its name in the property `tag`. The keys of one
 * mapping come in the order of `of`.
 */
export interface VariantsField extends Presence {
  readonly type: 'variants';
  readonly tag: string;
  readonly of: Readonly<Record<string, BlockField>>;
  /** Lets any other key name something of this kind. `{ mine: 1 }` then compiles as `{ custom: { name: 'mine', with: 1 } }`. */
  readonly custom?: NameKind;
  /** Set on the entries of a list, which may not be lists themselves. */
  readonly single?: true;
}

/** One of several forms, such as an id or an inline block. They must differ in being a mapping, a list, a flag, a number or a word. */
export interface EitherField extends Presence {
  readonly type: 'either';
  readonly of: readonly Field[];
}

/**
 * Stands for a declaration that contains itself. TypeScript cannot infer such a type, so name it with an interface:
 *
 * ```ts
 * interface Nested extends RecursiveField { readonly get: () => typeof EFFECTS }
 * const NESTED: Nested = { type: 'recursive', name: 'effects', get: () => EFFECTS };
 * ```
 */
export interface RecursiveField extends Presence {
  readonly type: 'recursive';
  /** Its name among the definitions of the JSON Schema. */
  readonly name: string;
  /** Returns a `Field`. With `void` here, TypeScript does not follow the circle while it checks a declaration. */
  readonly get: () => void;
}

/** A value with a reader of its own, for the options of importers. */
export interface CustomField extends Presence {
  readonly type: 'custom';
  readonly read: (value: unknown, report: (message: string, path?: readonly (string | number)[]) => null) => unknown;
  /** What it accepts, as JSON Schema. */
  readonly schema: object;
}

export type Field =
  | NumberField
  | SimpleField
  | ChoiceField
  | NameField
  | PairField
  | ListField
  | TableField
  | BlockField
  | VariantsField
  | EitherField
  | RecursiveField
  | CustomField;

/** Declarations by key. `pack.source` keeps them in this order. */
export type Fields = Readonly<Record<string, Field>>;
