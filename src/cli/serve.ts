import { existsSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { type Command, Option } from 'commander';
import type { Pack } from '../index.js';
import { messageOf, ServerError } from '../server/errors.js';
import type { Authenticate, ServerOptions } from '../server/index.js';
import { PACK_HELP, readDuration, readSeed, repeated, wholeNumber } from './arguments.js';
import { PackWatcher } from './watch.js';

/** Time for the last lines of the log to be written. */
const EXIT_DELAY_MS = 500;

interface Flags {
  host?: string;
  port?: number;
  db?: string;
  game?: string;
  publicUrl?: string;
  lease?: string;
  redis?: string;
  seed?: number;
  auth?: string;
  allowGuests?: boolean;
  origin?: string[];
  watch?: boolean;
  record?: string;
}

/** What a module exports. `default` is an object with the same names, or a function. */
type Exports = Partial<ServerOptions> & { default?: Partial<ServerOptions> };

async function loadModule(flag: string, file: string): Promise<Exports> {
  if (!existsSync(file)) throw new ServerError('options', `${flag} ${file}: no such file.`);
  return import(pathToFileURL(file).href).catch((error) => {
    throw new ServerError('options', `${flag} ${file} cannot be loaded: ${messageOf(error)}`);
  });
}

/**
 * The module gives options of `startServer`: in its default export, each by its name, or both. Beside a default export,
 * a name that is no option is taken for the module's own.
 */
async function loadGame(file: string): Promise<Partial<ServerOptions>> {
  const { default: main, ...named } = await loadModule('--game', file);
  const { OPTION_NAMES } = await import('../server/check-options.js');
  const given = Object.entries(named).filter(([name]) => main === undefined || OPTION_NAMES.includes(name));
  const options = { ...Object.fromEntries(given), ...main };
  if (typeof main !== 'function' && Object.keys(options).length > 0) return options;
  throw new ServerError('options', `--game ${file} must export options of startServer, such as "requests".`);
}

async function loadAuthenticate(file: string): Promise<Authenticate> {
  const module = await loadModule('--auth', file);
  const found = [module.authenticate, module.default, module.default?.authenticate].find(
    (exported) => typeof exported === 'function',
  );
  if (found) return found as Authenticate;
  throw new ServerError('options', `--auth ${file} must export a function, as its default or as "authenticate".`);
}

async function serve(names: string[], { origin: origins, auth, game, watch, record, ...flags }: Flags): Promise<void> {
  const refuseLease = (why: string): never => {
    throw new ServerError('options', `--lease: ${why}`);
  };
  const lease = flags.lease === undefined ? undefined : await readDuration(flags.lease, refuseLease);
  const own = game === undefined ? {} : await loadGame(game);
  const sources = (names.length > 0 || own.packs ? names : ['meadow']).map((name) => new PackWatcher(name));
  const packs: Pack[] = [];
  for (const source of sources) packs.push(await source.load());
  const authenticate = auth === undefined ? undefined : await loadAuthenticate(auth);
  const { startServer } = await import('../server/index.js');
  const logger = own.logger ?? (await import('../server/standard-log.js')).standardLog();
  for (const [index, { notes }] of sources.entries()) {
    if (notes.length > 0) logger.info({ zone: packs[index].name, notes }, 'read the included files');
  }
  // These handlers are never removed. Under `npm start`, one Ctrl+C arrives twice, and the second signal must not end
  // the process while it drains.
  const stopped = new Promise((resolve) => process.on('SIGINT', resolve).on('SIGTERM', resolve).on('SIGHUP', resolve));
  const given = Object.entries({ origins, authenticate, ...flags, lease }).filter(([, value]) => value !== undefined);
  const server = await startServer({
    ...own,
    ...Object.fromEntries(given),
    packs: packs.concat(own.packs ?? []),
    logger,
  });
  try {
    if (record !== undefined) (await import('./record-zones.js')).recordZones(server.zones, record, logger);
  } catch (error) {
    await server.close();
    throw error;
  }
  const watching = new AbortController();
  if (watch) {
    for (const [index, source] of sources.entries()) {
      const zone = server.zones.get(packs[index].name);
      if (zone) void source.follow(zone, logger, watching.signal);
    }
  }
  console.log(`listening on ${server.url}`);
  await stopped;
  watching.abort();
  try {
    await server.close();
  } finally {
    // The game's modules may hold something open, such as a connection pool, which must not keep the process alive.
    setTimeout(() => process.exit(), EXIT_DELAY_MS).unref();
  }
}

export function addServe(program: Command): void {
  program
    .command('serve')
    .description('serve packs over Socket.IO, one zone each')
    .argument('[PACK...]', `${PACK_HELP} (default: meadow)`)
    .option('--host <HOST>', 'the address to listen on (default: 127.0.0.1)')
    .option('--port <PORT>', 'the port; 0 picks a free one (default: 3001)', wholeNumber(0, 65_535))
    .option(
      '--db <FILE|URL>',
      'the SQLite file or postgres:// address that keeps XP, loot and respawn times (default: ./mobwright.db)',
    )
    .option('--lease <TIME>', 'how long a silent process keeps its zones from a standby (default: 10s)')
    .addOption(
      new Option('--redis <URL>', 'the redis:// address that links several processes').env('MOBWRIGHT_REDIS_URL'),
    )
    .option('--seed <N>', 'the seed of the first zone (default: random)', readSeed)
    .option('--watch', 'apply each edit of a pack to its running zone')
    .option('--record <FILE>', 'record each zone, for replay and the playground')
    .option('--game <FILE>', "a module with the game's own requests, hooks and other options")
    .option('--public-url <URL>', 'where clients reach this process, for transfers from another one')
    .option('--auth <FILE>', 'a module whose default export decides who may join')
    .option('--allow-guests', 'let other machines in, although anyone can then play as any character')
    .option('--origin <ORIGIN>', 'a web page that may connect; repeat it for more', repeated)
    .addHelpText(
      'after',
      '\nWith MOBWRIGHT_JWT_SECRET set, joining needs an HS256 token signed with it.\nWith MOBWRIGHT_ADMIN_SECRET set, "mobwright admin" can talk to the server.',
    )
    .action(serve);
}
