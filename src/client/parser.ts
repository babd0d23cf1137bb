import { Decoder, Encoder, type Packet, PacketType } from 'socket.io-parser';
import { FRAME_EVENT } from '../wire/frame.js';

/**
 * A parser for socket.io-client's `parser` option. It extends the default parser: a binary message that is not an
 * attachment of an event is delivered as a `zone:frame` event.
 */
export function bareFrameParser(): { Encoder: typeof Encoder; Decoder: typeof Decoder } {
  class FrameDecoder extends Decoder {
    /** The namespace that the server last accepted. A mirror's connection has only one. */
    #namespace = '/';
    /** True while the default parser is waiting for an event's binary attachments. */
    #incomplete = false;

    constructor() {
      super();
      this.on('decoded', ({ type, nsp }: Packet) => {
        this.#incomplete = false;
        if (type === PacketType.CONNECT) this.#namespace = nsp;
      });
    }

    override add(message: unknown): void {
      if (typeof message === 'string') this.#incomplete = true;
      if (this.#incomplete) super.add(message);
      else this.emitReserved('decoded', { type: PacketType.EVENT, nsp: this.#namespace, data: [FRAME_EVENT, message] });
    }

    override destroy(): void {
      this.#incomplete = false;
      super.destroy();
    }
  }
  return { Encoder, Decoder: FrameDecoder };
}
