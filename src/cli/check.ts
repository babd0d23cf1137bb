import type { Command } from 'commander';
import type { Pack } from '../index.js';
import { loadNamed, PACK_HELP } from './arguments.js';

/**
 * The most warnings of one kind that are printed in full, so that a database with a thousand unused monsters does not bury the
 * others.
 */
const MAX_WARNINGS_OF_A_KIND = 3;
/** Of the others, this many are named in one line. */
const MAX_NAMED = 10;

/** How many of each thing a pack has. Types and spawns are always counted, and the rest if there are any. */
function contentsOf({ types, spawns, skills, source, waves }: Pack): [count: number, noun: string, plural?: string][] {
  const sizeOf = (table: object | undefined): number => Object.keys(table ?? {}).length;
  const counts: ReturnType<typeof contentsOf> = [
    [types.length, 'type'],
    [spawns.length, 'spawn'],
    // Only a skill that the pack wrote as one has a `target`.
    [skills.filter(({ target }) => target).length, 'skill'],
    [sizeOf(source.statuses), 'status', 'statuses'],
    [sizeOf(source.affixes), 'affix', 'affixes'],
    [sizeOf(source.factions), 'faction'],
    [sizeOf(source.lanes), 'lane'],
    [waves?.director ? 1 : 0, 'director'],
  ];
  return counts.filter(([count], at) => at < 2 || count > 0);
}

async function check(
  name: string,
  { json, behaviors, picture }: { json?: boolean; behaviors?: string; picture?: string },
  command: Command,
): Promise<void> {
  const { counted, listed } = await import('../files/wording.js');
  const { explainingProblems, printable, printProblems } = await import('./diagnostics.js');
  const { warningsOf } = await import('../files/load.js');
  const { importBehaviors } = await import('../files/pack-module.js');
  await explainingProblems(async (reader) => {
    if (picture !== undefined && !/\.svg$/i.test(picture))
      command.error(`error: --picture: ${picture} must end in .svg`);
    const output = picture === undefined ? undefined : new (await import('./output-files.js')).OutputFile(picture);
    const custom = behaviors === undefined ? undefined : await importBehaviors(behaviors);
    const loaded = await loadNamed(name, reader, { behaviors: custom?.behaviors, effects: custom?.effects });
    const { pack, notes } = loaded;
    for (const note of notes) console.error(printable(note));
    let warnings = 0;
    for (const { first, rest } of warningsOf(loaded, MAX_WARNINGS_OF_A_KIND)) {
      printProblems(first, reader, 'warning');
      if (rest.length > 0) console.error(printable(`and ${rest.length} more like these: ${listed(rest, MAX_NAMED)}`));
      warnings += first.length + rest.length;
    }
    output?.write((await import('../navmesh/picture.js')).drawPicture(pack));
    const contents = contentsOf(pack)
      .map(([count, ...nouns]) => counted(count, ...nouns))
      .join(', ');
    const verdict = `${printable(pack.name)} is valid: ${contents}${warnings > 0 ? `, ${counted(warnings, 'warning')}` : ''}`;
    console.log(json ? JSON.stringify(pack.source, null, 2) : verdict);
  });
}

export function addCheck(program: Command): void {
  program
    .command('check')
    .description('list every error in a pack and the files it includes, then what is likely a mistake')
    .argument('<PACK>', PACK_HELP)
    .option('--json', 'print the pack as JSON, with its includes merged and its defaults filled in')
    .option('--behaviors <MODULE>', 'a module that exports the custom behaviours and effects that the pack names')
    .option('--picture <FILE>', 'draw the navigation mesh or the grid, and the spawns, into an .svg file')
    .action(check);
}
