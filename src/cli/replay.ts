import { access, readFile } from 'node:fs/promises';
import { pathToFileURL } from 'node:url';
import { type Command, InvalidArgumentError } from 'commander';
import { isModule } from '../files/module-name.js';
import type { Behavior } from '../index.js';
import type { Difference, GameCode, Recording, ReplayResult } from '../lab/recording/index.js';
import { reserveForJson } from './json-output.js';

interface Flags {
  pack?: string;
  json?: boolean;
}

const CODE_ADVICE =
  'Pass --pack MODULE: a JavaScript module that exports the pack or its behaviours, and any damageFormula by that name.';

function readModuleName(name: string): string {
  if (isModule(name)) return name;
  throw new InvalidArgumentError(
    'It must be a JavaScript module: a recording holds its own pack, and lacks only code.',
  );
}

/** This checks the shape and not the class, since the module may use its own copy of this package. */
function behaviorsIn(exported: unknown): Behavior[] {
  const { types, steer, steerAll } = Object(exported);
  if (typeof (steer ?? steerAll) === 'function') return [exported as Behavior];
  if (Array.isArray(types)) return types.flatMap((type) => type?.steering ?? []);
  return Object.values<Behavior>(Object(exported)).filter(
    (item) => typeof (item?.steer ?? item?.steerAll) === 'function',
  );
}

async function loadCode(file: string, { needs }: Recording): Promise<GameCode> {
  const { accessError } = await import('../files/input.js');
  const { printable } = await import('./diagnostics.js');
  const module = await access(file)
    .then(() => import(pathToFileURL(file).href))
    .catch((error) => {
      throw accessError(file, error);
    });
  const behaviors = Object.values(module).flatMap(behaviorsIn);
  for (const { name, version } of needs.behaviors) {
    const given = behaviors.find((behavior) => behavior.name === name)?.version ?? version;
    if (given === version) continue;
    console.error(printable(`note: the behaviour "${name}" was recorded at version ${version}, and is now ${given}`));
  }
  return { behaviors, damageFormula: typeof module.damageFormula === 'function' ? module.damageFormula : undefined };
}

function explain({ kind, tick, lastMatch, error }: Difference): string {
  if (kind === 'command') return `a recorded command was refused (${error})`;
  if (kind === 'play') return `a life, a place, an HP or a random draw is not as recorded${error ? ` (${error})` : ''}`;
  const state = 'hidden state, such as a timer or a threat, is not as recorded';
  return lastMatch === undefined || tick - lastMatch === 1 ? state : `${state}; it last matched at tick ${lastMatch}`;
}

function describe({ recording, difference, visibleDifference, world }: ReplayResult): string[] {
  const { pack, firstTick, lastTick, seconds } = recording;
  const lines = [`${pack}: ticks ${firstTick} to ${lastTick}, ${seconds.toFixed(1)} s of play`];
  if (!difference) return [...lines, `every tick matches; the hash at the end is ${world.hash()}`];
  lines.push(`first differs at tick ${difference.tick}: ${explain(difference)}`);
  if (difference.kind !== 'hidden') return lines;
  const shown = visibleDifference && `it shows at tick ${visibleDifference.tick}: ${explain(visibleDifference)}`;
  return [...lines, shown ?? 'it never shows in play'];
}

function asJson({ recording, difference, visibleDifference, world }: ReplayResult): object {
  const { pack, firstTick, lastTick, steps, seconds, complete } = recording;
  const [first, visible] = [difference, visibleDifference].map((found) =>
    found ? { ...found, lastMatch: found.lastMatch ?? null } : null,
  );
  const outcome = { matches: !difference, difference: first, visibleDifference: visible, hash: world.hash() };
  return { pack, firstTick, lastTick, steps, seconds, complete, ...outcome };
}

async function replayFile(file: string, flags: Flags): Promise<void> {
  const { openRecording, RecordingError, replay } = await import('../lab/recording/index.js');
  const { accessError } = await import('../files/input.js');
  const { printable } = await import('./diagnostics.js');
  const bytes = await readFile(file).catch((error) => {
    throw accessError(file, error);
  });
  const printJson = flags.json ? reserveForJson() : undefined;
  try {
    const recording = openRecording(bytes);
    const result = replay(recording, flags.pack === undefined ? {} : await loadCode(flags.pack, recording));
    if (printJson) printJson(asJson(result));
    else console.log(describe(result).map(printable).join('\n'));
    if (!recording.complete) {
      const cause = 'by a crash or a partial copy, or because it is still being written';
      console.error(printable(`${file}: the recording is cut short after tick ${recording.lastTick}, ${cause}`));
    }
    if (result.difference || !recording.complete) process.exitCode = 1;
  } catch (error) {
    if (!(error instanceof RecordingError)) throw error;
    console.error(printable(`${file}: ${error.message}`));
    if (error.reason === 'needs-code') console.error(CODE_ADVICE);
    process.exitCode = error.reason === 'needs-code' ? 2 : 1;
  }
}

export function addReplay(program: Command): void {
  program
    .command('replay')
    .description('run a recording again, and name the first tick that differs')
    .argument('<FILE>', 'a recording, from simulate --record, serve --record, the playground or your game')
    .option('--pack <MODULE>', "a module with the game's custom behaviours and damageFormula", readModuleName)
    .option('--json', 'print one JSON document')
    .action(replayFile);
}
