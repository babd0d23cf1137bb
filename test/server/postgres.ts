import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { connect, createServer } from 'node:net';
import Libsql from 'libsql';
import pg from 'pg';
import { afterAll, beforeAll, describe, onTestFinished } from 'vitest';
import { whatToInstall } from '../../deploy/local/programs.js';
import { freePort, startPostgres } from '../../deploy/local/services.js';
import { tempDatabase } from './harness.js';

export { freePort, startPostgres as startCluster };

async function listening(server) {
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return server.address().port;
}

/** `describe` for tests that need those programs. Without them they are skipped with a notice, or fail under `CI=true`. */
export function describeWith(programs, name, tests) {
  const advice = whatToInstall(programs);
  const skipped = advice !== undefined && process.env.CI !== 'true';
  if (skipped) process.stderr.write(`Skipping "${name}": ${advice}\n`);
  describe.skipIf(skipped)(name, tests);
}

export const describeWithPostgres = (name, tests) => describeWith(['postgres'], name, tests);

/** Another program's connection to a database of either kind: a function from SQL to rows. */
export async function inspect(db) {
  if (!db.startsWith('postgres://')) {
    const file = new Libsql(db, { timeout: 10_000 });
    onTestFinished(() => void file.close());
    return async (sql) => (sql.startsWith('select') ? file.prepare(sql).all() : void file.exec(sql));
  }
  const types = { getTypeParser: (oid) => (oid === pg.types.builtins.INT8 ? Number : pg.types.getTypeParser(oid)) };
  const client = new pg.Client({ connectionString: db, types }).on('error', () => {});
  await client.connect();
  onTestFinished(() => client.end());
  return async (sql) => (await client.query(sql)).rows;
}

/** Inside a `describe`: makes empty databases, on the server at MOBWRIGHT_TEST_POSTGRES or else on a throwaway one. */
export function postgresDatabases() {
  let cluster = process.env.MOBWRIGHT_TEST_POSTGRES && { url: process.env.MOBWRIGHT_TEST_POSTGRES };
  beforeAll(async () => {
    cluster ||= await startPostgres();
  });
  afterAll(() => cluster?.remove?.());
  return async () => {
    const name = `mobwright_${randomUUID().slice(0, 8)}`;
    const admin = await inspect(cluster.url);
    await admin(`create database ${name}`);
    onTestFinished(async () => void (await admin(`drop database ${name} with (force)`)));
    return Object.assign(new URL(cluster.url), { pathname: name }).href;
  };
}

/** Runs `tests(newDatabase, kind)` once for each kind of database. */
export function describeOnEachDatabase(tests) {
  describe('on SQLite', () => tests(async () => tempDatabase(), 'sqlite'));
  describeWithPostgres('on PostgreSQL', () => tests(postgresDatabases(), 'postgres'));
}

/** A network between the server and its test database. `atCommit` says what happens to the next commit. */
export async function unreliableLink(db) {
  const { hostname, port } = new URL(db);
  const sockets = [];
  const link = { url: '', atCommit: undefined };
  const relay = createServer((near) => {
    const far = connect(Number(port), hostname).setNoDelay();
    sockets.push(near.setNoDelay(), far);
    let fault = '';
    near.on('data', (bytes) => {
      if (link.atCommit && bytes.includes('commit\0')) [fault, link.atCommit] = [link.atCommit, undefined];
      if (fault !== 'hang') far.write(bytes);
    });
    far.on('data', (bytes) => {
      if (fault === 'lose the answer') near.destroy();
      else if (fault !== 'hang') near.write(bytes);
    });
    // A hung link passes nothing on, not even that one end has gone.
    near.on('error', () => {}).on('close', () => fault === 'hang' || far.destroy());
    far.on('error', () => {}).on('close', () => fault === 'hang' || near.destroy());
  });
  link.url = Object.assign(new URL(db), { hostname: '127.0.0.1', port: await listening(relay) }).href;
  onTestFinished(() => {
    for (const socket of sockets) socket.destroy();
    relay.close();
  });
  return link;
}
