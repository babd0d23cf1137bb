import { keyAt, keyOf } from '../bodies/enemy.js';
import { cached } from '../bodies/world-state.js';
import type { SpawnPoint } from '../pack/tables.js';

/** Hands out the lowest numbers whose keys no resident has. */
export class KeyRegister {
  readonly #taken: Set<string | undefined>;
  /** By first key: a number below which all are taken. */
  readonly #searchFrom = new Map<string, number>();

  constructor(taken: Iterable<string | undefined> = []) {
    this.#taken = new Set(taken);
  }

  has(key: string): boolean {
    return this.#taken.has(key);
  }

  take(spawn: SpawnPoint): number {
    const first = keyAt(spawn, 0);
    let number = this.#searchFrom.get(first) ?? 0;
    while (this.#taken.has(keyAt(spawn, number))) number++;
    this.#taken.add(keyAt(spawn, number));
    if (number > 0) this.#searchFrom.set(first, number + 1);
    return number;
  }

  /** Frees a key. It goes by the text, since a spawn's own key may look like a numbered key of another. */
  release(key: string): void {
    this.#taken.delete(key);
    this.#searchFrom.delete(key);
    const [, stem, number] = /^(.*)#(\d+)$/s.exec(key) ?? [];
    if (stem === undefined) return;
    for (const first of [stem, `${stem}#0`]) {
      if ((this.#searchFrom.get(first) ?? 0) > Number(number)) this.#searchFrom.set(first, Number(number));
    }
  }
}

/** The keys in use. Only a world that adds or removes spawns while it runs pays for keeping them. */
export const keysInUse = cached(
  (state) => new KeyRegister(Array.from({ length: state.rows.count }, (_, row) => keyOf(state, row))),
);
