import { io, type Socket } from 'socket.io-client';
import { type ClientPayloads, PING_EVENT } from '../wire/events.js';
import { STREAM_VERSION } from '../wire/frame.js';
import { ConnectError, type ConnectOptions } from './options.js';
import { bareFrameParser } from './parser.js';
import type { Status } from './types.js';

/** Seconds. */
const DEFAULT_TIMEOUT = 10;
const PARSER_ADVICE = 'If it uses a Socket.IO parser of its own, pass the same one as socket.parser.';

interface Listeners {
  onEvent(event: string, payload: unknown): void;
  onStatus(error?: ConnectError): void;
}

/**
 * The client's socket. It sends `player:join` whenever it connects, including after an outage, until the game closes it
 * or the server kicks it.
 */
export class Connection {
  /** It is replaced when the server sends the client to another process. */
  socket: Socket;
  status: Status = 'connecting';
  readonly #options: ConnectOptions;
  readonly #onEvent: Listeners['onEvent'];
  readonly #onStatus: Listeners['onStatus'];
  readonly #timeout: number;
  /** True once the server has accepted a socket, which shows that both sides use the same parser. */
  #accepted = false;
  #deadline: ReturnType<typeof setTimeout> | undefined;

  constructor(url: string, options: ConnectOptions, { onEvent, onStatus }: Listeners) {
    this.#options = options;
    this.#onEvent = onEvent;
    this.#onStatus = onStatus;
    this.#timeout = options.timeout ?? DEFAULT_TIMEOUT;
    this.socket = this.#open(url, options.zone);
  }

  #open(url: string, zone: string | undefined): Socket {
    const { socket: extra } = this.#options;
    const queryFor = (name: string | undefined) => ({ ...extra?.query, ...(name === undefined ? {} : { zone: name }) });
    const socket: Socket = io(url, {
      transports: ['websocket', 'polling'],
      tryAllTransports: true,
      ...extra,
      query: queryFor(zone),
      forceNew: true,
      parser: extra?.parser ?? bareFrameParser(),
    });

    socket.onAny((event: string, payload?: { zone?: unknown; url?: string; instance?: boolean }) => {
      const named = typeof payload?.zone === 'string' ? payload.zone : undefined;
      // An instance may have closed by the next reconnection. The server leads the client back to one that has not.
      if (event === 'player:joined' && named && !payload?.instance) socket.io.opts.query = queryFor(named);
      this.#onEvent(event, payload);
      if (event !== 'zone:redirect' || !named || this.status === 'closed') return;
      socket.offAny().off().disconnect();
      this.socket = this.#open(payload?.url ?? url, named);
      this.#setStatus('reconnecting');
    });
    // A server that uses another parser opens the transport but never accepts the socket, and reports no error. Only a
    // timeout can detect that.
    socket.io.on('open', () =>
      this.#startTimeout(`The server did not accept the connection within ${this.#timeout} s. ${PARSER_ADVICE}`),
    );
    socket.io.on('close', (reason) => {
      // "forced close" means that this client closed the transport itself, for example after a refusal.
      if (this.#accepted || reason === 'forced close') return;
      const code = reason === 'parse error' ? 'protocol' : 'unreachable';
      this.close(
        new ConnectError(code, `The server ended the connection before accepting it (${reason}). ${PARSER_ADVICE}`),
      );
    });
    socket.on('connect', () => void this.#join());
    socket.on(PING_EVENT, (acknowledge: unknown) => typeof acknowledge === 'function' && acknowledge());
    socket.on('connect_error', (cause) => {
      if (!socket.active) this.close(new ConnectError('refused', cause.message, { cause }));
      else if (this.status === 'connecting') {
        const advice = 'Is the server running, and does it allow this origin?';
        this.close(new ConnectError('unreachable', `Cannot connect to ${url}: ${cause.message}. ${advice}`, { cause }));
      }
    });
    socket.on('disconnect', (reason) => {
      clearTimeout(this.#deadline);
      if (reason === 'io client disconnect') this.close();
      else if (!socket.active) {
        const why = 'The server closed the connection. The character may have joined from elsewhere.';
        this.close(new ConnectError('dismissed', why));
      } else if (extra?.reconnection === false) this.#lost();
      else if (this.status === 'joined') this.#setStatus('reconnecting');
    });
    socket.io.on('reconnect_failed', () => this.#lost());
    socket.on('player:join_error', (refusal?: { error?: unknown }) => {
      if (this.status !== 'joined') this.close(new ConnectError('refused', String(refusal?.error)));
    });
    return socket;
  }

  /** Call this when the zone's initial state has arrived. */
  joined(): void {
    clearTimeout(this.#deadline);
    this.#setStatus('joined');
  }

  close(error?: ConnectError): void {
    if (this.status === 'closed') return;
    clearTimeout(this.#deadline);
    this.status = 'closed';
    this.socket.disconnect();
    this.#onStatus(error);
  }

  #lost(): void {
    this.close(new ConnectError('unreachable', 'The connection was lost.'));
  }

  #setStatus(status: Status): void {
    if (this.status === status || this.status === 'closed') return;
    this.status = status;
    this.#onStatus();
  }

  /** Gives the server `timeout` seconds to complete the next stage of the join. */
  #startTimeout(message: string): void {
    clearTimeout(this.#deadline);
    this.#deadline = setTimeout(() => {
      // The server answered before, so it may only be busy. Closing the transport makes Socket.IO reconnect.
      if (this.status === 'reconnecting') this.socket.io.engine.close();
      else this.close(new ConnectError('timeout', message));
    }, this.#timeout * 1000);
  }

  async #join(): Promise<void> {
    const { characterId, characterName, token, compact = true, socket } = this.#options;
    const socketId = this.socket.id;
    const advice = compact ? " A server that uses attachZone must pass the join's payload on to zone.join." : '';
    this.#accepted = true;
    this.#startTimeout(`The server sent no zone within ${this.#timeout} s.${advice}`);

    const join: ClientPayloads['player:join'] = { characterId, characterName, inventoryChanges: true };
    try {
      join.token = typeof token === 'function' ? await token() : token;
    } catch (cause) {
      if (this.status === 'reconnecting') return;
      this.close(new ConnectError('refused', `The token function failed: ${cause}`, { cause }));
    }
    if (this.socket.id !== socketId) return;
    // A game's own parser would reject bare frames, so ask for them only when ours is in use.
    const stream = { compact: STREAM_VERSION, bareFrames: !socket?.parser, pings: true };
    this.socket.emit('player:join', compact ? { ...join, ...stream } : join);
  }
}
