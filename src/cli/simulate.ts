import { existsSync, statSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { type Command, InvalidArgumentError } from 'commander';
import type { InputReader } from '../files/input.js';
import { isModule } from '../files/module-name.js';
import type { Pack } from '../index.js';
import type { BotName, StudyOptions } from '../lab/index.js';
import { openPack, PACK_HELP, readDuration, readSeed, repeated, wholeNumber } from './arguments.js';
import { gameNamed } from './games.js';
import { reserveForJson } from './json-output.js';

interface Flags {
  duration: string;
  seed: number;
  runs?: number;
  bot?: string;
  systems?: string;
  near?: number;
  against?: string;
  set?: string[];
  expect?: string[];
  workers?: number;
  report?: string;
  record?: string;
  json?: boolean;
}

type Refuse = (why: string) => never;

function readDistance(text: string): number {
  if (Number.isFinite(Number(text)) && Number(text) > 0) return Number(text);
  throw new InvalidArgumentError('It must be a distance above 0.');
}

function readModule(name: string, refuse: Refuse): URL {
  if (!isModule(name)) refuse(`${name} is no JavaScript module`);
  return existsSync(name) ? pathToFileURL(name) : refuse(`there is no file ${name}`);
}

async function readBot(name: string | undefined, refuse: Refuse): Promise<BotName | URL | undefined> {
  const { bots } = await import('../lab/bots/index.js');
  if (name === undefined || Object.hasOwn(bots, name)) return name as BotName | undefined;
  if (isModule(name)) return readModule(name, refuse);
  return refuse(`there is no bot "${name}"; choose from ${Object.keys(bots).join(', ')}, or name a .js module`);
}

/** Each `FIELD=A,B`, whose values are written as in a YAML pack. */
async function readSweep(texts: string[] = [], refuse: Refuse): Promise<StudyOptions['set']> {
  const sweep = new Map<string, unknown[]>();
  for (const text of texts) {
    const [, field, values] = /^\s*([^=]+?)\s*=(.*\S.*)$/.exec(text) ?? [];
    if (!field) refuse(`write FIELD=VALUE,VALUE, as in leash.distance=500,750, not "${text}"`);
    if (sweep.has(field)) refuse(`${field} is set twice; give its values in one list`);
    const { parseDocument } = await import('yaml');
    const list = parseDocument(`[${values}]`, { prettyErrors: false });
    if (list.errors.length > 0) refuse(`the values of ${field} cannot be read: ${list.errors[0].message}`);
    try {
      sweep.set(field, list.toJS());
    } catch (error) {
      refuse(`the values of ${field} cannot be read: ${(error as Error).message}`);
    }
  }
  return Object.fromEntries(sweep);
}

/**
 * Loads a pack. For a JavaScript module it returns the URL, so that each worker thread can import the behaviours
 * itself.
 */
async function readPack(name: string, reader: InputReader): Promise<Pack | URL> {
  const game = gameNamed(name);
  if (game) return game.pack;
  const pack = await openPack(name, reader);
  return isModule(name) && statSync(name).isFile() ? pathToFileURL(name) : pack;
}

/** A bar on standard error, if that is a terminal. */
async function progressBar(): Promise<{ show: StudyOptions['onProgress']; stop(): void } | undefined> {
  if (!process.stderr.isTTY) return undefined;
  const { SingleBar, Presets } = await import('cli-progress');
  const format = '{bar} {value} of {total} runs, {duration_formatted}';
  const bar = new SingleBar(
    { format, stream: process.stderr, clearOnComplete: true, linewrap: true },
    Presets.shades_classic,
  );
  return { show: (played, total) => (played === 0 ? bar.start(total, 0) : bar.update(played)), stop: () => bar.stop() };
}

async function play(name: string, flags: Flags, command: Command): Promise<void> {
  const refusing =
    (flag: string): Refuse =>
    (why) =>
      command.error(`error: --${flag}: ${why}`);
  const { seed, runs, near, expect, workers = availableParallelism() } = flags;
  const duration = await readDuration(flags.duration, refusing('duration'));
  const bot = (await readBot(flags.bot, refusing('bot'))) ?? gameNamed(name)?.bot;
  const systems = flags.systems === undefined ? undefined : readModule(flags.systems, refusing('systems'));
  const set = await readSweep(flags.set, refusing('set'));
  const printJson = flags.json ? reserveForJson() : undefined;

  const { InputReader } = await import('../files/input.js');
  const inputs = [bot, systems].flatMap((given) => (given instanceof URL ? fileURLToPath(given) : []));
  const reader = new InputReader((path) => inputs.push(path));
  const pack = await readPack(name, reader);
  const against = flags.against === undefined ? undefined : await readPack(flags.against, reader);

  const { OutputFile } = await import('./output-files.js');
  const [report, record] = [flags.report, flags.record].map((path) =>
    path === undefined ? path : new OutputFile(path),
  );
  for (const [flag, file] of Object.entries({ report, record })) {
    if (file && inputs.some((input) => file.is(input))) {
      refusing(flag)(`that would write over ${file.path}, which this command reads`);
    }
  }
  if (report && record?.is(report)) refusing('record')(`that would write over ${report.path}, which is the report`);

  const { renderReport, study } = await import('../lab/index.js');
  const bar = await progressBar();
  const options = { duration, seed, runs, bot, systems, near, against, set, expect, workers, record: !!record };
  const result = await study(pack, { ...options, onProgress: bar?.show }).finally(bar?.stop);

  const { asDocument, failedGates, summarise } = await import('./summary.js');
  if (printJson) printJson(asDocument(result, !!against));
  else console.log(summarise(result));
  report?.write(renderReport(result));
  if (result.recording) record?.write(result.recording);
  if (result.recording && result.variants.length * result.variants[0].runs.length > 1) {
    console.error(`note: ${flags.record} holds the first run, with seed ${seed}; for another, give its --seed`);
  }
  for (const line of failedGates(result)) console.error(line);
  if (!result.passed) process.exitCode = 1;
}

export function addSimulate(program: Command): void {
  program
    .command('simulate')
    .description('let a bot play a pack, headless, and say what happened')
    .argument('<PACK>', `${PACK_HELP}, such as the games survivors and dungeon`)
    .option('--duration <TIME>', 'game time for each run, such as 90s or 1h', '10m')
    .option('--seed <N>', 'the seed of the first run; each next one adds 1', readSeed, 0)
    .option('--runs <N>', 'how many runs (default: 1, or 10 of each in a comparison)', wholeNumber(1, 100_000))
    .option(
      '--bot <NAME|FILE>',
      'kite, flee, idle, farm, explore, slay, or a module (default: kite with waves, else farm)',
    )
    .option('--systems <MODULE>', "a module that exports the game's systems (default: those of a pack module)")
    .option('--near <DISTANCE>', "how close an enemy counts as near (default: the player's attackRange)", readDistance)
    .option('--against <PACK>', 'play this pack too, on the same seeds, and compare')
    .option('--set <FIELD=VALUES>', 'change or sweep a field, as leash.distance=500,750; may be repeated', repeated)
    .option('--expect <GATE>', "exit 1 unless it holds, as 'survival.median >= 8m'; may be repeated", repeated)
    .option('--report <FILE>', 'write an HTML report')
    .option('--record <FILE>', 'write a recording of the first run')
    .option('--workers <N>', 'threads to play on (default: one for each core)', wholeNumber(1, 256))
    .option('--json', 'print one JSON document')
    .action(play);
}
