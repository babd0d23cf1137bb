import { resolve } from 'node:path';
import { messageOf, ServerError } from '../errors.js';
import { needingPackages } from '../optional-packages.js';
import { IN_MEMORY, type Ledger } from './ledger.js';
import { SqliteLedger } from './sqlite.js';

const POSTGRES = /^postgres(ql)?:\/\//i;
/**
 * Matches an unsupported or mistyped address. If it were treated as a file name, its password would appear in error
 * messages.
 */
const ADDRESS = /:\/\/|^postgres(ql)?:|:[^/\\]*@|\b(host|dbname|password)\s*=/i;
/** Matches an `@` after the host, which means that the password contains an unescaped `/`, `?` or `#`. */
const SPLIT_PASSWORD = /^[^/]*\/\/[^/?#]*[/?#].*@/s;

const INSTALL = 'PostgreSQL needs the package "pg". Install it with: npm install pg';
const POSTGRES_FORM =
  'The database address must read postgres://USER:PASSWORD@HOST:PORT/DATABASE, ' +
  'with any / ? # @ or % inside a part percent-encoded.';

interface Source {
  /** Names the database in logs and errors: never with credentials. */
  label: string;
  open(): Promise<Ledger>;
}

async function postgresSource(address: string, leaseMs: number): Promise<Source> {
  if (SPLIT_PASSWORD.test(address)) throw new ServerError('options', POSTGRES_FORM);
  const { describePostgres, openPostgres } = await needingPackages(import('./postgres.js'), INSTALL);
  try {
    return { label: describePostgres(address), open: () => openPostgres(address, leaseMs) };
  } catch (error) {
    // The address may name certificates, which are read as it is parsed.
    const unreadable = (error as NodeJS.ErrnoException).syscall !== undefined;
    throw new ServerError('options', unreadable ? `In the database address: ${messageOf(error)}.` : POSTGRES_FORM);
  }
}

function sqliteSource(name: string, leaseMs: number): Source {
  if (ADDRESS.test(name)) {
    throw new ServerError('options', 'The database must be an SQLite file, or an address that begins postgres://.');
  }
  // An in-memory database never waits for a disk, so it needs no worker thread.
  if (name === IN_MEMORY)
    return { label: name, open: async () => (await import('./sqlite-file.js')).openSqliteFile(name, leaseMs) };
  const path = resolve(name);
  return { label: path, open: () => SqliteLedger.open(path, leaseMs) };
}

/** Opens what `--db` names, and brings its tables up to date. */
export async function openLedger(db: string, leaseMs: number): Promise<{ ledger: Ledger; label: string }> {
  const { label, open } = POSTGRES.test(db.trim())
    ? await postgresSource(db.trim(), leaseMs)
    : sqliteSource(db, leaseMs);
  try {
    return { ledger: await open(), label };
  } catch (error) {
    throw new ServerError('database', `Cannot use the database ${label}: ${messageOf(error)}.`);
  }
}
