/** A moment by both clocks. The monotonic one stands still while a machine sleeps; the other can be set back. */
export interface Moment {
  monotonic: number;
  wall: number;
}

export function moment(): Moment {
  return { monotonic: performance.now(), wall: Date.now() };
}

/** Milliseconds since a moment, by whichever clock says more. */
export function msSince({ monotonic, wall }: Moment): number {
  return Math.max(performance.now() - monotonic, Date.now() - wall);
}

/** The share of a lease for which its zone runs. The rest allows for clocks that tick at different rates. */
const TRUSTED_SHARE = 0.9;

/** This process's right to run one zone. */
export class ZoneLease {
  /** Set from a claim until another process is known to have the zone. It outlasts a lease that only ran out. */
  epoch: number | undefined;
  /** Told as the right begins and as it ends, before whoever asked about it goes on. */
  observer: { began(): void; expired(): void } | undefined;
  readonly #trustedMs: number;
  /** Set while the zone may run. */
  #since: Moment | undefined;
  #expiryTimer: NodeJS.Timeout | undefined;

  constructor(leaseMs: number) {
    this.#trustedMs = TRUSTED_SHARE * leaseMs;
  }

  /** Reads the clocks each time: after a freeze, any other timer or socket may be served before the alarm. */
  holds(): boolean {
    if (this.#since && this.#msLeft(this.#since) <= 0) this.#expire();
    return this.#since !== undefined;
  }

  /** `asked` is from before the request was sent, so the lease ends later in the database than it does here. */
  extend(epoch: number, asked: Moment): void {
    this.epoch = epoch;
    if (this.#msLeft(asked) > 0) {
      const begins = this.#since === undefined;
      this.#since = asked;
      if (begins) this.observer?.began();
    }
    this.#watch();
  }

  /** Another process has the zone. */
  revoke(): void {
    this.epoch = undefined;
    if (this.#since) this.#expire();
  }

  #msLeft(since: Moment): number {
    return this.#trustedMs - msSince(since);
  }

  #watch(): void {
    clearTimeout(this.#expiryTimer);
    if (!this.holds() || this.#trustedMs === Infinity) return;
    this.#expiryTimer = setTimeout(() => this.#watch(), this.#msLeft(this.#since as Moment)).unref();
  }

  #expire(): void {
    clearTimeout(this.#expiryTimer);
    this.#since = undefined;
    this.observer?.expired();
  }
}
