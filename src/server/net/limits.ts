import { nearestName } from '../../sim/pack/nearest-name.js';
import { ServerError } from '../errors.js';

/** What one client may cost the server. `Infinity` lifts a limit. */
export interface ClientLimits {
  /** A larger message ends the connection. Default: 65,536. */
  messageBytes: number;
  /**
   * A client that sends more is disconnected. It may send four seconds' worth in a burst, and every 512 bytes count as
   * one more message. Default: 300.
   */
  messagesPerSecond: number;
  /**
   * The rate of every request but joins and positions, the game's own included. More are ignored, after a burst of
   * four seconds' worth. Default: 50.
   */
  requestsPerSecond: number;
  /**
   * More joins are refused, after a burst of 10 seconds' worth on one connection or 30 for one character. Default: 1.
   */
  joinsPerSecond: number;
  /** How long a connection may stay without having joined. Default: 10. */
  joinSeconds: number;
  /** How many connections may be waiting to join. Beyond that, the oldest is closed. Default: 2,000. */
  waitingSockets: number;
  /** A client that has more than this waiting to be sent to it, for three seconds, is cut off. Default: 4 MiB. */
  backlogBytes: number;
  /** TCP connections of every kind. Default: 20,000. */
  connections: number;
}

const DEFAULTS: Readonly<ClientLimits> = {
  messageBytes: 64 * 1024,
  messagesPerSecond: 300,
  requestsPerSecond: 50,
  joinsPerSecond: 1,
  joinSeconds: 10,
  waitingSockets: 2000,
  backlogBytes: 4 * 1024 * 1024,
  connections: 20_000,
};

export function readLimits(given: Partial<ClientLimits> = {}): ClientLimits {
  const limits = { ...DEFAULTS };
  for (const [name, value] of Object.entries(given)) {
    if (!Object.hasOwn(DEFAULTS, name)) {
      const { nearest, close } = nearestName(name, Object.keys(DEFAULTS));
      const advice = close ? `Did you mean "${nearest}"?` : `It has: ${Object.keys(DEFAULTS).join(', ')}.`;
      throw new ServerError('options', `limits has no "${name}". ${advice}`);
    }
    if (value === undefined) continue;
    if (typeof value !== 'number' || !(value > 0)) throw new ServerError('options', `limits.${name} must be above 0.`);
    // Libraries take these as 32-bit integers.
    limits[name as keyof ClientLimits] = Math.min(value, 2 ** 31 - 1);
  }
  return limits;
}

/** A rate limiter. It starts full, refills at a steady rate, and holds at most `seconds` of tokens. */
export class TokenBucket {
  readonly #perSecond: number;
  readonly #most: number;
  #left: number;
  #at = performance.now();

  constructor(perSecond: number, seconds: number) {
    this.#perSecond = perSecond;
    this.#most = Math.max(1, perSecond * seconds);
    this.#left = this.#most;
  }

  /** True if it has refilled completely. */
  get full(): boolean {
    return this.#refill() >= this.#most;
  }

  /** Takes `cost` tokens and returns true, or returns false if there are too few. */
  spend(cost = 1): boolean {
    if (this.#refill() < cost) return false;
    this.#left -= cost;
    return true;
  }

  #refill(): number {
    const now = performance.now();
    this.#left = Math.min(this.#most, this.#left + ((now - this.#at) / 1000) * this.#perSecond);
    this.#at = now;
    return this.#left;
  }
}
