import { accessSync, constants, existsSync, statSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { Kysely, type SqliteDatabase, SqliteDialect, type SqliteStatement } from 'kysely';
import Libsql from 'libsql';
import { messageOf, ServerError } from '../errors.js';
import type { Ledger } from './ledger.js';
import { migrate, type Tables } from './schema.js';
import { SqlLedger } from './sql-ledger.js';

const IN_MEMORY = ':memory:';

/**
 * libsql never resets a prepared statement that met another program's lock, and every later commit then fails. So a
 * transaction takes its lock at the start, through `exec`, which leaves no statement behind.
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
    prepare: (sql) => (sql === 'begin' ? begin : (file.prepare(sql) as SqliteStatement)),
    get inTransaction() {
      return file.inTransaction;
    },
    close() {
      // libsql closes only once its statements are collected: fold the log in now, so that the one file holds it all.
      try {
        file.exec('pragma wal_checkpoint(truncate)');
      } finally {
        file.close();
      }
    },
  };
}

/** SQLite says only "unable to open", whatever the cause. */
function checkPath(path: string): void {
  const folder = dirname(path);
  if (!existsSync(folder) || !statSync(folder).isDirectory()) throw new Error(`there is no folder ${folder}`);
  if (existsSync(path) && statSync(path).isDirectory()) throw new Error('it is a folder; name a file in it');
  accessSync(folder, constants.W_OK);
  if (existsSync(path)) accessSync(path, constants.R_OK | constants.W_OK);
}

/** Opens or creates the ledger in an SQLite file. */
export async function openSqliteLedger(name: string): Promise<Ledger> {
  // The rest of an address may hold a password, so it is not repeated.
  const scheme = /^([a-z][a-z\d+.-]+):\/\//i.exec(name)?.[1];
  if (scheme) throw new ServerError('options', `The database must be an SQLite file, not a ${scheme}:// address.`);

  const path = name === IN_MEMORY ? name : resolve(name);
  let file: Libsql.Database | undefined;
  try {
    if (path !== IN_MEMORY) checkPath(path);
    // No waiting for locks: calls are synchronous, so the world would wait too. The bookkeeper retries instead.
    file = new Libsql(path, { timeout: 0 });
    const database = new Kysely<Tables>({ dialect: new SqliteDialect({ database: forKysely(file) }) });
    await migrate(database);
    file.exec('pragma journal_mode = wal; pragma synchronous = full');
    return new SqlLedger(database);
  } catch (cause) {
    file?.close();
    throw new ServerError('database', `Cannot use the database ${path}: ${messageOf(cause)}.`, { cause });
  }
}
