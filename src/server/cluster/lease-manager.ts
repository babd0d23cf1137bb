import { setTimeout as sleep } from 'node:timers/promises';
import { messageOf } from '../errors.js';
import type { Ledger, Term, ZoneRecord } from '../ledger/ledger.js';
import type { Logger } from '../logger.js';
import { withTimeout } from '../timeout.js';
import { moment, msSince, ZoneLease } from './zone-lease.js';

const RENEWALS_PER_LEASE = 5;
/** How often the clocks are read. A single long timer would fire late, because timers stop while a machine sleeps. */
const POLL_MS = 100;
/** How often a standby asks whether its zones are free. */
const STANDBY_MS = 200;
/**
 * After a failure, the owner retries sooner than a standby does. If the owner renews first, its world and its pending
 * kills survive.
 */
const OWNER_RETRY_MS = 100;
const STANDBY_RETRY_MS = 1000;
/** How long a stopping process tries to hand its zones over. If it cannot, their leases run out. */
const RELEASE_MS = 2000;

/** Acquires the lease of each of this process's zones that is free, and keeps renewing the leases that it holds. */
export class LeaseManager {
  readonly #ledger: Ledger;
  readonly #logger: Logger;
  readonly #leases: Map<string, ZoneLease>;
  readonly #claiming = new AbortController();
  readonly #renewing = new AbortController();
  readonly #failing = new Set<() => Promise<void>>();
  #claims: Promise<void> | undefined;

  /** `leaseMs` is infinite where no other process can share the database. */
  constructor(ledger: Ledger, zones: readonly string[], leaseMs: number, logger: Logger) {
    this.#ledger = ledger;
    this.#logger = logger;
    this.#leases = new Map(zones.map((zone) => [zone, new ZoneLease(leaseMs)]));
    if (leaseMs === Infinity) return;
    void this.#repeat(() => this.#renew(), leaseMs / RENEWALS_PER_LEASE, OWNER_RETRY_MS, this.#renewing.signal);
  }

  /** True while the database does not answer. */
  get failing(): boolean {
    return this.#failing.size > 0;
  }

  lease(zone: string): ZoneLease {
    return this.#leases.get(zone) as ZoneLease;
  }

  /** Stops claiming and renewing a zone. Its lease runs out, which leaves time to commit its last kills. */
  forget(zone: string): void {
    this.#leases.delete(zone);
  }

  /**
   * Acquires those of `zones` that are free, and calls `begin` to set up each one's world. No step runs until `begin`
   * returns.
   */
  async claim(zones: readonly string[], begin: (zone: string, record: ZoneRecord) => void): Promise<void> {
    for (const zone of await this.#ledger.leases.vacant(zones)) {
      if (this.#claiming.signal.aborted) return;
      const asked = moment();
      const record = await this.#ledger.openZone(zone);
      if (!record || !this.#leases.has(zone)) continue;
      this.lease(zone).extend(record.epoch, asked);
      try {
        if (!this.#claiming.signal.aborted) begin(zone, record);
      } catch (error) {
        this.lease(zone).revoke();
        throw error;
      }
    }
  }

  /** From now on, takes over any zone that comes free. */
  standBy(begin: (zone: string, record: ZoneRecord) => void): void {
    const claim = async (): Promise<void> => {
      const wanted: string[] = [];
      for (const [zone, { epoch }] of this.#leases) if (epoch === undefined) wanted.push(zone);
      if (wanted.length > 0) await this.claim(wanted, begin);
    };
    this.#claims = this.#repeat(claim, STANDBY_MS, STANDBY_RETRY_MS, this.#claiming.signal);
  }

  stopClaiming(): void {
    this.#claiming.abort();
  }

  /** Frees every zone at once. Their worlds must have stopped. */
  async release(): Promise<void> {
    this.stopClaiming();
    this.#renewing.abort();
    for (const lease of this.#leases.values()) lease.observer = undefined;
    const handOver = async (): Promise<true> => {
      // A claim that is under way may yet succeed.
      await this.#claims;
      const terms = this.#terms();
      if (terms.length > 0) await this.#ledger.leases.release(terms);
      return true;
    };
    const outcome = await withTimeout(RELEASE_MS, handOver().catch(messageOf));
    if (outcome === true) return;
    this.#logger.warn({ cause: outcome ?? 'the database does not answer' }, 'could not hand the zones over');
  }

  #terms(): Term[] {
    return [...this.#leases].flatMap(([zone, { epoch }]) => (epoch === undefined ? [] : { zone, epoch }));
  }

  async #renew(): Promise<void> {
    const terms = this.#terms();
    if (terms.length === 0) return;
    const asked = moment();
    const renewed = new Set((await this.#ledger.leases.renew(terms)).map(({ zone }) => zone));
    for (const term of terms) {
      const lease = this.#leases.get(term.zone);
      if (this.#renewing.signal.aborted || lease?.epoch !== term.epoch) continue;
      if (!renewed.has(term.zone)) {
        lease.revoke();
        this.#logger.warn(term, 'another process has taken the zone over; standing by');
        continue;
      }
      const stopped = !lease.holds();
      lease.extend(term.epoch, asked);
      if (stopped && lease.holds()) this.#logger.info(term, 'nobody took the zone over; it runs on');
    }
  }

  async #repeat(task: () => Promise<void>, everyMs: number, retryMs: number, signal: AbortSignal): Promise<void> {
    let since = moment();
    let waitMs = everyMs;
    while (await sleep(Math.max(0, Math.min(POLL_MS, waitMs - msSince(since))), true, { signal }).catch(() => false)) {
      if (msSince(since) < waitMs) continue;
      const began = moment();
      const cause = await task().then(() => undefined, messageOf);
      // After a success, wait from when the task began, since a slow renewal has used up part of the new lease.
      [since, waitMs] = cause === undefined ? [began, everyMs] : [moment(), retryMs];
      if (signal.aborted) return;
      const wasFailing = this.failing;
      if (cause === undefined) this.#failing.delete(task);
      else this.#failing.add(task);
      if (this.failing && !wasFailing) this.#logger.error({ cause }, 'leases cannot be renewed or taken');
      if (wasFailing && !this.failing) this.#logger.info({}, 'leases can be renewed and taken again');
    }
  }
}
