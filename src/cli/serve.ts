import { existsSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { type Command, Option } from 'commander';
import { messageOf, ServerError } from '../server/errors.js';
import type { Authenticate } from '../server/index.js';
import { PACK_HELP, readDuration, readSeed, repeated, wholeNumber } from './arguments.js';
import { PackWatcher } from './watch.js';

/** Time for the last lines of the log to be written. */
const EXIT_DELAY_MS = 500;

interface Flags {
  host: string;
  port: number;
  db: string;
  lease?: string;
  redis?: string;
  seed?: number;
  auth?: string;
  allowGuests?: boolean;
  origin?: string[];
  watch?: boolean;
  record?: string;
}

async function loadAuthenticate(file: string): Promise<Authenticate> {
  if (!existsSync(file)) throw new ServerError('options', `--auth ${file}: no such file.`);
  const module = await import(pathToFileURL(file).href).catch((error) => {
    throw new ServerError('options', `--auth ${file} cannot be loaded: ${messageOf(error)}`);
  });
  const found = [module.authenticate, module.default, module.default?.authenticate].find(
    (exported) => typeof exported === 'function',
  );
  if (found) return found;
  throw new ServerError('options', `--auth ${file} must export a function, as its default or as "authenticate".`);
}

async function serve(names: string[], { origin: origins, auth, watch, record, ...flags }: Flags): Promise<void> {
  const refuseLease = (why: string): never => {
    throw new ServerError('options', `--lease: ${why}`);
  };
  const lease = flags.lease === undefined ? undefined : await readDuration(flags.lease, refuseLease);
  const sources = (names.length > 0 ? names : ['meadow']).map((name) => new PackWatcher(name));
  const packs = [];
  for (const source of sources) packs.push(await source.load());
  const authenticate = auth === undefined ? undefined : await loadAuthenticate(auth);
  const { startServer } = await import('../server/index.js');
  const logger = (await import('../server/standard-log.js')).standardLog();
  for (const [index, { notes }] of sources.entries()) {
    if (notes.length > 0) logger.info({ zone: packs[index].name, notes }, 'read the included files');
  }
  // These handlers are never removed. Under `npm start`, one Ctrl+C arrives twice, and the second signal must not end
  // the process while it drains.
  const stopped = new Promise((resolve) => process.on('SIGINT', resolve).on('SIGTERM', resolve).on('SIGHUP', resolve));
  const server = await startServer({ packs, origins, authenticate, logger, ...flags, lease });
  try {
    if (record !== undefined) (await import('./record-zones.js')).recordZones(server.zones, record, logger);
  } catch (error) {
    await server.close();
    throw error;
  }
  const watching = new AbortController();
  if (watch) {
    for (const [index, zone] of [...server.zones.values()].entries()) {
      void sources[index].follow(zone, logger, watching.signal);
    }
  }
  console.log(`listening on ${server.url}`);
  await stopped;
  watching.abort();
  try {
    await server.close();
  } finally {
    // The --auth module may hold something open, such as a connection pool, which must not keep the process alive.
    setTimeout(() => process.exit(), EXIT_DELAY_MS).unref();
  }
}

export function addServe(program: Command): void {
  program
    .command('serve')
    .description('serve packs over Socket.IO, one zone each')
    .argument('[PACK...]', `${PACK_HELP} (default: meadow)`)
    .option('--host <HOST>', 'the address to listen on', '127.0.0.1')
    .option('--port <PORT>', 'the port; 0 picks a free one', wholeNumber(0, 65_535), 3001)
    .option(
      '--db <FILE|URL>',
      'the SQLite file or postgres:// address that keeps XP, loot and respawn times',
      './mobwright.db',
    )
    .option('--lease <TIME>', 'how long a silent process keeps its zones from a standby (default: 10s)')
    .addOption(
      new Option('--redis <URL>', 'the redis:// address that links several processes').env('MOBWRIGHT_REDIS_URL'),
    )
    .option('--seed <N>', 'the seed of the first zone (default: random)', readSeed)
    .option('--watch', 'apply each edit of a pack to its running zone')
    .option('--record <FILE>', 'record each zone, for replay and the playground')
    .option('--auth <FILE>', 'a module whose default export decides who may join')
    .option('--allow-guests', 'let other machines in, although anyone can then play as any character')
    .option('--origin <ORIGIN>', 'a web page that may connect; repeat it for more', repeated)
    .addHelpText('after', '\nWith MOBWRIGHT_JWT_SECRET set, joining needs an HS256 token signed with it.')
    .action(serve);
}
