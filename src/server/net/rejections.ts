import { Counter, type Registry } from 'prom-client';
import type { Logger } from '../logger.js';

/** Each reason for rejecting a connection or a request, with its log message. */
const REASONS = {
  handshake_refused: 'refused a connection',
  foreign_host: 'refused an HTTP request: it names another host',
  admin_refused: 'refused an admin request: its secret is wrong',
  too_many_connections: 'refused a connection: there are too many',
  join_refused: 'refused a join',
  join_rate: 'refused a join: they come too fast',
  request_rate: 'ignored a request: they come too fast',
  ledger_full: 'refused an attack: too many kills wait for the database',
  message_size: 'cut a client off: its message was too large',
  message_rate: 'cut a client off: its messages come too fast',
  protocol: 'cut a client off: it broke the protocol',
  never_joined: 'cut a client off: it did not join in time',
  too_many_waiting: 'cut a client off: too many have not joined',
  slow_reader: 'cut a client off: it does not read what it is sent',
} as const;

export type RejectionReason = keyof typeof REASONS;

const LOG_INTERVAL_MS = 1000;

/**
 * Counts the connections and requests that the server rejects. Each reason is logged at most once a second, so that no
 * client can fill the disk.
 */
export class Rejections {
  readonly #counter: Counter<'reason'>;
  readonly #logger: Logger;
  readonly #quietUntil = new Map<RejectionReason, number>();

  constructor(registry: Registry, logger: Logger) {
    this.#logger = logger;
    this.#counter = new Counter({
      name: 'mobwright_drops_total',
      help: 'Connections, joins and requests that were turned away.',
      labelNames: ['reason'],
      registers: [registry],
    });
    for (const reason of Object.keys(REASONS)) this.#counter.inc({ reason }, 0);
  }

  note(reason: RejectionReason, fields?: object): void {
    this.#counter.inc({ reason });
    const now = performance.now();
    if (now < (this.#quietUntil.get(reason) ?? 0)) return;
    this.#quietUntil.set(reason, now + LOG_INTERVAL_MS);
    this.#logger.warn({ reason, ...fields }, REASONS[reason]);
  }
}
