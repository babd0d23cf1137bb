import type { Namespace, Server } from 'socket.io';
import { ArgumentError, type Pack } from '../../index.js';
import type { AttachedZone, ZoneOptions } from './types.js';
import { RunningZone } from './zone.js';

/**
 * Runs a pack on a Socket.IO server of the game's own: it steps the world and sends the `enemy:*` events. It registers
 * no listener or middleware, and needs no database.
 */
export function attachZone(io: Server | Namespace, pack: Pack, options: ZoneOptions = {}): AttachedZone {
  if (typeof io?.to !== 'function') throw new ArgumentError('attachZone: io must be a Socket.IO server or namespace');
  const zone = new RunningZone(io, pack, options);
  return {
    world: zone.world,
    get pack() {
      return zone.pack;
    },
    join: (socket, player, stream) => zone.join(socket, player, stream),
    leave: zone.leave.bind(zone),
    on: zone.on.bind(zone),
    emitNear: zone.emitNear.bind(zone),
    emitTo: zone.emitTo.bind(zone),
    sees: zone.sees.bind(zone),
    reload: zone.reload.bind(zone),
    close: zone.close.bind(zone),
  };
}
