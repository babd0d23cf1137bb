import type { SpawnPoint } from '../pack/tables.js';
import { spawnPointOf } from '../state/enemy.js';
import type { WorldState } from '../state/world-state.js';

function stemOf(spawn: SpawnPoint): string {
  return spawn.key ?? `${spawn.enemy}@${spawn.x},${spawn.y}`;
}

/** A spawn's own `key` names its first resident as it stands; every other key ends in a number. */
export function keyAt(spawn: SpawnPoint, number: number): string {
  return spawn.key !== undefined && number === 0 ? spawn.key : `${stemOf(spawn)}#${number}`;
}

/** The name of a resident across restarts and changes of pack. */
export function keyOf(state: WorldState, row: number): string | undefined {
  const spawn = spawnPointOf(state, row);
  return spawn && keyAt(spawn, state.enemies.keyNumber[row]);
}

/** Hands out the lowest numbers whose keys no resident has. */
export class KeyRegister {
  readonly #taken = new Set<string | undefined>();
  /** By first key: a number below which all are taken. */
  readonly #searchFrom = new Map<string, number>();

  constructor(state?: WorldState) {
    for (let row = 0; state && row < state.enemies.count; row++) this.#taken.add(keyOf(state, row));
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

/** The keys in use. Only a world that adds spawns while it runs pays for keeping them. */
export function keysInUse(state: WorldState): KeyRegister {
  state.keys ??= new KeyRegister(state);
  return state.keys;
}
