import { Socket } from 'node:net';
import { Kysely, PostgresDialect, type PostgresPool, type PostgresPoolClient } from 'kysely';
import pg from 'pg';
import { within } from '../deadline.js';
import { messageOf } from '../errors.js';
import type { Ledger } from './ledger.js';
import { migrate, type Tables } from './schema.js';
import { SqlLedger } from './sql-ledger.js';

/** How long a connection or a statement may go unanswered before the connection is given up for a new one. */
const PATIENCE_MS = 10_000;
const GOODBYE_MS = 1000;

/**
 * Set for each transaction, not each connection, so that a pooler may stand in between. A commit must be on disk
 * whatever the database's default, and a transaction that this end has given up must not keep its locks.
 */
const BEGIN = `begin isolation level read committed;
  set local synchronous_commit = on;
  set local statement_timeout = ${PATIENCE_MS};
  set local idle_in_transaction_session_timeout = ${PATIENCE_MS}`;

/** A new error, since the driver's carry the connection's settings, and its messages the user's name. */
function withoutCredentials(error: unknown): Error {
  return new Error(messageOf(error).replace(/\b(user|role) "[^"]*"/g, '$1 "…"'));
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

  constructor(connectionString: string) {
    // Every bigint in the ledger came from a JavaScript number.
    const types = new pg.TypeOverrides();
    types.setTypeParser(pg.types.builtins.INT8, Number);
    this.#pool = new pg.Pool({
      connectionString,
      types,
      fallback_application_name: 'mobwright',
      connectionTimeoutMillis: PATIENCE_MS,
      query_timeout: PATIENCE_MS,
      stream: () => this.#openSocket(),
    });
    // A lost connection fails the statement that meets it. Unheard, its event would end the process.
    this.#pool.on('error', () => {}).on('connect', (client) => client.on('error', () => {}));
  }

  async connect(): Promise<PostgresPoolClient> {
    const client = await this.#pool.connect().catch((error) => Promise.reject(withoutCredentials(error)));
    let failure: Error | undefined;
    async function query(sql: string, parameters: unknown[]): Promise<unknown> {
      // Not even a rollback follows a failure: closing the connection is one, and cannot hang.
      if (failure) throw failure;
      try {
        return await client.query(sql === 'begin' ? BEGIN : sql, parameters);
      } catch (error) {
        failure = withoutCredentials(error);
        throw failure;
      }
    }
    return { query: query as PostgresPoolClient['query'], release: () => client.release(failure) };
  }

  async end(): Promise<void> {
    await within(GOODBYE_MS, this.#pool.end());
    for (const socket of this.#sockets) socket.destroy();
  }

  #openSocket(): Socket {
    const socket = new Socket();
    this.#sockets.add(socket);
    return socket.on('close', () => this.#sockets.delete(socket));
  }
}

/** Opens the ledger in a PostgreSQL database, creating its tables if need be. */
export async function openPostgres(connectionString: string): Promise<Ledger> {
  const database = new Kysely<Tables>({ dialect: new PostgresDialect({ pool: new Connections(connectionString) }) });
  try {
    await migrate(database, 'postgres');
    return new SqlLedger(database);
  } catch (error) {
    await database.destroy();
    throw error;
  }
}
