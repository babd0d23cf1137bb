import type { Writable } from 'node:stream';
import type { Socket } from 'socket.io';
import { FRAME_EVENT } from '../../wire/frame.js';

/** Bytes before each frame that `write` may fill with a WebSocket's header. */
export const HEADROOM = 4;
/** The first byte of a whole, binary WebSocket message (RFC 6455, section 5.2). */
const WHOLE_BINARY = 0x82;
/** A length from this on is written as this, and then in two bytes. */
const TWO_BYTE_LENGTH = 126;
const LONGEST_TWO_BYTE_LENGTH = 0xffff;

type Connection = Socket['conn'];

/** What Engine.IO and `ws` keep to themselves. Where any of it is missing, frames take the long way. */
interface Internals {
  supportsBinary?: boolean;
  socket?: { _socket?: Writable };
}

/** Hands frames to one client's connection, and counts those that it has not taken yet. */
export class FrameOutlet {
  /** Engine.IO would keep them without limit. */
  backlog = 0;
  readonly #socket: Socket;
  readonly #connection: Connection;
  readonly #bare: boolean;
  #transport: Connection['transport'] | undefined;
  /** The stream under `#transport`, if that is a WebSocket which carries frames as they are. */
  #wire: Writable | undefined;

  constructor(socket: Socket, bare: boolean) {
    this.#socket = socket;
    this.#connection = socket.conn;
    this.#bare = bare;
  }

  /** The frame lies from `start` to `end`. Nothing else may change those bytes, or the `HEADROOM` before them. */
  write(bytes: Buffer, start: number, end: number): void {
    if (!this.#socket.connected) return;
    const connection = this.#connection;
    const { transport } = connection;
    if (transport !== this.#transport) this.#follow(transport);
    const wire = this.#wire;
    const length = end - start;

    // With nothing queued at any level, writing past Engine.IO and `ws` keeps the order, at half the cost.
    if (wire?.writable && transport.writable && wire.writableLength === 0 && length <= LONGEST_TWO_BYTE_LENGTH) {
      const head = start - (length < TWO_BYTE_LENGTH ? 2 : 4);
      bytes[head] = WHOLE_BINARY;
      bytes[head + 1] = Math.min(length, TWO_BYTE_LENGTH);
      if (length >= TWO_BYTE_LENGTH) bytes.writeUInt16BE(length, head + 2);
      wire.write(bytes.subarray(head, end));
      return;
    }

    // A transport that is writable takes a message at once. Otherwise, all that waits goes with the next `drain`.
    if (!transport.writable && this.backlog++ === 0) connection.once('drain', this.#drained);
    // A copy, so that a frame which waits does not hold everybody's in memory.
    const frame = Buffer.from(bytes.subarray(start, end));
    if (this.#bare) connection.write(frame);
    else this.#socket.emit(FRAME_EVENT, frame);
  }

  readonly #drained = (): void => {
    this.backlog = 0;
  };

  #follow(transport: Connection['transport']): void {
    const { supportsBinary, socket } = transport as unknown as Internals;
    const plain = this.#bare && supportsBinary && transport.name === 'websocket' && this.#connection.protocol === 4;
    this.#transport = transport;
    this.#wire = plain ? socket?._socket : undefined;
  }
}
