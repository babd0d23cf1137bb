import type { Socket } from 'socket.io';
import type { Position } from '../../wire/events.js';
import { rawConnectionOf } from '../net/raw-connections.js';

const EVENT = 'player:position';
/** How Socket.IO's protocol spells that event, before and after its payload. */
const OPENING = `42["${EVENT}",`;
const CLOSING = ']';
/** Bytes: room for three numbers at their longest, and a few more fields. */
const LONGEST = 256;

type SentPosition = Omit<Position, 'z'> & Partial<Position>;

function positionIn(message: Buffer): SentPosition | undefined {
  if (message.length > LONGEST) return undefined;
  const text = message.toString();
  if (!text.startsWith(OPENING) || !text.endsWith(CLOSING)) return undefined;
  try {
    const sent = JSON.parse(text.slice(OPENING.length, -CLOSING.length));
    const { x, y, z = 0 } = sent;
    return Number.isFinite(x) && Number.isFinite(y) && Number.isFinite(z) ? sent : undefined;
  } catch {
    return undefined;
  }
}

/**
 * Takes plain positions straight off a socket's WebSocket. They are nearly all that clients send, and the way through
 * Engine.IO, Socket.IO and the schema costs more than the move. Every other message still goes that way, as does a
 * position for which `take` returns false.
 */
export function openPositionFastPath(socket: Socket, take: (position: SentPosition, bytes: number) => boolean): void {
  const raw = rawConnectionOf(socket.conn);
  /** Set while Socket.IO may still hold an earlier message, which a position must not overtake. */
  let yielding: NodeJS.Immediate | undefined;

  raw.filter = (message, binary) => {
    const position = binary || yielding ? undefined : positionIn(message);
    if (position && take(position, message.length)) return true;
    yielding ??= setImmediate(() => {
      yielding = undefined;
    });
    return false;
  };
  socket.once('disconnect', () => {
    raw.filter = undefined;
  });
}
