import { randomUUID } from 'node:crypto';
import type { Namespace, Server } from 'socket.io';
import { ArgumentError, type Pack } from '../../index.js';
import { checkKeys } from '../../sim/api/checks.js';
import { GracePeriods } from './grace-periods.js';
import type { AttachedZone, ZoneOptions } from './types.js';
import { RunningZone } from './zone.js';

const OPTIONS = Object.keys({
  seed: 0,
  waves: 0,
  kernel: 0,
  damageFormula: 0,
  systems: 0,
  dead: 0,
  decorate: 0,
  onError: 0,
} satisfies Record<keyof ZoneOptions, 0>);

/**
 * Runs a pack on a Socket.IO server of the game's own: it steps the world and sends the `enemy:*` events. It registers
 * no listener or middleware, and needs no database.
 */
export function attachZone(io: Server | Namespace, pack: Pack, options: ZoneOptions = {}): AttachedZone {
  if (typeof io?.to !== 'function') throw new ArgumentError('attachZone: io must be a Socket.IO server or namespace');
  // With a fixed default, players could foresee the loot after every restart.
  const { seed = randomUUID(), onError = console.error } = checkKeys(options, OPTIONS, 'attachZone: options');
  const zone = new RunningZone(io, pack, { ...options, seed });
  const gracePeriods = new GracePeriods(zone);
  return {
    name: zone.name,
    world: zone.world,
    get pack() {
      return zone.pack;
    },
    join(socket, player, stream) {
      if (gracePeriods.has(player.id)) zone.rejoin(socket, player.id, String(player.name ?? player.id), stream);
      else zone.join(socket, player, stream);
      gracePeriods.cancel(player.id);
    },
    drop(playerId, onLeave) {
      gracePeriods.drop(playerId, (player) => {
        try {
          onLeave?.(player);
        } catch (error) {
          onError(error);
        }
      });
    },
    leave(playerId) {
      gracePeriods.cancel(playerId);
      zone.leave(playerId);
    },
    on: zone.on.bind(zone),
    emitNear: zone.emitNear.bind(zone),
    emitTo: zone.emitTo.bind(zone),
    sees: zone.sees.bind(zone),
    reload: zone.reload.bind(zone),
    close() {
      gracePeriods.removeAll();
      zone.close();
    },
  };
}
