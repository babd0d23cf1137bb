/** The kinds of typed array that hold state. */
export const ARRAY_OF = {
  f64: Float64Array,
  f32: Float32Array,
  i32: Int32Array,
  u16: Uint16Array,
  u8: Uint8Array,
} as const;

export type NumberKind = keyof typeof ARRAY_OF;

type ArrayOfKind = { [Kind in NumberKind]: (typeof ARRAY_OF)[Kind]['prototype'] };

export type NumberArray = ArrayOfKind[NumberKind];

/** One number for each row of a table. */
export interface NumberColumn<Kind extends NumberKind = NumberKind> {
  readonly kind: Kind;
  /** What a new row holds, and what a snapshot without this column restores. Default 0. */
  readonly initial?: number;
  /** True if a resident keeps it from one life to the next. */
  readonly lasting?: boolean;
  /** Columns of a group take no memory until the first enemy that needs the group. */
  readonly group?: string;
}

/** One optional piece of plain data for each row, for state that few rows have at a time. */
export interface RecordColumn<Value = unknown> {
  readonly kind: 'record';
  readonly lasting?: boolean;
  readonly group?: string;
  /** Never set: it carries the type. */
  readonly value?: Value;
}

export type ColumnList = Readonly<Record<string, NumberColumn | RecordColumn>>;

/** The arrays that a list of columns declares. */
export type ColumnsOf<List extends ColumnList> = {
  -readonly [Name in keyof List]: List[Name] extends NumberColumn<infer Kind>
    ? ArrayOfKind[Kind]
    : List[Name] extends RecordColumn<infer Value>
      ? (Value | undefined)[]
      : never;
};

/** The same arrays, which the compiler will not let a rule write. */
export type ReadonlyColumns<List extends ColumnList> = {
  readonly [Name in keyof List]: List[Name] extends RecordColumn<infer Value>
    ? ArrayLike<Value | undefined>
    : ArrayLike<number>;
};

export function record<Value>(group: string): RecordColumn<Value> {
  return { kind: 'record', group };
}

/** Reads a column of 64-bit numbers whose group may have no memory yet. */
export function valueOr(column: ArrayLike<number>, row: number, initial: number): number {
  return row < column.length ? column[row] : initial;
}

/** A capacity within this factor of what is enough is near it. */
const NEAR_ENOUGH = 1.3;

/**
 * The capacity to grow to for `count` entries, which is `usual` unless that is too small or near `enough`. Growing
 * copies everything, which a large crowd feels as a hitch, so it should not have to happen again for the last few.
 */
export function grownCapacity(count: number, usual: number, enough = Number.POSITIVE_INFINITY): number {
  const grown = Math.max(count, Math.ceil(usual));
  return count <= enough && grown * NEAR_ENOUGH >= enough ? enough : grown;
}
