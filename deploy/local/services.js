import { execFile, spawn } from 'node:child_process';
import { randomInt } from 'node:crypto';
import { once } from 'node:events';
import { chownSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { connect, createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { locate } from './programs.js';

/** @import { ChildProcess } from 'node:child_process' */

const run = promisify(execFile);
const MAIN = fileURLToPath(new URL('../../dist/cli/main.js', import.meta.url));
const PROXY_CONFIG = fileURLToPath(new URL('../haproxy.cfg', import.meta.url));
/** @type {Set<number>} */
const givenOut = new Set();

/** Below the range from which systems hand out ports, so that nothing takes it while its service restarts. */
export async function freePort() {
  for (;;) {
    const port = randomInt(10_000, 32_000);
    if (givenOut.has(port)) continue;
    givenOut.add(port);
    const server = createServer().listen(port, '127.0.0.1');
    if (!(await once(server, 'listening').catch(() => false))) continue;
    await once(server.close(), 'close');
    return port;
  }
}

/** @param {number} port */
async function answers(port) {
  const socket = connect(port, '127.0.0.1');
  const connected = await once(socket, 'connect').catch(() => false);
  socket.destroy();
  return connected !== false;
}

/** A program that listens on a loopback port, and can be started again after it has ended. */
export class Service {
  /** All that it has written, over every start. */
  output = '';
  /** @type {(text: string) => void} */
  onOutput = () => {};
  #launch;
  /** @type {ChildProcess | undefined} */
  #child;
  /** @type {Promise<number | null> | undefined} */
  #ended;

  /**
   * @param {number} port
   * @param {string} command
   * @param {string[]} args
   * @param {Record<string, string>} [env]
   */
  constructor(port, command, args, env = {}) {
    this.port = port;
    this.#launch = () => spawn(command, args, { env: { ...process.env, ...env }, stdio: ['ignore', 'pipe', 'pipe'] });
  }

  get pid() {
    return this.#child?.pid;
  }

  get alive() {
    return this.#child?.exitCode === null && this.#child.signalCode === null;
  }

  /** Resolves once it listens. */
  async start() {
    const child = this.#launch();
    this.#child = child;
    this.#ended = once(child, 'close').then(() => child.exitCode);
    for (const stream of [child.stdout, child.stderr]) {
      stream.setEncoding('utf8').on('data', (/** @type {string} */ text) => {
        this.output += text;
        this.onOutput(text);
      });
    }
    while (!(await answers(this.port))) {
      if (!this.alive) {
        await this.#ended;
        throw new Error(`${child.spawnfile} did not start:\n${this.output.slice(-2000)}`);
      }
      await sleep(25);
    }
    return this;
  }

  /** @param {NodeJS.Signals} name */
  signal(name) {
    this.#child?.kill(name);
  }

  /**
   * Resolves to its exit code.
   * @param {NodeJS.Signals} [signal]
   */
  async stop(signal = 'SIGKILL') {
    this.signal(signal);
    return this.#ended;
  }
}

/** A throwaway PostgreSQL, already started. */
export async function startPostgres() {
  const programs = locate('postgres');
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
  /** @param {...string} args */
  const control = (...args) => run(join(programs, 'pg_ctl'), ['-D', 'data', '-w', ...args], options);
  const port = await freePort();
  const postgres = {
    url: `postgres://postgres@127.0.0.1:${port}/postgres`,
    folder: join(folder, 'data'),
    start: () => control('-l', 'log', '-o', `-h 127.0.0.1 -p ${port} -c unix_socket_directories=`, 'start'),
    /** As in a crash: no checkpoint and no goodbye. */
    stop: () => control('-m', 'immediate', 'stop'),
    async remove() {
      await postgres.stop().catch(() => {});
      rmSync(folder, { recursive: true, force: true });
    },
  };
  try {
    const settings = '-D data -U postgres -A trust -E UTF8 --no-locale --no-sync';
    await run(join(programs, 'initdb'), settings.split(' '), options);
    await postgres.start();
  } catch (error) {
    await postgres.remove();
    throw error;
  }
  return postgres;
}

/**
 * PgBouncer in transaction mode, in front of one database. Its clients share two connections.
 * @param {string} database
 */
export async function poolerService(database) {
  const { hostname, port: databasePort, pathname, username } = new URL(database);
  const port = await freePort();
  const folder = mkdtempSync(join(tmpdir(), 'mobwright-pooler-'));
  const settings = join(folder, 'pgbouncer.ini');
  const lines = [
    '[databases]',
    `game = host=${hostname} port=${databasePort} dbname=${pathname.slice(1)} user=${username}`,
    '[pgbouncer]',
    'listen_addr = 127.0.0.1',
    `listen_port = ${port}`,
    'unix_socket_dir =',
    'auth_type = any',
    'pool_mode = transaction',
    'default_pool_size = 2',
  ];
  writeFileSync(settings, lines.join('\n'));
  // It too refuses to run as root.
  const user = process.getuid?.() === 0 ? ['--user', 'nobody'] : [];
  const service = new Service(port, join(locate('pgbouncer'), 'pgbouncer'), [...user, settings]);
  async function remove() {
    await service.stop();
    rmSync(folder, { recursive: true, force: true });
  }
  return Object.assign(service, { url: `postgres://${username}@127.0.0.1:${port}/game`, remove });
}

/**
 * A Redis that keeps nothing.
 * @param {string[]} [args]
 */
export async function redisService(args = []) {
  const port = await freePort();
  const settings = ['--bind', '127.0.0.1', '--port', `${port}`, '--save', '', '--dir', tmpdir(), ...args];
  const service = new Service(port, join(locate('redis-server'), 'redis-server'), settings);
  return Object.assign(service, { url: `redis://127.0.0.1:${port}` });
}

/**
 * `mobwright serve`.
 * @param {string[]} args
 * @param {string[]} [nodeArgs]
 */
export async function serverService(args, nodeArgs = []) {
  const port = await freePort();
  const service = new Service(port, process.execPath, [...nodeArgs, MAIN, 'serve', '--port', `${port}`, ...args]);
  return Object.assign(service, { url: `http://127.0.0.1:${port}` });
}

/**
 * HAProxy with `deploy/haproxy.cfg`, in front of two servers.
 * @param {{ port: number }[]} servers
 * @param {{ port?: number, env?: Record<string, string> }} [options]
 */
export async function proxyService([a, b], { port, env } = {}) {
  port ||= await freePort();
  const service = new Service(port, join(locate('haproxy'), 'haproxy'), ['-db', '-f', PROXY_CONFIG], {
    MOBWRIGHT_BIND: `127.0.0.1:${port}`,
    MOBWRIGHT_WAITING_ROOM: `127.0.0.1:${await freePort()}`,
    MOBWRIGHT_SERVER_A: `127.0.0.1:${a.port}`,
    MOBWRIGHT_SERVER_B: `127.0.0.1:${b.port}`,
    ...env,
  });
  return Object.assign(service, { url: `http://127.0.0.1:${port}` });
}
