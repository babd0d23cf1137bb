import { definePack, type Pack, type System } from '../../index.js';
import type { AsyncBot, Bot } from '../bots/bot.js';
import { type BotName, botNamed } from '../bots/index.js';
import { LabError } from '../error.js';
import { systemsIn } from '../recording/code.js';
import { type Recorder, record } from '../recording/recorder.js';
import type { DetailedRun } from '../run/results.js';
import { playRun } from '../simulate.js';
import { clockTime } from '../wording.js';
import { type Settings, withSettings } from './sweep.js';

/** What every run of a study shares. */
export interface RunSetup {
  games: { pack: Pack; systems: readonly System[] }[];
  bot: Bot | AsyncBot;
  duration: number;
  near: number;
}

/** A `RunSetup` as plain data, from which a worker thread builds its own. Code is passed as the URL of its module. */
export interface ThreadSetup {
  packs: { from: { module: string } | { source: unknown }; set: Settings }[];
  /** The module that has the systems for every pack. */
  systems: string | undefined;
  bot: { module: string } | { name: BotName };
  duration: number;
  near: number;
}

export interface Job {
  /** An index into the setup's `games`. */
  pack: number;
  seed: number;
  record: boolean;
}

export interface JobResult {
  run: DetailedRun;
  recording?: Uint8Array;
}

export const fileNameOf = (address: string): string => decodeURIComponent(address.slice(address.lastIndexOf('/') + 1));

async function importModule(address: string): Promise<Record<string, unknown>> {
  try {
    return await import(/* @vite-ignore */ /* webpackIgnore: true */ address);
  } catch (cause) {
    throw new LabError('run', `${fileNameOf(address)} cannot be loaded: ${cause}`, { cause });
  }
}

export async function importBot(address: string): Promise<Bot> {
  const bot = (await importModule(address)).default;
  if (typeof bot === 'function') return bot as Bot;
  const advice = 'write `export default (world, player) => (dt) => { … }`';
  throw new LabError('run', `${fileNameOf(address)}: its default export must be a bot: ${advice}`);
}

export async function importPack(address: string): Promise<Pack> {
  const pack = (await importModule(address)).default as Pack | undefined;
  // Checked by shape, since the module may have its own copy of this package.
  if (Array.isArray(pack?.types) && typeof pack.readSpawn === 'function') return pack;
  throw new LabError('run', `${fileNameOf(address)}: its default export must be a pack`);
}

/** The systems of a module that is named for them or, without one, those that the pack's own module exports. */
export async function importSystems(address: string | undefined, packAddress: string | undefined): Promise<System[]> {
  if (address === undefined) return packAddress === undefined ? [] : systemsIn(await importModule(packAddress));
  const systems = systemsIn(await importModule(address));
  if (systems.length > 0) return systems;
  throw new LabError('run', `${fileNameOf(address)} exports no systems: write \`export const systems = [ … ]\``);
}

export async function buildRunSetup({ packs, systems, bot, duration, near }: ThreadSetup): Promise<RunSetup> {
  const build = async ({ from, set }: ThreadSetup['packs'][number]): Promise<RunSetup['games'][number]> => ({
    pack: withSettings('module' in from ? await importPack(from.module) : definePack(from.source), set),
    systems: await importSystems(systems, 'module' in from ? from.module : undefined),
  });
  return {
    games: await Promise.all(packs.map(build)),
    bot: 'module' in bot ? await importBot(bot.module) : botNamed(bot.name),
    duration,
    near,
  };
}

/** The first place in a stack that lies outside this package, such as `bot.js:12:5`. */
function userFrameOf(error: unknown): string {
  const ours = import.meta.url.replace(/lab\/study\/[^/]*$/, '');
  const frames = (error instanceof Error && error.stack?.match(/file:\/\/.*:\d+:\d+/g)) || [];
  const frame = frames.find((address) => !address.startsWith(ours));
  return frame ? ` (${fileNameOf(frame)})` : '';
}

export async function playJob({ games, bot, duration, near }: RunSetup, job: Job): Promise<JobResult> {
  let recorder: Recorder | undefined;
  let clock = { time: 0 };
  const watched: Bot = (world, player, seed) => {
    clock = world;
    if (job.record) recorder = record(world, { maxBytes: Number.POSITIVE_INFINITY });
    return (bot as Bot)(world, player, seed);
  };
  try {
    const { pack, systems } = games[job.pack];
    const run = await playRun(pack, { systems, bot: watched, duration, near, seed: job.seed });
    return { run, recording: recorder?.bytes() };
  } catch (cause) {
    const when = `the run with seed ${job.seed} stopped at ${clockTime(clock.time)}`;
    throw new LabError('run', `${when}: ${cause}${userFrameOf(cause)}`, { cause });
  }
}
