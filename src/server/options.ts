import type { AnySystem, DamageFormula, Pack } from '../index.js';
import type { GameHooks, GameRequest } from './game/game-types.js';
import type { Authenticate } from './identity.js';
import type { Logger } from './logger.js';
import type { ClientLimits } from './net/limits.js';
import type { Decorate } from './zone/broadcaster.js';

/** For `startServer`. `Payloads` is inferred from the schemas of `requests`. */
export interface ServerOptions<Payloads = Record<string, unknown>> extends GameHooks {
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
  /**
   * The address at which clients reach this process, for when another one transfers a character to a zone of this one.
   * Default: the one that it listens on, which is not given to a client that came through a proxy.
   */
  publicUrl?: string;
  /** The game's own requests, by event name. Only a socket that has joined can make one. */
  requests?: { [Event in keyof Payloads]: GameRequest<Payloads[Event]> };
  /** Decides every swing in every zone, as in `createWorld`. */
  damageFormula?: DamageFormula;
  /** The game's own rules, from `defineSystem`. Each zone has a state of its own for each, which is not stored. */
  systems?: readonly AnySystem[];
  /** Adds the game's own fields to each `enemy:*` event. It may read the world, but not change it. */
  decorate?: Decorate;
  /** If false, a zone steps even while nobody is in it. Default: true. */
  sleep?: boolean;
  /** Turns on the routes that `mobwright admin` uses. Default: the environment's `MOBWRIGHT_ADMIN_SECRET`. */
  adminSecret?: string;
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
  /** How many kills may wait for the database before attacks are refused, and how many transactions. Default: 10,000. */
  maxPendingKills?: number;
  /** Limits on each client's messages, joins and buffers. */
  limits?: Partial<ClientLimits>;
  /** Default: JSON lines on standard error. */
  logger?: Logger;
}
