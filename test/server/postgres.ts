import { execFile } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { chownSync, existsSync, mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { connect, createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { promisify } from 'node:util';
import Libsql from 'libsql';
import pg from 'pg';
import { afterAll, beforeAll, describe, onTestFinished } from 'vitest';
import { tempDatabase } from './harness.js';

const run = promisify(execFile);
const DEBIAN = '/usr/lib/postgresql';
const programs = [
  ...(process.env.PATH ?? '').split(delimiter),
  ...(existsSync(DEBIAN) ? readdirSync(DEBIAN).map((version) => join(DEBIAN, version, 'bin')) : []),
].find((folder) => existsSync(join(folder, 'postgres')) && existsSync(join(folder, 'initdb')));
const HOW_TO_GET_IT = 'Install it (apt install postgresql, brew install postgresql) and put initdb on the PATH.';

async function listening(server) {
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return server.address().port;
}

export async function freePort() {
  const server = createServer();
  const port = await listening(server);
  await once(server.close(), 'close');
  return port;
}

/** A throwaway PostgreSQL on a free loopback port. */
export async function startCluster() {
  if (!programs) throw new Error(`PostgreSQL was not found. ${HOW_TO_GET_IT}`);
  const folder = mkdtempSync(join(tmpdir(), 'mobwright-pg-'));
  const options = { cwd: folder };
  // PostgreSQL refuses to run as root.
  if (process.getuid?.() === 0) {
    const [uid, gid] = await Promise.all(
      ['-u', '-g'].map(async (id) => Number((await run('id', [id, 'postgres'])).stdout)),
    );
    chownSync(folder, uid, gid);
    Object.assign(options, { uid, gid });
  }
  const control = (...args) => run(join(programs, 'pg_ctl'), ['-D', 'data', '-w', ...args], options);
  await run(join(programs, 'initdb'), '-D data -U postgres -A trust -E UTF8 --no-locale --no-sync'.split(' '), options);
  const port = await freePort();
  const cluster = {
    url: `postgres://postgres@127.0.0.1:${port}/postgres`,
    start: () => control('-l', 'log', '-o', `-h 127.0.0.1 -p ${port} -c unix_socket_directories=`, 'start'),
    /** As in a crash: no checkpoint and no goodbye. */
    stop: () => control('-m', 'immediate', 'stop'),
    async remove() {
      await cluster.stop().catch(() => {});
      rmSync(folder, { recursive: true, force: true });
    },
  };
  await cluster.start();
  return cluster;
}

/** `describe` for tests that need PostgreSQL. Without it they are skipped with a notice, or fail under `CI=true`. */
export function describeWithPostgres(name, tests) {
  const skipped = !programs && process.env.CI !== 'true';
  if (skipped) process.stderr.write(`Skipping "${name}": PostgreSQL was not found. ${HOW_TO_GET_IT}\n`);
  describe.skipIf(skipped)(name, tests);
}

/** Another program's connection to a database of either kind: a function from SQL to rows. */
export async function inspect(db) {
  if (!db.startsWith('postgres://')) {
    const file = new Libsql(db, { timeout: 10_000 });
    onTestFinished(() => void file.close());
    return async (sql) => (sql.startsWith('select') ? file.prepare(sql).all() : void file.exec(sql));
  }
  const types = new pg.TypeOverrides();
  types.setTypeParser(pg.types.builtins.INT8, Number);
  const client = new pg.Client({ connectionString: db, types }).on('error', () => {});
  await client.connect();
  onTestFinished(() => client.end());
  return async (sql) => (await client.query(sql)).rows;
}

/** Inside a `describe`: makes empty databases, on the server at MOBWRIGHT_TEST_POSTGRES or else on a throwaway one. */
export function postgresDatabases() {
  let cluster = process.env.MOBWRIGHT_TEST_POSTGRES && { url: process.env.MOBWRIGHT_TEST_POSTGRES };
  beforeAll(async () => {
    cluster ||= await startCluster();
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
