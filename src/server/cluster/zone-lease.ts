/**
 * A point in time by both clocks. The monotonic clock stops while a machine sleeps, and the wall clock can be set back,
 * so neither is enough alone.
 */
export interface Moment {
  monotonic: number;
  wall: number;
}

export function moment(): Moment {
  return { monotonic: performance.now(), wall: Date.now() };
}

/** Milliseconds since a moment, by whichever clock shows more time passed. */
export function msSince({ monotonic, wall }: Moment): number {
  return Math.max(performance.now() - monotonic, Date.now() - wall);
}

/** The share of a lease during which the zone runs. The rest is a margin for clocks that run at different rates. */
const TRUSTED_SHARE = 0.9;

/** This process's lease on one zone: the right to run it for a limited time. */
export class ZoneLease {
  /**
   * The epoch that this process acquired. It is kept after the lease expires, and cleared only once another process is
   * known to own the zone.
   */
  epoch: number | undefined;
  /** Called synchronously when the lease begins or expires, before `holds` returns. */
  observer: { began(): void; expired(): void } | undefined;
  readonly #trustedMs: number;
  /** When the lease was last renewed, or `undefined` if it is not held. */
  #since: Moment | undefined;
  #expiryTimer: NodeJS.Timeout | undefined;

  constructor(leaseMs: number) {
    this.#trustedMs = TRUSTED_SHARE * leaseMs;
  }

  /**
   * True if the zone may run. It reads the clocks on every call, because after a freeze, other timers and sockets may
   * be served before the expiry timer.
   */
  holds(): boolean {
    if (this.#since && this.#msLeft(this.#since) <= 0) this.#expire();
    return this.#since !== undefined;
  }

  /**
   * Records a successful claim or renewal. `asked` is the time before the request was sent, so the lease always expires
   * here before it does in the database.
   */
  extend(epoch: number, asked: Moment): void {
    this.epoch = epoch;
    if (this.#msLeft(asked) > 0) {
      const begins = this.#since === undefined;
      this.#since = asked;
      if (begins) this.observer?.began();
    }
    // A timer that is already set finds the later end when it fires.
    if (!this.#expiryTimer) this.#watch();
  }

  /** Call this when another process has taken the zone over. */
  revoke(): void {
    this.epoch = undefined;
    if (this.#since) this.#expire();
  }

  #msLeft(since: Moment): number {
    return this.#trustedMs - msSince(since);
  }

  #watch(): void {
    this.#expiryTimer = undefined;
    if (!this.holds() || this.#trustedMs === Infinity) return;
    this.#expiryTimer = setTimeout(() => this.#watch(), this.#msLeft(this.#since as Moment)).unref();
  }

  #expire(): void {
    clearTimeout(this.#expiryTimer);
    this.#expiryTimer = undefined;
    this.#since = undefined;
    this.observer?.expired();
  }
}
