import { access, readFile } from 'node:fs/promises';
import { pathToFileURL } from 'node:url';
import { type Command, InvalidArgumentError } from 'commander';
import { isModule } from '../files/module-name.js';
import type { Behavior, CustomEffect } from '../index.js';
import type { Difference, GameCode, Recording, ReplayResult } from '../lab/recording/index.js';
import { reserveForJson } from './json-output.js';

interface Flags {
  pack?: string;
  systems?: string;
  json?: boolean;
}

const CODE_ADVICE =
  'Pass --pack MODULE: a JavaScript module that exports the pack or its behaviours and effects, and any systems and damageFormula by those names.';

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

function effectsIn(exported: unknown): CustomEffect[] {
  const { run, effects } = Object(exported);
  if (typeof run === 'function') return [exported as CustomEffect];
  return Object.values<CustomEffect>(Object(effects ?? exported)).filter((item) => typeof item?.run === 'function');
}

async function importModule(file: string | undefined): Promise<Record<string, unknown>> {
  if (file === undefined) return {};
  const { accessError } = await import('../files/input.js');
  return access(file)
    .then(() => import(pathToFileURL(file).href))
    .catch((error) => {
      throw accessError(file, error);
    });
}

async function loadCode(flags: Flags, { needs }: Recording): Promise<GameCode> {
  const { CODE_KINDS, NAMED_CODE, systemsIn } = await import('../lab/recording/code.js');
  const { printable } = await import('./diagnostics.js');
  const module = await importModule(flags.pack);
  const builtIn = needs.systems.length > 0 ? await import('../games/survivors/game.js') : {};
  const code = {
    behaviors: Object.values(module).flatMap(behaviorsIn),
    effects: Object.values(module).flatMap(effectsIn),
    systems: [await importModule(flags.systems), module, builtIn].flatMap(systemsIn),
    damageFormula: typeof module.damageFormula === 'function' ? module.damageFormula : undefined,
  };
  for (const kind of CODE_KINDS) {
    for (const { name, version } of needs[kind]) {
      const given = code[kind].find((each) => each.name === name)?.version ?? version;
      if (given === version) continue;
      const note = `note: the ${NAMED_CODE[kind]} "${name}" was recorded at version ${version}, and is now ${given}`;
      console.error(printable(note));
    }
  }
  return code as GameCode;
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
  await import('../navmesh/link.js');
  const { accessError } = await import('../files/input.js');
  const { printable } = await import('./diagnostics.js');
  const bytes = await readFile(file).catch((error) => {
    throw accessError(file, error);
  });
  const printJson = flags.json ? reserveForJson() : undefined;
  try {
    const recording = openRecording(bytes);
    const result = replay(recording, await loadCode(flags, recording));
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
    .option(
      '--pack <MODULE>',
      "a module with the game's behaviours, effects, systems and damageFormula",
      readModuleName,
    )
    .option('--systems <MODULE>', 'a module with its systems, if that is another', readModuleName)
    .option('--json', 'print one JSON document')
    .action(replayFile);
}
