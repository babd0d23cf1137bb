/** The share of the server's time that joins may take. Sending their messages takes about as much again. */
const TIME_SHARE = 0.25;
/** How many milliseconds of joins may run back to back. */
const BURST_MS = 10;

/**
 * Runs joins in order of arrival, within a time budget. Each join sends a client everything in view, so many joins at
 * once would delay the steps of every zone. Transfers and the opening of instances take their turn in it too.
 */
export class JoinQueue {
  readonly #waiting: (() => void)[] = [];
  /** The time, by `performance.now()`, at which the joins so far will have taken no more than their share. */
  #budgetRestoredAt = 0;

  enqueue(join: () => void): void {
    if (this.#waiting.push(join) === 1) this.#drain();
  }

  /** Resolves to what `work` returns once it has had its turn. It never runs within the caller's step or listener. */
  async inTurn<Result>(work: () => Result): Promise<Result> {
    await undefined;
    return new Promise((resolve, reject) => {
      this.enqueue(() => {
        try {
          resolve(work());
        } catch (error) {
          reject(error);
        }
      });
    });
  }

  #drain(): void {
    while (this.#waiting.length > 0) {
      const start = performance.now();
      const wait = this.#budgetRestoredAt - BURST_MS / TIME_SHARE - start;
      if (wait > 0) {
        setTimeout(() => this.#drain(), wait);
        return;
      }
      // The join stays in the queue while it runs, so that any join which it triggers is queued and not run
      // recursively.
      this.#waiting[0]();
      this.#waiting.shift();
      this.#budgetRestoredAt = Math.max(this.#budgetRestoredAt, start) + (performance.now() - start) / TIME_SHARE;
    }
  }
}
