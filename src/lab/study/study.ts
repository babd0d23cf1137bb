import type { Pack, System } from '../../index.js';
import { checkKeys } from '../../sim/api/checks.js';
import type { AsyncBot, Bot } from '../bots/bot.js';
import { type BotName, defaultBot } from '../bots/index.js';
import { LabError, messageOf } from '../error.js';
import { comparisonFindings } from '../findings/comparison.js';
import { findingsOf } from '../findings/index.js';
import { withDistinctNames } from '../findings/variant-results.js';
import { RUN_KEYS, type RunOptions, readRunOptions } from '../simulate.js';
import { compare } from './compare.js';
import { readGate } from './gates.js';
import {
  fileNameOf,
  importBot,
  importPack,
  importSystems,
  type Job,
  type JobResult,
  playJob,
  type RunSetup,
  type ThreadSetup,
} from './jobs.js';
import { focusedOn, MEASURE_NAMES, MEASURES, mainMeasures, summarise } from './measures.js';
import type { Study, Variant } from './results.js';
import { combinations, describeSettings, type Settings, withSettings } from './sweep.js';
import { playOnThreads } from './threads.js';

/** What `study` plays, compares and checks. */
export interface StudyOptions extends Omit<RunOptions, 'bot' | 'systems'> {
  /** The game's own rules, or the address of a module that exports them. Default: those of a pack's own module. */
  systems?: readonly System[] | URL;
  /** A name, a bot, or the address of a module whose default export is a bot. */
  bot?: BotName | Bot | AsyncBot | URL;
  /** Run i has `seed` + i. Default: 1, or 10 when there is something to compare. */
  runs?: number;
  /** The baseline, played on the same seeds. */
  against?: Pack | URL;
  /** Values to try, by the path of their field: `{ 'leash.distance': [500, 750] }`. Every combination is played. */
  set?: Readonly<Record<string, readonly unknown[]>>;
  /** Gates, such as `survival.median >= 8m`. They apply to every variant but `against`. */
  expect?: readonly string[];
  /** A type, such as a boss. `killed` and `timeToKill` in the summaries and differences then leave its adds out. */
  focus?: string;
  /** Threads, in Node. With more than 1, give any bot, pack or systems that hold code of your own by its URL. Default: 1. */
  workers?: number;
  /** Keeps a recording of the pack's first run. */
  record?: boolean;
  /** Called with 0 before the first run, and then each time that a run ends. */
  onProgress?: (played: number, total: number) => void;
}

const STUDY_KEYS = [...RUN_KEYS, 'runs', 'against', 'set', 'expect', 'focus', 'workers', 'record', 'onProgress'];
const RUNS_TO_COMPARE = 10;

interface VariantSpec {
  label: string;
  given: Pack | URL;
  set: Settings;
  pack: Pack;
}

function refuse(why: string): never {
  throw new LabError('options', why);
}

const open = async (given: Pack | URL): Promise<Pack> => (given instanceof URL ? importPack(given.href) : given);

async function variantSpecsOf(
  given: Pack | URL,
  pack: Pack,
  { against, set = {} }: StudyOptions,
): Promise<VariantSpec[]> {
  const specs = combinations(set).map((settings) => ({
    label: describeSettings(settings) || pack.name,
    given,
    set: settings,
    pack: withSettings(pack, settings),
  }));
  if (!against) return specs;
  const other = await open(against);
  const label = other.name === pack.name ? `${other.name} (baseline)` : other.name;
  return [{ label, given: against, set: {}, pack: other }, ...specs];
}

function threadSetupOf(
  specs: VariantSpec[],
  bot: BotName | Bot | AsyncBot | URL,
  systems: StudyOptions['systems'],
  { duration, near }: RunSetup,
): ThreadSetup {
  const advice = 'cannot be sent to a thread: give the URL of a module that exports it by default, or use one worker';
  if (typeof bot === 'function') refuse(`a bot that is a function ${advice}`);
  if (systems && !(systems instanceof URL)) refuse(`a list of systems ${advice}`);
  const packs = specs.map(({ given, set }) => {
    if (given instanceof URL) return { from: { module: given.href }, set };
    if (given.types.some(({ steering }) => steering)) refuse(`a pack with custom behaviours ${advice}`);
    if (given.effects.length > 0) refuse(`a pack with custom effects ${advice}`);
    try {
      return { from: { source: structuredClone(given.source) }, set };
    } catch {
      return refuse(`a pack with functions in its data ${advice}`);
    }
  });
  return {
    packs,
    systems: systems?.href,
    bot: bot instanceof URL ? { module: bot.href } : { name: bot },
    duration,
    near,
  };
}

function readOptions(pack: Pack, options: Parameters<typeof readRunOptions>[1]): ReturnType<typeof readRunOptions> {
  if (options.duration === 0) refuse('duration must be more than 0.');
  if (!Number.isFinite(options.seed ?? 0)) refuse(`seed must be a number, not ${options.seed}.`);
  try {
    return readRunOptions(pack, options);
  } catch (error) {
    return refuse((error as RangeError).message);
  }
}

/**
 * Plays every job, on worker threads if more than one can be used. `threadSetup` is called only in that case, because
 * it throws for bots and packs that cannot be sent to a thread. The results are in the order of the jobs.
 */
async function playAll(
  jobs: Job[],
  setup: RunSetup,
  threadSetup: () => ThreadSetup,
  { workers = 1, onProgress }: StudyOptions,
): Promise<JobResult[]> {
  let done = 0;
  const onPlayed = (): void => onProgress?.(++done, jobs.length);
  const threads = globalThis.process?.getBuiltinModule === undefined ? 1 : Math.min(workers, jobs.length);
  const forThreads = threads > 1 && threadSetup();
  onProgress?.(0, jobs.length);
  if (forThreads) return playOnThreads(forThreads, jobs, threads, onPlayed);
  const played: JobResult[] = [];
  for (const job of jobs) {
    played.push(await playJob(setup, job));
    onPlayed();
    // Yield to the event loop, so that a page can draw its progress.
    if (onProgress) await new Promise((resume) => setTimeout(resume));
  }
  return played;
}

async function systemsFor(given: Pack | URL, { systems }: StudyOptions): Promise<readonly System[]> {
  if (systems && !(systems instanceof URL)) return systems;
  return importSystems(systems?.href, given instanceof URL ? given.href : undefined);
}

function nameOf(bot: BotName | Bot | AsyncBot | URL): string {
  if (bot instanceof URL) return fileNameOf(bot.href);
  return typeof bot === 'string' ? bot : bot.name || 'custom';
}

/**
 * Plays a pack on many seeds, and says what happened: medians and spreads, findings, differences and gates.
 * `given` is a pack, or the address of a module whose default export is one. The number of workers changes no result.
 * @throws LabError for a bad option, before anything is played, or for a bot or behaviour that throws.
 */
export async function study(given: Pack | URL, options: StudyOptions = {}): Promise<Study> {
  try {
    checkKeys(options, STUDY_KEYS, 'options');
  } catch (error) {
    refuse(messageOf(error));
  }
  const pack = await open(given);
  const specs = await variantSpecsOf(given, pack, options);
  const { bot: chosen = defaultBot(pack), runs = specs.length > 1 ? RUNS_TO_COMPARE : 1, workers = 1 } = options;
  for (const [name, value] of Object.entries({ runs, workers })) {
    if (!Number.isInteger(value) || value < 1) refuse(`${name} must be a whole number, 1 or more, not ${value}.`);
  }
  const { focus } = options;
  if (focus !== undefined && !pack.types.some(({ id }) => id === focus)) {
    refuse(`focus must be a type of the pack, not "${focus}".`);
  }
  const bot = chosen instanceof URL ? await importBot(chosen.href) : chosen;
  const { seed, duration, near, ...checked } = readOptions(pack, { ...options, bot, systems: [] });
  const games = specs.map(async (spec) => ({ pack: spec.pack, systems: await systemsFor(spec.given, options) }));
  const setup: RunSetup = { games: await Promise.all(games), bot: checked.bot, duration, near };
  const first = options.against ? 1 : 0;
  const judges = specs.map((spec, at) =>
    at < first ? [] : [options.expect ?? []].flat().map((text) => readGate(text, spec.pack, duration)),
  );

  const jobs = specs.flatMap((_, at) =>
    Array.from({ length: runs }, (_, i): Job => {
      return { pack: at, seed: seed + i, record: options.record === true && at === first && i === 0 };
    }),
  );
  const played = await playAll(jobs, setup, () => threadSetupOf(specs, chosen, options.systems, setup), options);

  const runsOf = specs.map((_, at) => played.slice(at * runs, (at + 1) * runs).map(({ run }) => run));
  const focused = focus === undefined ? runsOf : runsOf.map((each) => each.map((run) => focusedOn(focus, run)));
  const differences = compare(focused, mainMeasures(specs.map((spec) => spec.pack)), duration);
  const variants = specs.map(({ label, pack, set }, at): Variant => {
    const spreads = MEASURE_NAMES.map((name) => [name, summarise(MEASURES[name], focused[at], duration)]);
    const measured = { pack, runs: runsOf[at], summary: Object.fromEntries(spreads) };
    const gates = judges[at].map((judge) => judge(runsOf[at]));
    const findings = findingsOf({ ...measured, pack: withDistinctNames(pack), duration, near });
    return { label, set, ...measured, findings, differences: differences[at], gates };
  });
  const { recording } = played[first * runs];
  return {
    bot: nameOf(chosen),
    duration,
    near,
    variants,
    findings: comparisonFindings(variants, duration),
    passed: variants.every(({ gates }) => gates.every(({ outcome }) => outcome === 'passed')),
    ...(recording && { recording }),
  };
}
