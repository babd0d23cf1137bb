import { Socket } from 'node:net';
import { Kysely, PostgresDialect, type PostgresPool, type PostgresPoolClient } from 'kysely';
import pg from 'pg';
import { messageOf } from '../errors.js';
import { withTimeout } from '../timeout.js';
import { type Ledger, RejectedWriteError } from './ledger.js';
import { type Database, migrate, type Tables } from './schema.js';
import { SqlLeases } from './sql-leases.js';
import { SqlLedger } from './sql-ledger.js';

/** How long a connection attempt or a statement may take before the connection is replaced. */
const TIMEOUT_MS = 10_000;
const MIN_TIMEOUT_MS = 2000;
const CLOSE_TIMEOUT_MS = 1000;
/** One connection writes. The others load joining characters, who all arrive at once after a takeover. */
const MAX_CONNECTIONS = 3;
/** The SQLSTATE classes caused by a write's content: bad data, a constraint, a size limit, or a trigger's `raise`. */
const REJECTED_WRITE = /^(22|23|54|P0)\w{3}$/;
const UNTRUSTED_CERTIFICATE = /CERT|^UNABLE_TO_VERIFY_LEAF_SIGNATURE$/;
const TLS_ADVICE =
  '. Unlike psql, the "pg" package verifies the certificate and its host name even with sslmode=require. ' +
  "Add sslrootcert=FILE with your provider's CA certificate, or use sslmode=no-verify to encrypt without verifying";

/**
 * Parses bigints as numbers, which is exact because all of the ledger's were written from numbers. It is set for this
 * pool only, so the game's own connections are not affected.
 */
const TYPES = {
  getTypeParser: (oid: number) => (oid === pg.types.builtins.INT8 ? Number : pg.types.getTypeParser(oid)),
};

/**
 * The SQL that begins each transaction. Settings are made for the transaction, not the connection, so that they work
 * through a pooler such as PgBouncer. Commits must reach the disk whatever the database's default. If a process freezes
 * in a transaction, it must lose its locks before its leases expire, and before other processes time out waiting for
 * them.
 */
function beginning(timeoutMs: number, leaseMs: number): string {
  return `begin isolation level read committed;
    set local synchronous_commit = on;
    set local statement_timeout = ${Math.ceil(timeoutMs)};
    set local idle_in_transaction_session_timeout = ${Math.ceil(Math.min(TIMEOUT_MS, leaseMs) / 2)}`;
}

/**
 * Returns a new error that is safe to log. The driver's errors hold the connection's settings, and its messages name
 * the user.
 */
function withoutCredentials(error: unknown): Error {
  const message = messageOf(error).replace(/\b(user|role) "[^"]*"/g, '$1 "…"');
  const { code = '' } = error as { code?: string };
  if (REJECTED_WRITE.test(code)) return new RejectedWriteError(message);
  return new Error(UNTRUSTED_CERTIFICATE.test(code) ? message + TLS_ADVICE : message);
}

/** Returns an address without its credentials, for logs. */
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
    // A lost connection already fails the next statement. Without these listeners, its `error` event would also end the
    // process.
    this.#pool.on('error', () => {}).on('connect', (client) => client.on('error', () => {}));
  }

  async connect(): Promise<PostgresPoolClient> {
    const client = await this.#pool.connect().catch((error) => Promise.reject(withoutCredentials(error)));
    const begin = this.#begin;
    let failure: Error | undefined;
    async function query(sql: string, parameters: unknown[]): Promise<unknown> {
      // After a failure nothing more is sent, not even a rollback, which could hang. Closing the connection rolls back.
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
  // Leases use their own pool, with a timeout short enough to retry on a new connection before the lease expires.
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
