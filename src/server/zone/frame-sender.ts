import type { Socket } from 'socket.io';
import { PING_EVENT, type StreamRequest } from '../../wire/events.js';
import { FRAME_EVENT } from '../../wire/frame.js';

/** How many frames may wait for a client before further frames are dropped. It is two seconds' worth. */
const MAX_BACKLOG = 20;
/** A client that answers pings is pinged whenever this many bytes are unconfirmed. */
const PING_BYTES = 32 * 1024;
/**
 * A late answer to a ping counts as a stall only if more than this many bytes are unconfirmed. A TCP buffer would hold
 * as much.
 */
const STALL_BYTES = 128 * 1024;
/** An unanswered ping is repeated after this many frames, because a server with full buffers may have dropped it. */
const PING_AGAIN_FRAMES = 50;

/** Sends frames straight to a WebSocket, which is faster than going through Engine.IO. */
export interface FrameFastPath {
  /** Returns false, and sends nothing, if earlier messages are still queued. */
  trySend(frame: Buffer): boolean;
}

/** `startServer` registers each of its connections here. Connections to a game's own server have no fast path. */
export const frameFastPaths = new WeakMap<Socket['conn'], FrameFastPath>();

/** Writes frames to one client's socket, and detects when the client has stopped reading them. */
export class FrameSender {
  readonly #socket: Socket;
  readonly #fastPath: FrameFastPath | undefined;
  /**
   * True if stalls are detected by pings. A game's own server may not report a full send buffer, as uWebSockets.js does
   * not.
   */
  readonly #pings: boolean;
  #bare: boolean;
  /**
   * Whether Engine.IO has packets queued, and how many frames have been added to that queue. Engine.IO sets no limit on
   * it.
   */
  #queued = false;
  #backlog = 0;
  /**
   * The bytes sent on the connection, including the game's own messages, and how many of them the client has confirmed.
   */
  #sent = 0;
  #confirmed = 0;
  /** Frames since the oldest ping that has no answer. */
  #unanswered: number | undefined;

  constructor(socket: Socket, { bareFrames, pings }: StreamRequest) {
    this.#socket = socket;
    this.#fastPath = frameFastPaths.get(socket.conn);
    this.#pings = pings === true && !this.#fastPath;
    this.#bare = bareFrames === true;
    socket.conn.on('packetCreate', this.#created).on('flush', this.#flushed);
    if (!this.#bare || this.#fastPath) return;
    // With state recovery and a cluster adapter, each event passes through the adapter's store, and a bare frame would
    // overtake it. So send a ping as a test, and use bare frames only if it reaches the connection synchronously.
    this.#ping();
    this.#bare = this.#sent > 0;
  }

  /** True if further frames should be dropped. */
  get stalled(): boolean {
    return this.#backlog >= MAX_BACKLOG || this.#silent;
  }

  /** True if the client has read its backlog. */
  get clear(): boolean {
    return this.#backlog === 0 && !this.#silent;
  }

  get #silent(): boolean {
    return (this.#unanswered ?? 0) >= MAX_BACKLOG && this.#sent - this.#confirmed > STALL_BYTES;
  }

  /** Nothing may change `message` afterwards. */
  write(message: Buffer): void {
    const socket = this.#socket;
    if (!socket.connected || (this.#bare && this.#fastPath?.trySend(message))) return;
    // Copy the frame, so that while it is queued it does not keep the whole batch in memory.
    const copy = Buffer.from(message);
    if (this.#bare) socket.conn.send(copy);
    else socket.emit(FRAME_EVENT, copy);
  }

  /** Call once a frame, after its messages, and whether or not it was dropped. */
  endFrame(dropped: boolean): void {
    if (this.#queued && !dropped) this.#backlog++;
    if (!this.#pings) return;
    const due =
      this.#unanswered === undefined
        ? this.#sent - this.#confirmed > PING_BYTES
        : ++this.#unanswered % PING_AGAIN_FRAMES === 0;
    // If Engine.IO shows a queue, the stall is detected without a ping.
    if (due && !this.#queued && this.#socket.connected) this.#ping();
  }

  close(): void {
    this.#socket.conn.off('packetCreate', this.#created).off('flush', this.#flushed);
  }

  #ping(): void {
    if (!this.#pings) {
      this.#socket.emit(PING_EVENT);
      return;
    }
    const sent = this.#sent;
    this.#unanswered ??= 0;
    this.#socket.emit(PING_EVENT, () => {
      this.#confirmed = Math.max(this.#confirmed, sent);
      this.#unanswered = undefined;
    });
  }

  /** Counts a packet's bytes. Depending on the parser, its data is text or any kind of binary data. */
  readonly #created = ({ data }: { data?: string | ArrayBufferView | ArrayBuffer }): void => {
    this.#queued = true;
    this.#sent += typeof data === 'string' ? data.length : (data?.byteLength ?? 0);
  };

  readonly #flushed = (): void => {
    this.#queued = false;
    this.#backlog = 0;
  };
}
