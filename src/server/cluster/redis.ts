import { createAdapter } from '@socket.io/redis-streams-adapter';
import { type Command, Redis, type RedisOptions } from 'ioredis';
import type { Server } from 'socket.io';
import { messageOf } from '../errors.js';
import type { Logger } from '../logger.js';
import { withTimeout } from '../timeout.js';

const RETRY_MS = 500;
/** How long one read of the stream waits for a message, and a ping behind it. */
const BLOCK_MS = 500;
const PING_MS = 1000;
/** A connection that owes an answer and is silent for this long is replaced. */
const SILENCE_MS = 3000;
/** How long a message waits for Redis, and so a broadcast's own process for its copy; and a start, for a connection. */
const TIMEOUT_MS = 1000;

/** Deleting a key that nobody sets changes nothing, but is a write, which a replica refuses. */
const PROBE_KEY = 'mobwright:probe';

/** The adapter reads replies as version 2 of the protocol shapes them. */
const EVERY_CONNECTION = {
  protocol: 2,
  connectTimeout: SILENCE_MS,
  socketTimeout: SILENCE_MS,
  disconnectTimeout: 0,
  retryStrategy: () => RETRY_MS,
} satisfies RedisOptions;

/** What cannot be sent now is dropped: nothing queues for a Redis that is away. */
const SENDING = { enableOfflineQueue: false, maxRetriesPerRequest: 0, commandTimeout: TIMEOUT_MS };

/** The adapter repeats a failed read at once, which would spin. So its one read waits for the connection instead. */
const RECEIVING = { enableOfflineQueue: true, maxRetriesPerRequest: null };

/** The adapter awaits neither `publish` nor `subscribe`, and a rejection that nobody hears ends the process. */
class Connection extends Redis {
  override sendCommand(command: Command, stream?: Parameters<Redis['sendCommand']>[1]): unknown {
    const reply = super.sendCommand(command, stream) as Promise<unknown>;
    reply.catch(() => {
      if (command.name === 'subscribe') this.once('ready', () => this.subscribe(...command.args.map(String)));
    });
    return reply;
  }
}

/** Puts Socket.IO's Redis Streams adapter on a server, in such a way that nothing depends on Redis being there. */
export class RedisLink {
  /** Called whenever the link is whole again. Messages in either direction may have been lost before. */
  onBack: (() => void) | undefined;
  readonly #address: string;
  readonly #label: string;
  readonly #logger: Logger;
  readonly #connections: Connection[] = [];
  #heartbeat: NodeJS.Timeout | undefined;
  #state: 'starting' | 'ok' | 'failing' | 'closed' = 'starting';
  /** True from a write that a replica has refused until the link is whole again. */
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

  /** Resolves once Redis has answered, or has not. */
  async attach(io: Server): Promise<void> {
    const sender = this.#connect(SENDING);
    sender.duplicate = (() => this.#connect(RECEIVING)) as Redis['duplicate'];
    io.adapter(createAdapter(sender, { blockTimeInMs: BLOCK_MS }));
    // A subscriber sends nothing of its own, and would never notice a connection that had died in silence.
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

  /** Before Socket.IO closes: the adapter then ends connections, which is no outage. */
  retire(): void {
    this.#state = 'closed';
    clearInterval(this.#heartbeat);
  }

  /** After Socket.IO has closed: until then the adapter would read on, from a connection that refuses at once. */
  close(): void {
    for (const connection of this.#connections) connection.disconnect();
  }

  #connect(options: typeof SENDING | typeof RECEIVING): Connection {
    const connection = new Connection(this.#address, { ...EVERY_CONNECTION, ...options });
    this.#connections.push(connection);
    // Only an error's text is kept: the error itself holds the command, which may be the login.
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
    // The outage may have begun with a closed connection, which says nothing of this cause.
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
    // A server that does not know a command quotes its arguments.
    const { password } = this.#connections[0].options;
    const fields = { redis: this.#label, cause: password ? cause.replaceAll(password, '…') : cause };
    this.#logger.error(fields, 'Redis is away; zones run on, and nothing crosses processes');
  }

  async #recover(): Promise<void> {
    const whole = (): boolean => this.#connections.every(({ status }) => status === 'ready');
    if (!whole()) return;
    // Each ping follows its connection's subscriptions, so replies to what `onBack` sends will be heard.
    await Promise.allSettled(this.#connections.map((connection) => connection.ping()));
    if (!(await this.#probe()) || !whole() || this.#state === 'closed' || this.#state === 'ok') return;
    if (this.#state === 'failing') this.#logger.info({ redis: this.#label }, 'Redis is back');
    this.#state = 'ok';
    this.#readOnly = false;
    this.#settled?.();
    this.onBack?.();
  }
}
