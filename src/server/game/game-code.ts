import type { Pack } from '../../index.js';
import type { Logger } from '../logger.js';
import { withTimeout } from '../timeout.js';
import type { GameHooks, RunningServer } from './game-types.js';

/** How long a stopping server waits for the game's code, which may be about to write to the ledger. */
const SETTLE_MS = 2000;
const LOG_INTERVAL_MS = 1000;

/** True for a promise of any library, such as the query of a database client. */
export function isThenable(value: unknown): value is PromiseLike<unknown> {
  return typeof Object(value).then === 'function';
}

/** Runs the game's hooks and handlers, so that one which throws or hangs harms nothing else. */
export class GameCode {
  readonly #logger: Logger;
  readonly #running = new Set<Promise<unknown>>();
  readonly #quietUntil = new Map<string, number>();

  constructor(
    readonly hooks: GameHooks,
    readonly server: RunningServer,
    /** Those that the server was started with. */
    readonly packs: readonly Pack[],
    logger: Logger,
  ) {
    this.#logger = logger;
  }

  /**
   * Calls `action` at once. Returns whether it succeeded, as a promise if it is async. Code that hangs is forgotten
   * after `limitMs`, and counts as failed.
   */
  run(name: string, fields: object, action: () => unknown, limitMs = 10_000): boolean | Promise<boolean> {
    const fail = (err: unknown): false => {
      this.#log(name, { ...fields, err });
      return false;
    };
    try {
      const result = action();
      if (!isThenable(result)) return true;
      const outcome = withTimeout(
        limitMs,
        Promise.resolve(result).then(() => true, fail),
        { ref: false },
      )
        .then((succeeded) => succeeded ?? fail(new Error(`It has not finished after ${limitMs / 1000} s`)))
        .finally(() => this.#running.delete(outcome));
      this.#running.add(outcome);
      return outcome;
    } catch (error) {
      return fail(error);
    }
  }

  /** Waits a little for the hooks and handlers that are still running. */
  async settle(): Promise<void> {
    await withTimeout(SETTLE_MS, Promise.all(this.#running));
  }

  /** A client can make a handler fail as often as it likes, so each is logged at most once a second. */
  #log(name: string, fields: object): void {
    const now = performance.now();
    if (now < (this.#quietUntil.get(name) ?? 0)) return;
    this.#quietUntil.set(name, now + LOG_INTERVAL_MS);
    this.#logger.error({ ...fields, in: name }, "the game's code failed");
  }
}
