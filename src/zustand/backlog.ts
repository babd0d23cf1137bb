/** Entries that wait for a game which may never ask for them. The oldest are forgotten, a generation at a time. */
export class Backlog<Entry> {
  #older: Entry[] = [];
  #recent: Entry[] = [];

  /** Adds a batch, whole, and keeps at least the `kept` entries before it. */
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
