import type { Server } from 'socket.io';
import { ArgumentError } from '../../index.js';
import { checkKeys } from '../../sim/commands/checks.js';

/** Who hears a broadcast: those in one zone, or one character. */
export type Recipients = { zone: string; characterId?: undefined } | { zone?: undefined; characterId: number };

const EVERYONE = 'players';

/** The Socket.IO rooms that a socket is in while it plays. Other programs may send to them, so their names stay. */
export function roomsOf(zone: string, characterId: number): string[] {
  return [EVERYONE, `zone:${zone}`, `character:${characterId}`];
}

export function broadcast(io: Server, event: string, payload: unknown, to?: Recipients): void {
  const { zone, characterId } = to ?? {};
  // A recipient that turned out undefined must not make a whisper public.
  if (to !== undefined && (zone === undefined) === (characterId === undefined)) {
    throw new ArgumentError('broadcast: to must have either a zone or a characterId');
  }
  if (to !== undefined) checkKeys(to, ['zone', 'characterId'], 'broadcast: to');
  const [, inZone, ofCharacter] = roomsOf(zone ?? '', characterId ?? 0);
  // Encoded now: with Redis it is sent later, when the caller may have changed it and can catch no error.
  const data: unknown = JSON.parse(JSON.stringify(payload) ?? 'null');
  io.to(to === undefined ? EVERYONE : zone === undefined ? ofCharacter : inZone).emit(event, data);
}
