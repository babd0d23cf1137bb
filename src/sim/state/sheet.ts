import { append, createList } from './list.js';

export type Column = Float64Array | Float32Array | Uint32Array | Int32Array | Uint16Array;

/** How one column of a sheet is made. Without `fill`, it is a plain copy of the source's column of the same name. */
export interface Recipe<Source> {
  readonly kind: new (length: number) => Column;
  /** Works out the source's entries from `from` up to `to`, and writes each at its own index plus `shift`. */
  readonly fill?: (source: Source, into: Column, from: number, to: number, shift: number) => void;
}

const HEADROOM = 1.25;
/** From this length on, a run is copied by the engine's own `memcpy`, which needs a view. */
const LONG_RUN = 192;
const SHEET = Symbol('sheet');

function copyRun(source: Column, into: Column, from: number, to: number, shift: number): void {
  if (to - from >= LONG_RUN || !(source instanceof Float64Array)) into.set(source.subarray(from, to), from + shift);
  else for (let at = from; at < to; at++) into[at + shift] = source[at];
}

/** The columns that a kind of sheet has. All sheets of a kind share its getters, so that the engine can inline those. */
export class SheetKind<Source> {
  readonly names: string[];
  readonly getters: PropertyDescriptorMap = {};

  constructor(readonly recipes: Readonly<Record<string, Recipe<Source>>>) {
    this.names = Object.keys(recipes);
    for (const [index, name] of this.names.entries()) {
      this.getters[name] = {
        enumerable: true,
        get(this: { [SHEET]: Sheet<unknown, Source> }): Column {
          return this[SHEET].filled[index] ?? this[SHEET].fill(index);
        },
      };
    }
  }
}

/**
 * Copies of some of a table's columns, for some of its entries. Each column is filled only when it is first read, in
 * one pass in the order in which the table lies in memory.
 */
export class Sheet<Columns, Source> {
  /** What the game is given: `count`, and a getter for each column. */
  readonly columns: Columns & { count: number };
  readonly filled: (Column | undefined)[];
  /** The start and the end of each run of chosen entries, by turns. */
  readonly runs = createList();
  /** How many entries the table had. */
  size = 0;
  source!: Source;
  /** If set, it is called before and after each fill. */
  aroundFill: ((before: boolean) => void) | undefined = undefined;
  readonly #arrays: (Column | undefined)[] = [];

  constructor(readonly kind: SheetKind<Source>) {
    const columns = Object.defineProperty({ count: 0 }, SHEET, { value: this });
    this.columns = Object.defineProperties(columns, kind.getters) as Columns & { count: number };
    this.filled = kind.names.map(() => undefined);
  }

  /** Starts over with those of the first `size` entries of `source` whose `marks`, under `mask`, are `wanted`. */
  choose(source: Source, size: number, marks: ArrayLike<number>, mask: number, wanted: number): void {
    const { runs, filled } = this;
    let count = 0;
    runs.count = 0;
    for (let at = 0; at < size; at++) {
      const from = at;
      while (at < size && (marks[at] & mask) === wanted) at++;
      if (at === from) continue;
      append(runs, from);
      append(runs, at);
      count += at - from;
    }
    for (let index = 0; index < filled.length; index++) filled[index] = undefined;
    this.columns.count = count;
    this.source = source;
    this.size = size;
  }

  fill(index: number): Column {
    const { count } = this.columns;
    const name = this.kind.names[index];
    const { kind, fill } = this.kind.recipes[name];
    const old = this.#arrays[index];
    const into = old && old.length >= count ? old : new kind(Math.ceil(count * (old ? HEADROOM : 1)));
    const { items, count: ends } = this.runs;
    const plain = (this.source as Record<string, Column>)[name];
    this.aroundFill?.(true);
    for (let run = 0, written = 0; run < ends; written += items[run + 1] - items[run], run += 2) {
      if (fill) fill(this.source, into, items[run], items[run + 1], written - items[run]);
      else copyRun(plain, into, items[run], items[run + 1], written - items[run]);
    }
    this.aroundFill?.(false);
    this.#arrays[index] = this.filled[index] = into;
    return into;
  }

  fillAll(): void {
    for (let index = 0; index < this.filled.length; index++) this.filled[index] ??= this.fill(index);
  }
}
