import { existsSync, readdirSync } from 'node:fs';
import { delimiter, join } from 'node:path';

const DEBIAN_POSTGRES = '/usr/lib/postgresql';

/** @type {Record<string, { apt: string, brew: string }>} */
const PACKAGES = {
  postgres: { apt: 'postgresql', brew: 'postgresql' },
  'redis-server': { apt: 'redis-server', brew: 'redis' },
  haproxy: { apt: 'haproxy', brew: 'haproxy' },
  pgbouncer: { apt: 'pgbouncer', brew: 'pgbouncer' },
};

/**
 * Debian keeps HAProxy off an ordinary user's PATH, and PostgreSQL off everyone's.
 * @param {string} program
 */
function folderOf(program) {
  const versions = existsSync(DEBIAN_POSTGRES)
    ? readdirSync(DEBIAN_POSTGRES).sort((a, b) => Number(b) - Number(a))
    : [];
  return [
    ...(process.env.PATH ?? '').split(delimiter),
    '/usr/sbin',
    ...versions.map((version) => join(DEBIAN_POSTGRES, version, 'bin')),
  ].find((folder) => existsSync(join(folder, program)));
}

/** How to get those of the programs that are missing; undefined if none is. */
export function whatToInstall(programs = ['postgres', 'redis-server', 'haproxy']) {
  const missing = programs.filter((program) => !folderOf(program));
  if (missing.length === 0) return undefined;
  /** @param {'apt' | 'brew'} manager */
  const command = (manager) => `${manager} install ${missing.map((name) => PACKAGES[name][manager]).join(' ')}`;
  return `Cannot find ${missing.join(', ')}. Run "sudo ${command('apt')}" or "${command('brew')}".`;
}

/**
 * The folder that holds a program.
 * @param {string} program
 */
export function locate(program) {
  const folder = folderOf(program);
  if (!folder) throw new Error(whatToInstall([program]));
  return folder;
}
