import type { Server, Socket } from 'socket.io';
import { type ClientLimits, TokenBucket } from './limits.js';
import type { Connection, RawConnection } from './raw-connection.js';
import { rawConnectionOf } from './raw-connections.js';
import type { RejectionReason, Rejections } from './rejections.js';

const SWEEP_SECONDS = 0.25;
/** How many seconds' worth of messages may arrive in a burst, as they do after a stall at either end. */
const BURST_SECONDS = 4;
const JOIN_BURST_SECONDS = 10;
/** Every this many bytes of a message count as one more message, for the cost of parsing them. */
const BYTES_PER_MESSAGE = 512;
/**
 * How long a client's send buffer may stay over its limit. Joining a crowded zone fills it briefly, even for a fast
 * client.
 */
const BACKLOG_SECONDS = 3;
/** Matches each transport's error for an oversized message. Engine.IO passes on no error code. */
const TOO_LARGE = /payload (size exceeded|too large)/;

/** One client's connection, on any transport, with its rate limits. */
export class Peer {
  /** Set while it plays a character. */
  characterId: number | undefined;
  readonly #messages: TokenBucket;
  readonly requests: TokenBucket;
  readonly joins: TokenBucket;
  /** The Socket.IO socket on it. */
  socket: Socket | undefined;
  /**
   * The total time without a character, so that joining and leaving does not reset it. It is counted in sweeps, so that
   * a stall of the server is not held against clients.
   */
  secondsUnjoined = 0;
  secondsBehind = 0;
  readonly raw: RawConnection;

  constructor(
    readonly connection: Connection,
    limits: ClientLimits,
  ) {
    this.#messages = new TokenBucket(limits.messagesPerSecond, BURST_SECONDS);
    this.requests = new TokenBucket(limits.requestsPerSecond, BURST_SECONDS);
    this.joins = new TokenBucket(limits.joinsPerSecond, JOIN_BURST_SECONDS);
    this.raw = rawConnectionOf(connection);
  }

  /** Counts a message against the rate limit. Returns false if the limit is exceeded. */
  chargeMessage(bytes: number): boolean {
    return this.#messages.spend(1 + bytes / BYTES_PER_MESSAGE);
  }

  /** Stops all output to the client, including messages that Engine.IO has already queued. */
  silence(): void {
    this.raw.destroy();
  }
}

/**
 * Enforces the limits on every connection. It works below Socket.IO, so that unknown events and connections with no
 * socket count too.
 */
export class Peers {
  readonly #all = new Map<Connection, Peer>();
  /** Those that have never joined, oldest first. */
  readonly #waiting = new Set<Peer>();
  readonly #limits: ClientLimits;
  readonly #rejections: Rejections;
  readonly #sweeper = setInterval(() => this.#sweep(), SWEEP_SECONDS * 1000);

  constructor(io: Server, limits: ClientLimits, rejections: Rejections) {
    this.#limits = limits;
    this.#rejections = rejections;
    io.engine.on('connection', (connection: Connection) => this.#admit(connection));
  }

  get count(): number {
    return this.#all.size;
  }

  /**
   * Returns the peer that a new socket belongs to, or `undefined` if it has been cut off. A connection may carry only
   * one socket at a time.
   */
  claim(socket: Socket): Peer | undefined {
    const peer = this.#all.get(socket.conn);
    if (peer?.socket?.connected) {
      this.#cut(peer, 'protocol');
      return undefined;
    }
    if (peer) peer.socket = socket;
    return peer;
  }

  close(): void {
    clearInterval(this.#sweeper);
  }

  #admit(connection: Connection): void {
    const peer = new Peer(connection, this.#limits);
    const charge = (bytes = 0): void => {
      if (!peer.chargeMessage(bytes)) this.#cut(peer, 'message_rate');
    };
    peer.raw.onUnreported = charge;
    connection
      .on('packet', ({ data }) => charge(data?.length))
      .once('close', (_reason, error) => {
        if (TOO_LARGE.test(error?.message ?? '')) this.#cut(peer, 'message_size');
        this.#forget(peer);
      });

    this.#all.set(connection, peer);
    this.#waiting.add(peer);
    // Close the oldest rather than the newest, so that idle connections cannot lock players out.
    for (const oldest of this.#waiting) {
      if (this.#waiting.size <= this.#limits.waitingSockets) break;
      if (oldest.characterId === undefined) this.#cut(oldest, 'too_many_waiting');
      else this.#waiting.delete(oldest);
    }
  }

  #sweep(): void {
    const { joinSeconds, backlogBytes } = this.#limits;
    for (const peer of this.#all.values()) {
      if (peer.characterId === undefined) peer.secondsUnjoined += SWEEP_SECONDS;
      else this.#waiting.delete(peer);
      peer.secondsBehind = peer.raw.backlog > backlogBytes ? peer.secondsBehind + SWEEP_SECONDS : 0;
      if (peer.secondsUnjoined > joinSeconds) this.#cut(peer, 'never_joined');
      else if (peer.secondsBehind > BACKLOG_SECONDS) this.#cut(peer, 'slow_reader');
    }
  }

  /**
   * Ends a connection with no closing handshake, during which the client could keep sending, or keep its backlog in
   * memory.
   */
  #cut(peer: Peer, reason: RejectionReason): void {
    const { connection, characterId } = peer;
    if (this.#forget(peer)) this.#rejections.note(reason, { address: connection.remoteAddress, characterId });
    peer.silence();
    connection.close(true);
  }

  #forget(peer: Peer): boolean {
    this.#waiting.delete(peer);
    return this.#all.delete(peer.connection);
  }
}
