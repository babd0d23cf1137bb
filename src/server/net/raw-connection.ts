import type { ServerResponse } from 'node:http';
import type { Duplex } from 'node:stream';
import type { Socket } from 'socket.io';
import { WebSocket } from 'ws';
import type { FrameFastPath } from '../zone/frame-sender.js';

export type Connection = Socket['conn'];

/**
 * The close code for "service restart". The C++ Socket.IO client treats a normal close as final, but reconnects after
 * this one.
 */
const RESTARTING = 1012;

/** The class that `ws` is told to use for clients. It lets the server see a message before Engine.IO does. */
export class ClientWebSocket extends WebSocket {
  /** Sees each message first. If it returns true, the message is consumed and no listener gets it. */
  filter: ((message: Buffer, binary: boolean) => boolean) | undefined;

  override emit(event: string | symbol, ...values: unknown[]): boolean {
    if (event === 'message' && this.filter?.(values[0] as Buffer, values[1] as boolean)) return true;
    return super.emit(event, ...values);
  }
}

/** A WebSocket that a client has opened, and the TCP connection that carries it. */
export interface Opened {
  webSocket: ClientWebSocket;
  stream: Duplex;
  /** False if the client has asked for binary messages as Base64 text. */
  binary: boolean;
}

/**
 * The WebSocket or the long polls under one Engine.IO connection of `startServer`. Engine.IO exposes neither, and does
 * not limit its send queue, so they are recorded as they pass through the HTTP server.
 */
export class RawConnection implements FrameFastPath {
  /** Sees each WebSocket message before Engine.IO does, and returns true to consume it. */
  filter: ClientWebSocket['filter'];
  /**
   * Called for each WebSocket frame that Engine.IO does not report: a ping, a pong, or a message while the connection
   * is closing.
   */
  onUnreported: ((bytes: number) => void) | undefined;
  readonly #connection: Connection;
  /** Every WebSocket that was opened with this connection's session id, oldest first. Engine.IO closes all but one. */
  readonly #opened = new Set<Opened>();
  /** The WebSocket in use, or `undefined` while the client uses long polling. */
  #current: Opened | undefined;
  /** Long polls that wait for an answer, or are still being sent one. */
  readonly #polls = new Set<ServerResponse>();
  /** The packets that Engine.IO has queued until its transport is free. */
  #queuedPackets = 0;
  #queuedBytes = 0;

  /** `first` is the WebSocket on which the connection began, if it did not begin with long polling. */
  constructor(connection: Connection, first: Opened | undefined) {
    this.#connection = connection;
    if (first) this.addWebSocket(first);
    this.#current = first;
    connection
      .on('upgrade', () => {
        this.#current = [...this.#opened].find(({ webSocket }) => webSocket.readyState === WebSocket.OPEN);
      })
      .on('packetCreate', ({ data }: { data?: { length: number } }) => {
        this.#queuedPackets++;
        this.#queuedBytes += data?.length ?? 0;
      })
      // Between `flush` and `drain`, Engine.IO makes one system call for each packet. Corking the stream merges them
      // into one.
      .on('flush', () => {
        this.#queuedPackets = this.#queuedBytes = 0;
        this.#current?.stream.cork();
      })
      .on('drain', () => this.#current?.stream.uncork());
  }

  /** Bytes that the operating system has not taken yet. */
  get backlog(): number {
    let bytes = this.#queuedBytes + (this.#current?.webSocket.bufferedAmount ?? 0);
    for (const poll of this.#polls) bytes += poll.writableLength;
    return bytes;
  }

  addWebSocket(opened: Opened): void {
    const { webSocket } = opened;
    const control = (): void => this.onUnreported?.(0);
    this.#opened.add(opened);
    webSocket
      .on('ping', control)
      .on('pong', control)
      .once('close', () => this.#opened.delete(opened));
    webSocket.filter = (message, binary) => {
      if (this.#connection.readyState === 'open') {
        return opened === this.#current && this.filter?.(message, binary) === true;
      }
      this.onUnreported?.(message.length);
      return false;
    };
  }

  addPoll(response: ServerResponse): void {
    this.#polls.add(response.once('close', () => this.#polls.delete(response)));
  }

  /**
   * Writes a frame straight to the WebSocket. That is valid, because Engine.IO sends a binary message with no header.
   */
  trySend(frame: Buffer): boolean {
    const current = this.#current;
    if (!current?.binary || this.#queuedPackets > 0 || current.webSocket.bufferedAmount > 0) return false;
    current.webSocket.send(frame);
    return true;
  }

  /** Closes the connection once its queue has been sent, in a way that makes every client reconnect. */
  closeForRestart(): Promise<unknown> {
    const closed = new Promise((resolve) => this.#connection.once('close', resolve));
    const webSocket = this.#current?.webSocket;
    if (!webSocket) this.#connection.close();
    else if (this.#queuedPackets === 0) webSocket.close(RESTARTING);
    else this.#connection.once('drain', () => webSocket.close(RESTARTING));
    return closed;
  }

  /**
   * Destroys the TCP connections. Nothing more reaches the client, including messages that Engine.IO has already
   * queued.
   */
  destroy(): void {
    for (const { webSocket } of this.#opened) webSocket.terminate();
    for (const poll of this.#polls) poll.destroy();
  }
}
