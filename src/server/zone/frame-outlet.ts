import type { Socket } from 'socket.io';
import type { ByteWriter } from '../../wire/bytes.js';
import { FRAME_EVENT } from '../../wire/frame.js';

/** The first byte of a whole, binary WebSocket message (RFC 6455, section 5.2). */
const WHOLE_BINARY = 0x82;
/** A length from this on is written as this, and then in two bytes. */
const TWO_BYTE_LENGTH = 126;
const LONGEST_FRAMED = 0xffff;

type WriteOptions = Parameters<Socket['conn']['write']>[1];

/** Hands frames to one client's connection, and counts those that it has not taken yet. */
export class FrameOutlet {
  readonly #socket: Socket;
  readonly #bare: boolean;
  /** False for a client that wants binary messages in Base64, or in an older form. */
  readonly #takesBytes: boolean;
  #backlog = 0;

  constructor(socket: Socket, bare: boolean) {
    this.#socket = socket;
    this.#bare = bare;
    this.#takesBytes = socket.conn.protocol === 4 && !socket.handshake.query.b64;
  }

  /** Engine.IO would keep them without limit. */
  get backlog(): number {
    return this.#backlog;
  }

  write({ bytes, length }: ByteWriter): void {
    const socket = this.#socket;
    if (!socket.connected) return;
    const { conn } = socket;
    // A transport that is writable takes a message at once. Otherwise, all that waits goes with the next `drain`.
    if (!conn.transport.writable && this.#backlog++ === 0) conn.once('drain', this.#drained);

    const head = length < TWO_BYTE_LENGTH ? 2 : 4;
    const message = Buffer.allocUnsafe(head + length);
    for (let at = 0; at < length; at++) message[head + at] = bytes[at];
    const frame = message.subarray(head);
    // A binary event is two messages, and costs more than twice as much.
    if (!this.#bare) socket.emit(FRAME_EVENT, frame);
    else if (length > LONGEST_FRAMED || !this.#takesBytes) conn.write(frame);
    else {
      message[0] = WHOLE_BINARY;
      message[1] = Math.min(length, TWO_BYTE_LENGTH);
      if (head === 4) message.writeUInt16BE(length, 2);
      // As Socket.IO's own broadcasts do. A transport that cannot use the framed copy ignores it.
      conn.write(frame, { wsPreEncodedFrame: [message] } as WriteOptions);
    }
  }

  readonly #drained = (): void => {
    this.#backlog = 0;
  };
}
