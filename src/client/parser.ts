import { Decoder, Encoder, type Packet, PacketType } from 'socket.io-parser';
import { FRAME_EVENT } from '../wire/frame.js';

/**
 * A parser for socket.io-client's `parser` option. It is the stock one, except that a binary message which no event
 * has announced is a frame.
 */
export function bareFrameParser(): { Encoder: typeof Encoder; Decoder: typeof Decoder } {
  class FrameDecoder extends Decoder {
    /** The namespace that the server last accepted. A mirror's connection has only one. */
    #namespace = '/';
    /** True from an event that announces binary data until the last of that data. */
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
