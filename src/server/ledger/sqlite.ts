import { Worker } from 'node:worker_threads';
import { within } from '../deadline.js';
import type { Inventory, Kill, Ledger, ZoneRecord } from './ledger.js';

export const IN_MEMORY = ':memory:';
/** How long `close` waits for a disk that does not answer. */
const CLOSE_MS = 5000;

export interface Call {
  id: number;
  method: Exclude<keyof Ledger, 'leases'> | 'open';
  argument: unknown;
}

export interface Answer {
  id: number;
  result?: unknown;
  failure?: string;
}

/** The ledger in an SQLite file. Calls into SQLite block until the disk has synced, so they get a thread of their own. */
export class SqliteLedger implements Ledger {
  readonly #thread: Worker;
  readonly #waiting = new Map<number, (answer: Answer) => void>();
  #calls = 0;
  /** Why the thread has ended, once it has. */
  #ended: string | undefined;

  /** Opens or creates the file. */
  static async open(path: string): Promise<Ledger> {
    const ledger = new SqliteLedger(path);
    try {
      await ledger.#call('open');
      return ledger;
    } catch (error) {
      await ledger.#thread.terminate();
      throw error;
    }
  }

  private constructor(path: string) {
    // The program's own flags, such as --input-type or a loader, are not for this thread.
    this.#thread = new Worker(new URL('./sqlite-thread.js', import.meta.url), { workerData: path, execArgv: [] })
      .on('message', (answer: Answer) => this.#waiting.get(answer.id)?.(answer))
      .on('error', (error) => this.#end(error.message))
      .on('exit', () => this.#end('the database is closed'));
  }

  openZone(name: string): Promise<ZoneRecord> {
    return this.#call('openZone', name);
  }

  record(kills: readonly Kill[]): Promise<Inventory[][]> {
    return this.#call('record', kills);
  }

  inventory(characterId: number): Promise<Inventory> {
    return this.#call('inventory', characterId);
  }

  async close(): Promise<void> {
    try {
      await within(CLOSE_MS, this.#call('close'));
    } finally {
      await within(CLOSE_MS, this.#thread.terminate());
    }
  }

  #call<Result>(method: Call['method'], argument?: unknown): Promise<Result> {
    if (this.#ended !== undefined) return Promise.reject(new Error(this.#ended));
    const id = ++this.#calls;
    return new Promise((resolve, reject) => {
      this.#waiting.set(id, ({ result, failure }) => {
        this.#waiting.delete(id);
        if (failure === undefined) resolve(result as Result);
        else reject(new Error(failure));
      });
      this.#thread.postMessage({ id, method, argument } satisfies Call);
    });
  }

  #end(failure: string): void {
    this.#ended ??= failure;
    for (const [id, settle] of this.#waiting) settle({ id, failure });
  }
}
