import type { Socket } from 'socket.io';
import { PING_EVENT, type StreamRequest } from '../../wire/events.js';
import { FRAME_EVENT } from '../../wire/frame.js';

/** Frames that may wait for a client before further ones are dropped: two seconds of them. */
const MAX_BACKLOG = 20;
/** A client that answers pings is sent one whenever it has this many bytes unconfirmed. */
const PING_BYTES = 32 * 1024;
/** With more than this unconfirmed, a late answer means a stall. Less is left to wait, as a TCP buffer would let it. */
const STALL_BYTES = 128 * 1024;
/** Frames after which an unanswered ping is sent again: a server with full buffers may have dropped it. */
const PING_AGAIN_FRAMES = 50;

/** A quicker way to a client than Engine.IO's, which only the owner of the WebSocket can offer. */
export interface FrameFastPath {
  /** False, and nothing is sent, if something waits that the frame must not overtake. */
  trySend(frame: Buffer): boolean;
}

/** `startServer` enters each of its connections. Those of a game's own server have no lane. */
export const frameFastPaths = new WeakMap<Socket['conn'], FrameFastPath>();

/** Hands frames to one client's socket, and tells when the client has stopped taking them. */
export class FrameSender {
  readonly #socket: Socket;
  readonly #fastPath: FrameFastPath | undefined;
  /** Not every server under Socket.IO reports a full buffer, so on a game's own the client is asked. */
  readonly #pings: boolean;
  #bare: boolean;
  /** True while Engine.IO holds packets back, and how many frames have joined them. It would keep any number. */
  #queued = false;
  #backlog = 0;
  /** Bytes given to the connection, the game's own included, and how many of them the client is known to have read. */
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
    // With state recovery and a cluster adapter, each event goes round by the adapter's store, and a bare frame would
    // overtake it. So frames stay events unless an event is seen to reach the connection at once.
    this.#ping();
    this.#bare = this.#sent > 0;
  }

  /** True if further frames should be dropped. */
  get stalled(): boolean {
    return this.#backlog >= MAX_BACKLOG || this.#silent;
  }

  /** True if the client has taken what waited for it. */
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
    // A copy, so that a frame which waits does not hold everybody's in memory.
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
    // A queue that Engine.IO shows needs no ping to find it.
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

  /** A parser may give Engine.IO text, or binary data of any kind. */
  readonly #created = ({ data }: { data?: string | ArrayBufferView | ArrayBuffer }): void => {
    this.#queued = true;
    this.#sent += typeof data === 'string' ? data.length : (data?.byteLength ?? 0);
  };

  readonly #flushed = (): void => {
    this.#queued = false;
    this.#backlog = 0;
  };
}
