import { createAdapter } from '@socket.io/redis-streams-adapter';
import { type Command, Redis, type RedisOptions } from 'ioredis';
import type { Server } from 'socket.io';
import { messageOf } from '../errors.js';
import type { Logger } from '../logger.js';
import { withTimeout } from '../timeout.js';

const RETRY_MS = 500;
/** How long a blocking read of the stream waits for a message. A ping on that connection may wait as long. */
const BLOCK_MS = 500;
const PING_MS = 1000;
/** A connection that has not answered a command for this long is replaced. */
const SILENCE_MS = 3000;
/**
 * How long a command may wait for Redis, and how long startup waits for the first connection. A broadcast's local copy
 * can be delayed by as much.
 */
const TIMEOUT_MS = 1000;

/** Deleting a key that nobody sets changes nothing, but is a write, which a replica refuses. */
const PROBE_KEY = 'mobwright:probe';

/** Options for all connections. The adapter expects replies in the RESP2 format. */
const EVERY_CONNECTION = {
  protocol: 2,
  connectTimeout: SILENCE_MS,
  socketTimeout: SILENCE_MS,
  disconnectTimeout: 0,
  retryStrategy: () => RETRY_MS,
} satisfies RedisOptions;

/** Options for the connection that publishes. While Redis is down, messages are dropped rather than queued. */
const SENDING = { enableOfflineQueue: false, maxRetriesPerRequest: 0, commandTimeout: TIMEOUT_MS };

/**
 * Options for connections that read. The adapter retries a failed read at once, in a busy loop, so reads wait for the
 * connection rather than fail.
 */
const RECEIVING = { enableOfflineQueue: true, maxRetriesPerRequest: null };

/**
 * The adapter does not await `publish` or `subscribe`, and an unhandled rejection would end the process. This class
 * catches them, and repeats a failed subscription.
 */
class Connection extends Redis {
  override sendCommand(command: Command, stream?: Parameters<Redis['sendCommand']>[1]): unknown {
    const reply = super.sendCommand(command, stream) as Promise<unknown>;
    reply.catch(() => {
      if (command.name === 'subscribe') this.once('ready', () => this.subscribe(...command.args.map(String)));
    });
    return reply;
  }
}

/** Installs Socket.IO's Redis Streams adapter so that the server keeps working while Redis is down. */
export class RedisLink {
  /** Called whenever Redis is usable again. Messages in either direction may have been lost in the meantime. */
  onBack: (() => void) | undefined;
  readonly #address: string;
  readonly #label: string;
  readonly #logger: Logger;
  readonly #connections: Connection[] = [];
  #heartbeat: NodeJS.Timeout | undefined;
  #state: 'starting' | 'ok' | 'failing' | 'closed' = 'starting';
  /** True from the first `READONLY` error until Redis is usable again. */
  #readOnly = false;
  #settled: (() => void) | undefined;

  constructor(address: string, label: string, logger: Logger) {
    this.#address = address;
    this.#label = label;
    this.#logger = logger;
  }

  get failing(): boolean {
    return this.#state !== 'ok';
  }

  /** Resolves once Redis has answered, the connection has failed, or the timeout has passed. */
  async attach(io: Server): Promise<void> {
    const sender = this.#connect(SENDING);
    sender.duplicate = (() => this.#connect(RECEIVING)) as Redis['duplicate'];
    io.adapter(createAdapter(sender, { blockTimeInMs: BLOCK_MS }));
    // A subscriber sends no commands, so without pings it would never notice a dead connection.
    this.#heartbeat = setInterval(() => {
      for (const connection of this.#connections) if (connection.status === 'ready') void connection.ping();
      void this.#probe();
    }, PING_MS);
    await withTimeout(
      TIMEOUT_MS,
      new Promise<void>((resolve) => {
        this.#settled = resolve;
      }),
    );
  }

  /**
   * Call this before closing Socket.IO, so that the connections that the adapter closes are not logged as an outage.
   */
  retire(): void {
    this.#state = 'closed';
    clearInterval(this.#heartbeat);
  }

  /**
   * Call this after Socket.IO has closed. Any earlier, the adapter would keep retrying reads on a closed connection.
   */
  close(): void {
    for (const connection of this.#connections) connection.disconnect();
  }

  #connect(options: typeof SENDING | typeof RECEIVING): Connection {
    const connection = new Connection(this.#address, { ...EVERY_CONNECTION, ...options });
    this.#connections.push(connection);
    // Log only the message. The error object holds the command, which may include the password.
    connection.on('error', (error) => this.#fail(messageOf(error)));
    connection.on('close', () => this.#fail('the connection closed'));
    connection.on('ready', () => void this.#recover());
    return connection;
  }

  /**
   * After a failover the old primary keeps its connections, and answers pings, but refuses every write. Connecting
   * again looks its name up anew, which is how a managed Redis leads clients to the new primary.
   */
  async #probe(): Promise<boolean> {
    const refusal = await this.#connections[0].del(PROBE_KEY).then(() => '', messageOf);
    if (!refusal.startsWith('READONLY') || this.#state === 'closed') return true;
    // Log this even if the state is already `failing`, because the earlier log line did not give this cause.
    if (!this.#readOnly) this.#logger.error({ redis: this.#label, cause: refusal }, 'Redis refuses writes');
    this.#readOnly = true;
    this.#state = 'failing';
    this.#settled?.();
    for (const connection of this.#connections) if (connection.status === 'ready') connection.disconnect(true);
    return false;
  }

  #fail(cause: string): void {
    this.#settled?.();
    if (this.#state === 'failing' || this.#state === 'closed') return;
    this.#state = 'failing';
    // Redis's error for an unknown command quotes the arguments, which may include the password.
    const { password } = this.#connections[0].options;
    const fields = { redis: this.#label, cause: password ? cause.replaceAll(password, '…') : cause };
    this.#logger.error(fields, 'Redis is away; zones run on, and nothing crosses processes');
  }

  async #recover(): Promise<void> {
    const whole = (): boolean => this.#connections.every(({ status }) => status === 'ready');
    if (!whole()) return;
    // Redis answers a ping after the subscriptions before it, so once these return, replies to `onBack` will be
    // received.
    await Promise.allSettled(this.#connections.map((connection) => connection.ping()));
    if (!(await this.#probe()) || !whole() || this.#state === 'closed' || this.#state === 'ok') return;
    if (this.#state === 'failing') this.#logger.info({ redis: this.#label }, 'Redis is back');
    this.#state = 'ok';
    this.#readOnly = false;
    this.#settled?.();
    this.onBack?.();
  }
}
