import { type Kill, RejectedWriteError } from './ledger.js';

const FIRST_RETRY_MS = 200;
const MAX_RETRY_MS = 60_000;

/**
 * Writes `items` in order, in as few calls as it can. If the database refuses their content, it halves the batch until
 * it has found each item at fault, and gives those to `refuse`. Any other failure is thrown.
 */
export async function writeOrRefuse<Item>(
  items: Item[],
  write: (items: Item[]) => Promise<void>,
  refuse: (item: Item, cause: string) => void,
): Promise<void> {
  if (items.length === 0) return;
  try {
    await write(items);
  } catch (error) {
    if (!(error instanceof RejectedWriteError)) throw error;
    if (items.length === 1) return refuse(items[0], error.message);
    const half = items.length >> 1;
    await writeOrRefuse(items.slice(0, half), write, refuse);
    await writeOrRefuse(items.slice(half), write, refuse);
  }
}

/**
 * Kills that the database has rejected. Each is retried with exponential backoff, in case an operator fixes the cause.
 */
export class SetAside<Entry extends { kill: Kill }> {
  /** Oldest first. Times are those of `performance.now()`. */
  readonly #entries = new Map<Entry, { waitMs: number; dueAt: number }>();
  readonly #capacity: number;
  /** How many were discarded for lack of room. They remain only in the log. */
  dropped = 0;

  constructor(capacity: number) {
    this.#capacity = capacity;
  }

  get size(): number {
    return this.#entries.size;
  }

  add(entry: Entry): void {
    const waitMs = Math.min(2 * (this.#entries.get(entry)?.waitMs ?? FIRST_RETRY_MS / 2), MAX_RETRY_MS);
    this.#entries.set(entry, { waitMs, dueAt: performance.now() + waitMs });
    if (this.#entries.size <= this.#capacity) return;
    const [oldest] = this.#entries.keys();
    this.#entries.delete(oldest);
    this.dropped++;
  }

  delete(entry: Entry): void {
    this.#entries.delete(entry);
  }

  /** Returns the entry whose retry is most overdue, if any is due. */
  due(): Entry | undefined {
    let found: Entry | undefined;
    let earliest = performance.now();
    for (const [entry, { dueAt }] of this.#entries) if (dueAt <= earliest) [found, earliest] = [entry, dueAt];
    return found;
  }

  /**
   * Call this when a resident has newer state, so that a retried kill does not overwrite it with an old respawn time.
   */
  supersede(zone: string, key: string): void {
    for (const { kill } of this.#entries.keys()) {
      if (kill.zone === zone && kill.respawn?.key === key) kill.respawn = undefined;
    }
  }
}
