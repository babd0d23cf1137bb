import { setTimeout as sleep, setImmediate as yieldToWorld } from 'node:timers/promises';
import { messageOf, ServerError } from '../errors.js';
import type { Logger } from '../logger.js';
import { withTimeout } from '../timeout.js';
import type { Checkpoint, Inventory, Kill, Ledger, Visit } from './ledger.js';
import { SetAside, writeOrRefuse } from './set-aside.js';

/** Kills in one commit. They share one wait for the disk, and telling their players still fits between two steps. */
const BATCH = 64;
/** Checkpoints in one commit. */
const CHECKPOINT_BATCH = 500;
/** Between commits that are not full. One costs about the same whatever it holds, so a busy server lets kills gather. */
const GATHER_MS = 100;
/** At most one kill that was set aside is tried again in this time, so that they cost the others little. */
const SET_ASIDE_MS = 200;
const FIRST_RETRY_MS = 50;
const MAX_RETRY_MS = 1000;
/** How long `close` waits for a database that commits nothing. */
const DRAIN_MS = 5000;

interface PendingKill {
  kill: Kill;
  committed(inventories: Inventory[]): void;
}

interface PendingCheckpoint {
  checkpoint: Checkpoint;
  /** How many kills must have left the queue before it is written: an earlier kill would overwrite it. */
  afterKills: number;
}

function subjectOf({ zone, kind, key }: Pick<Checkpoint, 'zone' | 'kind' | 'key'>): string {
  return JSON.stringify([zone, kind, key]);
}

/**
 * Stands between the zones and the ledger, so that no world waits for the database and nothing is lost while it is
 * away. It makes one call at a time: an older inventory can never overtake a newer one.
 */
export class LedgerQueue {
  readonly #ledger: Ledger;
  readonly #capacity: number;
  readonly #logger: Logger;
  readonly #kills: PendingKill[] = [];
  readonly #setAside: SetAside<PendingKill>;
  /** By subject, so that an outage of any length holds only the latest of each. */
  readonly #checkpoints = new Map<string, PendingCheckpoint>();
  /** By character: asking again while one request waits adds no work. */
  readonly #reads = new Map<number, { answer(inventory: Inventory): void }>();
  #working: Promise<void> | undefined;
  #failure: string | undefined;
  /** Why the last kill was set aside. */
  #refusal: string | undefined;
  #retrying: NodeJS.Timeout | undefined;
  #retryDue = false;
  #nextCommitAt = 0;
  /** How many kills have left the queue, by any way. */
  #dequeued = 0;
  #savedKills = 0;
  #fencedKills = 0;
  #failedCalls = 0;
  #closed = false;

  constructor(ledger: Ledger, capacity: number, logger: Logger) {
    this.#ledger = ledger;
    this.#capacity = capacity;
    this.#logger = logger;
    this.#setAside = new SetAside(capacity);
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

  /** Those that the database has refused, and has not taken since. */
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

  /** While true, no attack may start. Those under way can each add one more kill, which is kept like the rest. */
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

  save(checkpoint: Checkpoint): void {
    const afterKills = checkpoint.kind === 'visit' ? 0 : this.#dequeued + this.#kills.length;
    if (checkpoint.kind === 'resident') this.#setAside.supersede(checkpoint.zone, checkpoint.key);
    this.#checkpoints.set(subjectOf(checkpoint), { checkpoint, afterKills });
    this.#working ??= this.#work();
  }

  /** A character's last visit to a zone, even if that is yet to be written. It does not wait behind the kills. */
  async visit(zone: string, epoch: number | undefined, characterId: number): Promise<Visit | undefined> {
    const waiting = this.#checkpoints.get(subjectOf({ zone, kind: 'visit', key: characterId }))?.checkpoint;
    return waiting?.kind === 'visit' && waiting.epoch === epoch ? waiting.visit : this.#ledger.visit(zone, characterId);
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
    for (let left = Infinity; this.#writes > 0 && this.#writes < left; ) {
      left = this.#writes;
      await withTimeout(DRAIN_MS, this.#working);
    }
    this.#closed = true;
    clearTimeout(this.#retrying);
  }

  /** Closes the drained ledger. Rejects if kills had to be abandoned; nobody was told of their loot. */
  async close(): Promise<void> {
    await this.#ledger.close().catch((error) => {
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
    return this.#kills.length + this.#checkpoints.size;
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
        // A later death of the same resident may be waiting already.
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
    // A newer one may have taken its place meanwhile.
    const dequeue = ([subject, pending]: (typeof batch)[number]): void => {
      if (this.#checkpoints.get(subject) === pending) this.#checkpoints.delete(subject);
    };
    await writeOrRefuse(
      batch,
      async (some) => {
        await this.#ledger.save(some.map(([, { checkpoint }]) => checkpoint));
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

  /** `stored` runs before any player is told. */
  async #commit(batch: PendingKill[], stored: () => void): Promise<void> {
    const inventories = await this.#ledger.record(batch.map(({ kill }) => kill));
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
