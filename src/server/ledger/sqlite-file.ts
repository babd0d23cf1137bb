import { accessSync, constants, existsSync, statSync } from 'node:fs';
import { dirname } from 'node:path';
import { Kysely, type SqliteDatabase, SqliteDialect, type SqliteStatement } from 'kysely';
import Libsql from 'libsql';
import { IN_MEMORY, type Ledger, RejectedWriteError } from './ledger.js';
import { migrate, type Tables } from './schema.js';
import { SqlLeases } from './sql-leases.js';
import { SqlLedger } from './sql-ledger.js';

/** How long a call waits for another program's lock before it fails, and is tried again. */
const LOCK_WAIT_MS = 250;
/**
 * The same wait while the file is being opened. It is longer because a failure then is fatal, and another server may be
 * migrating the file.
 */
const OPENING_WAIT_MS = 5000;
/** The result codes that are caused by a write's content. */
const REJECTED_WRITE = /^SQLITE_(CONSTRAINT|TOOBIG|MISMATCH)/;

function flagRejectedWrites(statement: SqliteStatement): SqliteStatement {
  function attempt<Result>(call: () => Result): Result {
    try {
      return call();
    } catch (error) {
      const { code = '', message } = error as NodeJS.ErrnoException;
      throw REJECTED_WRITE.test(code) ? new RejectedWriteError(message) : error;
    }
  }
  return {
    reader: statement.reader,
    run: (parameters) => attempt(() => statement.run(parameters)),
    all: (parameters) => attempt(() => statement.all(parameters)),
    iterate: (parameters) => statement.iterate(parameters),
  };
}

/**
 * Adapts libsql for Kysely. libsql never resets a prepared statement that failed on another program's lock, and every
 * later commit then fails. So each transaction takes its lock at the start with `exec`, which prepares no statement.
 */
function forKysely(file: Libsql.Database): SqliteDatabase {
  const begin: SqliteStatement = {
    reader: false,
    run() {
      file.exec('begin immediate');
      return { changes: 0, lastInsertRowid: 0 };
    },
    all: () => [],
    iterate: () => [].values(),
  };
  return {
    prepare: (sql) => (sql === 'begin' ? begin : flagRejectedWrites(file.prepare(sql) as SqliteStatement)),
    get inTransaction() {
      return file.inTransaction;
    },
    close() {
      // libsql closes the file only once its statements are garbage-collected. Checkpoint the write-ahead log now, so
      // that the main file is complete.
      try {
        file.exec('pragma wal_checkpoint(truncate)');
      } finally {
        file.close();
      }
    },
  };
}

/** Throws a specific error for a path that cannot be used. SQLite says only "unable to open", whatever the cause. */
function checkPath(path: string): void {
  const folder = dirname(path);
  if (!existsSync(folder) || !statSync(folder).isDirectory()) throw new Error(`there is no folder ${folder}`);
  if (existsSync(path) && statSync(path).isDirectory()) throw new Error('it is a folder; name a file in it');
  accessSync(folder, constants.W_OK);
  if (existsSync(path)) accessSync(path, constants.R_OK | constants.W_OK);
}

/** Opens or creates the ledger on the calling thread, which then waits for the disk. */
export async function openSqliteFile(path: string, leaseMs: number): Promise<Ledger> {
  if (path !== IN_MEMORY) checkPath(path);
  const file = new Libsql(path, { timeout: OPENING_WAIT_MS });
  try {
    const database = new Kysely<Tables>({ dialect: new SqliteDialect({ database: forKysely(file) }) });
    await migrate(database, 'sqlite');
    file.exec('pragma journal_mode = wal; pragma synchronous = full');
    const leases = new SqlLeases(database, 'sqlite', leaseMs);
    await leases.freeAbandoned();
    file.exec(`pragma busy_timeout = ${LOCK_WAIT_MS}`);
    return new SqlLedger(database, leases, () => database.destroy());
  } catch (error) {
    file.close();
    throw error;
  }
}
