import type { Command } from 'commander';
import type { BotName } from '../lab/index.js';
import { openPack, PACK_HELP, readDuration, readSeed, wholeNumber } from './arguments.js';
import { summarise } from './summary.js';

interface Flags {
  duration: string;
  seed: number;
  runs: number;
  bot?: BotName;
  json?: boolean;
}

async function play(name: string, flags: Flags, command: Command): Promise<void> {
  const duration = await readDuration(flags.duration, (why) => command.error(`error: --duration: ${why}`));
  const { bots, defaultBot } = await import('../lab/bots/index.js');
  if (flags.bot !== undefined && !Object.hasOwn(bots, flags.bot)) {
    command.error(`error: --bot: there is no bot "${flags.bot}"; choose from ${Object.keys(bots).join(', ')}`);
  }
  const pack = await openPack(name);
  const bot = flags.bot ?? defaultBot(pack);

  const { simulate } = await import('../lab/index.js');
  const runs = Array.from({ length: flags.runs }, (_, i) => simulate(pack, { duration, bot, seed: flags.seed + i }));
  const result = { pack: pack.name, bot, duration, runs };
  console.log(flags.json ? JSON.stringify(result, null, 2) : summarise(result));
}

export function addSimulate(program: Command): void {
  program
    .command('simulate')
    .description('let a bot play a pack, headless, and say what happened')
    .argument('<PACK>', PACK_HELP)
    .option('--duration <TIME>', 'game time for each run, such as 90s or 1h', '10m')
    .option('--seed <N>', 'the seed of the first run; each next one adds 1', readSeed, 0)
    .option('--runs <N>', 'how many runs', wholeNumber(1, 100_000), 1)
    .option('--bot <NAME>', 'kite, flee, idle or farm (default: kite if the pack has waves, else farm)')
    .option('--json', 'print one JSON document')
    .action(play);
}
