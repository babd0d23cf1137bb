import type { Command } from 'commander';
import { openPack, PACK_HELP, readSeed, wholeNumber } from './arguments.js';

interface Flags {
  host: string;
  port: number;
  db: string;
  seed?: number;
  allowGuests?: boolean;
  origin?: string[];
}

async function serve(names: string[], { origin: origins, ...flags }: Flags): Promise<void> {
  const packs = [];
  for (const name of names.length > 0 ? names : ['meadow']) packs.push(await openPack(name));
  const { startServer } = await import('../server/index.js');
  // The handlers stay: under `npm start`, one Ctrl+C arrives twice, and the second must not cut the drain short.
  const stopped = new Promise((resolve) => process.on('SIGINT', resolve).on('SIGTERM', resolve));
  const server = await startServer({ packs, origins, ...flags });
  console.log(`listening on ${server.url}`);
  await stopped;
  await server.close();
}

export function addServe(program: Command): void {
  program
    .command('serve')
    .description('serve packs over Socket.IO, one zone each')
    .argument('[PACK...]', `${PACK_HELP} (default: meadow)`)
    .option('--host <HOST>', 'the address to listen on', '127.0.0.1')
    .option('--port <PORT>', 'the port; 0 picks a free one', wholeNumber(0, 65_535), 3001)
    .option('--db <FILE>', 'the SQLite file that keeps XP, loot and respawn times', './mobwright.db')
    .option('--seed <N>', 'the seed of the first zone (default: random)', readSeed)
    .option('--allow-guests', 'let other machines in, although anyone can then play as any character')
    .option(
      '--origin <ORIGIN>',
      'a web page that may connect; repeat it for more',
      (origin, earlier: string[] = []) => [...earlier, origin],
    )
    .action(serve);
}
