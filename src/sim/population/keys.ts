import type { SpawnPoint } from '../pack/tables.js';
import { spawnPointOf } from '../state/enemy.js';
import type { WorldState } from '../state/world-state.js';

/** A spawn's own `key` names its first resident as it stands; every other key ends in a number. */
export function keyAt(spawn: SpawnPoint, number: number): string {
  if (spawn.key !== undefined) return number === 0 ? spawn.key : `${spawn.key}#${number}`;
  return `${spawn.enemy}@${spawn.x},${spawn.y}#${number}`;
}

/** The name of a resident across restarts and changes of pack. */
export function keyOf(state: WorldState, row: number): string | undefined {
  const spawn = spawnPointOf(state, row);
  return spawn && keyAt(spawn, state.enemies.keyNumber[row]);
}

/** Hands out the lowest numbers whose keys no resident has. */
export class KeyRegister {
  readonly #taken = new Set<string | undefined>();
  /** By first key: the number below which all are taken. */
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
    this.#searchFrom.set(first, number + 1);
    return number;
  }
}
