import type { Server } from 'socket.io';
import { ArgumentError } from '../../index.js';
import { checkKeys } from '../../sim/api/checks.js';

/** Who hears a broadcast: those in one zone, or one character. */
export type Recipients = { zone: string; characterId?: undefined } | { zone?: undefined; characterId: number };

const EVERYONE = 'players';

/**
 * The Socket.IO rooms of a socket that has joined. Other programs may send to these rooms, so their names must not
 * change.
 */
export function roomsOf(zone: string, characterId: number): string[] {
  return [EVERYONE, `zone:${zone}`, `character:${characterId}`];
}

export function broadcast(io: Server, event: string, payload: unknown, to?: Recipients): void {
  const { zone, characterId } = to ?? {};
  // If a recipient is undefined by mistake, a private message must not go to everyone.
  if (to !== undefined && (zone === undefined) === (characterId === undefined)) {
    throw new ArgumentError('broadcast: to must have either a zone or a characterId');
  }
  if (to !== undefined) checkKeys(to, ['zone', 'characterId'], 'broadcast: to');
  const [, inZone, ofCharacter] = roomsOf(zone ?? '', characterId ?? 0);
  // Copy the payload now. With Redis it is encoded later, when the caller may have changed it and could not catch an
  // error.
  const data: unknown = JSON.parse(JSON.stringify(payload) ?? 'null');
  io.to(to === undefined ? EVERYONE : zone === undefined ? ofCharacter : inZone).emit(event, data);
}
