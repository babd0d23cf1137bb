import type { Pack } from '../index.js';
import type { Authenticate } from './identity.js';
import type { Logger } from './logger.js';
import type { ClientLimits } from './net/limits.js';
import type { Zone } from './zone/types.js';

/** For `startServer`. */
export interface ServerOptions {
  /** One zone each, named as the pack is. A client that names no zone gets the first. */
  packs: readonly Pack[];
  /** Default: `127.0.0.1`. Any host but loopback needs `jwtSecret`, `authenticate` or `allowGuests`. */
  host?: string;
  /** Default: 3001. 0 picks a free one. */
  port?: number;
  /** An SQLite file, a `postgres://` address, or `:memory:` to keep nothing. Default: `./mobwright.db`. */
  db?: string;
  /** How many seconds a process that stops responding keeps its zones: from 1 to 3,600. Default: 10. */
  lease?: number;
  /** A `redis://` address, through which processes keep a character to one socket, and pass on `broadcast`s. */
  redis?: string;
  /** Called when a zone starts here with a new world: as the server starts, or at a takeover. */
  onZoneStart?(zone: Zone): void;
  /** Zone i uses seed + i in its first run on a database, and a seed made from that in each later one. Default: random. */
  seed?: number;
  /** Joining needs an HS256 token signed with it. Default: the environment's `MOBWRIGHT_JWT_SECRET`. */
  jwtSecret?: string;
  /** Decides who may join, in place of the token check. */
  authenticate?: Authenticate;
  /**
   * Lets other machines connect with no `jwtSecret` or `authenticate`, although anyone can then play as any character.
   */
  allowGuests?: boolean;
  /** Web pages that may connect besides the server's own, such as `http://localhost:5173`. */
  origins?: readonly string[];
  /** How many kills may wait for the database before attacks are refused. Default: 10,000. */
  maxPendingKills?: number;
  /** Limits on each client's messages, joins and buffers. */
  limits?: Partial<ClientLimits>;
  /** Default: JSON lines on standard error. */
  logger?: Logger;
}
