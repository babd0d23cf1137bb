import type { Socket } from 'socket.io';
import type { Position } from '../../wire/events.js';
import { rawConnectionOf } from '../net/raw-connections.js';

const EVENT = 'player:position';
/** The text before and after the payload when Socket.IO encodes that event. */
const OPENING = `42["${EVENT}",`;
const CLOSING = ']';
/** The largest message that the fast path parses. It has room for three long numbers and a few more fields. */
const MAX_BYTES = 256;

type SentPosition = Omit<Position, 'z'> & Partial<Position>;

function positionIn(message: Buffer): SentPosition | undefined {
  if (message.length > MAX_BYTES) return undefined;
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
 * Reads `player:position` messages directly from the WebSocket. They are nearly all that clients send, and passing one
 * through Engine.IO, Socket.IO and the schema costs more than the move itself. Every other message takes the normal
 * path, as does a position for which `take` returns false.
 */
export function openPositionFastPath(socket: Socket, take: (position: SentPosition, bytes: number) => boolean): void {
  const raw = rawConnectionOf(socket.conn);
  /**
   * Set while Socket.IO may still be processing an earlier message. Positions then take the normal path, to stay in
   * order.
   */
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
