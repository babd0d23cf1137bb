import { ServerError } from '../errors.js';
import type { CheckedTransaction, Inventory, Ledger, TransactionResult } from './ledger.js';
import { writeOrRefuse } from './set-aside.js';

/** The most transactions in one commit. */
const BATCH = 64;

interface Pending {
  transaction: CheckedTransaction;
  resolve(result: TransactionResult): void;
  reject(error: Error): void;
}

/** The transactions that wait for the database, in the order in which they were asked for. */
export class TransactionQueue {
  /** Called with each inventory that a commit has changed, before its transactions are answered. */
  onChanged: ((inventory: Inventory) => void) | undefined;
  readonly #ledger: Ledger;
  readonly #capacity: number;
  readonly #waiting = new Set<Pending>();
  #closed = false;

  constructor(ledger: Ledger, capacity: number) {
    this.#ledger = ledger;
    this.#capacity = capacity;
  }

  get size(): number {
    return this.#waiting.size;
  }

  async add(transaction: CheckedTransaction): Promise<TransactionResult> {
    if (this.#closed) throw new ServerError('database', 'transact: the server has stopped. Nothing was changed.');
    if (this.size >= this.#capacity) {
      throw new ServerError('database', 'transact: too many transactions wait for the database. Nothing was changed.');
    }
    return new Promise((resolve, reject) => this.#waiting.add({ transaction, resolve, reject }));
  }

  /** Commits the next batch. If the database fails, this throws, and the batch stays in the queue. */
  write(): Promise<void> {
    const batch = new Map<string, Pending>();
    for (const pending of this.#waiting) {
      // The second use of a key depends on how the first one ends.
      if (batch.size === BATCH || batch.has(pending.transaction.key)) break;
      batch.set(pending.transaction.key, pending);
    }
    return writeOrRefuse(
      [...batch.values()],
      (some) => this.#commit(some),
      (pending, cause) => {
        this.#waiting.delete(pending);
        pending.reject(new ServerError('database', `transact: ${cause}. Nothing was changed.`));
      },
    );
  }

  /** Rejects those that still wait. One may be in the middle of a commit, so its outcome is unknown. */
  close(): void {
    this.#closed = true;
    const message = 'transact: the server stopped before the database answered. It is safe to use the same key again.';
    for (const { reject } of this.#waiting) reject(new ServerError('database', message));
    this.#waiting.clear();
  }

  async #commit(batch: Pending[]): Promise<void> {
    const { results, inventories } = await this.#ledger.transact(batch.map(({ transaction }) => transaction));
    for (const [index, pending] of batch.entries()) {
      this.#waiting.delete(pending);
      pending.resolve(results[index]);
    }
    for (const inventory of inventories) this.onChanged?.(inventory);
  }
}
