import type { WorldState } from '../bodies/world-state.js';

type Column = Float64Array | Float32Array | Uint32Array | Uint16Array;
/** Fills the first `count` entries of a column, in the order in which they lie in `source`. */
export type Filler<Source> = (source: Source, into: Column, count: number, time: number) => void;
type Declared<Source> = Record<string, readonly [new (length: number) => Column, Filler<Source>]>;
type Sheet = { count: number } & Record<string, Column>;

const HEADROOM = 1.25;

/**
 * A copy of some columns. A loop that holds one sheet and kills as it goes must see no entry shift, so until the next
 * `release` a copy with different members goes to another sheet.
 */
export class Copy<Columns, Source> {
  #sheet: Sheet | undefined;
  #released = true;
  #version = -1;
  #size = 0;

  constructor(private readonly declared: Declared<Source>) {}

  release(): void {
    this.#released = true;
    this.#version = -1;
  }

  /** Copies those of the first `size` entries of `source` that are members. */
  read(state: WorldState, source: Source, size: number, isMember: (at: number) => boolean): Columns {
    if (this.#version === state.version) return this.#sheet as Columns;
    const members = Array.from({ length: size }, (_, at) => at).filter(isMember);
    const count = members.length;
    const holds = !this.#released && (this.#sheet?.count !== count || this.#size !== size);
    if (!this.#sheet || holds || this.#sheet.id.length < size) {
      const arrays = Object.entries(this.declared).map(([name, [kind]]) => [
        name,
        new kind(Math.ceil(size * HEADROOM)),
      ]);
      this.#sheet = Object.fromEntries([['count', 0], ...arrays]) as Sheet;
    }
    for (const [name, [, fill]] of Object.entries(this.declared)) {
      const into = this.#sheet[name];
      fill(source, into, size, state.values.time);
      for (let at = 0; at < count; at++) into[at] = into[members[at]];
    }
    this.#sheet.count = count;
    [this.#released, this.#version, this.#size] = [state.inCallback, state.version, size];
    return this.#sheet as Columns;
  }
}
