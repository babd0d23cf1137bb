import { ARRAY_OF, type ColumnsOf, type NumberKind } from '../state/columns.js';

type Kinds = Readonly<Record<string, NumberKind>>;

/** Arrays for the game to read, and how many of their entries count. */
export type Sheet<List extends Kinds> = { count: number } & ColumnsOf<{ [Name in keyof List]: { kind: List[Name] } }>;

const HEADROOM = 1.25;

/**
 * A copy of some columns, filled on demand. A loop that holds one sheet and kills as it goes must see no entry shift,
 * so until the next step or spawn, a refill with different members goes to another sheet.
 */
export class Copy<List extends Kinds> {
  #sheet: Sheet<List> | undefined;
  /** An earlier sheet, free to reuse unless it was handed out since the last step or spawn. */
  #spare: Sheet<List> | undefined;
  #sheetsOut = 0;
  #rows = 0;
  #stale = true;

  constructor(private readonly kinds: List) {}

  /** Call after any change. `released` says that the sheets handed out so far need no longer hold. */
  invalidate(released: boolean): void {
    this.#stale = true;
    if (released) this.#sheetsOut = 0;
  }

  /** The sheet, if nothing has changed since it was filled. */
  get current(): Sheet<List> | undefined {
    return this.#stale ? undefined : this.#sheet;
  }

  /** A sheet with room for `count`, which the caller must fill at once. `rows` grows whenever a member is added. */
  prepare(count: number, rows: number): Sheet<List> {
    if (this.#sheetsOut === 0) this.#sheetsOut = 1;
    else if (this.#sheet?.count !== count || this.#rows !== rows) {
      [this.#sheet, this.#spare] = [++this.#sheetsOut === 2 ? this.#spare : undefined, this.#sheet];
    }
    if (!this.#sheet || (this.#sheet.id as Float64Array).length < count) this.#sheet = this.#allocate(count);
    this.#sheet.count = count;
    this.#rows = rows;
    this.#stale = false;
    return this.#sheet;
  }

  #allocate(count: number): Sheet<List> {
    const size = Math.ceil(count * (this.#sheet ? HEADROOM : 1));
    const arrays = Object.entries(this.kinds).map(([name, kind]) => [name, new ARRAY_OF[kind](size)]);
    return Object.fromEntries([['count', 0], ...arrays]) as Sheet<List>;
  }
}
