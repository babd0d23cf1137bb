import { tooHeavy } from '../local/weight.js';
import type { Reply, Tasks } from './main.js';

interface Call {
  resolve(result: never): void;
  reject(error: Error): void;
  began: number;
}

/** The rejection of a call that nobody waits for any more. */
export class Stopped extends Error {}

/** A worker that is given up if it falls silent, so that no pack, however heavy, can freeze the page. */
export class Background {
  onProgress?: (share: number) => void;
  #worker: Worker | undefined;
  readonly #calls = new Map<number, Call>();
  #lastId = 0;
  #watchdog: ReturnType<typeof setTimeout> | undefined;

  constructor(
    private readonly patienceSeconds: number,
    private readonly signal: AbortSignal,
  ) {
    signal.addEventListener('abort', () => this.stop());
  }

  /** Milliseconds for which the oldest call has gone unanswered. */
  get busyMs(): number {
    const [oldest] = this.#calls.values();
    return oldest ? performance.now() - oldest.began : 0;
  }

  call<Name extends keyof Tasks>(
    name: Name,
    input: Parameters<Tasks[Name]>[0],
  ): Promise<Awaited<ReturnType<Tasks[Name]>>> {
    if (this.signal.aborted) return Promise.reject(new Stopped());
    const id = ++this.#lastId;
    this.#worker ??= this.#start();
    this.#worker.postMessage({ id, name, input });
    return new Promise((resolve, reject) => {
      this.#calls.set(id, { resolve, reject, began: performance.now() });
    });
  }

  /** Ends the worker and all that it holds. The next call starts another. */
  stop(error: Error = new Stopped()): void {
    this.#worker?.terminate();
    this.#worker = undefined;
    clearTimeout(this.#watchdog);
    for (const { reject } of this.#calls.values()) reject(error);
    this.#calls.clear();
  }

  #start(): Worker {
    const worker = new Worker(new URL('./main.ts', import.meta.url), { type: 'module' });
    worker.onerror = ({ message = 'it could not be loaded' }) => this.stop(new Error(`The worker failed: ${message}`));
    worker.onmessage = ({ data: reply }: MessageEvent<Reply>) => {
      const call = this.#calls.get(reply.id);
      if ('progress' in reply) this.onProgress?.(reply.progress);
      else this.#calls.delete(reply.id);
      this.#watch();
      if ('error' in reply) call?.reject(new Error(reply.error));
      if ('result' in reply) call?.resolve(reply.result as never);
    };
    return worker;
  }

  #watch(): void {
    clearTimeout(this.#watchdog);
    if (this.#calls.size === 0) return;
    const why = `it gave no answer for ${this.patienceSeconds} seconds`;
    this.#watchdog = setTimeout(() => this.stop(tooHeavy(why)), this.patienceSeconds * 1000);
  }
}
