/** Joins may take this share of the server's time. Sending what they made takes as much again. */
const TIME_SHARE = 0.25;
/** Milliseconds of joining that may be done at once. */
const BURST_MS = 10;

/**
 * Spaces joins out. Each sends a client all that it sees, so a run of them, from one client or from many, would hold up
 * everybody's steps. They pass in order of arrival.
 */
export class JoinQueue {
  readonly #waiting: (() => void)[] = [];
  /** When the time spent so far will have been only its share. */
  #budgetRestoredAt = 0;

  enqueue(join: () => void): void {
    if (this.#waiting.push(join) === 1) this.#drain();
  }

  #drain(): void {
    while (this.#waiting.length > 0) {
      const start = performance.now();
      const wait = this.#budgetRestoredAt - BURST_MS / TIME_SHARE - start;
      if (wait > 0) {
        setTimeout(() => this.#drain(), wait).unref();
        return;
      }
      // It stays in the line meanwhile, so that a join which it lets go queues behind it.
      this.#waiting[0]();
      this.#waiting.shift();
      this.#budgetRestoredAt = Math.max(this.#budgetRestoredAt, start) + (performance.now() - start) / TIME_SHARE;
    }
  }
}
