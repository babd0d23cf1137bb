import { setTimeout as sleep } from 'node:timers/promises';
import { within } from '../deadline.js';
import { messageOf } from '../errors.js';
import type { Ledger, Term, ZoneRecord } from '../ledger/ledger.js';
import type { Logger } from '../options.js';
import { moment, Tenure } from './tenure.js';

const RENEWALS_A_LEASE = 5;
/** A lone owner renews this often, since that is how it learns of a standby. */
const LONE_RENEWAL_MS = 500;
/** How often a standby asks whether its zones are free. */
const STANDBY_MS = 200;
/** After a failure the owner asks again sooner than a standby: if it is first, its world and waiting kills live on. */
const OWNER_RETRY_MS = 100;
const STANDBY_RETRY_MS = 1000;
/** How long a stopping process tries to hand its zones over. If it cannot, their leases run out. */
const RELEASE_MS = 2000;

/** Takes each of its zones that is free, and renews those that it has. Without leases, all are free for good. */
export class LeaseKeeper {
  readonly #ledger: Ledger;
  readonly #logger: Logger;
  readonly #tenures: ReadonlyMap<string, Tenure>;
  readonly #claiming = new AbortController();
  readonly #renewing = new AbortController();
  readonly #failing = new Set<() => Promise<void>>();
  #claims: Promise<void> | undefined;

  constructor(ledger: Ledger, zones: readonly string[], logger: Logger) {
    this.#ledger = ledger;
    this.#logger = logger;
    const leaseMs = ledger.leases?.leaseMs ?? Infinity;
    this.#tenures = new Map(zones.map((zone) => [zone, new Tenure(leaseMs)]));
    if (!ledger.leases) return;
    const everyMs = (): number => (this.#lone ? LONE_RENEWAL_MS : leaseMs / RENEWALS_A_LEASE);
    void this.#repeat(() => this.#renew(), everyMs, OWNER_RETRY_MS, this.#renewing.signal);
  }

  /** True while the database does not answer. */
  get failing(): boolean {
    return this.#failing.size > 0;
  }

  get #lone(): boolean {
    return this.#ledger.leases?.lone ?? true;
  }

  tenure(zone: string): Tenure {
    return this.#tenures.get(zone) as Tenure;
  }

  /** Takes those of `zones` that are free. `begin` sets each world up, and may count on no step until it returns. */
  async claim(zones: readonly string[], begin: (zone: string, record: ZoneRecord) => void): Promise<void> {
    for (const zone of (await this.#ledger.leases?.vacant(zones)) ?? zones) {
      if (this.#claiming.signal.aborted) return;
      const asked = moment();
      const record = await this.#ledger.openZone(zone);
      if (!record) continue;
      this.tenure(zone).extend(record.epoch, asked, this.#lone);
      try {
        if (!this.#claiming.signal.aborted) begin(zone, record);
      } catch (error) {
        this.tenure(zone).revoke();
        throw error;
      }
    }
  }

  /** From now on, takes over any zone that comes free. */
  standBy(begin: (zone: string, record: ZoneRecord) => void): void {
    if (!this.#ledger.leases) return;
    const claim = async (): Promise<void> => {
      const wanted = [...this.#tenures.keys()].filter((zone) => this.tenure(zone).epoch === undefined);
      if (wanted.length > 0) await this.claim(wanted, begin);
    };
    this.#claims = this.#repeat(claim, () => STANDBY_MS, STANDBY_RETRY_MS, this.#claiming.signal);
  }

  stopClaiming(): void {
    this.#claiming.abort();
  }

  /** Frees every zone at once. Their worlds must have stopped. */
  async release(): Promise<void> {
    this.stopClaiming();
    this.#renewing.abort();
    for (const tenure of this.#tenures.values()) tenure.observer = undefined;
    const handOver = async (): Promise<true> => {
      // A claim that is under way may yet succeed.
      await this.#claims;
      const terms = this.#terms();
      if (terms.length > 0) await this.#ledger.leases?.release(terms);
      return true;
    };
    const outcome = await within(RELEASE_MS, handOver().catch(messageOf));
    if (outcome === true) return;
    this.#logger.warn({ cause: outcome ?? 'the database does not answer' }, 'could not hand the zones over');
  }

  #terms(): Term[] {
    return [...this.#tenures].flatMap(([zone, { epoch }]) => (epoch === undefined ? [] : { zone, epoch }));
  }

  async #renew(): Promise<void> {
    const terms = this.#terms();
    if (terms.length === 0) return;
    const asked = moment();
    const renewed = await this.#ledger.leases?.renew(terms);
    for (const term of terms) {
      const tenure = this.tenure(term.zone);
      if (this.#renewing.signal.aborted || tenure.epoch !== term.epoch) continue;
      if (!renewed?.includes(term)) {
        tenure.revoke();
        this.#logger.warn(term, 'another process has taken the zone over; standing by');
        continue;
      }
      const stopped = !tenure.holds();
      tenure.extend(term.epoch, asked, this.#lone);
      if (stopped && tenure.holds()) this.#logger.info(term, 'nobody took the zone over; it runs on');
    }
  }

  async #repeat(task: () => Promise<void>, everyMs: () => number, retryMs: number, signal: AbortSignal): Promise<void> {
    for (let waitMs = everyMs(); await sleep(waitMs, true, { signal }).catch(() => false); ) {
      const began = performance.now();
      const cause = await task().then(() => undefined, messageOf);
      // A slow renewal has used up part of the lease that it won.
      waitMs = cause === undefined ? Math.max(0, began + everyMs() - performance.now()) : retryMs;
      if (signal.aborted) return;
      const wasFailing = this.failing;
      if (cause === undefined) this.#failing.delete(task);
      else this.#failing.add(task);
      if (this.failing && !wasFailing) this.#logger.error({ cause }, 'leases cannot be renewed or taken');
      if (wasFailing && !this.failing) this.#logger.info({}, 'leases can be renewed and taken again');
    }
  }
}
