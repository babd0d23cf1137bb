import type { EventEmitter } from 'node:events';
import type { Socket } from 'socket.io';
import type { Place } from '../../wire/events.js';

const EVENT = 'player:position';
/** How Socket.IO writes that event, before and after its payload. */
const OPENING = `42["${EVENT}",`;
const CLOSING = ']';
/** Bytes: room for three numbers at their longest, and a few more fields. */
const LONGEST = 256;

type Position = Omit<Place, 'z'> & Partial<Place>;

function positionIn(message: Buffer): Position | undefined {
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
export function openPositionLane(socket: Socket, take: (position: Position, bytes: number) => boolean): void {
  const connection = socket.conn;
  /** Set while Socket.IO may still hold an earlier message, which a position must not overtake. */
  let giveWay: NodeJS.Immediate | undefined;

  function open(): void {
    const webSocket = (connection.transport as unknown as { socket?: EventEmitter }).socket;
    if (!webSocket) return;
    const others = webSocket.listeners('message') as ((message: Buffer, binary: boolean) => void)[];
    const divert = (message: Buffer, binary: boolean): void => {
      const position = binary || giveWay || connection.readyState !== 'open' ? undefined : positionIn(message);
      if (position && take(position, message.length)) return;
      giveWay ??= setImmediate(() => {
        giveWay = undefined;
      });
      for (const listener of others) listener.call(webSocket, message, binary);
    };
    webSocket.removeAllListeners('message').on('message', divert);
    socket.once('disconnect', () => {
      webSocket.off('message', divert);
      for (const listener of others) webSocket.on('message', listener);
    });
  }

  if (connection.transport.name === 'websocket') open();
  else {
    connection.once('upgrade', open);
    socket.once('disconnect', () => connection.off('upgrade', open));
  }
}
