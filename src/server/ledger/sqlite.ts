import { Worker } from 'node:worker_threads';
import { withTimeout } from '../timeout.js';
import { type Leases, type Ledger, RejectedWriteError } from './ledger.js';

/** How long `close` waits for a disk that does not answer. */
const CLOSE_MS = 5000;

/** The methods that the worker thread serves. */
export type Methods = Omit<Ledger, 'leases'> & Leases & { open(path: string, leaseMs: number): Promise<void> };

export interface Call {
  id: number;
  method: keyof Methods;
  args: unknown[];
}

export interface Answer {
  id: number;
  result?: unknown;
  failure?: string;
  rejected?: boolean;
}

/** The ledger in an SQLite file. Calls into SQLite block until the disk has synced, so they get a thread of their own. */
export class SqliteLedger implements Ledger {
  readonly leases: Leases = {
    vacant: this.#remote('vacant'),
    renew: this.#remote('renew'),
    release: this.#remote('release'),
    advertise: this.#remote('advertise'),
    locate: this.#remote('locate'),
  };
  readonly openZone = this.#remote('openZone');
  readonly record = this.#remote('record');
  readonly save = this.#remote('save');
  readonly inventory = this.#remote('inventory');
  readonly transact = this.#remote('transact');
  readonly history = this.#remote('history');
  readonly visit = this.#remote('visit');
  readonly announce = this.#remote('announce');
  readonly arrival = this.#remote('arrival');
  readonly #thread: Worker;
  readonly #waiting = new Map<number, (answer: Answer) => void>();
  #calls = 0;
  /** Why the thread has ended, once it has. */
  #ended: string | undefined;

  /** Opens or creates the file. */
  static async open(path: string, leaseMs: number): Promise<Ledger> {
    const ledger = new SqliteLedger();
    try {
      await ledger.#call('open', [path, leaseMs]);
      return ledger;
    } catch (error) {
      await ledger.#thread.terminate();
      throw error;
    }
  }

  private constructor() {
    // The worker must not inherit the program's flags, such as --input-type or a loader.
    this.#thread = new Worker(new URL('./sqlite-thread.js', import.meta.url), { execArgv: [] })
      .on('message', (answer: Answer) => this.#waiting.get(answer.id)?.(answer))
      .on('error', (error) => this.#end(error.message))
      .on('exit', () => this.#end('the database is closed'));
  }

  async close(): Promise<void> {
    try {
      await withTimeout(CLOSE_MS, this.#call('close', []));
    } finally {
      await withTimeout(CLOSE_MS, this.#thread.terminate());
    }
  }

  #remote<Name extends keyof Methods>(method: Name): Methods[Name] {
    return ((...args: unknown[]) => this.#call(method, args)) as Methods[Name];
  }

  #call(method: keyof Methods, args: unknown[]): Promise<unknown> {
    if (this.#ended !== undefined) return Promise.reject(new Error(this.#ended));
    const id = ++this.#calls;
    return new Promise((resolve, reject) => {
      this.#waiting.set(id, ({ result, failure, rejected }) => {
        this.#waiting.delete(id);
        if (failure === undefined) resolve(result);
        else reject(rejected ? new RejectedWriteError(failure) : new Error(failure));
      });
      this.#thread.postMessage({ id, method, args } satisfies Call);
    });
  }

  #end(failure: string): void {
    this.#ended ??= failure;
    for (const [id, settle] of this.#waiting) settle({ id, failure });
  }
}
