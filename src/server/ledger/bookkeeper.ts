import { setTimeout as sleep, setImmediate as yieldToWorld } from 'node:timers/promises';
import { within } from '../deadline.js';
import { messageOf, ServerError } from '../errors.js';
import type { Logger } from '../options.js';
import type { Inventory, Kill, Ledger } from './ledger.js';

/** Kills in one commit. They share one wait for the disk, and telling their players still fits between two steps. */
const BATCH = 64;
/** Between commits that are not full. One costs about the same whatever it holds, so a busy server lets kills gather. */
const GATHER_MS = 100;
const FIRST_RETRY_MS = 50;
const LONGEST_RETRY_MS = 1000;
/** How long `close` waits for a database that commits nothing. */
const DRAIN_MS = 5000;

interface PendingKill {
  kill: Kill;
  committed(inventories: Inventory[]): void;
}

/**
 * Stands between the zones and the ledger, so that no world waits for the database and nothing is lost while it is
 * away. It makes one call at a time: an older inventory can never overtake a newer one.
 */
export class Bookkeeper {
  readonly #ledger: Ledger;
  readonly #capacity: number;
  readonly #logger: Logger;
  readonly #kills: PendingKill[] = [];
  /** By character: asking again while one request waits adds no work. */
  readonly #reads = new Map<number, { answer(inventory: Inventory): void }>();
  #working: Promise<void> | undefined;
  #failure: string | undefined;
  #nextCommitAt = 0;
  #savedKills = 0;
  #fencedKills = 0;
  #failedCalls = 0;
  #closed = false;

  constructor(ledger: Ledger, capacity: number, logger: Logger) {
    this.#ledger = ledger;
    this.#capacity = capacity;
    this.#logger = logger;
  }

  get pendingKills(): number {
    return this.#kills.length;
  }

  get savedKills(): number {
    return this.#savedKills;
  }

  /** Those that were given up because another process had taken their zone over. */
  get fencedKills(): number {
    return this.#fencedKills;
  }

  get failedCalls(): number {
    return this.#failedCalls;
  }

  /** True from a call that failed until one succeeds. */
  get failing(): boolean {
    return this.#failure !== undefined;
  }

  /** While true, no attack may start. Those under way can each add one more kill, which is kept like the rest. */
  get full(): boolean {
    return this.#kills.length >= this.#capacity;
  }

  record(kill: Kill, committed: (inventories: Inventory[]) => void): void {
    this.#kills.push({ kill, committed });
    this.#working ??= this.#work();
  }

  read(characterId: number, answer: (inventory: Inventory) => void): void {
    this.#reads.set(characterId, { answer });
    this.#working ??= this.#work();
  }

  /** Withdraws the request of a character who has left. */
  forget(characterId: number): void {
    this.#reads.delete(characterId);
  }

  /** Commits what waits, for as long as the database makes progress. It takes no work afterwards. */
  async drain(): Promise<void> {
    this.#reads.clear();
    for (let left = Infinity; this.#kills.length > 0 && this.#kills.length < left; ) {
      left = this.#kills.length;
      await within(DRAIN_MS, this.#working);
    }
    this.#closed = true;
  }

  /** Closes the drained ledger. Rejects if kills had to be abandoned; nobody was told of their loot. */
  async close(): Promise<void> {
    await this.#ledger.close().catch((error) => {
      this.#logger.warn({ cause: messageOf(error) }, 'the database did not close cleanly');
    });
    const lost = this.#kills.length;
    if (lost > 0) {
      throw new ServerError(
        'database',
        `Stopped with ${lost} ${lost > 1 ? 'kills' : 'kill'} unsaved: ${this.#failure ?? 'the database does not answer'}.`,
      );
    }
  }

  async #work(): Promise<void> {
    let retryMs = FIRST_RETRY_MS;
    while (!this.#closed && (this.#kills.length > 0 || this.#reads.size > 0)) {
      const gathering = this.#kills.length > 0 && this.#kills.length < BATCH;
      const wait = gathering ? this.#nextCommitAt - performance.now() : 0;
      await (wait > 0 ? sleep(wait) : yieldToWorld());
      // A database that takes no writes may still answer reads.
      const writeFailure = await this.#commit().then(() => undefined, messageOf);
      const readFailure = await this.#answer().then(() => undefined, messageOf);
      if (this.#closed) break;
      this.#note(writeFailure ?? readFailure);
      if (this.#failure === undefined) {
        retryMs = FIRST_RETRY_MS;
        continue;
      }
      this.#failedCalls++;
      await sleep(retryMs);
      retryMs = Math.min(2 * retryMs, LONGEST_RETRY_MS);
    }
    this.#working = undefined;
  }

  async #commit(): Promise<void> {
    const batch = this.#kills.slice(0, BATCH);
    if (batch.length === 0) return;
    this.#nextCommitAt = performance.now() + GATHER_MS;
    const inventories = await this.#ledger.record(batch.map(({ kill }) => kill));
    this.#kills.splice(0, batch.length);
    const fenced = inventories.filter((gainers) => !gainers).length;
    this.#savedKills += batch.length - fenced;
    this.#fencedKills += fenced;
    if (fenced > 0) this.#logger.warn({ kills: fenced }, 'gave up kills of a zone that another process has taken over');
    for (const [index, gainers] of inventories.entries()) if (gainers) batch[index].committed(gainers);
  }

  async #answer(): Promise<void> {
    for (const characterId of [...this.#reads.keys()].slice(0, BATCH)) {
      const request = this.#reads.get(characterId);
      if (!request) continue;
      const inventory = await this.#ledger.inventory(characterId);
      const latest = this.#reads.get(characterId);
      this.#reads.delete(characterId);
      // One made meanwhile may be for a kill that another process committed after this read.
      if (latest && latest !== request) this.#reads.set(characterId, latest);
      latest?.answer(inventory);
    }
  }

  /** Logs an outage at its start and its end, not at each retry. */
  #note(failure: string | undefined): void {
    if (failure === this.#failure) return;
    this.#failure = failure;
    const { pendingKills } = this;
    if (failure === undefined) this.#logger.info({ pendingKills }, 'the database is back');
    else this.#logger.error({ cause: failure, pendingKills }, 'the database is failing; kills wait for it');
  }
}
