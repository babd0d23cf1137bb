import type { ServerResponse } from 'node:http';
import type { Duplex } from 'node:stream';
import type { Socket } from 'socket.io';
import { WebSocket } from 'ws';
import type { FrameFastPath } from '../zone/frame-sender.js';

export type Connection = Socket['conn'];

/** "Service restart". Clients that take a normal closure as final, as the C++ one does, reconnect after this. */
const RESTARTING = 1012;

/** The class that `ws` is told to use for clients. It lets the server see a message before Engine.IO does. */
export class ClientWebSocket extends WebSocket {
  /** Returns true if it has dealt with the message, which no listener then hears. */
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
 * What carries one Engine.IO connection of the server's own: its WebSocket, or the answers to its long polls.
 * Engine.IO shows neither, and caps no queue, so they are noted as they pass through the HTTP server.
 */
export class RawConnection implements FrameFastPath {
  /** Is offered each WebSocket message before Engine.IO, and returns true if it has dealt with it. */
  filter: ClientWebSocket['filter'];
  /** Hears of each WebSocket frame that Engine.IO does not report: a ping, a pong, or a message while it closes. */
  onUnreported: ((bytes: number) => void) | undefined;
  readonly #connection: Connection;
  /** Every WebSocket that names the connection, in order of arrival. Engine.IO closes all but one. */
  readonly #opened = new Set<Opened>();
  /** The one in use. Missing while the client polls. */
  #current: Opened | undefined;
  /** Long polls that wait for an answer, or are still being sent one. */
  readonly #polls = new Set<ServerResponse>();
  /** What Engine.IO holds until its transport is free. */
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
      // Engine.IO makes a system call for each packet, between these two events. Corking makes that one call for all.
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

  /** In Engine.IO's protocol, a binary message is a binary WebSocket message and nothing more. */
  trySend(frame: Buffer): boolean {
    const current = this.#current;
    if (!current?.binary || this.#queuedPackets > 0 || current.webSocket.bufferedAmount > 0) return false;
    current.webSocket.send(frame);
    return true;
  }

  /** Closes once all that waits has been sent, in the way that makes every client come back. */
  closeForRestart(): Promise<unknown> {
    const closed = new Promise((resolve) => this.#connection.once('close', resolve));
    const webSocket = this.#current?.webSocket;
    if (!webSocket) this.#connection.close();
    else if (this.#queuedPackets === 0) webSocket.close(RESTARTING);
    else this.#connection.once('drain', () => webSocket.close(RESTARTING));
    return closed;
  }

  /** Destroys its TCP connections. Nothing more reaches the client, not even what is on its way through Engine.IO. */
  destroy(): void {
    for (const { webSocket } of this.#opened) webSocket.terminate();
    for (const poll of this.#polls) poll.destroy();
  }
}
