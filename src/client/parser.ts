import { Decoder, Encoder, type Packet, PacketType } from 'socket.io-parser';
import { FRAME_EVENT } from '../wire/frame.js';

/** The stock decoder's own state and event, which it does not declare as public. */
interface Internals {
  reconstructor: unknown;
  emit(event: 'decoded', packet: Packet): void;
}

/** Socket.IO's parser, except that a binary message which no event has announced is a frame for `namespace()`. */
export function bareFrameParser(namespace: () => string): { Encoder: typeof Encoder; Decoder: typeof Decoder } {
  class FrameDecoder extends Decoder {
    override add(message: unknown): void {
      const decoder = this as unknown as Internals;
      if (typeof message === 'string' || decoder.reconstructor) super.add(message);
      else decoder.emit('decoded', { type: PacketType.EVENT, nsp: namespace(), data: [FRAME_EVENT, message] });
    }
  }
  return { Encoder, Decoder: FrameDecoder };
}
