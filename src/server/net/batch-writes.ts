import type { Writable } from 'node:stream';
import type { Socket } from 'socket.io';

/**
 * Engine.IO gathers a step's events for a client, and then makes a system call for each. It hands them over between
 * `flush` and `drain`, so holding the stream for that long makes it one call, and delays nothing.
 */
export function batchWrites(connection: Socket['conn']): void {
  let held: Writable | undefined;
  connection
    .on('flush', () => {
      held = (connection.transport as unknown as { socket?: { _socket?: Writable } }).socket?._socket;
      held?.cork();
    })
    .on('drain', () => held?.uncork());
}
