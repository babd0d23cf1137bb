import { Socket } from 'node:net';
import { Kysely, PostgresDialect, type PostgresPool, type PostgresPoolClient } from 'kysely';
import pg from 'pg';
import { messageOf } from '../errors.js';
import { withTimeout } from '../timeout.js';
import { type Ledger, RejectedWriteError } from './ledger.js';
import { type Database, migrate, type Tables } from './schema.js';
import { SqlLeases } from './sql-leases.js';
import { SqlLedger } from './sql-ledger.js';

/** How long a connection or a statement may go unanswered before the connection is given up for a new one. */
const TIMEOUT_MS = 10_000;
const MIN_TIMEOUT_MS = 2000;
const CLOSE_TIMEOUT_MS = 1000;
/** One writes, and the others read for joins, which come all at once after a takeover. */
const MAX_CONNECTIONS = 3;
/** The SQLSTATE classes that blame a write's content: bad data, a constraint, a size limit, or a trigger's `raise`. */
const REJECTED_WRITE = /^(22|23|54|P0)\w{3}$/;
const UNTRUSTED_CERTIFICATE = /CERT|^UNABLE_TO_VERIFY_LEAF_SIGNATURE$/;
const TLS_ADVICE =
  '. Unlike psql, the "pg" package verifies the certificate and its host name even with sslmode=require. ' +
  "Add sslrootcert=FILE with your provider's CA certificate, or use sslmode=no-verify to encrypt without verifying";

/** Every bigint in the ledger came from a JavaScript number. The game's own connections keep their parsers. */
const TYPES = {
  getTypeParser: (oid: number) => (oid === pg.types.builtins.INT8 ? Number : pg.types.getTypeParser(oid)),
};

/**
 * Set for each transaction, not each connection, so that a pooler may stand in between. A commit must be on disk
 * whatever the database's default. A process that is frozen or cut off in the middle of a transaction must lose its
 * locks before its leases end, and before anyone who waits for them runs out of patience.
 */
function beginning(timeoutMs: number, leaseMs: number): string {
  return `begin isolation level read committed;
    set local synchronous_commit = on;
    set local statement_timeout = ${Math.ceil(timeoutMs)};
    set local idle_in_transaction_session_timeout = ${Math.ceil(Math.min(TIMEOUT_MS, leaseMs) / 2)}`;
}

/** A new error, since the driver's carry the connection's settings, and its messages the user's name. */
function withoutCredentials(error: unknown): Error {
  const message = messageOf(error).replace(/\b(user|role) "[^"]*"/g, '$1 "…"');
  const { code = '' } = error as { code?: string };
  if (REJECTED_WRITE.test(code)) return new RejectedWriteError(message);
  return new Error(UNTRUSTED_CERTIFICATE.test(code) ? message + TLS_ADVICE : message);
}

/** Where an address leads, without its credentials. */
export function describePostgres(connectionString: string): string {
  const { host, port } = new pg.Client({ connectionString });
  const database = /^[^/]*\/\/[^/?]*(\/[^?]*)?/.exec(connectionString)?.[1] ?? '';
  return `postgres://${host}:${port}${database}`;
}

/** A pool that never reuses a connection whose state is unknown, and that closes even if the database hangs. */
class Connections implements PostgresPool {
  readonly #pool: pg.Pool;
  readonly #sockets = new Set<Socket>();
  readonly #begin: string;

  constructor(connectionString: string, timeoutMs: number, leaseMs: number) {
    this.#begin = beginning(timeoutMs, leaseMs);
    this.#pool = new pg.Pool({
      connectionString,
      types: TYPES,
      max: MAX_CONNECTIONS,
      fallback_application_name: 'mobwright',
      connectionTimeoutMillis: timeoutMs,
      query_timeout: timeoutMs,
      stream: () => this.#openSocket(),
    });
    // A lost connection fails the statement that meets it. Unheard, its event would end the process.
    this.#pool.on('error', () => {}).on('connect', (client) => client.on('error', () => {}));
  }

  async connect(): Promise<PostgresPoolClient> {
    const client = await this.#pool.connect().catch((error) => Promise.reject(withoutCredentials(error)));
    const begin = this.#begin;
    let failure: Error | undefined;
    async function query(sql: string, parameters: unknown[]): Promise<unknown> {
      // Not even a rollback follows a failure: closing the connection is one, and cannot hang.
      if (failure) throw failure;
      try {
        return await client.query(sql === 'begin' ? begin : sql, parameters);
      } catch (error) {
        failure = withoutCredentials(error);
        throw failure;
      }
    }
    return { query: query as PostgresPoolClient['query'], release: () => client.release(failure) };
  }

  async end(): Promise<void> {
    await withTimeout(CLOSE_TIMEOUT_MS, this.#pool.end());
    for (const socket of this.#sockets) socket.destroy();
  }

  #openSocket(): Socket {
    const socket = new Socket();
    this.#sockets.add(socket);
    return socket.on('close', () => this.#sockets.delete(socket));
  }
}

/** Opens the ledger in a PostgreSQL database, creating its tables if need be. */
export async function openPostgres(connectionString: string, leaseMs: number): Promise<Ledger> {
  const connect = (timeoutMs: number): Database =>
    new Kysely<Tables>({
      dialect: new PostgresDialect({ pool: new Connections(connectionString, timeoutMs, leaseMs) }),
    });
  const database = connect(TIMEOUT_MS);
  // Leases give a silent connection up soon enough for another to renew in time.
  const urgent = connect(Math.min(TIMEOUT_MS, Math.max(MIN_TIMEOUT_MS, leaseMs / 4)));
  const close = async (): Promise<void> => void (await Promise.all([database.destroy(), urgent.destroy()]));
  try {
    await migrate(database, 'postgres');
    const leases = new SqlLeases(urgent, 'postgres', leaseMs);
    await leases.freeAbandoned();
    return new SqlLedger(database, leases, close);
  } catch (error) {
    await close();
    throw error;
  }
}
