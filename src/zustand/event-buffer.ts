/**
 * Holds events until the game drains them. A game may never do so, so memory is bounded: there are two arrays, and when
 * the newer one is full, the older one is dropped.
 */
export class EventBuffer<Entry> {
  #older: Entry[] = [];
  #recent: Entry[] = [];

  /** Adds a whole batch. At least the latest `kept` entries from before this batch are kept too. */
  add(batch: readonly Entry[], kept: number): void {
    if (this.#recent.length >= kept) {
      this.#older = this.#recent;
      this.#recent = [];
    }
    for (const entry of batch) this.#recent.push(entry);
  }

  drain(): Entry[] {
    const entries = this.#older.concat(this.#recent);
    this.#older.length = 0;
    this.#recent.length = 0;
    return entries;
  }
}
