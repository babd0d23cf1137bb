import type { Server, Socket } from 'socket.io';
import { type ClientLimits, TokenBucket } from './limits.js';
import type { Connection, RawConnection } from './raw-connection.js';
import { rawConnectionOf } from './raw-connections.js';
import type { RejectionReason, Rejections } from './rejections.js';

const SWEEP_SECONDS = 0.25;
/** Seconds of messages that may come at once, as they do after a stall at either end. */
const BURST_SECONDS = 4;
const JOIN_BURST_SECONDS = 10;
/** What a long message costs to parse, in short ones. */
const BYTES_PER_MESSAGE = 512;
/** How long a backlog may stay over its limit: joining a crowded zone is a large burst, even for a fast reader. */
const BACKLOG_SECONDS = 3;
/** As each transport words it. Engine.IO passes on no code. */
const TOO_LARGE = /payload (size exceeded|too large)/;

/** One client's connection, whatever its transport, and what it may still ask. */
export class Peer {
  /** Set while it plays a character. */
  characterId: number | undefined;
  readonly #messages: TokenBucket;
  readonly requests: TokenBucket;
  readonly joins: TokenBucket;
  /** The Socket.IO socket on it. */
  socket: Socket | undefined;
  /** In all, so that leaving and joining buys no time. Counted in sweeps, so that a stall costs clients nothing. */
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

  /** Counts a message against its allowance, if there is enough left. */
  chargeMessage(bytes: number): boolean {
    return this.#messages.spend(1 + bytes / BYTES_PER_MESSAGE);
  }

  /** Nothing more reaches the client, not even a message that is on its way through Engine.IO. */
  silence(): void {
    this.raw.destroy();
  }
}

/** Holds every connection to the limits, below Socket.IO, so that unknown events and bare connections count too. */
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

  /** The connection under a new socket, unless it has been cut off. It may carry one socket at a time. */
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
    // The oldest goes, not the newest: a crowd of idlers must not lock players out.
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

  /** With no closing handshake, during which the client could go on sending, or hold its backlog in memory. */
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
