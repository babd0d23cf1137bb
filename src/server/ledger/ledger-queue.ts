import { setTimeout as sleep, setImmediate as yieldToWorld } from 'node:timers/promises';
import { messageOf, ServerError } from '../errors.js';
import type { Logger } from '../logger.js';
import { withTimeout } from '../timeout.js';
import type { CheckedTransaction, Checkpoint, Inventory, Kill, Ledger, TransactionResult, Visit } from './ledger.js';
import { SetAside, writeOrRefuse } from './set-aside.js';
import { TransactionQueue } from './transaction-queue.js';

/** The most kills in one commit. They share one disk sync, and notifying their players still fits between two steps. */
const BATCH = 64;
/** The most checkpoints in one commit. */
const CHECKPOINT_BATCH = 500;
/**
 * The least time between commits that are not full. A commit costs about the same whatever it holds, so a busy server
 * lets kills accumulate.
 */
const GATHER_MS = 100;
/** At most one set-aside kill is retried in this time, so that retries do not slow other kills. */
const SET_ASIDE_MS = 200;
const FIRST_RETRY_MS = 50;
const MAX_RETRY_MS = 1000;
/** How long `drain` waits for a database that makes no progress. */
const DRAIN_MS = 5000;

interface PendingKill {
  kill: Kill;
  committed(inventories: Inventory[]): void;
}

interface PendingCheckpoint {
  checkpoint: Checkpoint;
  /** It is written only once this many kills have left the queue, because an earlier kill would overwrite it. */
  afterKills: number;
}

function subjectOf({ zone, kind, key }: Pick<Checkpoint, 'zone' | 'kind' | 'key'>): string {
  return JSON.stringify([zone, kind, key]);
}

/**
 * A write-behind queue between the zones and the ledger. No world waits for the database, and kills stay in memory
 * during an outage. Writes and inventory reads run one at a time, so an older inventory is never delivered after a
 * newer one.
 */
export class LedgerQueue {
  readonly transactions: TransactionQueue;
  /** For calls that need not keep their order with those in the queue. */
  readonly ledger: Ledger;
  readonly #capacity: number;
  readonly #logger: Logger;
  readonly #kills: PendingKill[] = [];
  readonly #setAside: SetAside<PendingKill>;
  /** By zone, kind and key. A newer checkpoint replaces an older one, so a long outage does not grow the queue. */
  readonly #checkpoints = new Map<string, PendingCheckpoint>();
  /** Pending inventory reads, by character. A second request replaces one that is still waiting. */
  readonly #reads = new Map<number, { answer(inventory: Inventory): void }>();
  #working: Promise<void> | undefined;
  #failure: string | undefined;
  /** Why the last kill was set aside. */
  #refusal: string | undefined;
  #retrying: NodeJS.Timeout | undefined;
  #retryDue = false;
  #nextCommitAt = 0;
  /** How many kills have left the queue, whether they were saved, fenced or set aside. */
  #dequeued = 0;
  #savedKills = 0;
  #fencedKills = 0;
  #failedCalls = 0;
  #closed = false;

  constructor(ledger: Ledger, capacity: number, logger: Logger) {
    this.ledger = ledger;
    this.#capacity = capacity;
    this.#logger = logger;
    this.#setAside = new SetAside(capacity);
    this.transactions = new TransactionQueue(ledger, capacity);
  }

  get pendingKills(): number {
    return this.#kills.length;
  }

  get savedKills(): number {
    return this.#savedKills;
  }

  /** How many kills were discarded because another process had taken their zone over. */
  get fencedKills(): number {
    return this.#fencedKills;
  }

  /** How many kills the database has rejected, and has not accepted since. */
  get setAsideKills(): number {
    return this.#setAside.size + this.#setAside.dropped;
  }

  get failedCalls(): number {
    return this.#failedCalls;
  }

  /** True from a call that failed until one succeeds. */
  get failing(): boolean {
    return this.#failure !== undefined;
  }

  /** While true, no attack may start. Attacks already under way can each add one more kill, which is still queued. */
  get full(): boolean {
    return this.#kills.length >= this.#capacity;
  }

  record(kill: Kill, committed: (inventories: Inventory[]) => void): void {
    if (kill.respawn) {
      this.#setAside.supersede(kill.zone, kill.respawn.key);
      this.#checkpoints.delete(subjectOf({ zone: kill.zone, kind: 'resident', key: kill.respawn.key }));
    }
    this.#kills.push({ kill, committed });
    this.#working ??= this.#work();
  }

  transact(transaction: CheckedTransaction): Promise<TransactionResult> {
    const result = this.transactions.add(transaction);
    if (this.transactions.size > 0) this.#working ??= this.#work();
    return result;
  }

  save(checkpoint: Checkpoint): void {
    const afterKills = checkpoint.kind === 'visit' ? 0 : this.#dequeued + this.#kills.length;
    if (checkpoint.kind === 'resident') this.#setAside.supersede(checkpoint.zone, checkpoint.key);
    this.#checkpoints.set(subjectOf(checkpoint), { checkpoint, afterKills });
    this.#working ??= this.#work();
  }

  /**
   * Returns a character's last visit to a zone, including one that is not yet written. This read does not wait in the
   * queue.
   */
  async visit(zone: string, epoch: number | undefined, characterId: number): Promise<Visit | undefined> {
    const waiting = this.#checkpoints.get(subjectOf({ zone, kind: 'visit', key: characterId }))?.checkpoint;
    return waiting?.kind === 'visit' && waiting.epoch === epoch ? waiting.visit : this.ledger.visit(zone, characterId);
  }

  read(characterId: number, answer: (inventory: Inventory) => void): void {
    this.#reads.set(characterId, { answer });
    this.#working ??= this.#work();
  }

  /** Cancels the inventory read of a character who has left. */
  forget(characterId: number): void {
    this.#reads.delete(characterId);
  }

  /** Commits everything in the queue, for as long as the database makes progress. Nothing is written afterwards. */
  async drain(): Promise<void> {
    this.#reads.clear();
    for (let left = Infinity; this.#writes > 0 && this.#writes < left; ) {
      left = this.#writes;
      await withTimeout(DRAIN_MS, this.#working);
    }
    this.#closed = true;
    this.transactions.close();
    clearTimeout(this.#retrying);
  }

  /** Closes the ledger after `drain`. Rejects if any kills were left unsaved. No player was told of their loot. */
  async close(): Promise<void> {
    await this.ledger.close().catch((error) => {
      this.#logger.warn({ cause: messageOf(error) }, 'the database did not close cleanly');
    });
    if (this.#checkpoints.size > 0) this.#logger.warn({}, 'stopped with the latest places, HP or wounds unsaved');
    const lost = this.#kills.length + this.setAsideKills;
    const cause = this.#kills.length > 0 ? (this.#failure ?? 'the database does not answer') : this.#refusal;
    if (lost > 0) {
      throw new ServerError('database', `Stopped with ${lost} ${lost > 1 ? 'kills' : 'kill'} unsaved: ${cause}.`);
    }
  }

  get #writes(): number {
    return this.#kills.length + this.transactions.size + this.#checkpoints.size;
  }

  async #work(): Promise<void> {
    let retryMs = FIRST_RETRY_MS;
    while (!this.#closed && (this.#writes > 0 || this.#reads.size > 0 || this.#retryDue)) {
      const gathering = this.#kills.length > 0 && this.#kills.length < BATCH;
      const wait = gathering ? this.#nextCommitAt - performance.now() : 0;
      await (wait > 0 ? sleep(wait) : yieldToWorld());
      // A database that takes no writes may still answer reads.
      const writeFailure = await this.#write().then(() => undefined, messageOf);
      const readFailure = await this.#answer().then(() => undefined, messageOf);
      if (this.#closed) break;
      this.#note(writeFailure ?? readFailure);
      if (this.#failure === undefined) {
        retryMs = FIRST_RETRY_MS;
        continue;
      }
      this.#failedCalls++;
      await sleep(retryMs);
      retryMs = Math.min(2 * retryMs, MAX_RETRY_MS);
    }
    this.#working = undefined;
  }

  async #write(): Promise<void> {
    await this.#writeKills();
    await this.transactions.write();
    await this.#writeCheckpoints();
    await this.#retrySetAside();
  }

  async #writeKills(): Promise<void> {
    if (this.#kills.length > 0) this.#nextCommitAt = performance.now() + GATHER_MS;
    const dequeue = (count: number): void => {
      this.#dequeued += this.#kills.splice(0, count).length;
    };
    await writeOrRefuse(
      this.#kills.slice(0, BATCH),
      (batch) => this.#commit(batch, () => dequeue(batch.length)),
      (pending, cause) => {
        dequeue(1);
        this.#refusal = cause;
        this.#logger.error({ cause, kill: pending.kill }, 'set aside a kill that the database refuses');
        // If a later death of the same resident is queued, a retry of this kill must not overwrite its respawn time.
        const { zone, respawn } = pending.kill;
        if (this.#kills.some(({ kill }) => kill.zone === zone && kill.respawn?.key === respawn?.key)) {
          pending.kill.respawn = undefined;
        }
        this.#setAside.add(pending);
        this.#planRetry();
      },
    );
  }

  async #writeCheckpoints(): Promise<void> {
    const batch: [string, PendingCheckpoint][] = [];
    for (const entry of this.#checkpoints) {
      if (entry[1].afterKills <= this.#dequeued && batch.push(entry) === CHECKPOINT_BATCH) break;
    }
    // A newer checkpoint may have replaced this one during the write, and must stay queued.
    const dequeue = ([subject, pending]: (typeof batch)[number]): void => {
      if (this.#checkpoints.get(subject) === pending) this.#checkpoints.delete(subject);
    };
    await writeOrRefuse(
      batch,
      async (some) => {
        await this.ledger.save(some.map(([, { checkpoint }]) => checkpoint));
        some.forEach(dequeue);
      },
      (entry, cause) => {
        dequeue(entry);
        const { zone, kind, key } = entry[1].checkpoint;
        this.#logger.error({ cause, zone, kind, key }, 'dropped a checkpoint that the database refuses');
      },
    );
  }

  #planRetry(): void {
    if (this.#closed || this.#setAside.size === 0) return;
    this.#retrying ??= setTimeout(() => {
      this.#retrying = undefined;
      this.#retryDue = true;
      this.#working ??= this.#work();
    }, SET_ASIDE_MS);
  }

  async #retrySetAside(): Promise<void> {
    if (!this.#retryDue) return;
    const pending = this.#setAside.due();
    if (pending) {
      const commit = (batch: PendingKill[]) => this.#commit(batch, () => this.#setAside.delete(pending));
      await writeOrRefuse([pending], commit, () => this.#setAside.add(pending));
    }
    this.#retryDue = false;
    this.#planRetry();
  }

  /** Commits a batch of kills, calls `stored`, and then notifies the players. */
  async #commit(batch: PendingKill[], stored: () => void): Promise<void> {
    const inventories = await this.ledger.record(batch.map(({ kill }) => kill));
    stored();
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
      const inventory = await this.ledger.inventory(characterId);
      const latest = this.#reads.get(characterId);
      this.#reads.delete(characterId);
      // A request made during the read may be for a kill that another process committed after it, so read again.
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
