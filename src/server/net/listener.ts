import { once } from 'node:events';
import { createServer, type RequestListener } from 'node:http';
import { type AddressInfo, type Socket as Connection, isIPv6 } from 'node:net';
import { Server } from 'socket.io';
import { messageOf, ServerError } from '../errors.js';
import type { Logger } from '../logger.js';
import { withTimeout } from '../timeout.js';
import type { AccessPolicy } from './access-policy.js';
import type { ClientLimits } from './limits.js';
import { parameter, RawConnections } from './raw-connections.js';
import type { Rejections } from './rejections.js';

/** How long a whole HTTP request may take to arrive. */
const REQUEST_MS = 10_000;
/** How long an HTTP connection may be idle. A long poll never reaches this, because Engine.IO pings every 25 s. */
const SILENCE_MS = 60_000;
/** How long a closing server waits for clients to take their last messages. */
const CLOSE_TIMEOUT_MS = 1000;

const LISTEN_FAILURES: Record<string, string | undefined> = {
  EADDRINUSE: 'the port is in use. Stop what uses it, or choose another port (0 picks a free one)',
  EACCES: 'this user may not use that port. Choose one above 1023',
  EADDRNOTAVAIL: 'this machine has no such address',
  ENOTFOUND: 'that host name is unknown',
};

/** The HTTP server, with Socket.IO attached. */
export class Listener {
  readonly io: Server;
  /** Once set, handshakes are refused at the HTTP level, after which Socket.IO clients keep retrying. */
  draining = false;
  /**
   * Returns true if another process runs the zone that a handshake names. Such a handshake is refused in the same way.
   */
  standsBy: (zone: string | undefined) => boolean = () => false;
  /** Answers the requests that are not Socket.IO's. Set it before listening. */
  routes: RequestListener | undefined;
  readonly #http: ReturnType<typeof createServer>;
  readonly #connections = new Set<Connection>();
  readonly #rawConnections = new RawConnections();
  readonly #logger: Logger;

  constructor(accessPolicy: AccessPolicy, limits: ClientLimits, rejections: Rejections, logger: Logger) {
    this.#logger = logger;
    const timeouts = { headersTimeout: REQUEST_MS, requestTimeout: REQUEST_MS, connectionsCheckingInterval: 2000 };
    this.#http = createServer(timeouts, (request, response) => {
      const cause = accessPolicy.hostRefusal(request);
      if (cause === undefined) return this.routes?.(request, response);
      rejections.note('foreign_host', { host: request.headers.host?.slice(0, 200) });
      response.writeHead(403, { 'Content-Type': 'application/json; charset=utf-8' });
      response.end(JSON.stringify({ error: cause }));
    }).setTimeout(SILENCE_MS);
    this.#http.maxConnections = limits.connections;
    this.#http.on('drop', () => rejections.note('too_many_connections'));
    this.#http.on('connection', (connection) => {
      this.#connections.add(connection);
      connection.on('close', () => this.#connections.delete(connection));
    });
    this.io = new Server(this.#http, {
      serveClient: false,
      wsEngine: this.#rawConnections.wsEngine,
      maxHttpBufferSize: limits.messageBytes,
      cors: { origin: accessPolicy.origins },
      allowRequest: (request, decide) => {
        if (this.draining) return decide('The server is stopping', false);
        const refusal = accessPolicy.refusal(request);
        if (refusal)
          rejections.note('handshake_refused', { origin: request.headers.origin?.slice(0, 200), cause: refusal });
        if (refusal) return decide(refusal, false);
        if (this.standsBy(parameter(request, 'zone'))) return decide('This server stands by for the zone', false);
        decide(undefined, true);
      },
    });
    this.#rawConnections.follow(this.io.engine);
  }

  /** Resolves to the server's address. */
  async listen(host: string, port: number): Promise<string> {
    const urlHost = isIPv6(host) ? `[${host}]` : host;
    try {
      await once(this.#http.listen(port, host), 'listening');
    } catch (cause) {
      const why = LISTEN_FAILURES[(cause as NodeJS.ErrnoException).code ?? ''] ?? messageOf(cause);
      throw new ServerError('listen', `Cannot listen on ${urlHost}:${port}: ${why}.`, { cause });
    }
    this.#http.on('error', (err) => this.#logger.error({ err }, 'could not accept a connection'));
    return `http://${urlHost}:${(this.#http.address() as AddressInfo).port}`;
  }

  /** Closes each transport once it has sent what it holds. Clients take that for an outage, and reconnect. */
  async close(): Promise<void> {
    const deadline = performance.now() + CLOSE_TIMEOUT_MS;
    await withTimeout(CLOSE_TIMEOUT_MS, this.#rawConnections.closeForRestart());

    const closed = this.io.close();
    await withTimeout(Math.max(0, deadline - performance.now()), closed);
    for (const connection of this.#connections) connection.destroy();
    await closed;
  }
}
