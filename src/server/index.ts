import type { ServerOptions } from './options.js';
import type { RunningServer } from './start-server.js';

export type { ClientPayloads, ServerPayloads } from '../wire/events.js';
export { ServerError } from './errors.js';
export type { Recipients } from './game/broadcasts.js';
export type { Authenticate, Character, Decision, JoinRequest } from './identity.js';
export type { Logger } from './logger.js';
export type { ClientLimits } from './net/limits.js';
export type { ServerOptions } from './options.js';
export type { RunningServer } from './start-server.js';
export { attachZone } from './zone/attach-zone.js';
export type { Decorate } from './zone/broadcaster.js';
export type { AttachedZone, Zone, ZoneOptions, ZonePlayer } from './zone/types.js';

/**
 * Serves each pack as a zone over Socket.IO, with characters' XP and loot kept in a database.
 * @throws ServerError for a bad option, or an address or a database that cannot be used.
 */
export async function startServer(options: ServerOptions): Promise<RunningServer> {
  // Imported on first use, so that a game which only calls `attachZone` loads no database driver or logger.
  const server = await import('./start-server.js');
  return server.startServer(options);
}
