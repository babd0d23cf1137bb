import type { GameRequest, RunningServer } from './game/game-types.js';
import type { ServerOptions } from './options.js';

export type { ClientPayloads, ServerPayloads } from '../wire/events.js';
export { ServerError } from './errors.js';
export type { Recipients } from './game/broadcasts.js';
export type { Change, GameLedger, Holdings, Items, Transaction } from './game/game-ledger.js';
export type * from './game/game-types.js';
export { type PartyOptions, splitAmongParty } from './game/party.js';
export type { Authenticate, Character, Decision, JoinRequest } from './identity.js';
export type { CharacterState, TransactionResult } from './ledger/ledger.js';
export type { Logger } from './logger.js';
export type { ClientLimits } from './net/limits.js';
export type { ServerOptions } from './options.js';
export { attachZone } from './zone/attach-zone.js';
export type { Decorate } from './zone/broadcaster.js';
export type { AttachedZone, Zone, ZoneOptions, ZonePlayer } from './zone/types.js';

/**
 * Serves each pack as a zone over Socket.IO, with characters' XP and loot kept in a database.
 * @throws ServerError for a bad option, or an address or a database that cannot be used.
 */
export async function startServer<Payloads>(options: ServerOptions<Payloads>): Promise<RunningServer> {
  // Imported on first use, so that a game which only calls `attachZone` loads no database driver or logger.
  const server = await import('./start-server.js');
  return server.startServer(options as ServerOptions);
}

/** Returns the request as it is. In TypeScript, it gives `handle`'s payload the type that the schema makes. */
export function defineRequest<Payload = unknown>(request: GameRequest<Payload>): GameRequest<Payload> {
  return request;
}
