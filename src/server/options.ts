import type { Pack } from '../index.js';

/** The part of pino's interface that the server uses. `console` fits too. */
export interface Logger {
  info(fields: object, message: string): void;
  warn(fields: object, message: string): void;
  error(fields: object, message: string): void;
}

export interface ServerOptions {
  /** One zone each, named as the pack is. A client that names no zone gets the first. */
  packs: readonly Pack[];
  /** Default: `127.0.0.1`. Any host but loopback needs `allowGuests`. */
  host?: string;
  /** Default: 3001. 0 picks a free one. */
  port?: number;
  /** An SQLite file, or `:memory:` to keep nothing. Default: `./mobwright.db`. */
  db?: string;
  /** Zone i uses seed + i. Default: random. */
  seed?: number;
  /** Lets other machines in, directly or through a proxy, although anyone can then play as any character. */
  allowGuests?: boolean;
  /** Web pages that may connect besides the server's own, such as `http://localhost:5173`. */
  origins?: readonly string[];
  /** How many kills may wait for the database before attacks are refused. Default: 10,000. */
  maxPendingKills?: number;
  /** Default: JSON lines on standard error. */
  logger?: Logger;
}
