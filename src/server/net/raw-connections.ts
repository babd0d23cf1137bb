import { randomBytes } from 'node:crypto';
import { type IncomingMessage, ServerResponse } from 'node:http';
import type { Duplex } from 'node:stream';
import type { Server } from 'socket.io';
import { type ServerOptions, WebSocketServer } from 'ws';
import { frameFastPaths } from '../zone/frame-sender.js';
import { ClientWebSocket, type Connection, type Opened, RawConnection } from './raw-connection.js';

const byConnection = new WeakMap<Connection, RawConnection>();

/** The connection must belong to a server that `RawConnections` follows. */
export function rawConnectionOf(connection: Connection): RawConnection {
  return byConnection.get(connection) as RawConnection;
}

/** Returns a parameter of a request's query. If it is repeated, the last value is used, as in Engine.IO. */
export function parameter({ url = '/' }: IncomingMessage, name: string): string | undefined {
  return new URL(url, 'http://localhost').searchParams.getAll(name).at(-1);
}

/**
 * Creates a `RawConnection` for each Engine.IO connection, using three documented extension points. `wsEngine` exposes
 * the WebSockets, a middleware exposes the long polls, and `generateId` gives the session id by which later requests
 * name their connection.
 */
export class RawConnections {
  /** For Engine.IO's option of that name. */
  readonly wsEngine: new (
    options: ServerOptions,
  ) => unknown;
  readonly #bySession = new Map<string | undefined, RawConnection>();
  /** These two maps are keyed by the request that opened a connection. */
  readonly #sessionIds = new WeakMap<IncomingMessage, string>();
  readonly #firstWebSockets = new WeakMap<IncomingMessage, Opened>();

  constructor() {
    const note = (request: IncomingMessage, stream: Duplex, webSocket: ClientWebSocket): void => {
      const opened = { webSocket, stream, binary: !parameter(request, 'b64') };
      const session = parameter(request, 'sid');
      if (session) this.#bySession.get(session)?.addWebSocket(opened);
      else this.#firstWebSockets.set(request, opened);
    };
    type Accept = (webSocket: ClientWebSocket, request: IncomingMessage) => void;
    this.wsEngine = class extends WebSocketServer<typeof ClientWebSocket> {
      constructor(options: ServerOptions) {
        super({ ...options, WebSocket: ClientWebSocket });
      }

      override handleUpgrade(request: IncomingMessage, stream: Duplex, head: Buffer, accept: Accept): void {
        super.handleUpgrade(request, stream, head, (webSocket) => {
          note(request, stream, webSocket);
          accept(webSocket, request);
        });
      }
    };
  }

  /** Call before anything else listens for the engine's connections. */
  follow(engine: Server['engine']): void {
    engine.generateId = (request) => {
      const session = randomBytes(15).toString('base64url');
      this.#sessionIds.set(request, session);
      return session;
    };
    engine.use((request: IncomingMessage, response: ServerResponse, next: () => void) => {
      // For an upgrade, `response` is only a stand-in that takes headers.
      if (request.method === 'GET' && response instanceof ServerResponse) {
        this.#bySession.get(parameter(request, 'sid'))?.addPoll(response);
      }
      next();
    });
    engine.on('connection', (connection: Connection) => {
      const session = this.#sessionIds.get(connection.request);
      const raw = new RawConnection(connection, this.#firstWebSockets.get(connection.request));
      byConnection.set(connection, raw);
      frameFastPaths.set(connection, raw);
      this.#bySession.set(session, raw);
      connection.once('close', () => this.#bySession.delete(session));
    });
  }

  /** Resolves once every connection has closed. */
  async closeForRestart(): Promise<void> {
    await Promise.all([...this.#bySession.values()].map((raw) => raw.closeForRestart()));
  }
}
